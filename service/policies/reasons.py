"""Why an action makes sense. Each ground is a fact of the position, and has a test of its truth."""

import copy
from collections.abc import Iterator
from typing import Any

from service.engine.classic.position import ClassicPlayer, ClassicPosition, Deed
from service.engine.classic.rules import jail, rent, speed_die
from service.engine.classic.rules.buildings import Build
from service.engine.classic.rules.trade_checks import worth
from service.engine.classic.rules.trades import AcceptTrade
from service.engine.classic.steps import AuctionStep, OnwardStep, ReleaseStep
from service.engine.core import legality
from service.engine.core.luck import Luck
from service.engine.facts import refusals
from service.engine.facts.action_types import ActionType
from service.engine.facts.grounds import Ground, Kind
from service.engine.facts.vocabulary import BANK
from service.engine.referee import Referee
from service.policies import arrival
from service.policies.expert import advisor

Grounds = Iterator[Ground]


def grounds_for(position: Any, me: Any, action: Any) -> list[Ground]:
    """For a legal action that `expert` has chosen."""
    if isinstance(position, ClassicPosition):
        return list(_classic(position, me, action))
    if action.type is ActionType.ROLL:
        return [Ground(Kind.YOUR_ROLL)]
    after = _after(position, me, action)
    ticket = Ground(Kind.TICKET, after.rent(action.space), space=action.space)
    return [ticket, *_chance(position, after, me.id, rising=True)]


def _classic(position: ClassicPosition, me: ClassicPlayer, action: Any) -> Grounds:
    board, subject = position.board, position.steps[-1].subject() or 0
    cash = action.cash_change(position, me) or 0
    if (debt := position.debt) and action.answers is debt.phase:
        if action.type is ActionType.DECLARE_BANKRUPTCY:
            yield Ground(Kind.CANNOT_PAY, debt.amount, position.raisable(me))
        else:
            yield Ground(Kind.SHORTFALL, debt.amount - me.cash, cash)
        return
    match action.type:
        case ActionType.ROLL if me.in_jail:
            yield Ground(Kind.LAST_TRY if jail.is_last_try(me) else Kind.JAIL_IS_FREE, board.fine)
            yield from _worst_rent(position, me)
        case ActionType.ROLL:
            can_build = any(refusal is None for _, refusal in _building(position, me))
            yield Ground(Kind.KEEP_CASH, me.cash) if can_build else Ground(Kind.YOUR_ROLL)
            yield from _worst_rent(position, me)
        case ActionType.END_TURN:
            yield from _not_building(position, me)
        case ActionType.PAY_FINE | ActionType.USE_JAIL_CARD:
            yield _why_leave_jail(position, me, action.type)
            yield from _worst_rent(position, me, is_leaving_jail=True)
        case ActionType.BUY:
            yield _why_wanted(position, me, subject)
            yield from _outcome(position, me, action)
        case ActionType.BID:
            yield _why_wanted(position, me, subject)
            yield Ground(Kind.CASH_LEFT_IF_WON, me.cash - action.amount)
        case ActionType.DECLINE | ActionType.PASS:
            yield from _why_not_wanted(position, me, subject)
        case ActionType.BUILD:
            site, built = board.spaces[action.space], position.deeds[action.space].buildings
            size = len(board.group_of[action.space])
            now = rent.printed_rate(site, built, size, size)
            then = rent.printed_rate(site, position.levels.above(built), size, size)
            yield Ground(Kind.CHANGES_RENT, now, then, action.space)
            yield from _outcome(position, me, action)
        case ActionType.UNMORTGAGE:
            yield Ground(Kind.EARNS_AGAIN, space=action.space)
            yield from _outcome(position, me, action)
        case ActionType.MORTGAGE if position.between_rolls:
            yield Ground(Kind.LOAN_FOR_COLOUR, cash, me.cash + cash)
        case ActionType.MORTGAGE:
            yield Ground(Kind.LOAN_FOR_DEED, cash, me.cash + cash, subject)
        case ActionType.KEEP_MORTGAGE:
            yield Ground(Kind.INTEREST_OR_LIFT, -cash, board.spaces[subject].unmortgage_cost)
        case ActionType.CLAIM_RENT:
            yield Ground(Kind.CLAIM, cash, player=action.found_in(position).payer)
        case ActionType.MOVE_TO:
            yield from _why_there(position, me, action.space)
        case ActionType.PROPOSE_TRADE | ActionType.ACCEPT_TRADE | ActionType.REJECT_TRADE:
            yield from _trade(position, me, action)


