"""The readers of one game on one worker. They share one load of it, and one encoding."""

import time
from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from itertools import count
from typing import Any

import gevent
from gevent.event import Event

from service import lanes
from service.cache import BytesCache
from service.games import codec
from service.games.log import Write
from service.games.model import Game
from service.games.replay import history
from service.games.repository import Committed, GameRepository
from service.games.views import present
from service.store.ports import GameLog, Subscription
from service.text.wording import Wording

# One for the whole worker, so that its size does not depend on how many games are watched.
_encoded = BytesCache(4_000_000)


class Update:
    def __init__(
        self, games: GameLog, game: Game, write: Write | None = None, *, is_shared: bool = False
    ) -> None:
        """`write` is one of the game's that is at hand. Nobody may change `game` from now on."""
        self.game = game
        self.rollbacks = 0
        """How often its room had seen the store lose writes, when it showed this."""
        self._games, self._write = games, write
        self._identity = object() if is_shared else None

    def once(self, wording: Wording, part: Hashable, make: Callable[[], bytes]) -> bytes:
        """What `make` gives, which all of this update's readers in that language share."""
        key = self._identity, wording.language, part
        return _encoded.get(key, make) if self._identity else make()

    def body(self, wording: Wording) -> bytes:
        """The Game, as JSON."""
        return self.once(wording, "game", lambda: codec.encode(present(self.game, wording)))

    def events(self, wording: Wording, seqs: range, *, with_chat: bool = False) -> list[bytes]:
        """Each as JSON."""
        with_chat = with_chat and self.game.messages > 0  # With none, all readers share them.

        def encode() -> bytes:
            if self._write and seqs[0] in (at_hand := self._write.seqs) and seqs[-1] in at_hand:
                told = self._write.events(wording, seqs, with_chat=with_chat)
            else:
                told = history.events(
                    self._games, self.game.id, wording, seqs[0] - 1, seqs[-1], with_chat=with_chat
                )
            return b"\n".join(map(codec.encode, told))

        return self.once(wording, (seqs, with_chat), encode).split(b"\n") if seqs else []

    def seqs_after(self, after: int, limit: int) -> range:
        return range(after + 1, min(self.game.last_event, after + limit) + 1)


_WOKEN_AT_ONCE = 16
NOBODY = frozenset[str]()
HEARTBEAT = 15.0


class Room:
    def __init__(
        self, repository: GameRepository, subscription: Subscription, game_id: str
    ) -> None:
        self.readers = 0
        self.closed = False
        self.update: Update | None = None
        self.present = NOBODY
        self.heartbeats = 0
        self._timer: Any = None
        self._repository, self._subscription, self._game_id = repository, subscription, game_id
        self._is_followed = False
        self._commits: deque[str] = deque(maxlen=8)
        """The latest that it has seen. A signal may come after its commit, or the next one."""
        self._entries = self._rollbacks = 0
        self._wanted_load = self._finished_load = 0
        self._changed, self._turns = defaultdict[int, Event](Event), count()
        """Readers wait in batches, so that a crowd does not wake all at once."""

    def has_seen(self, commit: str) -> bool:
        return commit in self._commits

    def is_at(self, commit: str | None) -> bool:
        return bool(self._commits) and commit == self._commits[-1]

    def show_local_commit(self, committed: Committed) -> None:
        """A commit that this worker made. It need not be loaded if it follows the one shown."""
        game, write, parent = committed
        if self.is_at(parent):
            self._show(game, write)
        elif not self.has_seen(game.commit):
            self.wake()

    def show_presence(self, players: frozenset[str]) -> None:
        if players != self.present:
            self.present = players
            self._notify()

    def start_heartbeat(self) -> None:
        """For its streams' pings. A timer of their own would have to be set again at every move."""
        if not (self._timer or self.closed):
            self._timer = gevent.get_hub().loop.timer(HEARTBEAT, HEARTBEAT)
            self._timer.start(self._beat)

    def _beat(self) -> None:
        self.heartbeats += 1
        self._notify()

    def mark_stale(self) -> None:
        """Have `current` load the game again."""
        self._wanted_load += 1

    def wake(self) -> None:
        self.mark_stale()
        self._notify()

    def close(self) -> None:
        self.closed = True
        self._notify()
        if self._timer:
            self._timer.stop()
        if self._is_followed:
            self._is_followed = False
            self._subscription.unfollow(self._game_id)

    def current(self) -> Update:
        wanted = self._wanted_load
        if self._finished_load < wanted:
            with lanes.queue(self, 1):
                if self._finished_load < wanted:
                    self._load()
        assert self.update
        return self.update

    def wait(self, seen: Update | None, seconds: float | None) -> Update:
        """The game, once it may differ from `seen` or the time is up."""
        if not (self._is_followed or self.closed):
            self._is_followed = True
            self._subscription.follow(self._game_id)
        if self.update is seen and self._finished_load == self._wanted_load and not self.closed:
            self._changed[next(self._turns) % (1 + self.readers // _WOKEN_AT_ONCE)].wait(seconds)
        return self.current()

    def wait_until(self, is_ready: Callable[[Game], bool], seconds: float) -> Update:
        """The game, once it is ready or the time is up."""
        update, give_up = self.current(), time.monotonic() + seconds
        while not (is_ready(update.game) or self.closed):
            if (left := give_up - time.monotonic()) <= 0:
                break
            update = self.wait(update, left)
        return update

    def _load(self) -> None:
        wanted, entries = self._wanted_load, self._entries
        shown = self._commits[-1] if self._commits else None
        game = self._repository.load(self._game_id)
        is_rolled_back, write = False, None
        if shown not in (None, game.commit):
            # A failover can take writes back, and others may have taken their places since.
            log = self._repository.store.games.entries(self._game_id, entries - 1, entries + 1)
            commits = [entry.commit for entry in log]
            is_rolled_back = commits[:1] != [shown]
            if commits == [shown, game.commit]:  # As it usually is, so readers need no other read.
                write = codec.unpack_write(log[1].data)
        # It may be older than a commit taken meanwhile. Otherwise it stands, older or not.
        if entries == self._entries or game.entries > self._entries:
            self._rollbacks += is_rolled_back
            self._show(game, write)
        self._finished_load = wanted

    def _show(self, game: Game, write: Write | None) -> None:
        self._entries, old = game.entries, self.update
        if not self.is_at(game.commit):
            self._commits.append(game.commit)
        if old is None or old.game.etag != game.etag:
            self.update = Update(self._repository.store.games, game, write, is_shared=True)
            self.update.rollbacks = self._rollbacks
            self._notify()

    def _notify(self) -> None:
        batches, self._changed = list(self._changed.values()), defaultdict(Event)
        if len(batches) == 1:
            batches[0].set()
        elif batches:
            gevent.spawn(_wake_in_turn, batches)


def _wake_in_turn(batches: list[Event]) -> None:
    for batch in batches:
        batch.set()
        lanes.stagger("readers")
