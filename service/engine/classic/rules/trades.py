"""D26: making, answering and withdrawing offers."""

from collections.abc import Callable, Iterable

from service.engine.classic.position import ClassicPlayer, ClassicPosition, Offer
from service.engine.classic.rules import (
    ClassicAction,
    ClassicPlay,
    debts,
    deeds,
    jail,
    trade_checks,
)
from service.engine.classic.rules.trade_checks import check_terms, mortgaged_among
from service.engine.core.rulebook import Label
from service.engine.facts.events import Event, Paid
from service.engine.facts.refusals import Refusal
from service.engine.facts.vocabulary import NOTHING, ActionType, Reason, TradeGoods
from service.rulesets.board import Board
from service.shapes import message


class TradeProposed(Event):
    """`player` offered `give` for `receive` to `to`, as `trade`."""

    player: str
    to: str
    trade: str
    give: TradeGoods
    receive: TradeGoods
    settles_debt: bool = False

    def choose_sentence(self, board: Board) -> str:
        gives, asks = self.give != NOTHING, self.receive != NOTHING
        if self.settles_debt:
            if gives and asks:
                return message("{player} offered {to} {give} for {receive}, to settle the debt.")
            if gives:
                return message("{player} offered {to} {give}, to settle the debt.")
            return message("{player} asked {to} for {receive}, to settle the debt.")
        if gives and asks:
            return message("{player} offered {to} {give} for {receive}.")
        if gives:
            return message("{player} offered {to} {give}, for nothing in return.")
        return message("{player} asked {to} for {receive}, for nothing in return.")


class TradeAccepted(Event):
    """`player` accepted `trade` from `proposer`."""

    sentence = message("{player} accepted {proposer}'s offer.")
    is_final = True

    player: str
    trade: str
    proposer: str


class TradeRejected(Event):
    """`player` turned down `trade`, or withdrew it if they are its `proposer`."""

    player: str
    trade: str
    proposer: str
    partner: str

    def choose_sentence(self, board: Board) -> str:
        if self.player == self.proposer:
            return message("{player} withdrew the offer to {partner}.")
        return message("{player} turned down {proposer}'s offer.")


class TradeLapsed(Event):
    """`trade` was replaced, or can no longer be made."""

    sentence = message("{proposer}'s offer to {partner} lapsed.")

    trade: str
    proposer: str
    partner: str


class UnknownTrade(Refusal):
    """No such offer is open."""

    code = "unknown_trade"
    sentence = message("That offer is not open.")


class OfferedToAnother(Refusal):
    """The offer is for another player to answer."""

    code = "not_your_trade"
    sentence = message("Only {player} can accept that offer.")

    player: str


class NotAParty(Refusal):
    code = "not_your_trade"
    sentence = message("That offer is between two other players.")


class ProposeTrade(ClassicAction, frozen=True):
    type = ActionType.PROPOSE_TRADE
    label = message("Offer {to} {give} for {receive}")
    verbs = message("offer, offer to, trade")

    to: str
    give: TradeGoods = NOTHING
    receive: TradeGoods = NOTHING
    settles_debt: bool = False
    replaces: str | None = None

    def labelled(self, position: ClassicPosition, player: ClassicPlayer) -> Label:
        return Label(self.label, to=self.to, give=self.give, receive=self.receive)

    def _offer(self, position: ClassicPosition, player: ClassicPlayer) -> Offer:
        return Offer(
            f"t{position.offers_made + 1}",
            player.id,
            self.to,
            self.give,
            self.receive,
            self.settles_debt,
            mortgaged_among(position, self.give, self.receive),
        )

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        offer = self._offer(position, player)
        return (
            (RejectTrade(self.replaces).check(position, player) if self.replaces else None)
            or trade_checks.check_may_offer(position, player, position.find(self.to))
            or check_terms(position, offer)
            or trade_checks.check_debtors(position, offer)
        )

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        position = play.position
        if self.replaces:
            RejectTrade(self.replaces).apply(play, player)
        lapse(play, lambda old: (old.player, old.to) == (player.id, self.to))
        offer = self._offer(position, player)
        position.offers.append(offer)
        position.offers_made += 1
        player.offers_made += 1
        terms = self.give, self.receive, self.settles_debt
        play.tell(TradeProposed(player.id, self.to, offer.id, *terms))


