"""Reading and replacing a seat's standing orders."""

from service.games.access import APP, Caller, identify, not_yours
from service.games.commands.orders import SetOrders
from service.games.model import Game
from service.games.requests import guards
from service.games.transaction import Transaction
from service.policies.orders import Orders
from service.shapes.errors import InvalidError, raise_any, repeats


def read(game: Game, caller: Caller, player_id: str) -> Orders:
    """Not for the host, who may be a rival."""
    holder, player = identify(game, caller), game.player(player_id)
    if holder not in (APP, player_id):
        raise not_yours(player)
    return game.seats[player_id].orders or Orders()


def replace(transaction: Transaction, caller: Caller, player_id: str, orders: Orders) -> None:
    game = transaction.game
    standing = read(game, caller, player_id)
    raise_any(repeats("max_bids", "space", (limit.space for limit in orders.max_bids)))
    for index, limit in enumerate(orders.max_bids):
        if limit.space not in game.board.group_of:
            raise InvalidError(f"max_bids[{index}].space", "Nobody can own that space.")
    guards.require_unfinished(game)
    seat = game.seats[player_id]
    # With the same orders, there may still be this turn's rolls to call off.
    if orders != standing or 0 < seat.rolls_in_round == game.position.round:
        guards.check_orders_may_change(game, player_id)
        transaction.run(SetOrders(player_id, orders))
