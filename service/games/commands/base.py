"""The one way in which a command is carried out: in play, in a replay, and in checking a record."""

from typing import Any

from msgspec import Struct

from service.engine.core.table import Table
from service.engine.facts.events import Event
from service.games.model import Game


class Command(Struct, tag_field="do", omit_defaults=True, gc=False):
    def apply(self, game: Game, table: Table[Any], now: int) -> None:
        """Change the game, and tell the table what everybody may know of it.

        What it does must depend on nothing but the command, the game and `now`.
        """
        raise NotImplementedError

    def carry_out(self, game: Game, version: int, now: int) -> list[Event]:
        """`version` is the write's. A command with no events leaves no public trace."""
        table: Table[Any] = Table(game.position, game.luck)
        self.apply(game, table, now)
        if table.events:
            game.version, game.updated_at = version, now
            game.last_event += len(table.events)
        return table.events
