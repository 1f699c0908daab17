"""D25 to D27: what may be traded, and when."""

from service.engine.classic.board import BOARD
from service.engine.classic.position import ClassicPlayer, ClassicPosition, Offer
from service.engine.classic.rules.deeds import check_no_buildings, check_owner
from service.engine.core.actions import waiting_text
from service.engine.core.table import list_names
from service.engine.facts.goods import TradeGoods
from service.engine.facts.refusals import Refusal, RefusalCode

MAX_OFFERS = 20


def check_may_offer(position: ClassicPosition, player: ClassicPlayer, to: str) -> Refusal | None:
    """Whether the player may make any offer to `to` now."""
    partner = position.find(to)
    if partner is None or partner is player or partner.out:
        return Refusal(
            RefusalCode.INVALID_PARTNER, "Trade with another player who is still in the game."
        )
    if player.offers_made >= MAX_OFFERS:
        return Refusal(
            RefusalCode.TOO_MANY_OFFERS, f"You have made {MAX_OFFERS} offers in this turn."
        )
    return check_moment(position, player, to)


def trade_partners(position: ClassicPosition, player: ClassicPlayer) -> list[str]:
    """Those for whom `check_may_offer` passes, without wording the refusals of the rest."""
    if player.out or player.offers_made >= MAX_OFFERS or not position.steps:
        return []
    others = [other.id for other in position.players if other is not player and not other.out]
    return (
        others
        if position.between_rolls
        else [o for o in others if _has_debtor(position, player.id, o)]
    )


def _has_debtor(position: ClassicPosition, *parties: str) -> bool:
    return (debt := position.debt) is not None and debt.player in parties


def check_moment(position: ClassicPosition, player: ClassicPlayer, partner: str) -> Refusal | None:
    if position.between_rolls or _has_debtor(position, player.id, partner):
        return None
    return Refusal(
        RefusalCode.WRONG_PHASE, f"This trade has to wait. {waiting_text(position, player)}"
    )


def check_terms(position: ClassicPosition, offer: Offer) -> Refusal | None:
    """D25, as the proposer would read it. An offer that stops passing this lapses."""
    give, receive = offer.give, offer.receive
    if not (give.spaces or give.jail_cards or receive.spaces or receive.jail_cards):
        return Refusal(
            RefusalCode.NOTHING_TRADED, "A trade needs a deed or a card: loans are not allowed."
        )
    if give.cash and receive.cash:
        return Refusal(RefusalCode.CASH_BOTH_WAYS, "Only one of you can pay cash in a trade.")
    if offer.settles_debt:
        debt = position.debt
        if debt is None or {debt.player, debt.creditor} != {offer.player, offer.to}:
            return Refusal(
                RefusalCode.NO_DEBT_TO_SETTLE, "There is no debt between you two to settle."
            )
    return _check_has(position, position.player(offer.player), give, is_reader=True) or _check_has(
        position, position.player(offer.to), receive, is_reader=False
    )


def _check_has(
    position: ClassicPosition, giver: ClassicPlayer, goods: TradeGoods, *, is_reader: bool
) -> Refusal | None:
    for space in goods.spaces:
        refusal = check_owner(position, giver, space, is_reader=is_reader)
        if refusal := refusal or check_no_buildings(position, space):
            return refusal
    who_has = "You have" if is_reader else f"{giver.name} has"
    if any(deck not in giver.jail_cards for deck in goods.jail_cards):
        return Refusal(RefusalCode.NO_JAIL_CARD, f"{who_has} no such Get Out of Jail Free card.")
    if goods.cash > giver.cash:
        return Refusal(
            RefusalCode.NOT_ENOUGH_CASH, f"{who_has} ${giver.cash:,}, not ${goods.cash:,}."
        )
    return None


def check_debtor(position: ClassicPosition, offer: Offer) -> Refusal | None:
    """D27: a debtor may not give away what the creditor is owed."""
    debt = position.debt
    if debt is None or offer.settles_debt:
        return None
    gain = _raisable(position, offer.receive) - _raisable(position, offer.give)
    if debt.player == offer.to:
        gain = -gain
    debtor = position.player(debt.player)
    if gain >= 0 or position.raisable(debtor) + gain >= debt.amount:
        return None
    detail = f"This trade would leave {debtor.name} less able to pay the ${debt.amount:,} debt."
    return Refusal(RefusalCode.DEBTOR_LEFT_SHORT, detail)


def _raisable(position: ClassicPosition, goods: TradeGoods) -> int:
    return goods.cash + sum(position.loan_on(space) for space in goods.spaces)


def mortgaged_among(position: ClassicPosition, give: TradeGoods, receive: TradeGoods) -> list[int]:
    spaces = give.spaces + receive.spaces
    return [
        space for space in spaces if space in position.deeds and position.deeds[space].mortgaged
    ]


def describe(goods: TradeGoods) -> str:
    things = [BOARD[space].name for space in goods.spaces]
    things += ["a Get Out of Jail Free card"] * len(goods.jail_cards)
    if goods.cash:
        things.append(f"${goods.cash:,}")
    return list_names(things or ["nothing"])
