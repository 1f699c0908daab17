"""What a game means for its users: their ratings at its start, and their results at its end."""

from service.games.model import Game
from service.store.ports import Job
from service.users import ratings
from service.users.directory import Users
from service.users.model import Stats
from service.users.ratings import Skill
from service.users.results import GameResults, UserResult


def note_ratings(game: Game, users: Users) -> None:
    """With these in the seats, the changes follow from the game alone."""
    for seat in game.seats.values():
        user = users.get(seat.user or "")
        stats = (user and user.stats.get(game.board.id)) or Stats()
        seat.rating, seat.sigma = (stats.rating, stats.sigma) if seat.user else ratings.EXPERT


def settle(game: Game, now: int) -> Job | None:
    """As the game ends. Returns the job that counts it, if it counts for anybody."""
    assert game.position.result
    if game.forked or game.setup:
        return None
    ranks = {standing.player: standing.rank for standing in game.position.result.standings}
    changes = {}
    if game.rated:
        skills = [Skill(seat.rating or 0, seat.sigma) for seat in game.seats.values()]
        rated = ratings.rate(skills, [ranks[player] for player in game.seats])
        changes = dict(zip(game.seats, rated, strict=True))
        for player, seat in game.seats.items():
            seat.rating_change = 0 if seat.bot else changes[player].points
    # Whoever has several seats is counted by their best, which comes last here.
    results = {
        seat.user: UserResult(seat.user, ranks[player] == 1, seat.abandoned, changes.get(player))
        for player in reversed(ranks)
        if (seat := game.seats[player]).user
    }
    return GameResults(game.board.id, [*results.values()]).job(game.id, now) if results else None
