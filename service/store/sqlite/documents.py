"""Documents in SQLite."""

from sqlite3 import Connection

from service.store.ports import Documents
from service.store.sqlite.database import LIVE, Database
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
