"""D25 to D27: what may be traded, and when."""

from service.engine.classic.board import BOARD
from service.engine.classic.position import Disney, DisneyPlayer, Offer
from service.engine.classic.rules.deeds import check_no_buildings, check_owner
from service.engine.core.actions import waiting_text
from service.engine.core.table import list_names
from service.engine.facts.goods import TradeGoods
from service.engine.facts.refusals import Refusal, Why

MAX_OFFERS = 20


def check_may_offer(game: Disney, player: DisneyPlayer, to: str) -> Refusal | None:
    """Whether the player may make any offer to `to` now."""
    partner = game.find(to)
    if partner is None or partner is player or partner.out:
        return Refusal(Why.INVALID_PARTNER, "Trade with another player who is still in the game.")
    if player.offers_made >= MAX_OFFERS:
        return Refusal(Why.TOO_MANY_OFFERS, f"You have made {MAX_OFFERS} offers in this turn.")
    return check_moment(game, player, to)


def trade_partners(game: Disney, player: DisneyPlayer) -> list[str]:
    """Those for whom `check_may_offer` passes, without wording the refusals of the rest."""
    if player.out or player.offers_made >= MAX_OFFERS or not game.steps:
        return []
    others = [other.id for other in game.players if other is not player and not other.out]
    return others if game.between_rolls else [o for o in others if _has_debtor(game, player.id, o)]


def _has_debtor(game: Disney, *parties: str) -> bool:
    return (debt := game.debt) is not None and debt.player in parties


def check_moment(game: Disney, player: DisneyPlayer, partner: str) -> Refusal | None:
    if game.between_rolls or _has_debtor(game, player.id, partner):
        return None
    return Refusal(Why.WRONG_PHASE, f"This trade has to wait. {waiting_text(game, player)}")


def check_terms(game: Disney, offer: Offer) -> Refusal | None:
    """D25, as the proposer would read it. An offer that stops passing this lapses."""
    give, receive = offer.give, offer.receive
    if not (give.spaces or give.jail_cards or receive.spaces or receive.jail_cards):
        return Refusal(Why.NOTHING_TRADED, "A trade needs a deed or a card: loans are not allowed.")
    if give.cash and receive.cash:
        return Refusal(Why.CASH_BOTH_WAYS, "Only one of you can pay cash in a trade.")
    if offer.settles_debt:
        debt = game.debt
        if debt is None or {debt.player, debt.creditor} != {offer.player, offer.to}:
            return Refusal(Why.NO_DEBT_TO_SETTLE, "There is no debt between you two to settle.")
    return _check_has(game, game.player(offer.player), give, is_reader=True) or _check_has(
        game, game.player(offer.to), receive, is_reader=False
    )


def _check_has(
    game: Disney, giver: DisneyPlayer, goods: TradeGoods, *, is_reader: bool
) -> Refusal | None:
    for space in goods.spaces:
        refusal = check_owner(game, giver, space, is_reader=is_reader)
        if refusal := refusal or check_no_buildings(game, space):
            return refusal
    who_has = "You have" if is_reader else f"{giver.name} has"
    if any(deck not in giver.jail_cards for deck in goods.jail_cards):
        return Refusal(Why.NO_JAIL_CARD, f"{who_has} no such Get Out of Jail Free card.")
    if goods.cash > giver.cash:
        return Refusal(Why.NOT_ENOUGH_CASH, f"{who_has} ${giver.cash:,}, not ${goods.cash:,}.")
    return None


def check_debtor(game: Disney, offer: Offer) -> Refusal | None:
    """D27: a debtor may not give away what the creditor is owed."""
    debt = game.debt
    if debt is None or offer.settles_debt:
        return None
    gain = _raisable(game, offer.receive) - _raisable(game, offer.give)
    if debt.player == offer.to:
        gain = -gain
    debtor = game.player(debt.player)
    if gain >= 0 or game.raisable(debtor) + gain >= debt.amount:
        return None
    detail = f"This trade would leave {debtor.name} less able to pay the ${debt.amount:,} debt."
    return Refusal(Why.DEBTOR_LEFT_SHORT, detail)


def _raisable(game: Disney, goods: TradeGoods) -> int:
    return goods.cash + sum(game.loan_on(space) for space in goods.spaces)


def mortgaged_among(game: Disney, give: TradeGoods, receive: TradeGoods) -> list[int]:
    spaces = give.spaces + receive.spaces
    return [space for space in spaces if space in game.deeds and game.deeds[space].mortgaged]


def describe(goods: TradeGoods) -> str:
    things = [BOARD[space].name for space in goods.spaces]
    things += ["a Get Out of Jail Free card"] * len(goods.jail_cards)
    if goods.cash:
        things.append(f"${goods.cash:,}")
    return list_names(things or ["nothing"])
