"""What a store must do. All times are milliseconds since 1970."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

SHARDS = "0123456789abcdef"
"""A game's id, or an origin, begins with its shard."""

Counter = Literal["last_action", "last_event"]


class StoreError(Exception):
    """The store is down, full or unfit. A write that raised this may or may not have been made."""


class Entry(Struct):
    """One write in a game's log."""

    commit: str
    last_action: int
    last_event: int
    data: bytes


class Listing(Struct):
    """Where a listed game stands in the lobby."""

    shelf: str
    place: str
    """Unique, and later for a newer game."""


class Commit(Struct, kw_only=True):
    """All that one write changes. It is made whole or not at all."""

    game_id: str
    parent: str | None
    """The commit that it follows; None for a new game."""
    parent_version: int
    entries: list[Entry]
    """The last one's commit becomes the game's."""
    snapshot: bytes
    checkpoints: dict[int, bytes] = {}
    receipts: dict[str, bytes] = {}
    receipts_until: int = 0
    unless_receipt: str | None = None
    """Refuse the commit if the game has this receipt."""
    origin: str | None = None
    """Refuse a new game if another has this origin. It lasts until `receipts_until`."""
    due: int | None = None
    expires_at: int | None = None
    listing: Listing | None = None
    old_shelf: str | None = None


class Store(ABC):
    @abstractmethod
    def commit(self, commit: Commit) -> bool:
        """Compare and set. Sending a commit again that was made answers True, and does nothing."""

    @abstractmethod
    def delete(
        self,
        game_id: str,
        commit: str | None,
        listing: Listing | None = None,
        origin: str | None = None,
    ) -> bool:
        """Remove every trace of a game, unless it exists at another commit."""

    @abstractmethod
    def remember(self, game_id: str, key: str, receipt: bytes, until: int) -> None:
        """Keep the receipt of a request that changed nothing."""

    @abstractmethod
    def load(self, game_id: str) -> bytes | None: ...

    @abstractmethod
    def load_many(self, game_ids: Sequence[str]) -> list[bytes | None]: ...

    @abstractmethod
    def heads(self, game_ids: Sequence[str]) -> list[str | None]:
        """Each game's latest commit."""

    @abstractmethod
    def log(self, game_id: str, counter: Counter, after: int, until: int) -> list[Entry]:
        """From the first entry whose counter is above `after` to the first that reaches `until`."""

    @abstractmethod
    def checkpoint(self, game_id: str, action: int) -> bytes | None: ...

    @abstractmethod
    def receipt(self, game_id: str, key: str) -> bytes | None: ...

    @abstractmethod
    def receipts(self, game_id: str) -> dict[str, bytes]: ...

    @abstractmethod
    def game_of(self, origin: str) -> str | None:
        """The id of the game that was created with this origin."""

    @abstractmethod
    def game_ids(self) -> Iterator[str]:
        """Every game, at least once."""

    @abstractmethod
    def listed(self, shelves: Sequence[str], before: str | None, limit: int) -> list[str]:
        """The latest places on these shelves that are before `before`, latest first."""

    @abstractmethod
    def due(self, now: int, limit: int) -> list[str]:
        """Games whose due time has come: the `limit` most overdue, at least."""

    @abstractmethod
    def sweep(self, now: int, shelves: Sequence[str]) -> None:
        """Clear away what has expired."""

    @abstractmethod
    def changes(self) -> Iterator[str | None]:
        """Wait for ever, and yield the id of each game that changes.

        None says that any game may have changed. It always comes first.
        """

    @abstractmethod
    def count(self, key: str, amount: int, until: int) -> int:
        """Add to a counter, and return it."""

    @abstractmethod
    def probe(self) -> None:
        """Raise `StoreError` unless a write would be accepted."""

    @abstractmethod
    def inspect(self) -> list[str]:
        """At start-up: raise `StoreError` if the store is unfit, and return any warnings."""

    @abstractmethod
    def close(self) -> None: ...
