"""Why an action makes sense. Each ground is a fact of the position, and has a test of its truth."""

import copy
from collections.abc import Iterator
from enum import Enum
from typing import Any, NamedTuple

from service.engine.classic.position import (
    AuctionStep,
    ClassicPlayer,
    ClassicPosition,
    Deed,
    OnwardStep,
    ReleaseStep,
)
from service.engine.classic.rules import jail, rent, speed_die
from service.engine.classic.rules.buildings import (
    BankHasNone,
    Build,
    CannotAffordBuilding,
    GroupMortgaged,
)
from service.engine.classic.rules.trade_checks import worth
from service.engine.classic.rules.trades import AcceptTrade
from service.engine.core import legality
from service.engine.core.luck import Luck
from service.engine.facts.vocabulary import BANK, ActionType
from service.engine.referee import Referee
from service.policies import next_roll
from service.policies.expert import advisor
from service.shapes import message


class Kind(Enum):
    """Each is its sentence, in words that a beginner can learn from."""

    CASH_LEFT = message("It leaves you {amount}.")
    CASH_LEFT_IF_WON = message("If this bid wins, it leaves you {amount}.")
    WORST_RENT = message(
        "The highest rent within one roll of you is {amount}, "
        "on {space}, and {number}% of rolls lead there."
    )
    RENT_OUTSIDE_JAIL = message("Once you are out, one roll could cost you {amount}, on {space}.")
    NO_RENT = message("No rent is within one roll of you.")
    CHANCE = message(
        "The change would take your chance of winning from {number}% to {other_number}%."
    )
    RIVALS_CHANCE = message("{player}'s chance would rise from {number}% to {other_number}%.")
    YOUR_ROLL = message("It is your turn to roll.")
    KEEP_CASH = message("You could build, but keep your {amount} for now.")
    NO_WHOLE_COLOUR = message("You cannot build until you have every site of one colour.")
    FULLY_BUILT = message(
        "There is nothing more to build: each site of your whole colours has {a_castle}."
    )
    BANK_HAS_NONE = message("The bank has run out of the building that {space} needs next.")
    BUILDING_TOO_DEAR = message("Your next building costs {amount}, and you have {other_amount}.")
    COLOUR_MORTGAGED = message("You cannot build on the colour of {space} while it has a mortgage.")
    JAIL_IS_FREE = message(
        "Trying for a double costs nothing, and you pay no rent while you stay in jail."
    )
    LAST_TRY = message(
        "This is your last try: without a double, you pay the {amount} fine and leave."
    )
    DEEDS_FOR_SALE = message(
        "Deeds that are still for sale: {number}. You cannot land on one from jail."
    )
    NO_RENT_IN_JAIL = message("In this game, your deeds earn nothing while you are in jail.")
    SALARY = message("Moving on brings you nearer to your salary of {amount}.")
    CARD_SAVES_FINE = message(
        "Another miss would cost you the {amount} fine, and the card is free."
    )
    COMPLETES_COLOUR = message("{space} gives you a whole colour, which is what building takes.")
    BLOCKS_RIVAL = message("{player} needs only {space} to have a whole colour.")
    WOULD_EARN = message(
        "{space} would earn you {amount} for each visit, and you could borrow {other_amount} on it."
    )
    WOULD_EARN_BY_ROLL = message(
        "{space} would earn you {number} times each visitor's roll, "
        "and you could borrow {other_amount} on it."
    )
    CANNOT_AFFORD = message("You would need {amount} for {space}, and you have {other_amount}.")
    WOULD_LEAVE = message("Paying {amount} would leave you {other_amount}.")
    NEXT_BID = message(
        "The next bid would be {amount}, and the price of {space} is {other_amount}."
    )
    RIVALS_CANNOT_PAY = message(
        "No rival can raise more than {amount}, "
        "so at auction you can get it for less than its {other_amount}."
    )
    CHANGES_RENT = message("It takes the rent of {space} from {amount} to {other_amount}.")
    EARNS_AGAIN = message("{space} earns no rent while it is mortgaged.")
    LOAN_FOR_DEED = message("The loan of {amount} gives you {other_amount} towards {space}.")
    LOAN_FOR_COLOUR = message(
        "The loan of {amount} gives you {other_amount} to spend on a whole colour of yours."
    )
    INTEREST_OR_LIFT = message(
        "Keeping the mortgage costs {amount} now, and lifting it would cost {other_amount}."
    )
    SHORTFALL = message("You are {amount} short of your debt, and this raises {other_amount}.")
    CANNOT_PAY = message(
        "You owe {amount}, "
        "and selling and mortgaging everything would give you only {other_amount}."
    )
    CLAIM = message("{player} owes you {amount}, and you lose it unless you ask in time.")
    PRINTED_VALUES = message(
        "At the bank's prices, you would give {amount} and get {other_amount}."
    )
    YOUR_COLOUR = message("With {space}, you would have a whole colour.")
    THEIR_COLOUR = message("With {space}, {player} would have a whole colour.")
    SETTLES_DEBT = message("It would settle the debt of {amount}.")
    FOR_SALE = message("{space} is for sale at {amount}, and you have {other_amount}.")
    COSTS = message("{space} costs you {amount}.")
    BRINGS = message("{space} brings you {amount}.")
    NO_RENT_THERE = message("You pay no rent on {space}.")
    DEARER_CHOICE = message("{space} would cost you {amount}.")
    TICKET = message("Each ticket to {space} will bring you {amount}.")


class Ground(NamedTuple):
    kind: Kind
    amount: int = 0
    other_amount: int = 0
    space: int = 0
    player: str | None = None
    number: int = 0
    """A count, or a percentage."""
    other_number: int = 0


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
    for total, chance in next_roll.within_reach(position, me).items():
        space = (me.space + total) % position.board.size
        payee, amount = next_roll.bill(position, me, space, total)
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
    elif CannotAffordBuilding in kinds:
        costs = (each.cost for each in obstacles.values() if hasattr(each, "cost"))
        yield Ground(Kind.BUILDING_TOO_DEAR, min(costs), me.cash)
    elif space := kinds.get(GroupMortgaged):
        yield Ground(Kind.COLOUR_MORTGAGED, space=space)
    elif space := kinds.get(BankHasNone):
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
        each: next_roll.bill(position, me, each, position.rolled_total)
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
