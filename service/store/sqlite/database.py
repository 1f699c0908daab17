"""A connection to the SQLite file, which several processes share."""

import fcntl
import os
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

from service.store.ports import StoreError

_RESERVE_BYTES = 16 * 1024 * 1024


def all_files(database: Path) -> list[Path]:
    suffixes = "", "-wal", "-shm", "-journal", "-lock", "-reserve"
    return [_beside(database, suffix) for suffix in suffixes]


def _beside(database: Path, suffix: str) -> Path:
    return Path(f"{database.resolve()}{suffix}")


class WriteLock:
    """One process at a time writes or checkpoints.

    Most versions of SQLite can damage a file when one does each at the same moment:
    https://sqlite.org/wal.html#walresetbug
    """

    def __init__(self, database: Path) -> None:
        self._file = os.open(_beside(database, "-lock"), os.O_RDONLY | os.O_CREAT, 0o644)

    def __enter__(self) -> None:
        """Raises `BlockingIOError` if another process has it."""
        fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def __exit__(self, *_: object) -> None:
        fcntl.flock(self._file, fcntl.LOCK_UN)

    def close(self) -> None:
        os.close(self._file)


class Reserve:
    """Deleting a game is a write too, so on a full disk it needs space that was set aside."""

    def __init__(self, database: Path) -> None:
        self._path = _beside(database, "-reserve")

    def fill(self, share_of_free_space: float) -> None:
        with suppress(OSError), self._path.open("ab") as file:
            free = shutil.disk_usage(self._path).free
            if (wanted := min(_RESERVE_BYTES - file.tell(), int(free * share_of_free_space))) <= 0:
                return
            if hasattr(os, "posix_fallocate"):
                os.posix_fallocate(file.fileno(), file.tell(), wanted)
            else:
                file.write(bytes(wanted))

    def is_empty(self) -> bool:
        return not (self._path.exists() and self._path.stat().st_size)

    def release(self) -> None:
        with suppress(OSError):
            os.truncate(self._path, 0)


T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

_LAYOUT = 4
_PATIENCE = 5.0
_ENOUGH_ROOM = 1_000_000_000
_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",  # Without it, macOS leaves a synced write in the drive's cache.
    "secure_delete = ON",
)
# What each layout added, for reading an older file without changing it.
_STAND_INS = {
    "lives (name, expires_at)": 2,
    "documents (name, data)": 2,
    "jobs (queue, game_id, due, data)": 2,
    "records (name, data, expires_at)": 3,
}


def first(db: sqlite3.Connection, query: str, *values: object) -> Any:
    """The first column of the first row, or None."""
    row = db.execute(query, values).fetchone()
    return row and row[0]


def is_full(error: StoreError) -> bool:
    """A quota or a limit on a file's size shows as an error of input or output."""
    return _code_of(error.__cause__) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


