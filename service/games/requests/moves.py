"""A seat's actions."""

from service.engine.core import referee
from service.engine.facts.action_types import GameAction
from service.games.access import Caller, require_seat
from service.games.commands.play import By
from service.games.transaction import Transaction


def act(transaction: Transaction, caller: Caller, action: GameAction) -> None:
    transaction.act(require_seat(transaction.game, caller), action, By.PLAYER)


def check(transaction: Transaction, caller: Caller, action: GameAction) -> None:
    game = transaction.game
    referee.admit(game.rules, game.position, game.player(require_seat(game, caller)), action)
