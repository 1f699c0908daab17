"""Writing every game of a store to an export."""

from collections.abc import Callable
from typing import IO

from msgspec.structs import replace

from service.games import outbox
from service.games.errors import GameError, NoSuchGameError, unreadable
from service.games.exports.lines import End, Heading, StoredGame, StoredRuleset
from service.games.model import FORMAT, Game, Status
from service.games.replay import history
from service.games.repository import GameRepository
from service.games.storage import codec, receipts
from service.games.storage.library import from_document, is_posted
from service.games.transaction import CHECKPOINT_EVERY
from service.rulesets.compiler import POSTED_ID, canonical


def export_games(
    repository: GameRepository, file: IO[bytes], complain: Callable[[str], None]
) -> int:
    """Returns how many games were written."""
    store, count, carried = repository.store, 0, set()
    file.write(codec.encode(Heading(FORMAT)) + b"\n")
    for game_id in sorted(set(store.games.ids())):
        try:
            game = repository.load(game_id)
            file.write(_stored(repository, game).line())
        except NoSuchGameError:
            continue  # It was deleted meanwhile.
        except GameError as error:
            complain(f"Game {game_id} was left out: {error}")
        else:
            carried.add(game.board.id)
            count += 1
    for name, until in sorted(store.documents.lives().items()):
        is_wanted = POSTED_ID.fullmatch(name) and (until is None or name not in carried)
        if is_wanted and (text := store.documents.get(name)):
            definition = from_document(text).decode()
            file.write(StoredRuleset(definition=definition, for_good=until is None).line())
    file.write(codec.encode(End(count)) + b"\n")
    return count


def checkpoints_due(game: Game) -> range:
    reached = 0 if game.status is Status.LOBBY else game.position.actions + 1
    return range(0, reached, CHECKPOINT_EVERY)


def _stored(repository: GameRepository, game: Game) -> StoredGame:
    """Each part is read, so that damage in the store does not get a good checksum."""
    games = repository.store.games
    entries = list(history.entries(games, game))
    for entry in entries:
        codec.unpack_write(entry.data)
    checkpoints = {}
    for number in checkpoints_due(game):
        if not (packed := games.checkpoint(game.id, number)):
            repository.load(game.id)  # It may just have been deleted.
            raise unreadable()
        repository.read.checkpoint(packed)
        checkpoints[number] = packed
    return StoredGame(
        id=game.id,
        snapshot=codec.encode(replace(game, format=FORMAT)),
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
    job = repository.store.jobs.get(outbox.queue_of(game.app), game.id) if game.app else None
    if job is None:
        return None
    cursor = outbox.read_cursor(job.data)
    # The game may have moved on since its snapshot was read.
    until = cursor.until if cursor.until <= game.last_event else 0
    return outbox.Cursor(min(cursor.after, game.last_event), until, cursor.language)
