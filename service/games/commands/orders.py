"""The command that sets a seat's standing orders. They are secret, so it has no event."""

from typing import Any

from service.engine.core.table import Table
from service.games.commands.base import Command
from service.games.model import Game
from service.policies.orders import Orders


class SetOrders(Command, tag="orders"):
    player: str
    orders: Orders

    def apply(self, game: Game, table: Table[Any], now: int) -> None:
        seat = game.seats[self.player]
        seat.orders = self.orders if self.orders != Orders() else None
        seat.order_changes += 1
        seat.rolls_in_round = 0
