"""What a store must do, as a few narrow ports. All times are milliseconds since 1970.

A shard is a sixteenth of the store. One commit changes things of one shard only, which is all
that a Redis Cluster can change at once.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple, Protocol, Self

from msgspec import Struct

SHARDS = "0123456789abcdef"
"""A game's id, an origin, a counter's key and a record's name each begin with their shard."""

CLOCKS = "due"
"""The queue of games in which the server has something to do by itself."""
USERS = "users:due"
"""The queue of users who are to be taken out of their games."""
AGES, UNSPARED_AGES = "ages", "ages:unspared"
"""Queues of games, guests and boards, each at a time that is no later than its last change.

Nothing that lasts has an expiry of its own: `jobs.expiry` looks at the oldest, and decides. The
first has everything. A game leaves the second once it is known that a person has moved in it.
"""
TOPIC = "@"
"""Begins the name of a topic: something that any write can announce, and that is not a game."""

Counter = Literal["last_action", "last_event"]

OnChange = Callable[[str, str | None], None]
"""Is given a game and its new commit, or a topic. With no commit, it may have changed or gone."""


class StoreError(Exception):
    """The store is down, full or unfit. A write that raised this may or may not have been made."""


class FullError(StoreError):
    """What room is left is kept for the games under way."""


class UnfitError(StoreError):
    """The store answers, but would lose moves."""


class TornLogError(Exception):
    """A game's log is not as long as its snapshot says, as when Redis has evicted it."""


class Entry(Struct):
    """One write in a game's log."""

    commit: str
    last_action: int
    last_event: int
    data: bytes


class Listing(Struct, frozen=True):
    """The indexes that a game is in. An index is a named list of games, by age."""

    place: str = ""
    """`CREATED-ID`, so later for a newer game."""
    indexes: frozenset[str] = frozenset()


class Job(Struct):
    """Work to be done for a game or a user, each of which has one job at most in a queue."""

    queue: str
    subject: str
    """A game's id, a user's, or the name of a record."""
    due: int
    data: bytes = b""


def aging(subject: str, changed_at: int) -> list[Job]:
    return [Job(queue, subject, changed_at) for queue in (AGES, UNSPARED_AGES)]


class Document(NamedTuple):
    """A value that games share. It lasts while the index of the same name has one of them."""

    name: str
    data: bytes


class Commit(Struct, kw_only=True):
    """All that one write changes. It is made whole or not at all."""

    game_id: str
    parent: str | None
    """The commit that it follows; None for a new game."""
    parent_entries: int
    """The length of the log until now."""
    entries: list[Entry]
    """The last one's commit becomes the game's."""
    snapshot: bytes
    rewritten: dict[int, Entry] = {}
    """Earlier entries that are to have other data, by their place in the log."""
    checkpoints: dict[int, bytes] = {}
    receipts: dict[str, bytes] = {}
    receipts_until: int = 0
    unless_receipt: str | None = None
    """Refuse the commit if the game has this receipt."""
    origins: list[str] = []
    """Each stands for a request that led to the game. The commit is refused if one is taken."""
    unless_indexed: str | None = None
    """Refuse the commit if this index has any game of its shard."""
    due: int | None = None
    """Replaces the game's job in the queue `CLOCKS`."""
    jobs: list[Job] = []
    """Each is added unless the game has a job in that queue already."""
    listing: Listing = Listing()
    old_indexes: frozenset[str] = frozenset()
    document: Document | None = None
    is_upgrade: bool = False
    """The game was in an older format. It joins all its indexes, and loses any expiry."""
    topics: frozenset[str] = frozenset()


class Removal(Struct):
    """A game to delete, and what else there is of it."""

    game_id: str
    commit: str | None = None
    listing: Listing = Listing()
    origins: list[str] = []
    document: str | None = None
    """The name of one that goes too, unless another game needs it."""
    jobs: list[Job] = []
    """These outlive the game. Each replaces the data of a job that is already in its queue."""
    topics: frozenset[str] = frozenset()


class Record(NamedTuple):
    """A value that can change."""

    name: str
    data: bytes
    until: int | None = None


class Score(NamedTuple):
    """A place in a ranking: a named list of users, by their points."""

    points: int
    user: str
    """Their id, or a text that ends in it. Equal points are in this order."""


class Swap(Struct, kw_only=True):
    """All that one change to a user changes, within their shard. It is made whole or not at all."""

    user: str
    """Their id. For records that are about no user, it is any other name of the shard."""
    expected: dict[str, bytes | None]
    """What records must hold now, by name. None is for one that must not exist."""
    records: list[Record] = []
    removed: list[str] = []
    old_scores: dict[str, Score] = {}
    scores: dict[str, Score] = {}
    """By ranking."""
    due: int | None = None
    """Replaces the user's job in the queue `USERS`."""
    jobs: list[Job] = []
    topics: frozenset[str] = frozenset()
    """Or a game of the shard, which is then told of with no commit."""
    takes_away: bool = False
    """It ends a session or removes something, so it is made even in a store that is full."""

    @classmethod
    def putting(cls, record: Record, instead_of: bytes | None) -> Self:
        return cls(user=record.name, expected={record.name: instead_of}, records=[record])

    @classmethod
    def removing(cls, name: str, stored: bytes | None) -> Self:
        return cls(user=name, expected={name: stored}, removed=[name], takes_away=True)


