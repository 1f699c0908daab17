"""Writing every game and user of a store to an export, and the file that takes it."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import IO

from service.games import codec, library, outbox, receipts
from service.games.errors import GameError, NoSuchGameError, UnreadableError
from service.games.exports import users
from service.games.exports.lines import End, Heading, StoredGame, StoredRuleset, StoredUser
from service.games.library import Claim, Posted, is_posted
from service.games.log import entries as entries_of
from service.games.model import FORMAT, Game
from service.games.repository import GameRepository
from service.games.transaction import checkpoints_due
from service.rulesets.compiler import canonical
from service.settings import SettingError


def export_games(
    repository: GameRepository, file: IO[bytes], complain: Callable[[str], None]
) -> End:
    """Returns how many games and users were written.

    Users come first. So during play, no user has a result of a game that the export has as
    unfinished; and a result that a user lacks, the import finds in its game.
    """
    end = End(0)
    file.write(codec.encode(Heading(FORMAT, repository.now())) + b"\n")
    for each in chain(users.lines_of(repository.users, complain), _rulesets(repository)):
        file.write(each.line())
        end.users += isinstance(each, StoredUser)
    for game_id in sorted(set(repository.store.games.ids())):
        try:
            file.write(_stored(repository, repository.load(game_id)).line())
        except NoSuchGameError:
            continue  # It was deleted meanwhile.
        except GameError as error:
            complain(f"Game {game_id} was left out: {error}")
        else:
            end.games += 1
    file.write(codec.encode(end) + b"\n")
    return end


def _rulesets(repository: GameRepository) -> Iterator[StoredRuleset]:
    def recorded() -> Iterator[Posted]:
        records = repository.store.records
        for name in sorted({name for name in records.names() if name.endswith(library.SUFFIX)}):
            yield from map(library.read, filter(None, records.get([name])))

    for posted in chain((posted for posted, _ in repository.library.inherited()), recorded()):
        is_for_good = posted.claim is Claim.FOR_GOOD
        yield StoredRuleset(
            definition=posted.definition, for_good=is_for_good, apps=posted.apps, claim=posted.claim
        )


def _stored(repository: GameRepository, game: Game) -> StoredGame:
    """Each part is read, so that damage in the store does not get a good checksum."""
    games = repository.store.games
    entries = list(entries_of(games, game))
    for entry in entries:
        codec.unpack_write(entry.data)
    checkpoints = {}
    for number in checkpoints_due(game):
        if not (packed := games.checkpoint(game.id, number)):
            repository.load(game.id)  # It may just have been deleted.
            raise UnreadableError
        repository.read.checkpoint(packed)
        checkpoints[number] = packed
    return StoredGame(
        id=game.id,
        snapshot=codec.encode(game),
        entries=entries,
        checkpoints=checkpoints,
        # The game may be moving on: leave out the receipts of writes that came after the snapshot.
        receipts={
            key: receipt
            for key, receipt in games.receipts(game.id).items()
            if (receipts.decode(receipt).first_event or 0) <= game.last_event
        },
        definition=canonical(game.board).decode() if is_posted(game.board) else "",
        undelivered=_undelivered(repository, game),
    )


def _undelivered(repository: GameRepository, game: Game) -> outbox.Cursor | None:
    job = repository.store.jobs.get(outbox.queue_of(game.app), game.id)
    if job is None:
        return None
    cursor = outbox.read_cursor(job.data)
    # The game may have moved on since its snapshot was read.
    until = cursor.until if cursor.until <= game.last_event else 0
    return outbox.Cursor(min(cursor.after, game.last_event), until, cursor.language)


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
