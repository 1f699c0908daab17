"""D26: making, answering and withdrawing offers."""

from collections.abc import Callable, Iterable

from service.engine.classic.position import Disney, DisneyAction, DisneyPlayer, DisneyTable, Offer
from service.engine.classic.rules import debts, deeds, jail
from service.engine.classic.rules import trade_checks as terms
from service.engine.core.actions import Verb
from service.engine.facts.events import Happening, Reason
from service.engine.facts.goods import NOTHING, TradeGoods
from service.engine.facts.refusals import Refusal, Why

_REFUSALS_REMEMBERED = 40


def gist(to: str, wanted: Iterable[int]) -> str:
    """What an offer asks of whom, whatever it pays."""
    return " ".join([to, *map(str, sorted(wanted))])


class ProposeTrade(DisneyAction, frozen=True):
    verb = Verb.PROPOSE_TRADE

    to: str
    give: TradeGoods = NOTHING
    receive: TradeGoods = NOTHING
    settles_debt: bool = False

    def _offer(self, game: Disney, player: DisneyPlayer) -> Offer:
        return Offer(
            f"t{game.offers_made + 1}",
            player.id,
            self.to,
            self.give,
            self.receive,
            self.settles_debt,
            terms.mortgaged_among(game, self.give, self.receive),
        )

    def check(self, game: Disney, player: DisneyPlayer) -> Refusal | None:
        offer = self._offer(game, player)
        return (
            terms.check_may_offer(game, player, self.to)
            or terms.check_terms(game, offer)
            or terms.check_debtor(game, offer)
        )

    def apply(self, table: DisneyTable, player: DisneyPlayer) -> None:
        game = table.game
        lapse(table, lambda old: (old.player, old.to) == (player.id, self.to))
        offer = self._offer(game, player)
        game.offers.append(offer)
        game.offers_made += 1
        player.offers_made += 1
        deal = f"{terms.describe(self.give)} for {terms.describe(self.receive)}"
        purpose = ", to settle the debt" if self.settles_debt else ""
        table.tell(
            Happening.TRADE_PROPOSED,
            f"{player.name} offered {game.name_of(self.to)} {deal}{purpose}.",
            player=player.id,
            to=self.to,
            trade=offer.id,
            give=self.give,
            receive=self.receive,
        )


class _Answer(DisneyAction, frozen=True):
    trade: str

    def offer(self, game: Disney) -> Offer:
        return next(offer for offer in game.offers if offer.id == self.trade)

    def check_open(self, game: Disney) -> Refusal | None:
        if any(offer.id == self.trade for offer in game.offers):
            return None
        return Refusal(Why.UNKNOWN_TRADE, "That offer is not open.")


class AcceptTrade(_Answer, frozen=True):
    verb = Verb.ACCEPT_TRADE

    def check(self, game: Disney, player: DisneyPlayer) -> Refusal | None:
        if refusal := self.check_open(game):
            return refusal
        offer = self.offer(game)
        if offer.to != player.id:
            detail = f"Only {game.name_of(offer.to)} can accept that offer."
            return Refusal(Why.NOT_YOUR_TRADE, detail)
        return terms.check_moment(game, player, offer.player) or terms.check_debtor(game, offer)

    def apply(self, table: DisneyTable, player: DisneyPlayer) -> None:
        game, offer = table.game, self.offer(table.game)
        proposer = game.player(offer.player)
        game.offers.remove(offer)
        text = f"{player.name} accepted {proposer.name}'s offer."
        table.tell(Happening.TRADE_ACCEPTED, text, player=player.id, trade=offer.id)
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

    def label(self, game: Disney, player: DisneyPlayer) -> str:
        return f"Accept {game.name_of(self.offer(game).player)}'s offer"

    def cash_change(self, game: Disney, player: DisneyPlayer) -> int | None:
        offer = self.offer(game)
        return offer.give.cash - offer.receive.cash or None


class RejectTrade(_Answer, frozen=True):
    verb = Verb.REJECT_TRADE

    def check(self, game: Disney, player: DisneyPlayer) -> Refusal | None:
        if refusal := self.check_open(game):
            return refusal
        offer = self.offer(game)
        if player.id not in (offer.player, offer.to):
            return Refusal(Why.NOT_YOUR_TRADE, "That offer is between two other players.")
        return None

    def apply(self, table: DisneyTable, player: DisneyPlayer) -> None:
        game, offer = table.game, self.offer(table.game)
        proposer = game.player(offer.player)
        game.offers.remove(offer)
        if player is proposer:
            text = f"{player.name} withdrew the offer to {game.name_of(offer.to)}."
        else:
            text = f"{player.name} turned down {proposer.name}'s offer."
            proposer.refused.append(gist(offer.to, offer.receive.spaces))
            del proposer.refused[:-_REFUSALS_REMEMBERED]
        table.tell(Happening.TRADE_REJECTED, text, player=player.id, trade=offer.id)

    def label(self, game: Disney, player: DisneyPlayer) -> str:
        offer = self.offer(game)
        if offer.player == player.id:
            return f"Withdraw your offer to {game.name_of(offer.to)}"
        return f"Turn down {game.name_of(offer.player)}'s offer"


def lapse(table: DisneyTable, is_over: Callable[[Offer], bool]) -> None:
    game = table.game
    for offer in [offer for offer in game.offers if is_over(offer)]:
        game.offers.remove(offer)
        text = f"{game.name_of(offer.player)}'s offer to {game.name_of(offer.to)} lapsed."
        table.tell(Happening.TRADE_LAPSED, text, trade=offer.id)


def lapse_settlements(table: DisneyTable) -> None:
    """When a debt goes, so do the offers to settle it: the next debt is another one."""
    lapse(table, lambda offer: offer.settles_debt)


def lapse_outdated(table: DisneyTable) -> None:
    game = table.game
    lapse(
        table,
        lambda offer: (
            game.player(offer.player).out
            or game.player(offer.to).out
            or terms.check_terms(game, offer) is not None
            or terms.mortgaged_among(game, offer.give, offer.receive) != offer.mortgaged
        ),
    )
