"""The store in an embedded SQLite file, put together."""

import time
from pathlib import Path
from sqlite3 import Connection

from service.store.ports import Counters, OnChange, Store, StoreError, Subscription
from service.store.sqlite.database import Database, first, is_full
from service.store.sqlite.games import SqliteDocuments, SqliteGames
from service.store.sqlite.jobs import SqliteJobs
from service.store.sqlite.records import SqliteRecords
from service.store.sqlite.subscription import SqliteSubscription

_BETWEEN_BATCHES = 0.01
_ADD = "INSERT INTO counters VALUES (?1, ?2, ?3) ON CONFLICT (key) DO UPDATE SET total = total + ?2"
_TOTAL = "SELECT total FROM counters WHERE key = ?"
# Each table that expires, the column that says when, and how many rows one transaction removes.
_EXPIRING = (
    ("games", "expires_at", 5),
    ("lives", "expires_at", 20),
    ("records", "expires_at", 500),
    ("receipts", "until", 500),
    ("origins", "until", 500),
    ("counters", "until", 500),
)


class _Counters(Counters):
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, key: str, amount: int, until: int, once: str = "") -> int:
        def add(db: Connection) -> int:
            if once and (made := first(db, _TOTAL, f"{key}:{once}")) is not None:
                return int(made)
            db.execute(_ADD, (key, amount, until))
            total = int(first(db, _TOTAL, key))
            if once:
                db.execute("INSERT INTO counters VALUES (?, ?, ?)", (f"{key}:{once}", total, until))
            return total

        return self._db.write(add)


class SqliteStore(Store):
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self._db = db = Database(path, read_only=read_only)
        self.games, self.documents = SqliteGames(db), SqliteDocuments(db)
        self.jobs, self.counters = SqliteJobs(db), _Counters(db)
        self.records = SqliteRecords(db)

    def subscribe(self, on_change: OnChange) -> Subscription:
        return SqliteSubscription(self._db, self.games, on_change)

    def sweep(self, now: int) -> None:
        for table, column, batch in _EXPIRING:
            expired = f"SELECT rowid FROM {table} WHERE {column} <= ? LIMIT {batch}"
            while self._db.change(f"DELETE FROM {table} WHERE rowid IN ({expired})", now):
                time.sleep(_BETWEEN_BATCHES)

    def probe(self) -> None:
        self.counters.add("probe", 1, 0)

    def inspect(self) -> list[str]:
        try:
            self.probe()
        except StoreError as error:
            if not is_full(error):
                raise
            return [f"{error}. Games can be read and deleted, but not played."]
        return []

    def close(self) -> None:
        self._db.close()
