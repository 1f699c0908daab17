"""Rated games: what one must be like, and what any game's end means for its users."""

from typing import Any

from service.engine.facts.vocabulary import Bot
from service.games.library import Library
from service.games.model import Game, Seat, Status
from service.games.rights import Caller
from service.rulesets.board import Board
from service.rulesets.options import OPTIONS, GameOptions
from service.shapes import message
from service.shapes.errors import CodedError, InvalidError
from service.users import ratings
from service.users.directory import Users
from service.users.model import Stats
from service.users.ratings import Change, GameResults, Skill, UserResult

ABOUT_RATED = (
    "The game changes its users' ratings, and has no option but a language, chat and a clock."
)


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


def _stats_of(game: Game, seat: Seat, users: Users) -> Stats | None:
    user = users.get(seat.user or "")
    return user.stats.get(game.board.id, Stats()) if user else None


def note_ratings(game: Game, users: Users) -> None:
    for seat in game.seats.values():
        stats = _stats_of(game, seat, users) or Stats()
        seat.rating, seat.sigma = (stats.rating, stats.sigma) if seat.user else ratings.EXPERT


def _ranks(game: Game) -> dict[str, int]:
    assert game.position.result
    return {standing.player: standing.rank for standing in game.position.result.standings}


def rate(game: Game, users: Users) -> None:
    """As a rated game ends. It goes by today's ratings, which other games may have moved."""
    skills = []
    for seat in game.seats.values():
        stats = _stats_of(game, seat, users) or Stats(rating=seat.rating or 0, sigma=seat.sigma)
        skills.append(Skill(stats.rating, stats.sigma))
        seat.rated_games = stats.rated_games + 1
    changes = ratings.rate(skills, list(map(_ranks(game).__getitem__, game.seats)))
    for seat, (points, sigma_ratio) in zip(game.seats.values(), changes, strict=True):
        seat.rating_change = 0 if seat.bot else min(points, 0) if seat.abandoned else points
        seat.sigma_ratio = sigma_ratio


def results_of_game(game: Game) -> GameResults:
    """What a finished game adds to its users' statistics."""
    ranks, results = _ranks(game), {}
    # Whoever has several seats is counted by their best, which comes last here.
    for player in () if game.is_sandbox else reversed(ranks):
        if (seat := game.seats[player]).user:
            change = Change(seat.rating_change or 0, seat.sigma_ratio) if game.rated else None
            results[seat.user] = UserResult(seat.user, ranks[player] == 1, seat.abandoned, change)
    return GameResults(game.board.id, [*results.values()])
