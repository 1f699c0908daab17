"""D25 to D27: what may be traded, and when."""

from collections import Counter

from service.engine.classic.position import ClassicPlayer, ClassicPosition, Offer
from service.engine.classic.rules import NotBetweenRolls
from service.engine.classic.rules.deeds import check_no_buildings, check_owner
from service.engine.facts.refusals import Refusal
from service.engine.facts.vocabulary import TradeGoods
from service.shapes import message


class InvalidPartner(Refusal):
    """`to` is not another player who is still in the game."""

    code = "invalid_partner"
    sentence = message("Trade with another player who is still in the game.")


class TooManyOffers(Refusal):
    """The player has made 20 offers in this turn."""

    code = "too_many_offers"
    sentence = message("You have reached the limit on offers in a turn, which is {limit}.")

    limit: int


class NothingTraded(Refusal):
    """A trade must move at least one deed or jail card."""

    code = "nothing_traded"
    sentence = message("A trade needs a deed or a card: loans are not allowed.")


class CashBothWays(Refusal):
    """Cash can go only one way in a trade."""

    code = "cash_both_ways"
    sentence = message("Only one of you can pay cash in a trade.")


class NoDebtToSettle(Refusal):
    """The two are not the debtor and the creditor."""

    code = "no_debt_to_settle"
    sentence = message("There is no debt between you two to settle.")


class LacksTradedCard(Refusal):
    code = "no_jail_card"
    sentence = message("{player} has no such jail card.")
    to_its_player = message("You have no such jail card.")

    player: str


class LacksTradedCash(Refusal):
    code = "not_enough_cash"
    sentence = message("{player} has {cash}, not {cost}.")
    to_its_player = message("You have {cash}, not {cost}.")

    player: str
    cost: int
    cash: int


class DebtorLeftShort(Refusal):
    """The trade would leave the debtor less able to pay."""

    code = "debtor_left_short"
    sentence = message("{player} owes {owed}, and this trade would leave less to pay it with.")
    to_its_player = message("You owe {owed}, and this trade would leave less to pay it with.")

    player: str
    owed: int


MAX_OFFERS = 20


def check_may_offer(
    position: ClassicPosition, player: ClassicPlayer, partner: ClassicPlayer | None
) -> Refusal | None:
    """Whether the player may make any offer to the partner now."""
    if partner is None or partner is player or partner.out:
        return InvalidPartner()
    if player.offers_made >= MAX_OFFERS:
        return TooManyOffers(MAX_OFFERS)
    return check_moment(position, player.id, partner.id)


def trade_partners(position: ClassicPosition, player: ClassicPlayer) -> list[str]:
    if player.out or position.paused or not position.steps:
        return []
    return [to.id for to in position.players if check_may_offer(position, player, to) is None]


def check_moment(position: ClassicPosition, *parties: str) -> Refusal | None:
    if position.between_rolls or ((debt := position.debt) and debt.player in parties):
        return None
    return NotBetweenRolls()


def check_terms(position: ClassicPosition, offer: Offer) -> Refusal | None:
    """D25. An offer that stops passing this lapses."""
    give, receive = offer.give, offer.receive
    if not (give.spaces or give.jail_cards or receive.spaces or receive.jail_cards):
        return NothingTraded()
    if give.cash and receive.cash:
        return CashBothWays()
    if offer.settles_debt:
        debt = position.debt
        if debt is None or {debt.player, debt.creditor} != {offer.player, offer.to}:
            return NoDebtToSettle()
    return _check_has(position, offer.player, give) or _check_has(position, offer.to, receive)


def _check_has(position: ClassicPosition, party: str, goods: TradeGoods) -> Refusal | None:
    giver = position.player(party)
    for space in goods.spaces:
        if refusal := check_owner(position, giver, space) or check_no_buildings(position, space):
            return refusal
    if goods.jail_cards and not Counter(goods.jail_cards) <= Counter(giver.jail_cards):
        return LacksTradedCard(party)
    if goods.cash > giver.cash:
        return LacksTradedCash(party, goods.cash, giver.cash)
    return None


def check_debtors(position: ClassicPosition, offer: Offer) -> Refusal | None:
    """D27: a debtor may not give away what the creditor is owed."""
    return _check_debtor(position, offer, offer.player) or _check_debtor(position, offer, offer.to)


def _check_debtor(position: ClassicPosition, offer: Offer, party: str) -> Refusal | None:
    debt = position.debt.amount if position.debt and position.debt.player == party else 0
    settled = debt if offer.settles_debt else 0
    owed = debt - settled
    if position.guards_debtors_estate:
        owed += position.rent_owed_by(party)
    if not owed:
        return None

    gives, gets = offer.give, offer.receive
    if party == offer.to:
        gives, gets = gets, gives
    raised = _raisable(position, gets) - _raisable(position, gives)
    if position.raisable(position.player(party)) + raised >= owed:
        return None
    # Paying the settled debt in cash would have taken as much from the other creditors.
    is_poorer = raised + settled < 0
    if position.guards_debtors_estate:
        is_poorer = is_poorer or worth(position, gets) + settled < worth(position, gives)
    return DebtorLeftShort(party, owed) if is_poorer else None


def _raisable(position: ClassicPosition, goods: TradeGoods) -> int:
    return goods.cash + sum(map(position.loan_on, goods.spaces))


def worth(position: ClassicPosition, goods: TradeGoods) -> int:
    """As for net worth, and with a jail card worth the fine."""
    cards = len(goods.jail_cards) * position.board.fine
    return goods.cash + sum(map(position.worth_of, goods.spaces)) + cards


def mortgaged_among(position: ClassicPosition, give: TradeGoods, receive: TradeGoods) -> list[int]:
    deeds = position.deeds
    return [s for s in give.spaces + receive.spaces if s in deeds and deeds[s].mortgaged]
