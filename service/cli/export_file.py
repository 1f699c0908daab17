"""The file that `passgo export` writes."""

import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from service.settings import SettingError

_NEITHER_GAME_NOR_USER = b'{"type":"passgo_archive"', b'{"type":"ruleset"', b'{"type":"end"'


@contextmanager
def open_output(name: str, protected: Sequence[Path]) -> Iterator[IO[bytes]]:
    """A link, a pipe or a device is written through. `protected` are the store's own files."""
    path = Path(name)
    if _is_among(sys.stdout if name == "-" else path, protected):
        raise SettingError(f"{name} is one of the store's own files. Export to another.")
    if name == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif path.exists() and not path.is_file():
        with path.open("wb") as stream:
            yield stream
    else:
        with _replacing(path.resolve()) as file:
            yield file


def holds_anything(name: str) -> bool:
    """Whether it is a file with something in it, other than an export of no games and no users."""
    if name == "-" or not Path(name).is_file():
        return False
    with open(name, "rb") as file:
        return not all(line.startswith(_NEITHER_GAME_NOR_USER) for line in file)


def _is_among(target: Path | IO[str], files: Sequence[Path]) -> bool:
    if isinstance(target, Path) and Path(os.path.realpath(target)) in files:
        return True
    with suppress(OSError):
        found = os.stat(target if isinstance(target, Path) else target.fileno())
        return any(file.exists() and os.path.samestat(found, file.stat()) for file in files)
    return False


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """A failed export must not take the place of a good one. Only its owner can read the file."""
    try:
        descriptor, part = tempfile.mkstemp(".part", f"{path.name}.", path.parent)
    except OSError as error:
        raise SettingError(f"Cannot write in {path.parent}: {error.strerror}.") from None
    try:
        with open(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        os.replace(part, path)
    finally:
        Path(part).unlink(missing_ok=True)