def _after(position: Any, player: Any, action: Any) -> Any:
    """The copy has no decks, so the action must not lead to a card: see `_has_move_pending`."""
    referee = Referee(copy.deepcopy(position), Luck(""))
    referee.apply(referee.position.player(player.id), action, can_undo=False)
    return referee.position


def _has_move_pending(position: ClassicPosition) -> bool:
    """A mover goes on by itself once this decision is made, so what follows depends on luck."""
    return any(isinstance(step, (OnwardStep, ReleaseStep)) for step in position.steps)


def _outcome(position: ClassicPosition, me: ClassicPlayer, action: Any) -> Grounds:
    yield Ground(Kind.CASH_LEFT, me.cash + action.cash_change(position, me))
    if not _has_move_pending(position):
        after = _after(position, me, action)
        yield from _worst_rent(after, after.player(me.id))
        yield from _chance(position, after, me.id, rising=True)


def _chance(
    before: Any, after: Any, player: str, *, rising: bool, kind: Kind = Kind.CHANCE
) -> Grounds:
    """As `/chances` has it. It is left out unless it speaks for the action."""
    old, new = (round(100 * advisor.chances(each)[player]) for each in (before, after))
    if old != new and rising == (new > old):
        yield Ground(kind, player=player, number=old, other_number=new)


def _worst_rent(
    position: ClassicPosition, me: ClassicPlayer, is_leaving_jail: bool = False
) -> Grounds:
    if position.options.speed_die and me.lapped:
        return  # That die can lead to any space.
    worst = Ground(Kind.NO_RENT)
    for total, chance in arrival.within_reach(position, me).items():
        space = (me.space + total) % position.board.size
        payee, amount = arrival.bill(position, me, space, total)
        if payee != BANK and amount > worst.amount:
            worst = Ground(Kind.WORST_RENT, amount, space=space, number=max(round(100 * chance), 1))
    if not me.in_jail or is_leaving_jail or jail.is_last_try(me):
        yield worst
    elif worst.amount:
        yield Ground(Kind.RENT_OUTSIDE_JAIL, worst.amount, space=worst.space)


def _building(position: ClassicPosition, me: ClassicPlayer) -> Iterator[tuple[int, Any]]:
    """Each site of the player's whole colours, with what stands in the way of building on it."""
    for space in position.deeds_of(me):
        if position.board.spaces[space].building_price and position.has_whole_group(space):
            yield space, Build(space).check(position, me)


def _not_building(position: ClassicPosition, me: ClassicPlayer) -> Grounds:
    obstacles = dict(_building(position, me))
    kinds = {type(refusal): space for space, refusal in obstacles.items()}
    if None in obstacles.values():
        yield Ground(Kind.KEEP_CASH, me.cash)
        yield from _worst_rent(position, me)
    elif refusals.CannotAffordBuilding in kinds:
        costs = (each.cost for each in obstacles.values() if hasattr(each, "cost"))
        yield Ground(Kind.BUILDING_TOO_DEAR, min(costs), me.cash)
    elif space := kinds.get(refusals.GroupMortgaged):
        yield Ground(Kind.COLOUR_MORTGAGED, space=space)
    elif space := kinds.get(refusals.BankHasNone):
        yield Ground(Kind.BANK_HAS_NONE, space=space)
    else:
        yield Ground(Kind.FULLY_BUILT if obstacles else Kind.NO_WHOLE_COLOUR)


def _why_leave_jail(position: ClassicPosition, me: ClassicPlayer, way: ActionType) -> Ground:
    if way is ActionType.USE_JAIL_CARD and jail.is_last_try(me):
        return Ground(Kind.CARD_SAVES_FINE, position.board.fine)
    if position.options.no_rent_in_jail and position.deeds_of(me):
        return Ground(Kind.NO_RENT_IN_JAIL)
    if (unowned := len(position.board.group_of) - len(position.deeds)) and position.may_buy(me):
        return Ground(Kind.DEEDS_FOR_SALE, number=unowned)
    return Ground(Kind.SALARY, position.board.spaces[0].amount)


