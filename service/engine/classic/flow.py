"""What happens by itself after an action."""

from collections.abc import Callable
from typing import Any

from service.engine.classic.rules import (
    ClassicPlay,
    auctions,
    debts,
    speed_die,
    trades,
    turn,
)
from service.engine.classic.steps import (
    AuctionStep,
    OnwardStep,
    PayStep,
    ReleaseStep,
)
from service.engine.core.position import PlayerStep, Step


def proceed(play: ClassicPlay) -> None:
    position = play.position
    while not position.result and _advance(play):
        pass
    if position.result:
        position.offers.clear()
        position.claims.clear()
    elif position.offers:
        trades.lapse_outdated(play)


def _advance(play: ClassicPlay) -> bool:
    """Deal with the top step. False if it has to wait for somebody."""
    position = play.position
    if not position.steps:
        if play.pass_turn():
            turn.open_turn(position)
        return False
    step = position.steps[-1]
    if isinstance(step, PlayerStep) and position.player(step.player).out:
        position.steps.pop()
        return True
    return type(step) in CARRIED_OUT and CARRIED_OUT[type(step)](play, step)


def _collect(play: ClassicPlay, bill: PayStep) -> bool:
    is_gone = debts.collect(play, bill)
    if is_gone and bill.announced:
        trades.lapse_settlements(play)
    return is_gone


CARRIED_OUT: dict[type[Step], Callable[[ClassicPlay, Any], bool]] = {
    AuctionStep: auctions.run,
    PayStep: _collect,
    ReleaseStep: turn.leave_jail_and_move,
    OnwardStep: speed_die.go_onward,
}
"""The steps that need nobody, or not always. Each function says whether its step is done."""
