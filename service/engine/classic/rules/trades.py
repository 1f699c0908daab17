"""D26: making, answering and withdrawing offers."""

from collections.abc import Callable, Iterable

from service.engine.classic.position import (
    ClassicAction,
    ClassicPlayer,
    ClassicPosition,
    ClassicTable,
    Offer,
)
from service.engine.classic.rules import debts, deeds, jail
from service.engine.classic.rules import trade_checks as terms
from service.engine.core.actions import ActionType
from service.engine.facts.events import EventType, Reason
from service.engine.facts.goods import NOTHING, TradeGoods
from service.engine.facts.refusals import Refusal, RefusalCode

_REFUSALS_REMEMBERED = 40


def gist(to: str, wanted: Iterable[int]) -> str:
    """What an offer asks of whom, whatever it pays."""
    return " ".join([to, *map(str, sorted(wanted))])


class ProposeTrade(ClassicAction, frozen=True):
    action_type = ActionType.PROPOSE_TRADE

    to: str
    give: TradeGoods = NOTHING
    receive: TradeGoods = NOTHING
    settles_debt: bool = False

    def _offer(self, position: ClassicPosition, player: ClassicPlayer) -> Offer:
        return Offer(
            f"t{position.offers_made + 1}",
            player.id,
            self.to,
            self.give,
            self.receive,
            self.settles_debt,
            terms.mortgaged_among(position, self.give, self.receive),
        )

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        offer = self._offer(position, player)
        return (
            terms.check_may_offer(position, player, self.to)
            or terms.check_terms(position, offer)
            or terms.check_debtor(position, offer)
        )

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        position = table.position
        lapse(table, lambda old: (old.player, old.to) == (player.id, self.to))
        offer = self._offer(position, player)
        position.offers.append(offer)
        position.offers_made += 1
        player.offers_made += 1
        deal = f"{terms.describe(self.give)} for {terms.describe(self.receive)}"
        purpose = ", to settle the debt" if self.settles_debt else ""
        table.tell(
            EventType.TRADE_PROPOSED,
            f"{player.name} offered {position.name_of(self.to)} {deal}{purpose}.",
            player=player.id,
            to=self.to,
            trade=offer.id,
            give=self.give,
            receive=self.receive,
        )


class _Answer(ClassicAction, frozen=True):
    trade: str

    def offer(self, position: ClassicPosition) -> Offer:
        return next(offer for offer in position.offers if offer.id == self.trade)

    def check_open(self, position: ClassicPosition) -> Refusal | None:
        if any(offer.id == self.trade for offer in position.offers):
            return None
        return Refusal(RefusalCode.UNKNOWN_TRADE, "That offer is not open.")


class AcceptTrade(_Answer, frozen=True):
    action_type = ActionType.ACCEPT_TRADE

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := self.check_open(position):
            return refusal
        offer = self.offer(position)
        if offer.to != player.id:
            detail = f"Only {position.name_of(offer.to)} can accept that offer."
            return Refusal(RefusalCode.NOT_YOUR_TRADE, detail)
        return terms.check_moment(position, player, offer.player) or terms.check_debtor(
            position, offer
        )

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        position, offer = table.position, self.offer(table.position)
        proposer = position.player(offer.player)
        position.offers.remove(offer)
        text = f"{player.name} accepted {proposer.name}'s offer."
        table.tell(EventType.TRADE_ACCEPTED, text, player=player.id, trade=offer.id)
        new_owners: list[tuple[int, str]] = []
        for giver, goods, taker in (
            (proposer, offer.give, player),
            (player, offer.receive, proposer),
        ):
            table.pay(giver.id, taker.id, goods.cash, Reason.TRADE, "in a trade")
            for deck in goods.jail_cards:
                jail.hand_over_card(table, giver, deck, taker.id, Reason.TRADE)
            new_owners += ((space, taker.id) for space in goods.spaces)
        deeds.hand_over(table, new_owners, Reason.TRADE)
        if offer.settles_debt:
            debts.cancel(table)
            lapse_settlements(table)

    def label(self, position: ClassicPosition, player: ClassicPlayer) -> str:
        return f"Accept {position.name_of(self.offer(position).player)}'s offer"

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int | None:
        offer = self.offer(position)
        return offer.give.cash - offer.receive.cash or None


class RejectTrade(_Answer, frozen=True):
    action_type = ActionType.REJECT_TRADE

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := self.check_open(position):
            return refusal
        offer = self.offer(position)
        if player.id not in (offer.player, offer.to):
            return Refusal(RefusalCode.NOT_YOUR_TRADE, "That offer is between two other players.")
        return None

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        position, offer = table.position, self.offer(table.position)
        proposer = position.player(offer.player)
        position.offers.remove(offer)
        if player is proposer:
            text = f"{player.name} withdrew the offer to {position.name_of(offer.to)}."
        else:
            text = f"{player.name} turned down {proposer.name}'s offer."
            proposer.refused.append(gist(offer.to, offer.receive.spaces))
            del proposer.refused[:-_REFUSALS_REMEMBERED]
        table.tell(EventType.TRADE_REJECTED, text, player=player.id, trade=offer.id)

    def label(self, position: ClassicPosition, player: ClassicPlayer) -> str:
        offer = self.offer(position)
        if offer.player == player.id:
            return f"Withdraw your offer to {position.name_of(offer.to)}"
        return f"Turn down {position.name_of(offer.player)}'s offer"


def lapse(table: ClassicTable, is_over: Callable[[Offer], bool]) -> None:
    position = table.position
    for offer in [offer for offer in position.offers if is_over(offer)]:
        position.offers.remove(offer)
        text = f"{position.name_of(offer.player)}'s offer to {position.name_of(offer.to)} lapsed."
        table.tell(EventType.TRADE_LAPSED, text, trade=offer.id)


def lapse_settlements(table: ClassicTable) -> None:
    """When a debt goes, so do the offers to settle it: the next debt is another one."""
    lapse(table, lambda offer: offer.settles_debt)


def lapse_outdated(table: ClassicTable) -> None:
    position = table.position
    lapse(
        table,
        lambda offer: (
            position.player(offer.player).out
            or position.player(offer.to).out
            or terms.check_terms(position, offer) is not None
            or terms.mortgaged_among(position, offer.give, offer.receive) != offer.mortgaged
        ),
    )
