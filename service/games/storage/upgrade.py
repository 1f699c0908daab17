"""Filling in what format 4 knows of a game and earlier formats did not note. The log has it."""

from collections.abc import Iterable

from service import lanes
from service.games.commands import NOT_BY_PEOPLE, Act, SitDown
from service.games.model import Game
from service.games.storage import codec
from service.store.ports import Entry


def upgrade(game: Game, log: Iterable[Entry]) -> None:
    """It reads as far as the first move of a person."""
    if (
        game.position.actions
        and not game.app
        and all(seat.bot and not seat.changes for seat in game.seats.values())
    ):
        return
    for entry in log:
        lanes.give_way()
        for command in codec.unpack_write(entry.data).commands():
            if isinstance(command, SitDown) and command.player not in game.seats:
                game.note_visitor(game.alias_of(command.seat))  # Format 2 did not, for erasures.
            elif isinstance(command, Act) and command.by not in NOT_BY_PEOPLE:
                game.is_played = True
                return
