"""Which of the store's indexes a game is in, and which to read for a list.

There is an index for every question that can be asked, so that no list has to search.
"""

from functools import lru_cache

from service.games.model import Game, Status
from service.store.ports import Listing
from service.tokens import digest

# Format 1 has an index for each of these. All other rule sets share one, beside their own.
_FIRST_RULESETS = ("disney", "junior")
_OTHERS = "other"
_NEEDED, _OPEN = "needed", "open"
_UNLISTED = Listing()


def listing(game: Game) -> Listing:
    if not (game.listed or game.app or game.match):
        return _UNLISTED
    indexes = _public(game) if game.listed else frozenset()
    if game.awaits_match:
        indexes |= {match_index(game.match)}
    if game.app:
        users = tuple(seat.external_id for seat in game.seats.values())
        indexes |= _of_app(game.app, (None, *users), game.tags, game.status)
        needed = (game.seats[player].external_id for player in game.attention)
        indexes |= _of_app(game.app, tuple(filter(None, needed)), game.tags, _NEEDED)
    return Listing(f"{game.created_at:013}-{game.id}", indexes)


def _public(game: Game) -> frozenset[str]:
    ruleset = game.board.id
    groups = [ruleset] if ruleset in _FIRST_RULESETS else [ruleset, _OTHERS]
    states = [game.status, _OPEN] if game.is_open else [game.status]
    return frozenset(f"{group}:{state}" for group in groups for state in states)


@lru_cache(1_000)
def _of_app(
    app: str, users: tuple[str | None, ...], tags: tuple[str, ...], state: str
) -> frozenset[str]:
    return frozenset(_app_index(app, user, tag, state) for user in users for tag in (None, *tags))


def _app_index(app: str, user: str | None, tag: str | None, state: str) -> str:
    """A hash, as users' text must not shape a key."""
    return f"app:{digest(app, user or '', tag or '', state)[:20]}"


def public_indexes(ruleset: str | None, status: Status | None, is_open: bool) -> list[str]:
    groups = [ruleset] if ruleset else [*_FIRST_RULESETS, _OTHERS]
    states: list[str] = [_OPEN] if is_open else [status] if status else list(Status)
    return [f"{group}:{state}" for group in groups for state in states]


def match_index(terms: str) -> str:
    """It has one table at most."""
    return f"match:{terms}"


def app_indexes(
    app: str, user: str | None, tag: str | None, status: Status | None, is_needed: bool
) -> list[str]:
    states: list[str] = [status] if status else list(Status)
    if is_needed:
        states = [_NEEDED] if Status.PLAYING in states else []
    return [_app_index(app, user, tag, state) for state in states]


def game_id_of(place: str) -> str:
    return place.partition("-")[2]
