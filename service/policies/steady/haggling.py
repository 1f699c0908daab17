"""How `steady` trades."""

from collections.abc import Iterator

from service.engine.classic.position import ClassicPlayer, ClassicPosition, Offer
from service.engine.classic.rules.trades import ProposeTrade
from service.engine.facts.action_types import TradeGoods
from service.policies.memory import Memory
from service.policies.steady.values import Hand, Values, is_fair


def is_good(position: ClassicPosition, me: ClassicPlayer, offer: Offer) -> bool:
    """Whether to accept an offer, or to leave one's own open."""
    values = position.board.derived(Values)
    is_mine = offer.player == me.id
    gives, gets = (offer.give, offer.receive) if is_mine else (offer.receive, offer.give)
    mine = values.gain(position, me, gives, gets)
    theirs = values.gain(
        position, position.player(offer.to if is_mine else offer.player), gets, gives
    )
    if offer.settles_debt and not is_mine and (debt := position.debt):
        debtor, owed = position.player(debt.player), debt.amount
        if position.raisable(debtor) < owed:
            if debtor is me:
                return True  # Anything is better than bankruptcy.
            owed = max(owed, position.net_worth(debtor))  # Bankruptcy would bring the whole estate.
        relief = owed if debtor is me else -owed
        mine, theirs = mine + relief, theirs - relief
    return is_fair(mine, theirs) and _can_afford(position, me, gives, gets)


def _can_afford(
    position: ClassicPosition, player: ClassicPlayer, gives: TradeGoods, gets: TradeGoods
) -> bool:
    """However good a trade is, the reserve must be left, and the means to use what it brings."""
    board, loan_on = position.board, position.loan_on
    reserve = board.derived(Values).reserve(position, player)
    mortgaged = [board.spaces[space] for space in gets.spaces if position.deeds[space].mortgaged]
    spent = gives.cash - gets.cash + sum(deed.interest for deed in mortgaged)
    if spent > max(player.cash - reserve, 0):
        return False
    lost = spent + sum(map(loan_on, gives.spaces)) - sum(map(loan_on, gets.spaces))
    to_lift = sum(deed.unmortgage_cost for deed in mortgaged)
    return lost <= 0 or position.raisable(player) - lost - to_lift >= reserve


def proposals(
    position: ClassicPosition, me: ClassicPlayer, hand: Hand, memory: Memory
) -> Iterator[ProposeTrade]:
    """Offers that would complete a group, and that the bot would take in the partner's place."""
    board, shared = position.board, hand.shared
    for partner, wanted, _ in shared:
        if position.offers and any((o.player, o.to) == (me.id, partner) for o in position.offers):
            continue
        if memory.was_refused(me.id, partner, wanted):
            continue
        swaps = [mine for other, theirs, mine in shared if other == partner and theirs != wanted]
        # With nothing to swap it takes cash, and more than the deed's price.
        if me.cash - board.derived(Values).least_reserve > board.spaces[wanted[0]].price:
            swaps.append(())
        for given in swaps:
            if proposal := _priced(position, me, position.player(partner), given, wanted):
                yield proposal


def _priced(
    position: ClassicPosition,
    me: ClassicPlayer,
    partner: ClassicPlayer,
    given: tuple[int, ...],
    wanted: tuple[int, ...],
) -> ProposeTrade | None:
    """The swap with the cash that shares its gain evenly, or as evenly as the payer can afford."""
    values = position.board.derived(Values)
    give, receive = TradeGoods(0, given), TradeGoods(0, wanted)
    mine = values.gain(position, me, give, receive)
    theirs = values.gain(position, partner, receive, give)
    if mine + theirs <= 0:
        return None
    cash = (mine - theirs) // (2 * values.trade_unit) * values.trade_unit
    payer = me if cash > 0 else partner
    spare = max(payer.cash - values.reserve(position, payer), 0)
    cash = min(cash, spare) if cash > 0 else max(cash, -spare)
    mine, theirs = mine - cash, theirs + cash
    if not (is_fair(mine, theirs) and is_fair(theirs, mine)):
        return None
    give, receive = TradeGoods(max(cash, 0), given), TradeGoods(max(-cash, 0), wanted)
    if _can_afford(position, me, give, receive) and _can_afford(position, partner, receive, give):
        return ProposeTrade(partner.id, give, receive)
    return None
