"""A seat's actions."""

from service.engine.core import referee
from service.engine.facts.action_types import GameAction
from service.games.access import Caller, require_seat
from service.games.transaction import Transaction


def act(transaction: Transaction, caller: Caller, action: GameAction) -> None:
    player, by = require_seat(transaction.game, caller)
    transaction.act(player, action, by)


def check(transaction: Transaction, caller: Caller, action: GameAction) -> None:
    game = transaction.game
    player, _ = require_seat(game, caller)
    referee.admit(game.rules, game.position, game.player(player), action)
