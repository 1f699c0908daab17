"""Which of the store's indexes a game is in, and which to read for a list.

There is an index for every question that can be asked, so that no list has to search.
"""

from collections.abc import Collection
from functools import lru_cache

from service.games.library import copy_of, is_posted
from service.games.model import Game, Seat, Status
from service.hashes import digest
from service.store.ports import Listing
from service.users.model import User, alias, topic

# Format 1 has an index for each of these. All other rule sets share one, beside their own.
_FIRST_RULESETS = ("disney", "junior")
_OTHERS = "other"
_NEEDED, _OPEN = "needed", "open"


def listing(game: Game) -> Listing:
    indexes = _public(game) if game.listed else frozenset()
    if game.awaits_match:
        indexes |= {match_index(game.lobby.match)}
    users = [seat.external_id for seat in game.seats.values() if seat.external_id]
    indexes |= _of_app(game.app, (None, *users), game.tags, game.status)
    if users:
        needed = [game.seats[player].external_id for player in game.attention]
        indexes |= _of_app(game.app, tuple(filter(None, needed)), game.tags, _NEEDED)
    if is_posted(game.board):
        indexes |= {copy_of(game.board.id)}
    if game.reports:
        indexes |= {f"reports:{game.app}"}  # Of format 3, which the game leaves with its reports.
    if game.host.user or any(seat.user for seat in game.seats.values()):
        indexes |= _of_users(game)
    if game.visitors.known:
        indexes |= {*map(_visited, game.visitors.known), *map(_invited, game.visitors.invited)}
    return Listing(place_of(game), indexes)


def _public(game: Game) -> frozenset[str]:
    ruleset, prefix = game.board.id, _prefix(game.app if game.members_only else "")
    groups = [ruleset] if ruleset in _FIRST_RULESETS else [ruleset, _OTHERS]
    states = [game.status, _OPEN] if game.is_open else [game.status]
    return frozenset(f"{prefix}{group}:{state}" for group in groups for state in states)


def _prefix(private_app: str) -> str:
    return private_app and f"members:{private_app}:"


def _of_users(game: Game) -> frozenset[str]:
    """By their ids, for those whom the app's own indexes do not have."""

    def ids(seats: Collection[Seat], *more: str) -> tuple[str | None, ...]:
        covered = [None, "", *[seat.user for seat in seats if seat.external_id]]
        return tuple([id for id in (*more, *[seat.user for seat in seats]) if id not in covered])

    present = ids(game.seats.values(), game.host.user)
    needed = ids([game.seats[player] for player in game.attention])
    return _of_app("", present, (), game.status) | _of_app("", needed, (), _NEEDED)


def inboxes(game: Game) -> frozenset[str]:
    """The topics of those in whose inbox the game is."""
    if not (game.visitors.invited or any(seat.is_users for seat in game.seats.values())):
        return frozenset()
    needed = (game.alias_of(game.seats[player]) for player in game.attention)
    return frozenset(map(topic, [*game.visitors.invited, *filter(None, needed)]))


@lru_cache(1_000)
def _of_app(
    app: str, users: tuple[str | None, ...], tags: tuple[str, ...], state: str
) -> frozenset[str]:
    return frozenset(_app_index(app, user, tag, state) for user in users for tag in (None, *tags))


def _app_index(app: str, user: str | None, tag: str | None, state: str) -> str:
    """A hash, as users' text must not shape a key."""
    return f"app:{digest(app, user or '', tag or '', state)[:20]}"


def public_indexes(
    ruleset: str | None, status: Status | None, is_open: bool, private_app: str = ""
) -> list[str]:
    groups = [ruleset] if ruleset else [*_FIRST_RULESETS, _OTHERS]
    states: list[str] = [_OPEN] if is_open else [status] if status else list(Status)
    return [f"{_prefix(private_app)}{group}:{state}" for group in groups for state in states]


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


def user_indexes(user: User, status: Status | None = None, is_needed: bool = False) -> list[str]:
    own = app_indexes("", user.id, None, status, is_needed)
    if user.is_guest:
        return own
    return own + app_indexes(user.app, user.external_id, None, status, is_needed)


def invitations_index(user: User) -> str:
    return _invited(alias("", user.id))


def visited_indexes(user: User) -> list[str]:
    return list(map(_visited, user.aliases))


def _invited(person: str) -> str:
    return f"invited:{person}"


def _visited(person: str) -> str:
    return f"visited:{person}"


def place_of(game: Game) -> str:
    return f"{game.created_at:013}-{game.id}"


def game_id_of(place: str) -> str:
    return place.partition("-")[2]