def _why_wanted(position: ClassicPosition, me: ClassicPlayer, space: int) -> Ground:
    group, printed = position.board.group_of[space], position.board.spaces[space]
    for player in position.still_in() if printed.building_price else ():
        if position.count_held(player, group) == len(group) - 1:
            kind = Kind.COMPLETES_COLOUR if player is me else Kind.BLOCKS_RIVAL
            return Ground(kind, space=space, player=player.id)
    owned = copy.deepcopy(position)
    owned.deeds[space], owned.player(me.id).in_jail = Deed(me.id), False
    if printed.rent_multipliers:
        return Ground(
            Kind.WOULD_EARN_BY_ROLL,
            0,
            printed.mortgage_value,
            space,
            number=rent.rate(owned, space),
        )
    return Ground(Kind.WOULD_EARN, rent.rate(owned, space), printed.mortgage_value, space)


def _why_not_wanted(position: ClassicPosition, me: ClassicPlayer, space: int) -> Grounds:
    step, price = position.steps[-1], position.board.spaces[space].price
    cost = step.high_bid + position.bid_step if isinstance(step, AuctionStep) else price
    rivals = [each for each in position.opponents(me) if position.may_buy(each)]
    best_bid = max(map(position.raisable, rivals), default=0)
    if cost > me.cash:
        yield Ground(Kind.CANNOT_AFFORD, cost, me.cash, space)
    elif isinstance(step, AuctionStep):
        yield Ground(Kind.NEXT_BID, cost, price, space)
        yield Ground(Kind.WOULD_LEAVE, cost, me.cash - cost)
    elif best_bid + position.bid_step < price and not position.options.no_auctions:
        yield Ground(Kind.RIVALS_CANNOT_PAY, best_bid, price)
    else:
        yield Ground(Kind.WOULD_LEAVE, cost, me.cash - cost)
        yield from _worst_rent(position, me)


def _why_there(position: ClassicPosition, me: ClassicPlayer, space: int) -> Grounds:
    bills = {
        each: arrival.bill(position, me, each, position.rolled_total)
        for each in speed_die.destinations(position, me)
    }
    cost = bills[space][1]
    if space in position.board.group_of and space not in position.deeds:
        yield Ground(Kind.FOR_SALE, position.board.spaces[space].price, me.cash, space)
    else:
        kind = Kind.COSTS if cost > 0 else Kind.BRINGS if cost else Kind.NO_RENT_THERE
        yield Ground(kind, abs(cost), space=space)
    dearest = max(bills, key=lambda each: bills[each][1])
    if bills[dearest][1] > max(cost, 0):
        yield Ground(Kind.DEARER_CHOICE, bills[dearest][1], space=dearest)


def _trade(position: ClassicPosition, me: ClassicPlayer, action: Any) -> Grounds:
    """For making an offer, accepting one, turning one down and withdrawing one."""
    offered = _after(position, me, action) if action.type is ActionType.PROPOSE_TRADE else position
    offer = offered.offers[-1] if offered is not position else action.found_in(position)
    is_mine, is_wanted = offer.player == me.id, action.type is not ActionType.REJECT_TRADE
    partner = offer.to if is_mine else offer.player
    gives, gets = (offer.give, offer.receive) if is_mine else (offer.receive, offer.give)
    yield Ground(Kind.PRINTED_VALUES, worth(position, gives), worth(position, gets))
    if offer.settles_debt and position.debt:
        yield Ground(Kind.SETTLES_DEBT, position.debt.amount)
    for kind, taker, goods, lost in (
        (Kind.YOUR_COLOUR, me.id, gets, gives),
        (Kind.THEIR_COLOUR, partner, gives, gets),
    ):
        held = {*position.deeds_of(position.player(taker)), *goods.spaces} - {*lost.spaces}
        sites = [space for space in goods.spaces if position.board.spaces[space].building_price]
        if whole := [space for space in sites if held.issuperset(position.board.group_of[space])]:
            yield Ground(kind, space=whole[0], player=partner)
    acceptor, acceptance = offered.player(offer.to), AcceptTrade(offer.id)
    if legality.check(offered, acceptor, acceptance):
        return
    if gives.cash:
        yield Ground(Kind.WOULD_LEAVE, gives.cash, me.cash - gives.cash)
    if not _has_move_pending(position):
        after = _after(offered, acceptor, acceptance)
        yield from _chance(position, after, me.id, rising=is_wanted)
        if not is_wanted:
            yield from _chance(position, after, partner, rising=True, kind=Kind.RIVALS_CHANCE)