class GameLog(Protocol):
    """Each game's latest snapshot, and the log of writes that led to it."""

    def commit(self, commit: Commit) -> bool:
        """Compare and set. Sending a commit again that was made answers True, and does nothing.

        Raises `TornLogError`.
        """

    def delete(self, removal: Removal) -> bool:
        """Remove every trace of a game, unless it exists at another commit."""

    def remember(self, game_id: str, key: str, receipt: bytes, until: int) -> None:
        """Keep the receipt of a request that changed nothing."""

    def load(self, game_id: str) -> bytes | None: ...

    def load_many(self, game_ids: Sequence[str]) -> list[bytes | None]: ...

    def heads(self, game_ids: Sequence[str]) -> list[str | None]:
        """Each game's latest commit."""

    def entries(self, game_id: str, start: int, stop: int) -> list[Entry]:
        """A slice of the log, counted from 0."""

    def search(self, game_id: str, counter: Counter, after: int, until: int) -> list[Entry]:
        """From the first entry whose counter is above `after` to the first that reaches `until`."""

    def checkpoint(self, game_id: str, action: int) -> bytes | None: ...

    def receipt(self, game_id: str, key: str) -> bytes | None: ...

    def receipts(self, game_id: str) -> dict[str, bytes]: ...

    def game_of(self, origin: str) -> str | None:
        """The id of the game that was created with this origin."""

    def ids(self) -> Iterator[str]:
        """Every game, at least once."""

    def listed(self, indexes: Sequence[str], before: str | None, limit: int) -> list[str]:
        """The latest places in these indexes that are before `before`, latest first."""

    def count(self, index: str) -> int: ...


class Documents(Protocol):
    def get(self, name: str) -> bytes | None: ...


class Expiries(Protocol):
    """Before format 4, games and documents expired by themselves. This is for leaving that."""

    def of_games(self, game_ids: Sequence[str]) -> list[int | None]: ...

    def of_documents(self) -> dict[str, int | None]:
        """By the name of each document."""

    def remove_document(self, name: str) -> None: ...

    def clear(self) -> None:
        """Once no game expires: take those that did out of the indexes."""


class Records(Protocol):
    def swap(self, swap: Swap) -> bool:
        """Compare and set. One that is sent twice may answer False although it was made."""

    def get(self, names: Sequence[str]) -> list[bytes | None]: ...

    def names(self) -> Iterator[str]:
        """Every record, at least once."""

    def ranked(
        self, ranking: str, start: Score | None, limit: int, *, upward: bool = False
    ) -> list[Score]:
        """The places below `start`, best first; or those above it, nearest first."""

    def count_above(self, ranking: str, points: int) -> int: ...


class Jobs(Protocol):
    """Queues of jobs by due time. Commits add the jobs, so no crash can lose one."""

    def due(self, queue: str, now: int, limit: int) -> list[str]:
        """The subjects of jobs that are due: the `limit` most overdue, at least."""

    def put(self, jobs: Sequence[Job]) -> None:
        """Add jobs that have no data, or give them new times."""

    def count(self, queue: str) -> int: ...

    def get(self, queue: str, subject: str) -> Job | None: ...

    def data(self, queue: str) -> Iterator[tuple[str, bytes]]:
        """Each job's subject and data."""

    def lease(self, queue: str, subject: str, now: int, until: int) -> Job | None:
        """Take a job that is due, by making it due at `until`, in case its taker dies."""

    def update(self, leased: Job, due: int, data: bytes) -> bool:
        """Change a job, unless the lease has been lost. One whose data was replaced falls due."""

    def finish(self, leased: Job, head: str | None) -> bool:
        """Remove a job, if it is as it was leased and its game is still at this commit.

        With no commit, the job is all that is left of its subject, and it leaves no trace.
        """

    def remove(self, queue: str, subject: str) -> None:
        """For a job that needs no lease, as doing it twice does no harm."""


class Counters(Protocol):
    def add(self, key: str, amount: int, until: int) -> int:
        """Returns the total."""


class Subscription(Protocol):
    """Tells of some games and topics, and of no others. It mends itself after an outage."""

    def follow(self, name: str) -> None:
        """It does not wait. Once it has taken effect, the name is told of with no commit."""

    def unfollow(self, name: str) -> None: ...

    def close(self) -> None: ...


class Store(Protocol):
    games: GameLog
    documents: Documents
    records: Records
    jobs: Jobs
    counters: Counters
    expiries: Expiries
    is_sharded: bool
    """Whether one shard can be down while others are up."""

    def subscribe(self, on_change: OnChange) -> Subscription:
        """`on_change` must not wait."""

    def sweep(self, now: int) -> None:
        """Clear away the receipts, counters and other passing things that have expired."""

    def is_nearly_full(self, shard: str) -> bool:
        """Whether what room is left should be kept for the games under way."""

    def probe(self) -> None:
        """Raise `StoreError` unless a write would be accepted."""

    def inspect(self, *, allow_data_loss: bool) -> list[str]:
        """At start-up: raise `UnfitError` or `StoreError`, or else return any warnings."""

    def close(self) -> None: ...


def all_ranked(records: Records, ranking: str) -> Iterator[Score]:
    """Read a page at a time, so the ranking may be changed meanwhile."""
    after = None
    while page := records.ranked(ranking, after, 100):
        yield from page
        after = page[-1]


def require_room(store: Store, name: str) -> None:
    """Before storing a new game, board or user. The name begins with its shard."""
    if store.is_nearly_full(name[0]):
        raise FullError("It is nine tenths full, so it takes no new game, board or user.")
