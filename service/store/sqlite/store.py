"""Games in an embedded SQLite file."""

import heapq
import json
import sqlite3
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from service.store.ports import Commit, Counter, Entry, Listing, Store
from service.store.sqlite.database import Database

_POLL = 0.01
_CHANGES_KEPT = 1_000
_LIVE = "coalesce(expires_at > ?, TRUE)"
_KEEP_RECEIPT = "REPLACE INTO receipts SELECT id, ?, ?, ? FROM games WHERE id = ?"


def _now() -> int:
    return time.time_ns() // 1_000_000


def _first(db: sqlite3.Connection, query: str, *values: object) -> Any:
    row = db.execute(query, values).fetchone()
    return row and row[0]


def _commit(db: sqlite3.Connection, commit: Commit) -> bool:
    game_id, listing, now = commit.game_id, commit.listing, _now()
    db.execute("DELETE FROM games WHERE id = ? AND expires_at <= ?", (game_id, now))
    if _first(db, "SELECT head FROM games WHERE id = ?", game_id) != commit.parent:
        query = "SELECT head FROM log WHERE game_id = ? AND version = ?"
        made = _first(db, query, game_id, commit.parent_version + 1)
        return bool(made == commit.entries[0].commit)
    if commit.unless_receipt and _first(
        db, "SELECT 1 FROM receipts WHERE game_id = ? AND key = ?", game_id, commit.unless_receipt
    ):
        return False
    if commit.origin and _first(
        db, "SELECT 1 FROM origins WHERE origin = ? AND until > ?", commit.origin, now
    ):
        return False

    db.execute(
        """
        INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
            head = excluded.head, due = excluded.due, expires_at = excluded.expires_at,
            shelf = excluded.shelf, snapshot = excluded.snapshot
        """,
        (
            game_id,
            commit.entries[-1].commit,
            commit.due,
            commit.expires_at,
            listing and listing.shelf,
            listing and listing.place,
            commit.snapshot,
        ),
    )
    for version, entry in enumerate(commit.entries, commit.parent_version + 1):
        row = game_id, version, entry.commit, entry.last_action, entry.last_event, entry.data
        db.execute("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?)", row)
    for action, data in commit.checkpoints.items():
        db.execute("REPLACE INTO checkpoints VALUES (?, ?, ?)", (game_id, action, data))
    for key, receipt in commit.receipts.items():
        db.execute(_KEEP_RECEIPT, (key, commit.receipts_until, receipt, game_id))
    if commit.origin:
        origin = commit.origin, game_id, commit.receipts_until
        db.execute("REPLACE INTO origins VALUES (?, ?, ?)", origin)
    _signal(db, game_id)
    return True


def _signal(db: sqlite3.Connection, game_id: str | None) -> None:
    seq = db.execute("INSERT INTO changes (game_id) VALUES (?)", (game_id,)).lastrowid
    db.execute("DELETE FROM changes WHERE seq <= ? - ?", (seq, _CHANGES_KEPT))


