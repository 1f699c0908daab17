"""Reading lists of games."""

from collections.abc import Iterator, Sequence

from service import lanes
from service.games.errors import GameError
from service.games.model import GAME_ID, Game
from service.games.repository import GameRepository
from service.games.storage import indexes


def readable(repository: GameRepository, game_ids: Sequence[str]) -> Iterator[Game]:
    """Those of the games that exist. An unreadable one does not spoil the list."""
    snapshots = repository.store.games.load_many(list(filter(GAME_ID.fullmatch, game_ids)))
    lanes.resume()
    for snapshot in filter(None, snapshots):
        try:
            yield repository.read.snapshot(snapshot)
        except GameError:
            continue
        lanes.give_way()


def page(
    repository: GameRepository, names: Sequence[str], after: str | None, limit: int
) -> tuple[Iterator[Game], str | None]:
    """The games of some indexes, newest first, and where the next page begins."""
    places = repository.store.games.listed(names, after, limit + 1)
    more = places[limit - 1] if len(places) > limit else None
    games = readable(repository, list(map(indexes.game_id_of, dict.fromkeys(places[:limit]))))
    # A game may have changed since its index was read.
    return (game for game in games if not indexes.listing(game).indexes.isdisjoint(names)), more
