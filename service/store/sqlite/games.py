"""Games, their indexes and the documents that they need, in SQLite."""

import heapq
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from sqlite3 import Connection
from typing import Any

from service.store.ports import CLOCKS, Commit, Counter, Documents, Entry, GameLog, Removal
from service.store.sqlite.database import LIVE, Database, first
from service.timing import now


def keep(db: Connection, name: str, data: bytes | None, until: int | None) -> None:
    """Without data, it only makes a document last longer."""
    if data:
        db.execute("INSERT OR IGNORE INTO lives VALUES (?, ?)", (name, until))
        db.execute("INSERT OR IGNORE INTO documents VALUES (?, ?)", (name, data))
    # NULL is for good, and `max` gives NULL if either is.
    db.execute("UPDATE lives SET expires_at = max(expires_at, ?) WHERE name = ?", (until, name))


class SqliteDocuments(Documents):
    def __init__(self, db: Database) -> None:
        self._db = db

    def keep(self, name: str, data: bytes, until: int | None) -> None:
        self._db.write(lambda db: keep(db, name, data, until))

    def get(self, name: str) -> bytes | None:
        query = f"SELECT data FROM documents JOIN lives USING (name) WHERE name = ? AND {LIVE}"
        return self._db.blob(query, name, now())

    def lives(self) -> dict[str, int | None]:
        return dict(self._db.rows(f"SELECT name, expires_at FROM lives WHERE {LIVE}", now()))


_CHANGES_KEPT = 1_000
_KEEP_RECEIPT = "REPLACE INTO receipts SELECT id, ?, ?, ? FROM games WHERE id = ?"
_DROP_CLOCK = f"DELETE FROM jobs WHERE queue = '{CLOCKS}' AND game_id = ?"
_ENTRIES = "SELECT head, last_action, last_event, data FROM log WHERE game_id = ?1"


def head_of(db: Connection, game_id: str) -> Any:
    return first(db, f"SELECT head FROM games WHERE id = ? AND {LIVE}", game_id, now())


def _commit(db: Connection, commit: Commit) -> bool:
    game_id = commit.game_id
    db.execute("DELETE FROM games WHERE id = ? AND expires_at <= ?", (game_id, now()))
    if first(db, "SELECT head FROM games WHERE id = ?", game_id) != commit.parent:
        query = "SELECT head FROM log WHERE game_id = ? AND version = ?"
        made = first(db, query, game_id, commit.parent_entries + 1)
        return bool(made == commit.entries[0].commit)
    if commit.unless_receipt and first(
        db, "SELECT 1 FROM receipts WHERE game_id = ? AND key = ?", game_id, commit.unless_receipt
    ):
        return False
    for origin in commit.origins:
        if first(db, "SELECT 1 FROM origins WHERE origin = ? AND until > ?", origin, now()):
            return False
    query = "SELECT 1 FROM places WHERE name = ? AND game_id LIKE ?"
    if commit.unless_indexed and first(db, query, commit.unless_indexed, f"{game_id[0]}%"):
        return False
    _write_game(db, commit)
    _write_around_game(db, commit)
    _signal(db, game_id)
    announce(db, commit.topics)
    return True


def _write_game(db: Connection, commit: Commit) -> None:
    game_id = commit.game_id
    db.execute(
        """
        INSERT INTO games VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
            head = excluded.head, expires_at = excluded.expires_at, snapshot = excluded.snapshot
        """,
        (game_id, commit.entries[-1].commit, commit.expires_at, commit.snapshot),
    )
    for number, entry in enumerate(commit.entries, commit.parent_entries + 1):
        row = game_id, number, entry.commit, entry.last_action, entry.last_event, entry.data
        db.execute("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?)", row)
    for place, entry in commit.rewritten.items():
        query = "UPDATE log SET data = ? WHERE game_id = ? AND version = ?"
        db.execute(query, (entry.data, game_id, place + 1))
    for action, data in commit.checkpoints.items():
        db.execute("REPLACE INTO checkpoints VALUES (?, ?, ?)", (game_id, action, data))
    for key, receipt in commit.receipts.items():
        db.execute(_KEEP_RECEIPT, (key, commit.receipts_until, receipt, game_id))
    for origin in commit.origins:
        db.execute(
            "REPLACE INTO origins VALUES (?, ?, ?)", (origin, game_id, commit.receipts_until)
        )


def _write_around_game(db: Connection, commit: Commit) -> None:
    game_id, listing = commit.game_id, commit.listing
    if commit.due:
        db.execute("REPLACE INTO jobs VALUES (?, ?, ?, x'')", (CLOCKS, game_id, commit.due))
    else:
        db.execute(_DROP_CLOCK, (game_id,))
    for job in commit.jobs:
        row = job.queue, game_id, job.due, job.data
        db.execute("INSERT OR IGNORE INTO jobs VALUES (?, ?, ?, ?)", row)
    for name in commit.old_indexes - listing.indexes:
        db.execute("DELETE FROM places WHERE name = ? AND place = ?", (name, listing.place))
    for name in listing.indexes - commit.old_indexes:
        db.execute("REPLACE INTO places VALUES (?, ?, ?)", (name, listing.place, game_id))
    if commit.needs:
        keep(db, commit.needs, commit.needed_data, commit.expires_at)


