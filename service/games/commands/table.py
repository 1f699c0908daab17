"""Commands about the table as a whole."""

from typing import Any

from service.engine.core.table import Table
from service.engine.facts import events
from service.games.commands.base import Command
from service.games.model import Game


class OpenTable(Command, tag="open"):
    def apply(self, game: Game, table: Table[Any], now: int) -> None:
        table.tell(events.GameCreated())


class LinkRematch(Command, tag="rematch"):
    game_id: str

    def apply(self, game: Game, table: Table[Any], now: int) -> None:
        game.rematch_id = self.game_id
        table.tell(events.RematchCreated())