def _code_of(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


class Database:
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._write_lock: WriteLock | None = None
        self._reserve = Reserve(path)
        try:
            self._open_to_read() if read_only else self._open_to_write()
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot open the database {path}: {error}") from error

    def _connect(self, parameters: str) -> None:
        uri = f"{self.path.absolute().as_uri()}?{parameters}"
        self._db = sqlite3.connect(
            uri, timeout=0, isolation_level=None, check_same_thread=False, uri=True
        )
        self._db.execute("PRAGMA temp_store = MEMORY")

    def _open_to_write(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # The file holds the seeds of running games.
        if not self.path.exists():
            self.path.touch(mode=0o600)
        self._connect("mode=rw")
        self._patiently(self._check_layout)
        self._write_lock = WriteLock(self.path)
        for pragma in _PRAGMAS:
            self.rows(f"PRAGMA {pragma}")
        self.write(self._migrate)
        # Only now: with them, a migration that replaces a table would empty those that refer to it.
        self.rows("PRAGMA foreign_keys = ON")
        if self._reserve.is_empty():
            self._reserve.fill(0.25)

    def _open_to_read(self) -> None:
        self._connect("mode=ro")
        try:
            layout = self._patiently(self._check_layout)
        except StoreError:
            # Readers share an index, in a file that a full or read-only disk cannot take. Then no
            # server is running either, and this process can keep the index to itself.
            self._db.close()
            has_log = Path(f"{self.path.resolve()}-wal").exists()
            self._connect("mode=ro&vfs=unix-none" if has_log else "immutable=1")
            self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
            layout = self._patiently(self._check_layout)
        for table, since in _STAND_INS.items():
            if layout < since:
                self._db.execute(f"CREATE TEMP TABLE {table}")

    def rows(self, query: str, *values: object) -> list[Any]:
        return self._patiently(lambda db: db.execute(query, values).fetchall())

    def value(self, query: str, *values: object) -> Any:
        return self._patiently(lambda db: first(db, query, *values))

    def blob(self, query: str, *values: object) -> bytes | None:
        blob: bytes | None = self.value(query, *values)
        return blob

    def keys(self, table: str, column: str) -> Iterator[str]:
        """All of them, read a page at a time."""
        query, last = f"SELECT {column} FROM {table} WHERE {column} > ? ORDER BY 1 LIMIT 500", ""
        while rows := self.rows(query, last):
            yield from (key for (key,) in rows)
            [last] = rows[-1]

    def change(self, statement: str, *values: object) -> int:
        """Returns how many rows it changed."""
        return self.write(lambda db: db.execute(statement, values).rowcount)

    def write(self, work: Work[T]) -> T:
        """Do the work in one transaction."""

        def transaction(db: sqlite3.Connection) -> T:
            db.execute("BEGIN IMMEDIATE")
            with db:
                return work(db)

        return self._alone(transaction)

    def erase(self, work: Work[T]) -> T:
        """As `write`, for work that deletes: it succeeds on a full disk, and leaves no trace."""
        try:
            done = self.write(work)
        except StoreError as error:
            if not is_full(error):
                raise
            self._reserve.release()
            self._empty_log()
            try:
                return self.write(work)
            finally:
                self._empty_log()
                self._reserve.fill(0.9)
        self._empty_log()
        return done

    def is_nearly_full(self) -> bool:
        """The file never shrinks, so the pages that deleting has freed count as room."""
        disk = shutil.disk_usage(self.path)
        freed = self.value(
            "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size"
        )
        return bool(disk.free + freed < min(disk.total / 10, _ENOUGH_ROOM))

    def close(self) -> None:
        with self._lock:
            self._db.close()
            if self._write_lock:
                self._write_lock.close()
                self._write_lock = None

    def _empty_log(self) -> None:
        """The write-ahead log has old pages. A reader at this very moment may prevent it."""
        with suppress(StoreError):
            for _ in range(20):
                if not self._alone(lambda db: first(db, "PRAGMA wal_checkpoint(TRUNCATE)")):
                    return
                time.sleep(0.005)

    def _alone(self, work: Work[T]) -> T:
        def locked(db: sqlite3.Connection) -> T:
            if self._write_lock is None:
                raise StoreError(f"The database {self.path} is not open for writing")
            with self._write_lock:
                return work(db)

        return self._patiently(locked)

    def _patiently(self, work: Work[T]) -> T:
        """Wait for another process's lock here: SQLite's own wait would stop the whole worker."""
        give_up = time.monotonic() + _PATIENCE
        while True:
            try:
                with self._lock:
                    return work(self._db)
            except (sqlite3.Error, OSError) as error:
                is_busy = (
                    isinstance(error, BlockingIOError) or _code_of(error) == sqlite3.SQLITE_BUSY
                )
                if not is_busy or time.monotonic() > give_up:
                    raise StoreError(f"The database {self.path}: {error}") from error
            time.sleep(0.002)

    def _check_layout(self, db: sqlite3.Connection) -> int:
        layout, tables = db.execute(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        ).fetchone()
        if layout > _LAYOUT:
            raise StoreError(f"The database {self.path} was made by a newer Pass Go")
        if tables and not layout:
            raise StoreError(f"The database {self.path} belongs to another program")
        return int(layout)

    def _migrate(self, db: sqlite3.Connection) -> None:
        for layout in range(first(db, "PRAGMA user_version") + 1, _LAYOUT + 1):
            script = files(__package__) / "layouts" / f"{layout}.sql"
            for statement in script.read_text().split(";"):
                db.execute(statement)
