"""What happens by itself after an action, and what may be done next."""

from collections.abc import Hashable, Iterator

from service.engine.classic.position import ClassicPlayer, ClassicPosition
from service.engine.classic.rules import (
    ClassicAction,
    ClassicPlay,
    auctions,
    debts,
    jail,
    landing,
    speed_die,
    trades,
    turn,
)
from service.engine.classic.rules.auctions import Bid, Pass
from service.engine.classic.rules.buildings import Build, SellBuilding, SellGroup
from service.engine.classic.rules.debts import DeclareBankruptcy
from service.engine.classic.rules.deeds import Buy, Decline
from service.engine.classic.rules.jail import PayFine, UseJailCard
from service.engine.classic.rules.mortgages import KeepMortgage, Mortgage, Unmortgage
from service.engine.classic.rules.rent import ClaimRent
from service.engine.classic.rules.trades import AcceptTrade, RejectTrade
from service.engine.classic.rules.turn import EndTurn, Roll
from service.engine.classic.steps import (
    AuctionStep,
    BuyStep,
    ChooseMoveStep,
    EndTurnStep,
    MortgageStep,
    OnwardStep,
    PayStep,
    ReleaseStep,
)
from service.engine.core.position import RollStep
from service.engine.facts.event_types import Reason
from service.rulesets.board import Board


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
    if type(step) in (RollStep, EndTurnStep) and not position.current.out:
        return False
    if isinstance(step, AuctionStep):
        return auctions.run(play, step)
    player = position.player(step.player)
    if player.out:
        position.steps.pop()
    elif isinstance(step, PayStep):
        if not debts.collect(play, step):
            return False
        if step.announced:
            trades.lapse_settlements(play)
    elif isinstance(step, ReleaseStep):
        position.steps.pop()
        jail.release(play, player, Reason.FINE, forced=True)
        landing.walk(play, player, sum(position.dice), Reason.ROLL)
    elif isinstance(step, OnwardStep):
        position.steps.pop()
        speed_die.go_onward(play, player)
    else:
        return False
    return True


def candidates(position: ClassicPosition, player: ClassicPlayer) -> Iterator[ClassicAction]:
    awaited = position.steps[-1].awaits(player)
    if awaited:
        yield from _answers(position, player)
    for claim in position.claims:
        if claim.owner == player.id:
            yield ClaimRent(claim.id)
    for offer in position.offers:
        if player.id in (offer.player, offer.to):
            yield AcceptTrade(offer.id)
            yield RejectTrade(offer.id)
    if awaited and not position.between_rolls:
        yield from _raising(position, position.deeds_of(player))


def button_actions(position: ClassicPosition, player: ClassicPlayer) -> Iterator[ClassicAction]:
    step = position.steps[-1]
    yield from (Roll(), EndTurn())
    if player.in_jail:
        yield from (UseJailCard(), PayFine())
    if not position.between_rolls and (step.awaits(player) or isinstance(step, AuctionStep)):
        # Lifting a mortgage comes with the other deeds.
        yield from (each for each in _answers(position, player) if type(each) is not Unmortgage)
    yield from (ClaimRent(claim.id) for claim in position.claims if claim.owner == player.id)
    for offer in position.offers:
        if offer.to == player.id:
            yield AcceptTrade(offer.id)
        if player.id in (offer.player, offer.to):
            yield RejectTrade(offer.id)
    for space in position.deeds_of(player):
        deed = position.deeds[space]
        yield Unmortgage(space) if deed.mortgaged else Mortgage(space)
        if position.board.spaces[space].building_price:
            yield from (Build(space), SellBuilding(space))
        if space == position.board.group_of[space][0] and position.group_has_buildings(space):
            yield SellGroup(space)


def deed_actions(position: ClassicPosition, player: ClassicPlayer) -> Iterator[ClassicAction]:
    """What anybody may do with their deeds between rolls."""
    owned = position.deeds_of(player) if position.between_rolls else []
    yield from (Build(space) for space in owned if position.has_whole_group(space))
    yield from (Unmortgage(space) for space in owned if position.deeds[space].mortgaged)
    yield from _raising(position, owned)


def deed_actions_key(position: ClassicPosition, player: ClassicPlayer) -> Hashable:
    if not position.between_rolls:
        return ()
    cash_that_counts = min(player.cash, position.board.derived(_dearest_deed_action))
    return position.deeds_key(), player.id, cash_that_counts


def _dearest_deed_action(board: Board) -> int:
    return max(max(space.building_price, space.unmortgage_cost) for space in board.spaces)


def _answers(position: ClassicPosition, player: ClassicPlayer) -> tuple[ClassicAction, ...]:
    match position.steps[-1]:
        case RollStep():
            return (Roll(), UseJailCard(), PayFine()) if player.in_jail else (Roll(),)
        case EndTurnStep():
            return (EndTurn(),)
        case BuyStep():
            return Buy(), Decline()
        case AuctionStep(space=space, high_bid=high_bid):
            return Pass(space), Bid(space, high_bid + position.bid_step)
        case ChooseMoveStep():
            return tuple(map(speed_die.MoveTo, speed_die.destinations(position, player)))
        case MortgageStep(space=space):
            return KeepMortgage(space), Unmortgage(space)
        case _:
            return (DeclareBankruptcy(),)


def _raising(position: ClassicPosition, owned: list[int]) -> Iterator[ClassicAction]:
    bare = [space for space in owned if not position.deeds[space].buildings]
    yield from (Mortgage(space) for space in bare if not position.deeds[space].mortgaged)
    built = [space for space in owned if position.deeds[space].buildings]
    yield from map(SellBuilding, built)
    yield from map(SellGroup, sorted({position.board.group_of[space][0] for space in built}))
