"""Moving games between stores, as lines of JSON: a heading, a line for each game, and a count."""

from collections.abc import Callable, Iterable
from typing import IO

import msgspec

from service.games.errors import GameError, GameErrorCode
from service.games.model import FORMAT, Status
from service.games.replay import history
from service.games.repository import RETRY_WINDOW, Receipt, receipts_until
from service.games.storage import codec
from service.games.transaction import CHECKPOINT_EVERY
from service.store.ports import Commit, Entry, Store

Complain = Callable[[str], None]


class ArchiveError(Exception):
    pass


class _Heading(msgspec.Struct, tag="passgo_archive"):
    format: int


class _StoredGame(msgspec.Struct, tag="game"):
    snapshot: bytes
    entries: list[Entry]
    checkpoints: dict[int, bytes]
    receipts: dict[str, bytes]


class _End(msgspec.Struct, tag="end"):
    games: int


_decode = msgspec.json.Decoder(_Heading | _StoredGame | _End).decode


def export_games(store: Store, file: IO[bytes], complain: Complain) -> int:
    """Returns how many games were written."""
    file.write(codec.encode(_Heading(FORMAT)) + b"\n")
    count = 0
    for game_id in sorted(set(store.game_ids())):
        try:
            if stored := _read_game(store, game_id):
                file.write(codec.encode(stored) + b"\n")
                count += 1
        except GameError as error:
            if error.code is not GameErrorCode.GAME_NOT_FOUND:
                complain(f"Game {game_id} was left out: {error}")
    file.write(codec.encode(_End(count)) + b"\n")
    return count


def _read_game(store: Store, game_id: str) -> _StoredGame | None:
    snapshot = store.load(game_id)
    if snapshot is None:
        return None
    game = codec.read_game(snapshot)
    entries = list(history.entries(store, game_id, "last_event", 0, game.last_event))
    reached = 0 if game.status is Status.LOBBY else game.position.actions + 1
    checkpoints = {n: store.checkpoint(game_id, n) for n in range(0, reached, CHECKPOINT_EVERY)}
    found = {number: packed for number, packed in checkpoints.items() if packed}
    if len(entries) != game.version or len(found) != len(checkpoints):
        raise codec.unreadable()
    # The game may be moving on: leave out the receipts of writes that came after the snapshot.
    receipts = {
        key: receipt
        for key, receipt in store.receipts(game_id).items()
        if (msgspec.json.decode(receipt, type=Receipt).first_event or 0) <= game.last_event
    }
    return _StoredGame(snapshot, entries, found, receipts)


def import_games(store: Store, lines: Iterable[bytes], now: int, complain: Complain) -> int:
    """Returns how many games the store now has from the archive. It overwrites none."""
    count = seen = 0
    for number, line in enumerate(filter(bytes.strip, lines), 1):
        try:
            part = _decode(line.removeprefix(b"\xef\xbb\xbf"))
            if (number == 1) != isinstance(part, _Heading):
                raise ValueError("the heading belongs on the first line")
        except ValueError as error:
            raise ArchiveError(f"Line {number} is not from a Pass Go archive: {error}") from error
        if isinstance(part, _Heading):
            if part.format > FORMAT:
                raise ArchiveError(f"The archive's format {part.format} needs a newer Pass Go.")
        elif isinstance(part, _StoredGame):
            seen += 1
            try:
                count += _store_game(store, part, now)
            except (GameError, ArchiveError) as error:
                complain(f"Line {number} was left out: {error}")
        elif part.games == seen:
            return count
    raise ArchiveError(f"The archive is cut short. {count} games were imported from it.")


def _store_game(store: Store, stored: _StoredGame, now: int) -> bool:
    game = codec.read_game(stored.snapshot)
    if len(stored.entries) != game.version:
        raise codec.unreadable()
    if game.expires_at and game.expires_at <= now:
        # Its days are counted afresh: restoring an old backup must lose nothing.
        game.kept_for += now - game.updated_at
    retriable = now < game.updated_at + RETRY_WINDOW
    is_new = now < game.created_at + RETRY_WINDOW
    commit = Commit(
        game_id=game.id,
        parent=None,
        parent_version=0,
        entries=stored.entries,
        snapshot=codec.encode(game),
        checkpoints=stored.checkpoints,
        receipts=stored.receipts if retriable else {},
        receipts_until=receipts_until(game, game.updated_at),
        origin=game.origin if is_new else None,
        due=game.due,
        expires_at=game.expires_at,
        listing=game.listing,
    )
    store.commit(commit)
    if store.heads([game.id]) != [game.commit]:
        raise ArchiveError(f"The store already has game {game.id}, at another move.")
    return True
