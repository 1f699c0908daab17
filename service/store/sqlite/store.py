"""The store in an embedded SQLite file, put together."""

import time
from collections.abc import Iterator
from pathlib import Path
from sqlite3 import Connection

from service.store.ports import Counters, Store
from service.store.sqlite.database import Database, first
from service.store.sqlite.documents import SqliteDocuments
from service.store.sqlite.games import SqliteGames
from service.store.sqlite.jobs import SqliteJobs

_POLL = 0.01
# Each table that expires, the column that says when, and how many rows one transaction removes.
_EXPIRING = (
    ("games", "expires_at", 5),
    ("lives", "expires_at", 20),
    ("receipts", "until", 500),
    ("origins", "until", 500),
    ("counters", "until", 500),
)


class _Counters(Counters):
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, key: str, amount: int, until: int) -> int:
        def add(db: Connection) -> int:
            db.execute(
                """
                INSERT INTO counters VALUES (?, ?, ?)
                ON CONFLICT (key) DO UPDATE SET total = total + excluded.total
                """,
                (key, amount, until),
            )
            return int(first(db, "SELECT total FROM counters WHERE key = ?", key))

        return self._db.write(add)


class SqliteStore(Store):
    def __init__(self, path: Path) -> None:
        self._db = db = Database(path)
        self.games, self.documents = SqliteGames(db), SqliteDocuments(db)
        self.jobs, self.counters = SqliteJobs(db), _Counters(db)

    def changes(self) -> Iterator[str | None]:
        seen = self._db.value("SELECT max(seq) FROM changes") or 0
        yield None
        while True:
            rows = self._db.rows(
                "SELECT seq, game_id FROM changes WHERE seq > ? ORDER BY seq", seen
            )
            if rows:
                has_gap, seen = rows[0][0] > seen + 1, rows[-1][0]
                yield from [None] if has_gap else {game_id for _, game_id in rows}
            time.sleep(_POLL)

    def sweep(self, now: int) -> None:
        for table, column, batch in _EXPIRING:
            expired = f"SELECT rowid FROM {table} WHERE {column} <= ? LIMIT {batch}"
            while self._db.change(f"DELETE FROM {table} WHERE rowid IN ({expired})", now):
                time.sleep(_POLL)

    def probe(self) -> None:
        self.counters.add("probe", 1, 0)

    def inspect(self) -> list[str]:
        self.probe()
        return []

    def close(self) -> None:
        self._db.close()
