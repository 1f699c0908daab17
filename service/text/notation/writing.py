"""An action's own notation. It names all that the action is about, so it cannot go stale."""

from typing import Any

from service.engine.core.position import AnyPosition
from service.engine.facts.action_types import ActionType, TradeGoods
from service.rulesets.board import Board

VERBS_WITH_DEED = ActionType.BUY, ActionType.DECLINE
"""Their notation names the deed, though their JSON has no `space`."""


def write(position: AnyPosition, action: Any) -> str:
    """For a legal action, or an offer."""
    verb = action.type.value
    if not action.type.takes:
        return f"{verb} {position.steps[-1].subject()}" if verb in VERBS_WITH_DEED else verb
    if verb == ActionType.BID:
        return f"{verb} {action.space} {_sum(position.board, action.amount)}"
    if verb != ActionType.PROPOSE_TRADE:
        [field] = action.type.takes
        return f"{verb} {getattr(action, field)}"
    words = [verb, action.to]
    for side in "give", "receive":
        if goods := _goods(position.board, getattr(action, side)):
            words += side, *goods
    words += ["settles_debt"] if action.settles_debt else []
    return " ".join(words + (["replaces", action.replaces] if action.replaces else []))


def _goods(board: Board, goods: TradeGoods) -> list[str]:
    cash = [f"${_sum(board, goods.cash)}"] if goods.cash else []
    return [*map(str, goods.spaces), *(f"card:{deck}" for deck in goods.jail_cards), *cash]


def _sum(board: Board, amount: int) -> str:
    """Never with three decimal places, which some languages would read as thousands."""
    shown = f"{amount * board.money_unit:f}"
    return shown + "0" if board.money_unit.as_tuple().exponent == -3 else shown