class SqliteStore(Store):
    def __init__(self, path: Path) -> None:
        self._db = Database(path)

    def _change(self, statement: str, *values: object) -> int:
        return self._db.write(lambda db: db.execute(statement, values).rowcount)

    def commit(self, commit: Commit) -> bool:
        return self._db.write(lambda db: _commit(db, commit))

    def delete(
        self,
        game_id: str,
        commit: str | None,
        listing: Listing | None = None,
        origin: str | None = None,
    ) -> bool:
        def remove(db: sqlite3.Connection) -> bool:
            head = _first(db, f"SELECT head FROM games WHERE id = ? AND {_LIVE}", game_id, _now())
            if head not in (None, commit):
                return False
            db.execute("DELETE FROM games WHERE id = ?", (game_id,))
            _signal(db, None)
            return True

        return self._db.write(remove)

    def remember(self, game_id: str, key: str, receipt: bytes, until: int) -> None:
        self._change(_KEEP_RECEIPT, key, until, receipt, game_id)

    def _column(self, column: str, game_ids: Sequence[str]) -> list[Any]:
        query = f"SELECT id, {column} FROM games WHERE id IN (SELECT value FROM json_each(?))"
        found = dict(self._db.rows(f"{query} AND {_LIVE}", json.dumps(game_ids), _now()))
        return [found.get(game_id) for game_id in game_ids]

    def _blob(self, query: str, *values: object) -> bytes | None:
        blob: bytes | None = self._db.value(query, *values)
        return blob

    def load(self, game_id: str) -> bytes | None:
        return self._blob(f"SELECT snapshot FROM games WHERE id = ? AND {_LIVE}", game_id, _now())

    def load_many(self, game_ids: Sequence[str]) -> list[bytes | None]:
        return self._column("snapshot", game_ids)

    def heads(self, game_ids: Sequence[str]) -> list[str | None]:
        return self._column("head", game_ids)

    def log(self, game_id: str, counter: Counter, after: int, until: int) -> list[Entry]:
        def first_to_reach(target: str) -> str:
            return f"""(
                SELECT version FROM log WHERE game_id = ?1 AND {counter} >= {target}
                ORDER BY {counter}, version LIMIT 1
            )"""

        query = f"""
            SELECT head, last_action, last_event, data FROM log
            WHERE game_id = ?1
            AND version BETWEEN {first_to_reach("?2")} AND coalesce({first_to_reach("?3")}, 1e18)
            ORDER BY version
        """
        rows = self._db.rows(query, game_id, after + 1, max(until, after + 1))
        return [Entry(*row) for row in rows]

    def checkpoint(self, game_id: str, action: int) -> bytes | None:
        query = "SELECT data FROM checkpoints WHERE game_id = ? AND action = ?"
        return self._blob(query, game_id, action)

    def receipt(self, game_id: str, key: str) -> bytes | None:
        return self._blob("SELECT data FROM receipts WHERE game_id = ? AND key = ?", game_id, key)

    def receipts(self, game_id: str) -> dict[str, bytes]:
        return dict(self._db.rows("SELECT key, data FROM receipts WHERE game_id = ?", game_id))

    def game_of(self, origin: str) -> str | None:
        query = "SELECT game_id FROM origins WHERE origin = ? AND until > ?"
        game_id: str | None = self._db.value(query, origin, _now())
        return game_id

    def game_ids(self) -> Iterator[str]:
        for (game_id,) in self._db.rows(f"SELECT id FROM games WHERE {_LIVE}", _now()):
            yield game_id

    def listed(self, shelves: Sequence[str], before: str | None, limit: int) -> list[str]:
        query = "SELECT place FROM games WHERE shelf = ? AND place < ? ORDER BY place DESC LIMIT ?"
        pages = [self._db.rows(query, shelf, before or "~", limit) for shelf in shelves]
        return [place for (place,) in islice(heapq.merge(*pages, reverse=True), limit)]

    def due(self, now: int, limit: int) -> list[str]:
        rows = self._db.rows("SELECT id FROM games WHERE due <= ? ORDER BY due LIMIT ?", now, limit)
        return [game_id for (game_id,) in rows]

    def sweep(self, now: int, shelves: Sequence[str]) -> None:
        for table, column, batch in (
            ("games", "expires_at", 5),
            ("receipts", "until", 500),
            ("origins", "until", 500),
            ("counters", "until", 500),
        ):
            expired = f"SELECT rowid FROM {table} WHERE {column} <= ? LIMIT {batch}"
            while self._change(f"DELETE FROM {table} WHERE rowid IN ({expired})", now):
                time.sleep(_POLL)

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

    def count(self, key: str, amount: int, until: int) -> int:
        def add(db: sqlite3.Connection) -> int:
            db.execute(
                """
                INSERT INTO counters VALUES (?, ?, ?)
                ON CONFLICT (key) DO UPDATE SET total = total + excluded.total
                """,
                (key, amount, until),
            )
            return int(_first(db, "SELECT total FROM counters WHERE key = ?", key))

        return self._db.write(add)

    def probe(self) -> None:
        self.count("probe", 1, 0)

    def inspect(self) -> list[str]:
        self.probe()
        return []

    def close(self) -> None:
        self._db.close()
