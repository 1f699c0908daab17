"""The commands that the engine carries out."""

from typing import Any

from msgspec.structs import replace

from service.engine.core import opening, referee
from service.engine.core.table import Table
from service.engine.facts.action_types import ActionType, GameAction
from service.engine.facts.vocabulary import By
from service.games import deadlines
from service.games.commands.base import Command
from service.games.model import Game, Seat
from service.sandboxes import layout

_SERVER = (By.BOT, By.CLOCK, By.ORDER)


class Start(Command, tag="start"):
    def apply(self, game: Game, table: Table[Any], now: int) -> None:
        if game.forked:
            opening.resume(game.rules, table)
        elif game.setup:
            layout.start(game.rules, table, game.setup)
        else:
            opening.start(game.rules, table, game.entropy)
        game.waiting_since = game.paced_from = now


class Act(Command, tag="act"):
    number: int
    player: str
    action: GameAction
    by: By = By.PLAYER

    def apply(self, game: Game, table: Table[Any], now: int) -> None:
        """Raises `RefusedError`, with nothing changed, if the rules do not allow it."""
        position, player, rules = game.position, game.player(self.player), game.rules
        action = referee.admit(rules, position, player, self.action)
        now, before = game.paused_at or now, deadlines.Wait.of(game)
        game.memory.note(position, player, action)
        if self.by is By.ORDER and action.type is ActionType.ROLL:
            _count_down(game.seats[player.id], position.round)
        referee.apply(rules, table, player, action, is_chosen=self.by not in _SERVER)
        deadlines.after_action(game, action.type, before, now)
        if self.by is By.BOT:
            game.paced_from = now
        if position.has_side_business() or game.claims_opened:
            deadlines.time_claims(game, table.events, now)


def _count_down(seat: Seat, this_round: int) -> None:
    """A turn counts once, however many rolls it has."""
    if seat.orders and seat.rolls_in_round != this_round:
        seat.orders = replace(seat.orders, roll_turns=seat.orders.roll_turns - 1)
        seat.rolls_in_round = this_round
