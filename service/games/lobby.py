"""Lists of games."""

from collections.abc import Sequence
from contextlib import suppress

from service.engine.rulebooks import RULESETS
from service.games.errors import GameError
from service.games.model import GAME_ID, Status, shelf
from service.games.storage import codec
from service.games.views import GameSummary, summarise
from service.store.ports import Store
from service.timing import LongTask


def summaries(
    store: Store, game_ids: Sequence[str], ruleset: str | None, status: Status | None
) -> list[GameSummary]:
    """Those of the games that exist and match. An unreadable one does not spoil the list."""
    found, job = [], LongTask()
    for snapshot in filter(None, store.load_many(list(filter(GAME_ID.fullmatch, game_ids)))):
        with suppress(GameError):
            game = codec.read_game(snapshot)
            if ruleset in (None, game.ruleset) and status in (None, game.status):
                found.append(summarise(game))
        job.give_way()
    return found


def page(
    store: Store, ruleset: str | None, status: Status | None, after: str | None, limit: int
) -> tuple[list[GameSummary], str | None]:
    """The listed games, newest first, and where the next page begins."""
    shelves = [
        shelf(each, stage)
        for each in ([ruleset] if ruleset else RULESETS)
        for stage in ([status] if status else Status)
    ]
    places = store.listed(shelves, after, limit + 1)
    game_ids = [place.partition("-")[2] for place in places[:limit]]
    more = places[limit - 1] if len(places) > limit else None
    return summaries(store, game_ids, ruleset, status), more