class _Answer(ClassicAction, frozen=True):
    trade: str

    def found_in(self, position: ClassicPosition) -> Offer:
        return next(offer for offer in position.offers if offer.id == self.trade)

    def check_open(self, position: ClassicPosition) -> Refusal | None:
        is_open = any(offer.id == self.trade for offer in position.offers)
        return None if is_open else UnknownTrade()


class AcceptTrade(_Answer, frozen=True):
    type = ActionType.ACCEPT_TRADE
    label = message("Accept {player}'s offer")
    verbs = message("accept, accept offer")

    def labelled(self, position: ClassicPosition, player: ClassicPlayer) -> Label:
        return Label(self.label, player=self.found_in(position).player)

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := self.check_open(position):
            return refusal
        offer = self.found_in(position)
        if offer.to != player.id:
            return OfferedToAnother(offer.to)
        return trade_checks.check_moment(
            position, player.id, offer.player
        ) or trade_checks.check_debtors(position, offer)

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        position, offer = play.position, self.found_in(play.position)
        proposer = position.player(offer.player)
        position.offers.remove(offer)
        play.tell(TradeAccepted(player.id, offer.id, proposer.id))
        new_owners: list[tuple[int, str]] = []
        for giver, goods, taker in (
            (proposer, offer.give, player),
            (player, offer.receive, proposer),
        ):
            play.pay(Paid(giver.id, taker.id, goods.cash, Reason.TRADE))
            for deck in goods.jail_cards:
                jail.hand_over_card(play, giver, deck, taker.id, Reason.TRADE)
            new_owners += ((space, taker.id) for space in goods.spaces)
        deeds.hand_over(play, new_owners, Reason.TRADE)
        if offer.settles_debt:
            debts.cancel(play)
            lapse_settlements(play)

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int | None:
        offer = self.found_in(position)
        return offer.give.cash - offer.receive.cash or None


class RejectTrade(_Answer, frozen=True):
    type = ActionType.REJECT_TRADE
    label = message("Turn down {player}'s offer")
    verbs = message("reject, turn down")

    @classmethod
    def choices(cls, position: ClassicPosition, player: ClassicPlayer) -> Iterable[ClassicAction]:
        """With `AcceptTrade`, so that each offer's two answers stand together."""
        for offer in position.offers:
            if offer.to == player.id:
                yield AcceptTrade(offer.id)
            if player.id in (offer.player, offer.to):
                yield cls(offer.id)

    def labelled(self, position: ClassicPosition, player: ClassicPlayer) -> Label:
        offer = self.found_in(position)
        if offer.player == player.id:
            return Label(message("Withdraw your offer to {player}"), player=offer.to)
        return Label(self.label, player=offer.player)

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := self.check_open(position):
            return refusal
        offer = self.found_in(position)
        return None if player.id in (offer.player, offer.to) else NotAParty()

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        offer = self.found_in(play.position)
        play.position.offers.remove(offer)
        play.tell(TradeRejected(player.id, offer.id, offer.player, offer.to))


def lapse(play: ClassicPlay, is_over: Callable[[Offer], bool]) -> None:
    offers = play.position.offers
    for offer in [offer for offer in offers if is_over(offer)]:
        offers.remove(offer)
        play.tell(TradeLapsed(offer.id, offer.player, offer.to))


def lapse_settlements(play: ClassicPlay) -> None:
    """When a debt goes, so do the offers to settle it: the next debt is another one."""
    lapse(play, lambda offer: offer.settles_debt)


def lapse_outdated(play: ClassicPlay) -> None:
    position = play.position
    lapse(
        play,
        lambda offer: (
            position.player(offer.player).out
            or position.player(offer.to).out
            or check_terms(position, offer) is not None
            or mortgaged_among(position, offer.give, offer.receive) != offer.mortgaged
        ),
    )
