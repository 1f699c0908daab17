"""Commands about the table as a whole."""

from typing import Any

from service.engine.core.table import Table
from service.engine.facts import events
from service.games import deadlines
from service.games.commands.base import Command
from service.games.model import Game
from service.rulesets.options import GameOptions


class OpenTable(Command, tag="open"):
    def apply(self, game: Game, table: Table[Any], now: int) -> None:
        table.tell(events.GameCreated())


class ChangeTable(Command, tag="table"):
    """The lobby as it is to be."""

    name: str | None
    listed: bool
    table_size: int | None
    options: GameOptions

    @classmethod
    def as_it_is(cls, game: Game) -> "ChangeTable":
        return cls(game.name, game.listed, game.table_size, game.position.options)

    def apply(self, game: Game, table: Table[Any], now: int) -> None:
        game.name, game.listed, game.table_size = self.name, self.listed, self.table_size
        game.position.options = self.options
        for player in game.position.players:
            player.cash = self.options.starting_cash
        table.tell(events.TableChanged())


class GoIdle(Command, tag="idle"):
    """Takes a lobby out of the open list until its next change."""

    def apply(self, game: Game, table: Table[Any], now: int) -> None:
        game.idle_at_version = game.version


class Pause(Command, tag="pause"):
    def apply(self, game: Game, table: Table[Any], now: int) -> None:
        game.position.paused, game.paused_at = True, now
        game.table_changes += 1
        table.tell(events.Paused())


class Resume(Command, tag="resume"):
    def apply(self, game: Game, table: Table[Any], now: int) -> None:
        deadlines.postpone(game, now - game.paused_at)
        game.position.paused, game.paused_at = False, 0
        table.tell(events.Resumed())


class Say(Command, tag="say"):
    player: str
    message: str

    def apply(self, game: Game, table: Table[Any], now: int) -> None:
        game.messages += 1
        table.tell(events.Said(self.player, self.message))


class LinkRematch(Command, tag="rematch"):
    game_id: str

    def apply(self, game: Game, table: Table[Any], now: int) -> None:
        game.rematch_id = self.game_id
        game.table_changes += 1
        table.tell(events.RematchCreated())
