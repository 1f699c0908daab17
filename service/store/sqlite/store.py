"""The store in an embedded SQLite file, put together."""

import time
from pathlib import Path
from sqlite3 import Connection

from service.store.ports import Counters, OnChange, Store, StoreError, Subscription
from service.store.sqlite.database import Database, first, is_full
from service.store.sqlite.games import SqliteDocuments, SqliteExpiries, SqliteGames
from service.store.sqlite.jobs import SqliteJobs
from service.store.sqlite.records import SqliteRecords
from service.store.sqlite.subscription import SqliteSubscription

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
