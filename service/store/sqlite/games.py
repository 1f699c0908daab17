"""Games, their indexes and the documents that they need, in SQLite."""

import heapq
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from sqlite3 import Connection
from typing import Any

from service.store.ports import (
    AGES,
    CLOCKS,
    UNSPARED_AGES,
    Commit,
    Counter,
    Documents,
    Entry,
    Expiries,
    GameLog,
    Removal,
)
from service.store.sqlite.database import Database, first
from service.timing import now


class SqliteDocuments(Documents):
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, name: str) -> bytes | None:
        return self._db.blob("SELECT data FROM documents WHERE name = ?", name)


class SqliteExpiries(Expiries):
    def __init__(self, db: Database) -> None:
        self._db = db

    def of_games(self, game_ids: Sequence[str]) -> list[int | None]:
        return _column(self._db, "expires_at", game_ids)

    def of_documents(self) -> dict[str, int | None]:
        return dict(self._db.rows("SELECT name, expires_at FROM lives"))

    def remove_document(self, name: str) -> None:
        self._db.change(_DROP_DOCUMENT, name)

    def clear(self) -> None:
        """Here, a game's places have always gone with it."""


def _column(db: Database, column: str, game_ids: Sequence[str]) -> list[Any]:
    query = f"SELECT id, {column} FROM games WHERE id IN (SELECT value FROM json_each(?))"
    found = dict(db.rows(query, json.dumps(game_ids)))
    return [found.get(game_id) for game_id in game_ids]


_CHANGES_KEPT = 1_000
_KEEP_RECEIPT = "REPLACE INTO receipts SELECT id, ?, ?, ? FROM games WHERE id = ?"
_DROP_JOB = "DELETE FROM jobs WHERE queue = ? AND game_id = ?"
_DROP_DOCUMENT = "DELETE FROM lives WHERE name = ?"
_ENTRIES = "SELECT head, last_action, last_event, data FROM log WHERE game_id = ?1"


def head_of(db: Connection, game_id: str) -> Any:
    return first(db, "SELECT head FROM games WHERE id = ?", game_id)


def _commit(db: Connection, commit: Commit) -> bool:
    game_id = commit.game_id
    if head_of(db, game_id) != commit.parent:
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
        INSERT INTO games VALUES (?, ?, NULL, ?) ON CONFLICT (id) DO UPDATE SET
            head = excluded.head, expires_at = NULL, snapshot = excluded.snapshot
        """,
        (game_id, commit.entries[-1].commit, commit.snapshot),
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
        db.execute(_DROP_JOB, (CLOCKS, game_id))
    for job in commit.jobs:
        row = job.queue, game_id, job.due, job.data
        db.execute("INSERT OR IGNORE INTO jobs VALUES (?, ?, ?, ?)", row)
    for name in commit.old_indexes - listing.indexes:
        db.execute("DELETE FROM places WHERE name = ? AND place = ?", (name, listing.place))
    for name in listing.indexes if commit.is_upgrade else listing.indexes - commit.old_indexes:
        db.execute("REPLACE INTO places VALUES (?, ?, ?)", (name, listing.place, game_id))
    if commit.document:
        db.execute("INSERT OR IGNORE INTO lives VALUES (?, NULL)", (commit.document.name,))
        db.execute("INSERT OR IGNORE INTO documents VALUES (?, ?)", commit.document)


def _delete(db: Connection, removal: Removal) -> bool:
    game_id = removal.game_id
    if (head := head_of(db, game_id)) not in (None, removal.commit):
        return False
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))
    db.executemany(_DROP_JOB, [(queue, game_id) for queue in (CLOCKS, AGES, UNSPARED_AGES)])
    if removal.document and not first(db, "SELECT 1 FROM places WHERE name = ?", removal.document):
        db.execute(_DROP_DOCUMENT, (removal.document,))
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

    def load(self, game_id: str) -> bytes | None:
        return self._db.blob("SELECT snapshot FROM games WHERE id = ?", game_id)

    def load_many(self, game_ids: Sequence[str]) -> list[bytes | None]:
        return _column(self._db, "snapshot", game_ids)

    def heads(self, game_ids: Sequence[str]) -> list[str | None]:
        return _column(self._db, "head", game_ids)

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
        return self._db.keys("games", "id")

    def listed(self, indexes: Sequence[str], before: str | None, limit: int) -> list[str]:
        query = "SELECT place FROM places WHERE name = ? AND place < ? ORDER BY place DESC LIMIT ?"
        pages = [self._db.rows(query, name, before or "~", limit) for name in indexes]
        return [place for (place,) in islice(heapq.merge(*pages, reverse=True), limit)]

    def count(self, index: str) -> int:
        return int(self._db.value("SELECT count(*) FROM places WHERE name = ?", index))