def _delete(db: Connection, removal: Removal) -> bool:
    game_id = removal.game_id
    if (head := head_of(db, game_id)) not in (None, removal.commit):
        return False
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))
    db.execute(_DROP_CLOCK, (game_id,))
    for job in removal.jobs if head else ():
        db.execute(
            """
            INSERT INTO jobs VALUES (?, ?, ?, ?)
            ON CONFLICT (queue, game_id) DO UPDATE SET data = excluded.data
            """,
            (job.queue, game_id, job.due, job.data),
        )
    _signal(db, None)
    announce(db, removal.topics)
    return True


def _signal(db: Connection, game_id: str | None) -> None:
    seq = db.execute("INSERT INTO changes (game_id) VALUES (?)", (game_id,)).lastrowid
    db.execute("DELETE FROM changes WHERE seq <= ? - ?", (seq, _CHANGES_KEPT))


def announce(db: Connection, topics: Iterable[str]) -> None:
    for topic in topics:
        seq = db.execute("INSERT INTO topics (name) VALUES (?)", (topic,)).lastrowid
        db.execute("DELETE FROM topics WHERE seq <= ? - ?", (seq, _CHANGES_KEPT))


class SqliteGames(GameLog):
    def __init__(self, db: Database) -> None:
        self._db = db

    def commit(self, commit: Commit) -> bool:
        write = self._db.erase if commit.rewritten else self._db.write
        return write(lambda db: _commit(db, commit))

    def delete(self, removal: Removal) -> bool:
        return self._db.erase(lambda db: _delete(db, removal))

    def remember(self, game_id: str, key: str, receipt: bytes, until: int) -> None:
        self._db.change(_KEEP_RECEIPT, key, until, receipt, game_id)

    def _column(self, column: str, game_ids: Sequence[str]) -> list[Any]:
        query = f"SELECT id, {column} FROM games WHERE id IN (SELECT value FROM json_each(?))"
        found = dict(self._db.rows(f"{query} AND {LIVE}", json.dumps(game_ids), now()))
        return [found.get(game_id) for game_id in game_ids]

    def load(self, game_id: str) -> bytes | None:
        return self._db.blob(f"SELECT snapshot FROM games WHERE id = ? AND {LIVE}", game_id, now())

    def load_many(self, game_ids: Sequence[str]) -> list[bytes | None]:
        return self._column("snapshot", game_ids)

    def heads(self, game_ids: Sequence[str]) -> list[str | None]:
        return self._column("head", game_ids)

    def entries(self, game_id: str, start: int, stop: int) -> list[Entry]:
        query = f"{_ENTRIES} AND version > ?2 AND version <= ?3 ORDER BY version"
        return [Entry(*row) for row in self._db.rows(query, game_id, start, stop)]

    def search(self, game_id: str, counter: Counter, after: int, until: int) -> list[Entry]:
        def first_to_reach(target: str) -> str:
            return f"""(
                SELECT version FROM log WHERE game_id = ?1 AND {counter} >= {target}
                ORDER BY {counter}, version LIMIT 1
            )"""

        query = f"""
            {_ENTRIES}
            AND version BETWEEN {first_to_reach("?2")} AND coalesce({first_to_reach("?3")}, 1e18)
            ORDER BY version
        """
        rows = self._db.rows(query, game_id, after + 1, max(until, after + 1))
        return [Entry(*row) for row in rows]

    def checkpoint(self, game_id: str, action: int) -> bytes | None:
        query = "SELECT data FROM checkpoints WHERE game_id = ? AND action = ?"
        return self._db.blob(query, game_id, action)

    def receipt(self, game_id: str, key: str) -> bytes | None:
        query = "SELECT data FROM receipts WHERE game_id = ? AND key = ?"
        return self._db.blob(query, game_id, key)

    def receipts(self, game_id: str) -> dict[str, bytes]:
        return dict(self._db.rows("SELECT key, data FROM receipts WHERE game_id = ?", game_id))

    def game_of(self, origin: str) -> str | None:
        query = "SELECT game_id FROM origins WHERE origin = ? AND until > ?"
        game_id: str | None = self._db.value(query, origin, now())
        return game_id

    def ids(self) -> Iterator[str]:
        for (game_id,) in self._db.rows(f"SELECT id FROM games WHERE {LIVE}", now()):
            yield game_id

    def listed(self, indexes: Sequence[str], before: str | None, limit: int) -> list[str]:
        query = "SELECT place FROM places WHERE name = ? AND place < ? ORDER BY place DESC LIMIT ?"
        pages = [self._db.rows(query, name, before or "~", limit) for name in indexes]
        return [place for (place,) in islice(heapq.merge(*pages, reverse=True), limit)]
