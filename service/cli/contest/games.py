"""A tournament's settings, and playing one game. A program's mistake counts, and play goes on."""

import shlex
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec

from service.cli.contest.program import NoAnswerError, Program
from service.cli.offline import OfflineGame, options_for
from service.design.files import board_named
from service.engine.classic.rules.rent import ClaimRent
from service.engine.classic.rules.trades import RejectTrade
from service.engine.core import legality
from service.engine.core.legality import RefusedError
from service.engine.core.position import Player
from service.engine.core.rulebook import AnyAction
from service.engine.facts.vocabulary import Bot, GameAction
from service.engine.referee import clock_choice
from service.games.codec import encode
from service.games.views import present
from service.policies.bots import moves_of
from service.rulesets.board import Board
from service.rulesets.compiler import built_in
from service.rulesets.options import GameOptions
from service.settings import SettingError
from service.shapes.errors import InvalidError, suggest
from service.shapes.schemas import load
from service.text.facts import explain
from service.text.languages import Languages
from service.text.ruleset.view import describe


class Entrant(NamedTuple):
    name: str
    bot: Bot | None
    command: list[str]


class TournamentSettings(NamedTuple):
    board: Board
    options: GameOptions
    entrants: list[Entrant]
    seats: int
    seed: str
    seconds: float
    tells_results: bool = False
    keeps_records: bool = False

    def seating(self, number: int) -> list[int]:
        """Entrants fill the seats in rotation, each game beginning one further on."""
        return [(number + seat) % len(self.entrants) for seat in range(self.seats)]


def read_settings(
    ruleset: str,
    bots: Sequence[str],
    seats: int | None,
    preset: str | None,
    options: Iterable[str],
    seed: str,
    seconds: float,
) -> TournamentSettings:
    board, entrants, seen = board_named(ruleset, built_in, "ruleset"), [], Counter[str]()
    for entrant in map(_entrant, bots):
        seen[entrant.name] += 1
        again = f" {seen[entrant.name]}" if seen[entrant.name] > 1 else ""
        entrants.append(entrant._replace(name=entrant.name + again))
    if len(entrants) < 2:
        raise SettingError("A tournament needs two entrants or more: give --bot for each.")
    fewest, most = board.min_players, board.max_players
    seats = seats or min(max(4, fewest), most)
    if not fewest <= seats <= most:
        raise SettingError(f"--seats: {board.definition.name} is for {fewest} to {most} players.")
    return TournamentSettings(
        board, options_for(board, preset, options), entrants, seats, seed, seconds
    )


def _entrant(text: str) -> Entrant:
    name, is_program, command = (part.strip() for part in text.partition("="))
    if not is_program:
        if name.lower() not in list(Bot):
            known = f"Must be one of {', '.join(Bot)}, or NAME=COMMAND.{suggest(name, Bot)}"
            raise SettingError(f"--bot {text}: {known}")
        return Entrant(name.lower(), Bot(name.lower()), [])
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise SettingError(f"--bot {name}: {error}.") from None
    if not (name and name.isprintable() and words):
        raise SettingError(f"--bot {text}: Must be NAME=COMMAND.")
    if not shutil.which(words[0]):
        raise SettingError(f"--bot {name}: There is no program {words[0]}. No shell is used.")
    return Entrant(name, None, words)


_MAX_UNANSWERED = 3
"""In one game. After that a program is not waited for, and each of its decisions is a fault."""


class Result(NamedTuple):
    number: int
    entrants: list[int]
    """For each seat."""
    ranks: list[int]
    ending: str
    rounds: int
    faults: Counter[int]
    first_faults: dict[int, str]
    record: bytes


