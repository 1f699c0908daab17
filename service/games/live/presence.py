"""Who is at a table just now: the seats whose tokens have a stream or a long poll open.

Each game has a record of the seats that each worker holds, which is written only when those
change. Each worker renews one more record, to show that it is alive. So an idle reader costs the
store nothing, and the seats of a worker that has died lapse with that record.
"""

import heapq
import logging
import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice

import msgspec
from msgspec import Struct

from service.games.model import Game
from service.games.rights import Caller, rights_of
from service.store.ports import Record, Records, StoreError, Swap
from service.timing import MINUTE

_log = logging.getLogger(__name__)

BETWEEN_POLLS, TO_RECONNECT = 15.0, 5.0
"""The seconds for which a seat stays present after its answer, and after it has hung up."""
_BEAT_EVERY, _WORKERS_LIFE = 5.0, 20_000
_RENEW_EVERY, _RECORDS_LIFE = 20 * 60.0, 120 * MINUTE
_AT_ONCE = 100


class _Seats(Struct):
    by_worker: dict[str, list[str]] = {}
    until: int = 0

    @property
    def players(self) -> frozenset[str]:
        return frozenset().union(*self.by_worker.values())


def seats_of(game: Game, caller: Caller) -> tuple[str, ...]:
    """Those that this reader makes present."""
    seats = {player: game.seats[player] for player in rights_of(game, caller).seats}
    return tuple(player for player, seat in seats.items() if seat.is_persons and not seat.put_out)


class Visit:
    """One stream or long poll."""

    __slots__ = "_game_id", "_is_over", "_players", "_presence"

    def __init__(self, presence: "Presence", game_id: str) -> None:
        self._presence, self._game_id, self._is_over = presence, game_id, False
        self._players: tuple[str, ...] = ()

    def hold(self, players: tuple[str, ...]) -> None:
        """A reader's seats can change, as when a user who was watching sits down."""
        if players != self._players and not self._is_over:
            self._presence.count(self._game_id, came=players, went=self._players)
            self._players = players

    def end(self, after_seconds: float) -> None:
        if self._players and not self._is_over:
            self._presence.count_out_later(after_seconds, self._game_id, self._players)
        self._is_over = True


class Presence:
    def __init__(
        self, records: Records, now: Callable[[], int], show: Callable[[str, frozenset[str]], None]
    ) -> None:
        """`show` is given a game and who is present, whenever that has been read."""
        self._records, self._now, self._show = records, now, show
        self._worker, self._other_workers = secrets.token_hex(8), set[str]()
        self._readers: dict[str, Counter[str]] = {}
        self._leaving: list[tuple[float, str, tuple[str, ...]]] = []
        self._stale: set[str] = set()
        self._has_news = threading.Event()
        self._beat_at = self._renew_at = 0.0

    def count(self, game_id: str, came: Iterable[str] = (), went: Iterable[str] = ()) -> None:
        before = self._readers.pop(game_id, Counter())
        if readers := before + Counter(came) - Counter(went):
            self._readers[game_id] = readers
        if readers.keys() != before.keys():
            self.mark_stale(game_id)

    def count_out_later(self, seconds: float, game_id: str, players: tuple[str, ...]) -> None:
        heapq.heappush(self._leaving, (time.monotonic() + seconds, game_id, players))

    def mark_stale(self, game_id: str) -> None:
        """Have the game's record read again, and put right."""
        self._stale.add(game_id)
        self._has_news.set()

    def of(self, game_id: str) -> frozenset[str]:
        [stored] = self._records.get([f"{game_id}.presence"])
        return self._as_it_should_be(game_id, _read(stored)).players

    def run(self, watched: Iterable[str], is_closing: Callable[[], bool]) -> None:
        """Until the worker stops. `watched` has the games that it has readers of."""
        while not is_closing():
            self._has_news.wait(1)
            self._has_news.clear()
            try:
                self._keep_up(watched)
            except StoreError as error:
                _log.debug("Presence is not up to date: %s", error)
                time.sleep(1)
            time.sleep(0.02)  # Changes that come together are then read together.

    def _keep_up(self, watched: Iterable[str]) -> None:
        now = time.monotonic()
        while self._leaving and self._leaving[0][0] <= now:
            _, game_id, players = heapq.heappop(self._leaving)
            self.count(game_id, went=players)
        if now >= self._beat_at and (self._readers or self._other_workers):
            self._beat(watched)
            self._beat_at = now + _BEAT_EVERY
        if now >= self._renew_at:
            self._stale.update(self._readers)
            self._renew_at = now + _RENEW_EVERY
        stale, self._stale = iter(sorted(self._stale)), set()
        while batch := list(islice(stale, _AT_ONCE)):
            try:
                self._put_right(batch)
            except StoreError:
                self._stale.update(batch, stale)
                raise

    def _beat(self, watched: Iterable[str]) -> None:
        name = f"{self._worker}.worker"
        alive = Record(name, b"alive", self._now() + _WORKERS_LIFE)
        self._records.swap(Swap(user=name, expected={}, records=[alive]))
        if (living := self._living(self._other_workers)) != self._other_workers:
            self._other_workers = living
            self._stale.update(watched)

    def _living(self, workers: Iterable[str]) -> set[str]:
        workers = list(workers)
        found = self._records.get([f"{each}.worker" for each in workers]) if workers else []
        return {worker for worker, record in zip(workers, found, strict=True) if record}

    def _as_it_should_be(self, game_id: str, old: _Seats) -> _Seats:
        others = old.by_worker.keys() - {self._worker}
        self._other_workers |= self._living(others - self._other_workers)
        by_worker = {worker: old.by_worker[worker] for worker in others & self._other_workers}
        if game_id in self._readers:
            by_worker[self._worker] = sorted(self._readers[game_id])
        return _Seats(by_worker, self._now() + _RECORDS_LIFE)

    def _put_right(self, game_ids: list[str]) -> None:
        names = [f"{game_id}.presence" for game_id in game_ids]
        for game_id, name, stored in zip(game_ids, names, self._records.get(names), strict=True):
            new = self._as_it_should_be(game_id, old := _read(stored))
            is_lapsing = new.by_worker and new.until - old.until > _RECORDS_LIFE // 2
            if new.by_worker != old.by_worker or is_lapsing:
                record = Record(name, msgspec.json.encode(new), new.until)
                swap = Swap.putting(record, instead_of=stored)
                swap.topics = frozenset([game_id])
                if not new.by_worker:
                    swap.records, swap.removed = [], [name]
                if not self._records.swap(swap):
                    self.mark_stale(game_id)
            self._show(game_id, new.players)


def _read(stored: bytes | None) -> _Seats:
    return msgspec.json.decode(stored, type=_Seats) if stored else _Seats()
