"""Taking words out of a game's past: its checkpoints, and its log.

It takes several commits, and can be begun again after any of them.
"""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from service import lanes
from service.engine.core import undo
from service.games import codec, commands
from service.games.commands import Amend
from service.games.events import PlayerChanged
from service.games.log import Done, Write
from service.games.model import Game
from service.games.replay import history
from service.games.repository import GameRepository
from service.games.rights import Caller
from service.games.transaction import Transaction, checkpoints_due

_ENTRIES_AT_ONCE, _CHECKPOINTS_AT_ONCE = 200, 20

NameFor = Callable[[str, str], str]
"""Given a player's id and a name that they had, it gives the name to show."""


def rewrite_checkpoints(
    repository: GameRepository, game: Game, change: Callable[[Game], None]
) -> None:
    def rewrite(numbers: range, transaction: Transaction) -> None:
        for number in numbers:
            earlier = history.checkpoint(repository, game.id, number)
            before = codec.encode(earlier)
            change(earlier)
            if codec.encode(earlier) != before:
                transaction.checkpoints[number] = codec.pack(earlier)
            lanes.give_way()
        if transaction.checkpoints:
            transaction.run(Amend())

    numbers = checkpoints_due(game)
    for first in range(0, len(numbers), _CHECKPOINTS_AT_ONCE):
        batch = numbers[first : first + _CHECKPOINTS_AT_ONCE]
        repository.write(game.id, Caller(), partial(rewrite, batch))


def rewrite_log(repository: GameRepository, game: Game, changed: Callable[[Write], Write]) -> bool:
    """From its end, so that what tells whose a seat was goes last. False if nothing changed."""

    def rewrite(first: int, transaction: Transaction) -> None:
        batch = repository.store.games.entries(game.id, first, first + _ENTRIES_AT_ONCE)
        for place, entry in enumerate(batch, first):
            write = codec.unpack_write(entry.data)
            if (new := changed(write)) != write:
                transaction.rewritten[place] = replace(entry, data=codec.pack(new))
            lanes.give_way()
        if transaction.rewritten:
            transaction.run(Amend())

    has_changed = False
    for first in reversed(range(0, game.entries, _ENTRIES_AT_ONCE)):
        has_changed |= bool(repository.write(game.id, Caller(), partial(rewrite, first)).write)
    return has_changed


def always(player_id: str, name: str) -> NameFor:
    """As if this player had had this name from the start."""
    return lambda player, old_name: name if player == player_id else old_name


def rename_in_game(name_for: NameFor, game: Game) -> None:
    undo.rename(game.position, name_for)
    for player, reservation in game.lobby.reserved.items():
        reservation.name = name_for(player, reservation.name)


def renamed_write(name_for: NameFor, write: Write) -> Write:
    names = {player: name_for(player, name) for player, name in write.names.items()}
    return replace(write, names=names, done=[_renamed(name_for, done) for done in write.done])


def _renamed(name_for: NameFor, done: Done) -> Done:
    match done.command, done.events:
        case commands.SitDown() as sit, [joined]:
            name = name_for(sit.player, sit.name)
            return Done(replace(sit, name=name), [replace(joined, name=name)])
        case commands.ChangeSeat() as change, [PlayerChanged() as changed]:
            name = name_for(change.player, change.name)
            former = changed.former_name and name_for(change.player, changed.former_name)
            changed = replace(changed, name=name, former_name=former)
            return Done(replace(change, name=name), [changed])
    return done
