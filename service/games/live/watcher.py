"""Waking the readers of a game or an inbox, whichever worker wrote to it.

The store's signal only wakes them. What they are told always comes from a stored commit.
"""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby, islice

from gevent.event import Event

from service import lanes, metrics
from service.games.errors import NoSuchGameError
from service.games.live import inbox
from service.games.live.inbox import Inbox, UserSignals
from service.games.live.presence import Presence
from service.games.live.room import HEARTBEAT, Room, Update
from service.games.model import GAME_ID, Game
from service.games.repository import Committed, GameRepository, Outcome
from service.rulesets.board import Board
from service.shapes.errors import BusyError
from service.store.ports import StoreError
from service.users.sessions import Sessions, SignedIn

_CHECKED_AT_ONCE = 100
_MOST_HELD = 60_000_000


@contextmanager
def _in_turn(caller: str) -> Iterator[None]:
    """Thousands of waiting users wake at once when the store's signal comes back."""
    with lanes.queue(("waking", caller), 2), lanes.queue("waking", 8):
        yield


class Watcher:
    def __init__(self, repository: GameRepository, sessions: Sessions, capacity: int) -> None:
        self.closing = False
        self._repository, self._capacity = repository, capacity
        self._rooms: dict[str, Room] = {}
        self._sessions, self._signals = sessions, UserSignals(repository.store)
        self._readers = 0
        self._readers_of: Counter[str] = Counter()
        self._boards_held: dict[str, Counter[Board]] = {}
        self._to_recheck: set[str] = set()
        self._recheck_wanted = threading.Event()
        self._subscription = repository.store.subscribe(self._on_signal)
        repository.listeners.append(self._on_local_commit)
        threading.Thread(target=self._recheck_games, daemon=True).start()
        self.presence = Presence(repository.store.records, repository.now, self._show_presence)
        keep_up = partial(self.presence.run, self._rooms, lambda: self.closing)
        threading.Thread(target=keep_up, daemon=True).start()

    @contextmanager
    def watch(self, game_id: str, caller: str) -> Iterator[Room]:
        with self._place(caller):
            if not GAME_ID.fullmatch(game_id):
                raise NoSuchGameError
            if game_id not in self._rooms:
                self._rooms[game_id] = Room(self._repository, self._subscription, game_id)
            room = self._rooms[game_id]
            room.readers += 1
            try:
                room.mark_stale()
                with self._holding(room.current().game.board, caller):
                    yield room
            finally:
                room.readers -= 1
                if not room.readers:
                    del self._rooms[game_id]
                    room.close()

    @contextmanager
    def _place(self, caller: str) -> Iterator[None]:
        if self.closing:
            raise BusyError("This server is shutting down.")
        if self._readers >= self._capacity:
            raise BusyError("This server has too many streams and polls open.")
        if self._repository.limiter.limits and self._readers_of[caller] >= self._capacity / 3:
            raise BusyError("You have too many streams and polls open.")
        self._count(caller, 1)
        try:
            yield
        finally:
            self._count(caller, -1)

    def _count(self, caller: str, more: int) -> None:
        self._readers += more
        self._readers_of[caller] += more
        if not self._readers_of[caller]:
            del self._readers_of[caller]
        metrics.READERS.set(self._readers)

    @contextmanager
    def _holding(self, board: Board, caller: str) -> Iterator[None]:
        """A reader keeps its game's board in memory, beyond the reach of any cache's limit."""
        held = self._boards_held.setdefault(caller, Counter())
        if board not in held and sum(each.weight for each in held) > _MOST_HELD:
            raise BusyError("You are following games of too many rule sets.")
        held[board] += 1
        try:
            yield
        finally:
            held -= Counter([board])
            if not held:
                del self._boards_held[caller]

    def poll(
        self,
        game_id: str,
        caller: str,
        is_ready: Callable[[Game], bool],
        seconds: float,
        session: SignedIn | None = None,
    ) -> Update:
        """The game, once it is ready or the time is up. A session that ends, ends the wait."""
        if not seconds:
            return Update(self._repository.store.games, self._repository.load(game_id))
        with self.watch(game_id, caller) as room:
            if session is None:
                return room.wait_until(is_ready, seconds)

            def is_ready_for_user(game: Game) -> bool:
                with _in_turn(caller):
                    if not self.closing:
                        self._sessions.require(session.token)
                return is_ready(game)

            with self._signals.listen(session.user, room.wake):
                return room.wait_until(is_ready_for_user, seconds)

    def poll_inbox(
        self, session: SignedIn, caller: str, after: str | None, seconds: float
    ) -> Inbox:
        """The inbox, once its cursor is not `after` or the time is up."""
        give_up, changed = time.monotonic() + seconds, Event()
        if not (after and seconds):
            return self._read_inbox(session, caller)
        with self._place(caller), self._signals.listen(session.user, changed.set):
            found = self._read_inbox(session, caller)
            while found.cursor == after and not self.closing and time.monotonic() < give_up:
                changed.wait(give_up - time.monotonic())
                changed.clear()
                found = self._read_inbox(session, caller, found)
        return found

    def _read_inbox(self, session: SignedIn, caller: str, known: Inbox | None = None) -> Inbox:
        """One at a time for each user, as it may load many games."""
        with lanes.queue(("inbox", session.user.id), 1), _in_turn(caller):
            if known and self.closing:
                return known
            lanes.pace(("inboxes", caller))
            return inbox.read(self._repository, self._sessions.require(session.token).user)

    def update_for(self, outcome: Outcome) -> Update:
        """A write's reply and its readers share what is encoded."""
        room = self._rooms.get(outcome.game.id)
        if room and room.update and room.update.game is outcome.game:
            return room.update
        return Update(self._repository.store.games, outcome.game, outcome.write)

    def close(self) -> None:
        """Send every reader away, to reconnect to another worker."""
        self.closing = True
        for room in list(self._rooms.values()):
            room.close()
        self._subscription.close()
        self._signals.close()

    def _on_local_commit(self, committed: Committed) -> None:
        if room := self._rooms.get(committed.game.id):
            room.show_local_commit(committed)

    def _show_presence(self, game_id: str, players: frozenset[str]) -> None:
        if room := self._rooms.get(game_id):
            room.show_presence(players)

    def _on_signal(self, game_id: str, commit: str | None) -> None:
        room = self._rooms.get(game_id)
        if room is None or (commit and room.has_seen(commit)):
            return
        if commit is None:
            self._to_recheck.add(game_id)
            self._recheck_wanted.set()
            self.presence.mark_stale(game_id)
        elif own := self._repository.pending.get(commit):
            room.show_local_commit(own)  # The signal has overtaken the store's answer.
        else:
            room.wake()

    def _recheck_games(self) -> None:
        """At each heartbeat all are checked: a signal can be lost, and expiry has none."""
        beat_at = time.monotonic() + HEARTBEAT
        while not self.closing:
            pause = 0.5 if self._to_recheck else HEARTBEAT
            self._recheck_wanted.wait(min(beat_at - time.monotonic(), pause))
            self._recheck_wanted.clear()
            game_ids, self._to_recheck = self._to_recheck, set()
            if time.monotonic() >= beat_at:
                beat_at, game_ids = time.monotonic() + HEARTBEAT, set(self._rooms)
            # By shard, as one may be down.
            for _, in_shard in groupby(sorted(game_ids), lambda game_id: game_id[0]):
                while batch := list(islice(in_shard, _CHECKED_AT_ONCE)):
                    self._check(batch)

    def _check(self, game_ids: list[str]) -> None:
        try:
            heads = self._repository.store.games.heads(game_ids)
        except StoreError:
            self._to_recheck.update(game_ids & self._rooms.keys())
            return
        for game_id, head in zip(game_ids, heads, strict=True):
            if (room := self._rooms.get(game_id)) and not room.is_at(head):
                room.wake()
