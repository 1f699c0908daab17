"""How `steady` trades."""

from collections.abc import Iterator

from service.engine.classic.board import BOARD
from service.engine.classic.position import Disney, DisneyPlayer, Offer
from service.engine.classic.rules.mortgages import interest_on
from service.engine.classic.rules.trades import ProposeTrade, gist
from service.engine.facts.goods import TradeGoods
from service.policies.steady import values


def wants(game: Disney, me: DisneyPlayer, offer: Offer) -> bool:
    """Whether to accept an offer."""
    mine = values.gain(game, me, offer.receive, offer.give)
    theirs = values.gain(game, game.player(offer.player), offer.give, offer.receive)
    if offer.settles_debt and (debt := game.debt):
        debtor, owed = game.player(debt.player), debt.amount
        if game.raisable(debtor) < owed:
            if debtor is me:
                return True  # Anything is better than bankruptcy.
            owed = max(owed, game.net_worth(debtor))  # Bankruptcy would bring the whole estate.
        relief = owed if debtor is me else -owed
        mine, theirs = mine + relief, theirs - relief
    return values.is_fair(mine, theirs) and _can_afford(game, me, offer.receive, offer.give)


def _can_afford(game: Disney, player: DisneyPlayer, gives: TradeGoods, gets: TradeGoods) -> bool:
    """However good a trade is, the reserve must be left, and the means to use what it brings."""
    mortgaged = [space for space in gets.spaces if game.deeds[space].mortgaged]
    spent = gives.cash - gets.cash + sum(map(interest_on, mortgaged))
    if spent > _spare(game, player):
        return False
    lost = spent + sum(map(game.loan_on, gives.spaces)) - sum(map(game.loan_on, gets.spaces))
    to_lift = sum(BOARD[space].unmortgage_cost for space in mortgaged)
    return lost <= 0 or game.raisable(player) - lost - to_lift >= values.reserve(game, player)


def regrets(game: Disney, me: DisneyPlayer, offer: Offer) -> bool:
    """Whether the board has changed so that an open offer of its own has become a bad one."""
    mine = values.gain(game, me, offer.give, offer.receive)
    theirs = values.gain(game, game.player(offer.to), offer.receive, offer.give)
    return not (values.is_fair(mine, theirs) and _can_afford(game, me, offer.give, offer.receive))


def _spare(game: Disney, player: DisneyPlayer) -> int:
    return max(player.cash - values.reserve(game, player), 0)


_Shared = tuple[str, tuple[int, ...], tuple[int, ...]]


def proposals(game: Disney, me: DisneyPlayer, owned: tuple[int, ...]) -> Iterator[ProposeTrade]:
    """Offers that would complete a group, and that the bot would take in the partner's place."""
    if me.offers_made or me.side_actions:
        return
    shared = _shared_groups(game, owned)
    for partner, wanted, _ in shared:
        if game.offers and any(
            (offer.player, offer.to) == (me.id, partner) for offer in game.offers
        ):
            continue
        if me.refused and gist(partner, wanted) in me.refused:
            continue
        swaps = [mine for other, theirs, mine in shared if other == partner and theirs != wanted]
        # With nothing to swap it takes cash, and more than the deed's price.
        if me.cash - values.LEAST_RESERVE > BOARD[wanted[0]].price:
            swaps.append(())
        for given in swaps:
            if proposal := _priced(game, me, game.player(partner), given, wanted):
                yield proposal


def _shared_groups(game: Disney, owned: tuple[int, ...]) -> list[_Shared]:
    """Each group held by the bot and one other: who, their sites, and the bot's."""
    deeds, shared = game.deeds, []
    for mine, missing in values.sort_out(owned).partial:
        first, last = deeds.get(missing[0]), deeds.get(missing[-1])
        if first and last and first.owner == last.owner:
            shared.append((first.owner, missing, mine))
    return shared


def _priced(
    game: Disney,
    me: DisneyPlayer,
    partner: DisneyPlayer,
    given: tuple[int, ...],
    wanted: tuple[int, ...],
) -> ProposeTrade | None:
    """The swap with the cash that shares its gain evenly, or as evenly as the payer can afford."""
    give, receive = TradeGoods(0, given), TradeGoods(0, wanted)
    mine, theirs = values.gain(game, me, give, receive), values.gain(game, partner, receive, give)
    cash = (mine - theirs) // 20 * 10
    cash = min(cash, _spare(game, me)) if cash > 0 else max(cash, -_spare(game, partner))
    mine, theirs = mine - cash, theirs + cash
    if not (values.is_fair(mine, theirs) and values.is_fair(theirs, mine)):
        return None
    give, receive = TradeGoods(max(cash, 0), given), TradeGoods(max(-cash, 0), wanted)
    if _can_afford(game, me, give, receive) and _can_afford(game, partner, receive, give):
        return ProposeTrade(partner.id, give, receive)
    return None
