"""A game's past: its actions, its events, and how it stood at any moment."""

from collections.abc import Iterator

from service.engine.facts.events import EventType, GameEvent
from service.engine.facts.refusals import InvalidError
from service.games.errors import no_such_game
from service.games.model import Game, Status
from service.games.storage import codec
from service.games.storage.log import LoggedAction, Write
from service.games.transaction import CHECKPOINT_EVERY, Transaction
from service.store.ports import Counter, Entry, Store
from service.timing import LongTask, milliseconds

_BATCH = 1_000


def entries(
    store: Store, game_id: str, counter: Counter, after: int, until: int
) -> Iterator[Entry]:
    """The log's entries that hold the actions, or the events, from `after + 1` to `until`."""
    while after < until:
        batch = store.log(game_id, counter, after, min(until, after + _BATCH))
        if not batch:
            raise codec.unreadable() if store.load(game_id) else no_such_game()
        yield from batch
        after = getattr(batch[-1], counter)


def writes(store: Store, game_id: str, counter: Counter, after: int, until: int) -> Iterator[Write]:
    job = LongTask()
    for entry in entries(store, game_id, counter, after, until):
        yield codec.unpack_write(entry.data)
        job.give_way()


def events(store: Store, game_id: str, after: int, until: int) -> list[GameEvent]:
    found = writes(store, game_id, "last_event", after, until)
    return [event for write in found for event in write.events if after < event.seq <= until]


def actions(store: Store, game_id: str, after: int, until: int) -> list[LoggedAction]:
    found = writes(store, game_id, "last_action", after, until)
    return [each for write in found for each in write.actions if after < each.number <= until]


def checkpoint(store: Store, game_id: str, action: int) -> Game:
    packed = store.checkpoint(game_id, action)
    if packed is None:
        raise codec.unreadable() if store.load(game_id) else no_such_game()
    return codec.unpack_game(packed)


def game_at(store: Store, latest: Game, number: int) -> Game:
    """The game as it stood after an action, replayed from the checkpoint before it."""
    if number > latest.position.actions:
        raise InvalidError("at_action", f"The latest action is number {latest.position.actions}.")
    if latest.status is Status.LOBBY:
        return latest
    game = checkpoint(store, latest.id, number - number % CHECKPOINT_EVERY)
    if game.position.actions == number:
        return game
    last = next(entries(store, game.id, "last_action", number - 1, number))
    job = LongTask()
    for write in writes(store, game.id, "last_event", game.last_event, last.last_event):
        transaction = Transaction(game, milliseconds(write.events[0].at))
        game.version = write.version
        _replay_seat_change(transaction, write.events[0])
        for logged in write.actions:
            if game.position.actions < logged.number <= number:
                transaction.act(logged.player, logged.action, logged.by)
                job.give_way()
        game.last_event = transaction.table.last_event
    return game


def _replay_seat_change(transaction: Transaction, first: GameEvent) -> None:
    """A write that is about a seat opens with one event, and may go on with the bots' replies."""
    if first.type not in (EventType.PLAYER_CHANGED, EventType.TOKEN_REPLACED):
        return
    if first.seq <= transaction.game.last_event:
        return
    transaction.table.last_event = first.seq
    if first.player and first.name and first.mover:
        player = transaction.game.player(first.player)
        player.name, player.mover = first.name, first.mover
        transaction.game.seats[player.id].bot = first.bot
