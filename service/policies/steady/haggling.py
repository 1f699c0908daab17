"""How `steady` trades."""

from collections.abc import Iterator

from service.engine.classic.board import BOARD
from service.engine.classic.position import ClassicPlayer, ClassicPosition, Offer
from service.engine.classic.rules.mortgages import interest_on
from service.engine.classic.rules.trades import ProposeTrade, gist
from service.engine.facts.goods import TradeGoods
from service.policies.steady import values


def wants(position: ClassicPosition, me: ClassicPlayer, offer: Offer) -> bool:
    """Whether to accept an offer."""
    mine = values.gain(position, me, offer.receive, offer.give)
    theirs = values.gain(position, position.player(offer.player), offer.give, offer.receive)
    if offer.settles_debt and (debt := position.debt):
        debtor, owed = position.player(debt.player), debt.amount
        if position.raisable(debtor) < owed:
            if debtor is me:
                return True  # Anything is better than bankruptcy.
            owed = max(owed, position.net_worth(debtor))  # Bankruptcy would bring the whole estate.
        relief = owed if debtor is me else -owed
        mine, theirs = mine + relief, theirs - relief
    return values.is_fair(mine, theirs) and _can_afford(position, me, offer.receive, offer.give)


def _can_afford(
    position: ClassicPosition, player: ClassicPlayer, gives: TradeGoods, gets: TradeGoods
) -> bool:
    """However good a trade is, the reserve must be left, and the means to use what it brings."""
    mortgaged = [space for space in gets.spaces if position.deeds[space].mortgaged]
    spent = gives.cash - gets.cash + sum(map(interest_on, mortgaged))
    if spent > _spare(position, player):
        return False
    lost = (
        spent + sum(map(position.loan_on, gives.spaces)) - sum(map(position.loan_on, gets.spaces))
    )
    to_lift = sum(BOARD[space].unmortgage_cost for space in mortgaged)
    return lost <= 0 or position.raisable(player) - lost - to_lift >= values.reserve(
        position, player
    )


def regrets(position: ClassicPosition, me: ClassicPlayer, offer: Offer) -> bool:
    """Whether the board has changed so that an open offer of its own has become a bad one."""
    mine = values.gain(position, me, offer.give, offer.receive)
    theirs = values.gain(position, position.player(offer.to), offer.receive, offer.give)
    return not (
        values.is_fair(mine, theirs) and _can_afford(position, me, offer.give, offer.receive)
    )


def _spare(position: ClassicPosition, player: ClassicPlayer) -> int:
    return max(player.cash - values.reserve(position, player), 0)


_Shared = tuple[str, tuple[int, ...], tuple[int, ...]]


def proposals(
    position: ClassicPosition, me: ClassicPlayer, owned: tuple[int, ...]
) -> Iterator[ProposeTrade]:
    """Offers that would complete a group, and that the bot would take in the partner's place."""
    if me.offers_made or me.side_actions:
        return
    shared = _shared_groups(position, owned)
    for partner, wanted, _ in shared:
        if position.offers and any(
            (offer.player, offer.to) == (me.id, partner) for offer in position.offers
        ):
            continue
        if me.refused and gist(partner, wanted) in me.refused:
            continue
        swaps = [mine for other, theirs, mine in shared if other == partner and theirs != wanted]
        # With nothing to swap it takes cash, and more than the deed's price.
        if me.cash - values.LEAST_RESERVE > BOARD[wanted[0]].price:
            swaps.append(())
        for given in swaps:
            if proposal := _priced(position, me, position.player(partner), given, wanted):
                yield proposal


def _shared_groups(position: ClassicPosition, owned: tuple[int, ...]) -> list[_Shared]:
    """Each group held by the bot and one other: who, their sites, and the bot's."""
    deeds, shared = position.deeds, []
    for mine, missing in values.sort_out(owned).partial:
        first, last = deeds.get(missing[0]), deeds.get(missing[-1])
        if first and last and first.owner == last.owner:
            shared.append((first.owner, missing, mine))
    return shared


def _priced(
    position: ClassicPosition,
    me: ClassicPlayer,
    partner: ClassicPlayer,
    given: tuple[int, ...],
    wanted: tuple[int, ...],
) -> ProposeTrade | None:
    """The swap with the cash that shares its gain evenly, or as evenly as the payer can afford."""
    give, receive = TradeGoods(0, given), TradeGoods(0, wanted)
    mine, theirs = (
        values.gain(position, me, give, receive),
        values.gain(position, partner, receive, give),
    )
    cash = (mine - theirs) // 20 * 10
    cash = min(cash, _spare(position, me)) if cash > 0 else max(cash, -_spare(position, partner))
    mine, theirs = mine - cash, theirs + cash
    if not (values.is_fair(mine, theirs) and values.is_fair(theirs, mine)):
        return None
    give, receive = TradeGoods(max(cash, 0), given), TradeGoods(max(-cash, 0), wanted)
    if _can_afford(position, me, give, receive) and _can_afford(position, partner, receive, give):
        return ProposeTrade(partner.id, give, receive)
    return None
