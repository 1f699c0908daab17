"""Reading a game's log from end to end."""

from collections.abc import Iterator

from service.games.errors import GameError, NoSuchGameError, UnreadableError
from service.games.model import Game
from service.store.ports import Entry, GameLog

_AT_ONCE = 20


def missing(games: GameLog, game_id: str) -> GameError:
    """For a part of a game that is not there."""
    return UnreadableError() if games.load(game_id) else NoSuchGameError()


def entries(games: GameLog, game: Game, start: int = 0) -> Iterator[Entry]:
    """The log up to this state of the game, a few entries at a time."""
    while start < game.entries:
        batch = games.entries(game.id, start, min(game.entries, start + _AT_ONCE))
        if not batch:
            raise missing(games, game.id)
        yield from batch
        start += len(batch)
