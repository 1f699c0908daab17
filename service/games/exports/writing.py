"""Writing every game and user of a store to an export."""

from collections import defaultdict
from collections.abc import Callable
from typing import IO

from msgspec.structs import replace

from service.games import outbox
from service.games.errors import GameError, NoSuchGameError, unreadable
from service.games.exports import users
from service.games.exports.lines import End, Heading, StoredGame, StoredRuleset, StoredUser
from service.games.model import FORMAT, Game
from service.games.replay import history
from service.games.repository import GameRepository
from service.games.storage import codec, receipts
from service.games.storage.library import KEPT, from_document, is_posted
from service.games.transaction import checkpoints_due
from service.rulesets.compiler import POSTED_ID, canonical


def export_games(
    repository: GameRepository, file: IO[bytes], complain: Callable[[str], None]
) -> End:
    """Returns how many games and users were written."""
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
    lives, owners = store.documents.lives(), defaultdict[str, list[str]](list)
    for mark in sorted(name for name in lives if name.startswith(KEPT)):
        _, app, ruleset_id = mark.split(":")
        owners[ruleset_id].append(app)
    for name, until in sorted(lives.items()):
        is_wanted = POSTED_ID.fullmatch(name) and (until is None or name not in carried)
        if is_wanted and (text := store.documents.get(name)):
            definition = from_document(text).decode()
            line = StoredRuleset(definition=definition, for_good=until is None, apps=owners[name])
            file.write(line.line())
    end = End(count)
    for each in users.lines_of(repository.users, complain):
        file.write(each.line())
        end.users += isinstance(each, StoredUser)
    file.write(codec.encode(end) + b"\n")
    return end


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
