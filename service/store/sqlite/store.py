"""The store in an embedded SQLite file, put together."""

import logging
import threading
import time
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from service.store.ports import TOPIC, Counters, GameLog, OnChange, Store, StoreError, Subscription
from service.store.sqlite.database import Database, first, is_full
from service.store.sqlite.games import SqliteDocuments, SqliteExpiries, SqliteGames
from service.store.sqlite.jobs import SqliteJobs
from service.store.sqlite.records import SqliteRecords

_log = logging.getLogger(__name__)

_POLL = 0.01


class SqliteSubscription(Subscription):
    def __init__(self, db: Database, games: GameLog, on_change: OnChange) -> None:
        self._db, self._games, self._on_change = db, games, on_change
        self._followed: set[str] = set()
        self._new: set[str] = set()
        self._is_wanted = threading.Event()
        self._closed = False
        self._seen = {"changes": 0, "topics": 0}
        threading.Thread(target=self._run, daemon=True).start()

    def follow(self, name: str) -> None:
        self._followed.add(name)
        self._new.add(name)
        self._is_wanted.set()

    def unfollow(self, name: str) -> None:
        self._followed.discard(name)
        if not self._followed:
            self._is_wanted.clear()

    def close(self) -> None:
        self._closed = True
        self._is_wanted.set()

    def _run(self) -> None:
        while self._is_wanted.wait() and not self._closed:
            try:
                self._poll()
            except StoreError as error:
                _log.warning("Lost the store's signal: %s", error)
                self._new.update(self._followed)
                time.sleep(1)
            time.sleep(_POLL)

    def _poll(self) -> None:
        doubted, self._new = self._new, set()
        changed, announced = self._latest("changes"), self._latest("topics")
        if None in changed:
            doubted |= {name for name in self._followed if not name.startswith(TOPIC)}
        if None in announced:
            doubted |= {name for name in self._followed if name.startswith(TOPIC)}
        if known := list(self._followed & changed):
            for game_id, head in zip(known, self._games.heads(known), strict=True):
                self._on_change(game_id, head)
        for name in self._followed & (doubted | announced):
            self._on_change(name, None)

    def _latest(self, table: str) -> set[Any]:
        """None stands for any name: a deleted game leaves no id, and old rows make way for new."""
        seen = self._seen[table]
        if not (rows := self._db.rows(f"SELECT * FROM {table} WHERE seq > ? ORDER BY seq", seen)):
            return set()
        self._seen[table] = rows[-1][0]
        return {name for _, name in rows} | ({None} if rows[0][0] > seen + 1 else set())


_BETWEEN_BATCHES = 0.01
_ADD = "INSERT INTO counters VALUES (?1, ?2, ?3) ON CONFLICT (key) DO UPDATE SET total = total + ?2"
_TOTAL = "SELECT total FROM counters WHERE key = ?"
# Each table of passing things, and the column that says when they expire.
_EXPIRING = {"records": "expires_at", "receipts": "until", "origins": "until", "counters": "until"}


class _Counters(Counters):
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, key: str, amount: int, until: int) -> int:
        def add(db: Connection) -> int:
            db.execute(_ADD, (key, amount, until))
            return int(first(db, _TOTAL, key))

        return self._db.write(add)


class SqliteStore(Store):
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self._db = db = Database(path, read_only=read_only)
        self.games, self.documents = SqliteGames(db), SqliteDocuments(db)
        self.jobs, self.counters = SqliteJobs(db), _Counters(db)
        self.records, self.expiries = SqliteRecords(db), SqliteExpiries(db)
        self.is_sharded = False

    def subscribe(self, on_change: OnChange) -> Subscription:
        return SqliteSubscription(self._db, self.games, on_change)

    def sweep(self, now: int) -> None:
        for table, column in _EXPIRING.items():
            expired = f"SELECT rowid FROM {table} WHERE {column} <= ? LIMIT 500"
            while self._db.change(f"DELETE FROM {table} WHERE rowid IN ({expired})", now):
                time.sleep(_BETWEEN_BATCHES)

    def is_nearly_full(self, shard: str) -> bool:
        return self._db.is_nearly_full()

    def probe(self) -> None:
        self.counters.add("probe", 1, 0)

    def inspect(self, *, allow_data_loss: bool) -> list[str]:
        try:
            self.probe()
        except StoreError as error:
            if not is_full(error):
                raise
            return [f"{error}. Games can be read and deleted, but not played."]
        return []

    def close(self) -> None:
        self._db.close()
