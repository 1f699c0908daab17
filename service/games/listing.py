"""Reading lists of games."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from service import lanes
from service.games import indexes
from service.games.errors import GameError
from service.games.model import GAME_ID, Game
from service.games.repository import GameRepository

T = TypeVar("T")
_LOADED_AT_ONCE = 100
_MOST_PASSED_OVER = 1_000


def readable(repository: GameRepository, game_ids: Sequence[str]) -> Iterator[Game]:
    """Those of the games that exist. An unreadable one does not spoil the list."""
    snapshots = repository.store.games.load_many(list(filter(GAME_ID.fullmatch, game_ids)))
    lanes.resume()
    for snapshot in filter(None, snapshots):
        with suppress(GameError):
            yield repository.open(snapshot)
        lanes.give_way()


def everything(
    repository: GameRepository, names: Sequence[str], after: str | None = None
) -> Iterator[Game]:
    """The games of some indexes, newest first, a few at a time."""
    while places := repository.store.games.listed(names, after or None, _LOADED_AT_ONCE // 5):
        yield from readable(repository, list(map(indexes.game_id_of, dict.fromkeys(places))))
        after = places[-1]


def by_ids(
    repository: GameRepository, game_ids: Sequence[str], show: Callable[[Game], T | None]
) -> list[T]:
    with lanes.few_at_once("lists"):
        return list(filter(None, map(show, readable(repository, list(dict.fromkeys(game_ids))))))


def page(
    repository: GameRepository,
    names: Sequence[str],
    after: str | None,
    limit: int,
    show: Callable[[Game], T | None],
) -> tuple[list[T], str | None]:
    """What `show` gives for the games of some indexes, newest first, and the next page's start.

    An index may still have a game that has expired or changed. Older ones then fill the page.
    """
    with lanes.few_at_once("lists"):
        items: list[T] = []
        passed_over = 0
        while len(items) < limit and passed_over < _MOST_PASSED_OVER:
            count = min(limit - len(items) + passed_over, _LOADED_AT_ONCE)
            places = repository.store.games.listed(names, after, count + 1)
            place_of = {indexes.game_id_of(place): place for place in places[:count]}
            wanted = len(items) + len(place_of)
            for game in readable(repository, list(place_of)):
                if not indexes.listing(game).indexes.isdisjoint(names) and (item := show(game)):
                    items.append(item)
                if len(items) == limit:
                    return items, None if place_of[game.id] == places[-1] else place_of[game.id]
            if len(places) <= count:
                return items, None
            after, passed_over = places[count - 1], passed_over + wanted - len(items)
        return items, after
