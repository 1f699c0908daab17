"""A seat's actions, alone or in batches, and its standing orders."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta

from service.engine.core import legality
from service.engine.core.legality import RefusedError
from service.engine.facts.vocabulary import ActionType, GameAction
from service.games.commands import SetOrders
from service.games.model import Game, require_unfinished
from service.games.rights import Caller, identify, not_yours, require_seat
from service.games.transaction import Transaction
from service.games.use_cases import change_limits
from service.policies.orders import Orders
from service.rulesets.board import Board
from service.shapes import FrozenShape, message
from service.shapes.errors import InvalidError, raise_any, repeats
from service.text.notation.finder import NotationError
from service.text.notation.reading import Reader
from service.text.wording import Wording

MAX_BATCH = 50


class BatchRequest(FrozenShape, frozen=True):
    """Several actions, to be made together: either `actions` or `text`."""

    actions: Annotated[tuple[GameAction, ...], "In order.", Meta(max_length=MAX_BATCH)] = ()
    text: Annotated[
        Annotated[str, Meta(min_length=1, max_length=4_000)] | None,
        "Actions in notation, separated by `;`, such as `build orange 3; end`.",
    ] = None

    def __post_init__(self) -> None:
        if bool(self.actions) == bool(self.statements):
            raise InvalidError("text" if self.text else "actions", "Give either actions or text.")
        if len(self.statements) > MAX_BATCH:
            raise InvalidError("text", f"Must not have more than {MAX_BATCH} actions.")

    @property
    def statements(self) -> list[str]:
        return [each for each in re.split("[;\n]", self.text or "") if each.strip()]


_TOO_LONG = message("That is more than {count} actions at once.")


def act(transaction: Transaction, caller: Caller, action: GameAction) -> None:
    player, by = require_seat(transaction.game, caller)
    _check_cards_exist(transaction.game.board, action)
    transaction.act(player, action, by)


def act_in_batch(
    transaction: Transaction, caller: Caller, batch: BatchRequest, wordings: Sequence[Wording]
) -> None:
    """It ends at the first die or card, so that no refusal can tell of luck."""
    game, count = transaction.game, 0
    player, by = require_seat(game, caller)
    try:
        for action in actions_of(batch, Reader(wordings, game.position, game.player(player))):
            if count == MAX_BATCH:
                raise NotationError(wordings[0].say(_TOO_LONG, count=MAX_BATCH))
            _check_cards_exist(game.board, action)
            transaction.act(player, action, by, continues_batch=count > 0)
            count += 1
            if any(event.shows_luck for event in transaction.write.done[-1].events):
                return
    except (RefusedError, InvalidError) as error:
        error.index = count
        raise


def actions_of(batch: BatchRequest, reader: Reader) -> Iterator[GameAction]:
    """Each statement is read in the position that those before it have led to."""
    read = (action for statement in batch.statements for action in reader.read(statement))
    for action in batch.actions or read:
        if action.type is ActionType.UNDO and len(batch.actions or batch.statements) > 1:
            raise InvalidError("text" if batch.text else "actions", "A batch cannot hold undo.")
        yield action


def check(transaction: Transaction, caller: Caller, action: GameAction) -> None:
    game = transaction.game
    player, _ = require_seat(game, caller)
    _check_cards_exist(game.board, action)
    legality.admit(game.rules, game.position, game.player(player), action)


def _check_cards_exist(board: Board, action: GameAction) -> None:
    for side, goods in ("give", action.give), ("receive", action.receive):
        for deck in goods.jail_cards if goods else ():
            if goods and goods.jail_cards.count(deck) > len(board.jail_cards.get(deck, [deck])):
                raise InvalidError(f"{side}.jail_cards", f"{deck} has not that many jail cards.")


def read_orders(game: Game, caller: Caller, player_id: str) -> Orders:
    """Not for the host, who may be a rival."""
    rights, player = identify(game, caller), game.player(player_id)
    if not (rights.is_app or player_id in rights.seats):
        raise not_yours(player)
    return game.seats[player_id].orders or Orders()


def replace_orders(
    transaction: Transaction, caller: Caller, player_id: str, orders: Orders
) -> None:
    game = transaction.game
    standing = read_orders(game, caller, player_id)
    raise_any(repeats("max_bids", "space", (limit.space for limit in orders.max_bids)))
    for index, limit in enumerate(orders.max_bids):
        if limit.space not in game.board.group_of:
            raise InvalidError(f"max_bids[{index}].space", "Nobody can own that space.")
    require_unfinished(game)
    seat = game.seats[player_id]
    # With the same orders, there may still be this turn's rolls to call off.
    if orders != standing or seat.left_alone or 0 < seat.rolls_in_round == game.position.round:
        change_limits.count_orders_change(game, player_id)
        transaction.run(SetOrders(player_id, orders))
