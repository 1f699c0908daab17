"""What a game means for its users: their ratings at its start, and their results at its end."""

from service.games.model import Game, Seat
from service.users import ratings
from service.users.directory import Users
from service.users.model import Stats
from service.users.ratings import Change, Skill
from service.users.results import GameResults, UserResult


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


def of(game: Game) -> GameResults:
    """What a finished game adds to its users' statistics."""
    ranks, results = _ranks(game), {}
    # Whoever has several seats is counted by their best, which comes last here.
    for player in () if game.is_sandbox else reversed(ranks):
        if (seat := game.seats[player]).user:
            change = Change(seat.rating_change or 0, seat.sigma_ratio) if game.rated else None
            results[seat.user] = UserResult(seat.user, ranks[player] == 1, seat.abandoned, change)
    return GameResults(game.board.id, [*results.values()])