class GameRunner:
    def __init__(
        self, settings: TournamentSettings, programs: Mapping[int, Program], languages: Languages
    ) -> None:
        self._settings, self._programs = settings, programs
        self._wording = languages.wording(settings.board, settings.options.language)
        self._ruleset = msgspec.Raw(encode(describe(self._wording, languages)))
        self._told: dict[int, int] = {}
        """The last event of this game that each entrant has been sent."""

    def play(self, number: int) -> Result:
        settings, seating = self._settings, self._settings.seating(number)
        seats = [(settings.entrants[each].name, settings.entrants[each].bot) for each in seating]
        table = OfflineGame(settings.board, settings.options, seats, f"{settings.seed}:{number}")
        game, self._told = table.game, {}
        position, bots = game.position, game.bots()
        entrants = dict(zip(game.seats, seating, strict=True))
        programs = _Programs(partial(self._ask, table), entrants)
        people = dict.fromkeys(entrants.keys() - bots.keys(), programs)
        for player, action, _ in moves_of(position, bots, people):
            table.act(player.id, action.posted())
        for seat in sorted(people) if settings.tells_results else ():
            self._programs[entrants[seat]].tell(self._line(table, entrants[seat], seat))
        assert position.result
        ranks = {standing.player: standing.rank for standing in position.result.standings}
        return Result(
            number,
            seating,
            [ranks[player] for player in game.seats],
            str(position.result.reason),
            position.round,
            programs.faults,
            programs.first_faults,
            table.record(self._wording) if settings.keeps_records else b"",
        )

    def _line(self, table: OfflineGame, entrant: int, player: str) -> bytes:
        line: dict[str, object] = {"player": player, "game": present(table.game, self._wording)}
        if self._settings.tells_results:
            line["events"] = table.events(self._wording, self._told.get(entrant, 0))
            self._told[entrant] = table.game.last_event
        if not self._programs[entrant].is_running:
            line["ruleset"] = self._ruleset
        return encode(line) + b"\n"

    def _ask(self, table: OfflineGame, entrant: int, player: Player) -> AnyAction:
        game = table.game
        answer = self._programs[entrant].ask(self._line(table, entrant, player.id))
        try:
            action = load(GameAction, msgspec.json.decode(answer))
            return legality.admit(game.rules, game.position, player, action)
        except (ValueError, RecursionError):
            raise _BadAnswerError(f"its answer is not JSON: {answer[:60]!r}") from None
        except InvalidError as error:
            raise _BadAnswerError(f"its answer is no action: {error}") from None
        except RefusedError as error:
            why = explain(self._wording, error.refusal, game.position, player.id)
            raise _BadAnswerError(f"{action.type} was refused: {why}") from None


class _BadAnswerError(Exception):
    pass


class _Programs:
    """The policy of every seat that a program plays. It counts the entrants' faults in a game."""

    def __init__(
        self, ask: Callable[[int, Player], AnyAction], entrants: Mapping[str, int]
    ) -> None:
        self._ask, self._entrants = ask, entrants
        self.faults, self.first_faults = Counter[int](), dict[int, str]()
        self._unanswered = Counter[int]()

    def decide(self, position: Any, player: Player, is_awaited: bool) -> AnyAction | None:
        entrant, reply = self._entrants[player.id], _usual_reply(position, player)
        if not (is_awaited or reply):
            return None
        try:
            if self._unanswered[entrant] >= _MAX_UNANSWERED:
                raise NoAnswerError("it has stopped answering")
            return self._ask(entrant, player)
        except (NoAnswerError, _BadAnswerError) as fault:
            self.faults[entrant] += 1
            self._unanswered[entrant] += isinstance(fault, NoAnswerError)
            self.first_faults.setdefault(entrant, str(fault))
            return reply or clock_choice(position, player)


def _usual_reply(position: Any, player: Player) -> AnyAction | None:
    """Claiming rent that is due, or turning down an offer, if the player can."""
    if not position.has_side_business():
        return None
    claims = [ClaimRent(claim.id) for claim in position.claims]
    refusals = [RejectTrade(offer.id) for offer in position.offers if offer.to == player.id]
    return legality.first_allowed(position, player, [*claims, *refusals])
