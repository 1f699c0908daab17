"""A user's inbox: the games that need them, and their invitations.

It is a state and not a feed, so a signal that is lost delays it, and loses nothing.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated

from service.games import indexes, listing
from service.games.gates import in_inbox_of
from service.games.model import Game
from service.games.repository import GameRepository
from service.games.views import UserGame
from service.hashes import digest
from service.shapes import Shape
from service.store.ports import Store
from service.users.model import User, topic

MAX_GAMES = 100


class Inbox(Shape):
    """What awaits a user. Each list has the newest 100."""

    cursor: Annotated[str, "Pass it as `after`, to wait for a change."]
    games: Annotated[list[UserGame], "Those whose `attention` has a seat of theirs."]
    invitations: Annotated[list[UserGame], "The lobbies that they may join with no code."]


def read(repository: GameRepository, user: User) -> Inbox:
    def if_needed(game: Game) -> UserGame | None:
        is_needed = any(player in game.attention for player in game.seats_of(user))
        return in_inbox_of(user, game) if is_needed else None

    def unless_blocked(game: Game) -> UserGame | None:
        is_rematch = bool(game.lobby.reserved)
        is_unwanted = game.host.user in user.blocked and not is_rematch
        return None if is_unwanted else in_inbox_of(user, game)

    page = partial(listing.page, repository, after=None, limit=MAX_GAMES)
    games, _ = page(indexes.user_indexes(user, is_needed=True), show=if_needed)
    invitations, _ = page([indexes.invitations_index(user)], show=unless_blocked)
    state = (f"{each.id} {each.turn and each.turn.decision}" for each in games + invitations)
    return Inbox(digest(*state), games, invitations)


class UserSignals:
    """Tells this worker's waiting requests when their user's sessions or inbox may have changed."""

    def __init__(self, store: Store) -> None:
        self._listeners: dict[str, list[Callable[[], None]]] = {}
        self._subscription = store.subscribe(lambda name, _: self._tell(name))

    @contextmanager
    def listen(self, user: User, listener: Callable[[], None]) -> Iterator[None]:
        topics = list(map(topic, user.aliases))
        for name in topics:
            self._listeners.setdefault(name, []).append(listener)
        try:
            for name in topics:
                if self._listeners[name][0] is listener:
                    self._subscription.follow(name)
            yield
        finally:
            for name in topics:
                self._listeners[name].remove(listener)
                if not self._listeners[name]:
                    del self._listeners[name]
                    self._subscription.unfollow(name)

    def close(self) -> None:
        """Every listener is woken for the last time."""
        self._subscription.close()
        for name in self._listeners:
            self._tell(name)

    def _tell(self, name: str) -> None:
        for listener in self._listeners.get(name, ()):
            listener()
