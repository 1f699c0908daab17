"""A connection to the SQLite file, which several processes share."""

import sqlite3
import threading
import time
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

from service.store.ports import StoreError

T = TypeVar("T")

LIVE = "coalesce(expires_at > ?, TRUE)"

_LAYOUT = 2
_PATIENCE = 5.0


def first(db: sqlite3.Connection, query: str, *values: object) -> Any:
    """The first column of the first row, or None."""
    row = db.execute(query, values).fetchone()
    return row and row[0]


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # The file holds the seeds of running games.
            if not path.exists():
                path.touch(mode=0o600)
            self._db = sqlite3.connect(
                path, timeout=0, isolation_level=None, check_same_thread=False
            )
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot open the database {path}: {error}") from error
        self._patiently(self._check_layout)
        for pragma in "journal_mode = WAL", "synchronous = FULL":
            self.rows(f"PRAGMA {pragma}")
        self.write(self._migrate)
        # Only now: with them, a migration that replaces a table would empty those that refer to it.
        self.rows("PRAGMA foreign_keys = ON")

    def rows(self, query: str, *values: object) -> list[Any]:
        return self._patiently(lambda db: db.execute(query, values).fetchall())

    def value(self, query: str, *values: object) -> Any:
        return self._patiently(lambda db: first(db, query, *values))

    def blob(self, query: str, *values: object) -> bytes | None:
        blob: bytes | None = self.value(query, *values)
        return blob

    def change(self, statement: str, *values: object) -> int:
        """Returns how many rows it changed."""
        return self.write(lambda db: db.execute(statement, values).rowcount)

    def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do the work in one transaction."""

        def transaction(db: sqlite3.Connection) -> T:
            db.execute("BEGIN IMMEDIATE")
            with db:
                return work(db)

        return self._patiently(transaction)

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _patiently(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Wait for another process's lock here: SQLite's own wait would stop the whole worker."""
        give_up = time.monotonic() + _PATIENCE
        while True:
            try:
                with self._lock:
                    return work(self._db)
            except sqlite3.Error as error:
                is_busy = getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
                if not is_busy or time.monotonic() > give_up:
                    raise StoreError(f"The database {self.path}: {error}") from error
            time.sleep(0.002)

    def _check_layout(self, db: sqlite3.Connection) -> None:
        layout, tables = db.execute(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        ).fetchone()
        if layout > _LAYOUT:
            raise StoreError(f"The database {self.path} was made by a newer Pass Go")
        if tables and not layout:
            raise StoreError(f"The database {self.path} belongs to another program")

    def _migrate(self, db: sqlite3.Connection) -> None:
        for layout in range(first(db, "PRAGMA user_version") + 1, _LAYOUT + 1):
            script = files(__package__) / "layouts" / f"{layout}.sql"
            for statement in script.read_text().split(";"):
                db.execute(statement)
