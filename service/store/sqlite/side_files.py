"""The files that lie beside a database: SQLite's own, a lock, and some space in reserve."""

import fcntl
import os
import shutil
from contextlib import suppress
from pathlib import Path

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
