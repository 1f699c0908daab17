"""One game of a tournament. Whatever a program does wrong is a fault, and the game goes on."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import msgspec

from service.cli.tournament.program import NoAnswerError, Program
from service.cli.tournament.settings import TournamentSettings
from service.engine.classic.rules.rent import ClaimRent
from service.engine.classic.rules.trades import RejectTrade
from service.engine.core import legality
from service.engine.core.actions import AnyAction
from service.engine.core.legality import RefusedError
from service.engine.core.position import Player
from service.engine.facts.action_types import GameAction
from service.engine.facts.vocabulary import By
from service.games.commands import Act, SitDown, Start
from service.games.model import Game, Seat, new_game
from service.games.storage.codec import encode
from service.games.views import present
from service.policies import loop
from service.policies.bots import clock_choice
from service.shapes.errors import InvalidError
from service.shapes.schemas import load
from service.text.languages import Languages
from service.text.refusals import explain
from service.text.ruleset.view import describe
from service.tokens import digest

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


class GameRunner:
    def __init__(
        self, settings: TournamentSettings, programs: Mapping[int, Program], languages: Languages
    ) -> None:
        self._settings, self._programs = settings, programs
        self._wording = languages.wording(settings.board, settings.options.language)
        self._ruleset = msgspec.Raw(encode(describe(self._wording, languages)))

    def play(self, number: int) -> Result:
        seating = self._settings.seating(number)
        game = self._deal(number, seating)
        position, bots, entrants = (
            game.position,
            game.bots(),
            dict(zip(game.seats, seating, strict=True)),
        )
        programs = _Programs(partial(self._ask, game), entrants)
        people = dict.fromkeys(entrants.keys() - bots.keys(), programs)
        for player, action, _ in loop.moves(position, bots, people):
            by = By.BOT if player.id in bots else By.PLAYER
            Act(position.actions + 1, player.id, action.posted(), by).carry_out(
                game, game.version + 1, 0
            )
        assert position.result
        ranks = {standing.player: standing.rank for standing in position.result.standings}
        by_seat, ending = [ranks[player] for player in game.seats], str(position.result.reason)
        return Result(
            number, seating, by_seat, ending, position.round, programs.faults, programs.first_faults
        )

    def _deal(self, number: int, seating: list[int]) -> Game:
        """There is no clock but the one for answers, and the time is always 0."""
        settings = self._settings
        game = new_game(
            settings.board, msgspec.structs.replace(settings.options, turn_seconds=None), 0
        )
        game.luck.seed = f"{settings.seed}:{number}"
        game.id = digest("tournament", game.luck.seed)
        for entrant, mover in zip(seating, settings.board.movers, strict=False):
            name, bot, _ = settings.entrants[entrant]
            SitDown(game.next_player_id, name, mover, Seat(None, bot, False)).carry_out(game, 1, 0)
        Start().carry_out(game, 1, 0)
        return game

    def _ask(self, game: Game, entrant: int, player: Player) -> AnyAction:
        program = self._programs[entrant]
        question = {"player": player.id, "game": present(game, self._wording)}
        answer = program.ask(
            encode(question if program.is_running else question | {"ruleset": self._ruleset})
            + b"\n"
        )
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
