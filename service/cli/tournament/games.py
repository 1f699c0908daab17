"""One game of a tournament. Whatever a program does wrong is a fault, and the game goes on."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from service.cli.tournament.program import NoAnswerError, Program
from service.cli.tournament.settings import TournamentSettings
from service.engine.core import legality
from service.engine.core.actions import AnyAction
from service.engine.core.legality import RefusedError
from service.engine.core.position import Player
from service.engine.facts.action_types import ActionType, GameAction
from service.engine.facts.vocabulary import By
from service.games.commands import Act, SitDown, Start
from service.games.model import Game, Seat, digest, new_game
from service.games.storage.codec import encode
from service.games.views import present
from service.policies import clock
from service.policies.bots import Bots
from service.shapes.errors import InvalidError
from service.shapes.schemas import load
from service.text.languages import Languages
from service.text.refusals import explain
from service.text.ruleset.view import describe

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
        position, entrant_of = game.position, dict(zip(game.seats, seating, strict=True))
        playing = {player: seat.bot for player, seat in game.seats.items() if seat.bot}
        bots = Bots(position, playing, game.memory, game.luck.bot_choice)
        faults, unanswered, first_faults = Counter[int](), Counter[int](), dict[int, str]()
        while position.steps:
            if (move := bots.next_reply()) is None and (player := _needed(game)):
                entrant = entrant_of[player.id]
                try:
                    if unanswered[entrant] >= _MAX_UNANSWERED:
                        raise NoAnswerError("it has stopped answering")
                    move = player, self._ask(self._programs[entrant], game, player)
                except (NoAnswerError, _BadAnswerError) as fault:
                    faults[entrant] += 1
                    unanswered[entrant] += isinstance(fault, NoAnswerError)
                    first_faults.setdefault(entrant, str(fault))
                    move = player, _in_its_place(game, player)
            move = move or bots.next_move()
            assert move
            by = By.BOT if move[0].id in playing else By.PLAYER
            Act(position.actions + 1, move[0].id, move[1].posted(), by).carry_out(
                game, game.version + 1, 0
            )
        assert position.result
        ranks = {standing.player: standing.rank for standing in position.result.standings}
        by_seat, ending = [ranks[player] for player in game.seats], str(position.result.reason)
        return Result(number, seating, by_seat, ending, position.round, faults, first_faults)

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

    def _ask(self, program: Program, game: Game, player: Player) -> AnyAction:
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


def _side_answer(game: Game, player: Player) -> AnyAction | None:
    """Claiming rent that is due, or turning down an offer, if the player can."""
    position = game.position
    offers = {offer.id for offer in getattr(position, "offers", ()) if offer.to == player.id}
    answers = (
        action
        for action in game.rules.candidates(position, player)
        if action.type is ActionType.CLAIM_RENT
        or (action.type is ActionType.REJECT_TRADE and action.posted().trade in offers)
    )
    return legality.first_allowed(position, player, answers)


def _needed(game: Game) -> Player | None:
    """The next seat to ask a program for. Offers and claims come first, before they can lapse."""
    asked = [game.player(player) for player in game.attention if not game.seats[player].bot]
    awaited = game.position.awaited()
    return next(
        (p for p in asked if _side_answer(game, p)), next((p for p in asked if p in awaited), None)
    )


def _in_its_place(game: Game, player: Player) -> AnyAction:
    return _side_answer(game, player) or clock.choose(game.rules, game.position, player)
