"""What a rated game must be like, so that one leaderboard compares like with like."""

from typing import Any

from service.engine.facts.vocabulary import Bot
from service.games.access import Caller
from service.games.model import Game, Seat, Status
from service.games.storage.library import Library
from service.rulesets.board import Board
from service.rulesets.options import OPTIONS, GameOptions
from service.shapes import message
from service.shapes.errors import CodedError, InvalidError

TURN_SECONDS = 60
_FREE_OPTIONS = "language", "chat", "turn_seconds"


class RatedGameError(CodedError):
    """This is not possible in a rated game until it is over."""

    status, code = 409, "rated_game"
    sentence = message("That is not possible until this rated game is over.")


def with_clock(chosen: dict[str, Any]) -> dict[str, Any]:
    """The chosen options, with the clock of a game among strangers unless they name another."""
    return {"turn_seconds": TURN_SECONDS} | chosen


def check_ruleset(library: Library, caller: Caller, board: Board) -> None:
    if not library.is_vetted(board, caller.home):
        why = "A rated game's rule set must be built in, or the operator's or the app's own."
        raise InvalidError("ruleset", why)


def check_options(caller: Caller, board: Board, options: GameOptions) -> None:
    for name in OPTIONS:
        if name not in _FREE_OPTIONS and getattr(options, name) != getattr(board.options, name):
            why = f"A rated game has no option but {', '.join(_FREE_OPTIONS)}."
            raise InvalidError(f"options.{name}", why)
    if options.turn_seconds != TURN_SECONDS and not caller.app:
        why = f"Only an app's key may give a rated game a clock other than {TURN_SECONDS} seconds."
        raise InvalidError("options.turn_seconds", why)


def check_seat(game: Game, seat: Seat, path: str) -> None:
    """`path` leads to the request's fields."""
    if seat.bot and (seat.bot is not Bot.EXPERT or seat.is_users):
        raise InvalidError(f"{path}bot", "A rated game's only bot is expert, in a seat of its own.")
    if not (seat.bot or seat.user):
        why = "A rated game's seat needs a user's token, or the id of a user who has signed in."
        raise InvalidError(f"{path}external_id", why)
    if seat.user and any(seat.user == other.user for other in game.seats.values()):
        raise InvalidError(f"{path}external_id", "In a rated game, each user has one seat.")


def forbid(game: Game) -> None:
    """For what could help a player, hold the game up or undo a loss."""
    if game.rated and game.status is not Status.FINISHED:
        raise RatedGameError
