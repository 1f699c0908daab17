"""D8: auctions."""

from collections.abc import Iterable
from typing import Self

from service.engine.classic.position import ClassicPlayer, ClassicPosition, Deed
from service.engine.classic.rules import ClassicAction, ClassicPlay
from service.engine.classic.steps import AuctionStep
from service.engine.facts import events, refusals
from service.engine.facts.action_types import ActionType
from service.engine.facts.event_types import Reason
from service.engine.facts.refusals import Refusal
from service.engine.facts.vocabulary import BANK, Phase
from service.shapes import message


def _check_bidder(position: ClassicPosition, player: ClassicPlayer, space: int) -> Refusal | None:
    auction = position.steps[-1]
    if not isinstance(auction, AuctionStep):
        return refusals.NoAuction()
    if space != auction.space:
        return refusals.OtherAuction(auction.space)
    if player.id in auction.barred:
        return refusals.NotLapped()
    if player.id in auction.passed:
        return refusals.AlreadyPassed()
    if player.id == auction.high_bidder:
        return refusals.HighBidder()
    return None


class Bid(ClassicAction, frozen=True):
    type = ActionType.BID
    answers = Phase.AUCTION
    label = message("Bid {amount}")
    verbs = message("bid, raise to")

    space: int
    amount: int

    @classmethod
    def choices(cls, position: ClassicPosition, player: ClassicPlayer) -> Iterable[Self]:
        if isinstance(auction := position.steps[-1], AuctionStep):
            yield cls(auction.space, auction.high_bid + position.bid_step)

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := _check_bidder(position, player, self.space):
            return refusal
        lowest = position.top(AuctionStep).high_bid + position.bid_step
        if self.amount < lowest:
            return refusals.BidTooLow(lowest)
        if self.amount > player.cash:
            return refusals.CannotAffordBid(self.amount, player.cash)
        return None

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        auction = play.position.top(AuctionStep)
        auction.high_bid, auction.high_bidder = self.amount, player.id
        play.tell(events.BidPlaced(player.id, self.space, self.amount))

    def max_amount(self, player: ClassicPlayer) -> int:
        return player.cash


class Pass(ClassicAction, frozen=True):
    type = ActionType.PASS
    answers = Phase.AUCTION
    label = message("Pass")
    verbs = message("pass, drop out")

    space: int

    @classmethod
    def choices(cls, position: ClassicPosition, player: ClassicPlayer) -> Iterable[Self]:
        if isinstance(auction := position.steps[-1], AuctionStep):
            yield cls(auction.space)

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        return _check_bidder(position, player, self.space)

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        play.position.top(AuctionStep).passed.append(player.id)
        play.tell(events.AuctionPassed(player.id, self.space))


def run(play: ClassicPlay, auction: AuctionStep) -> bool:
    """Bring the auction up to date, and close it if nobody is left to wait for. True if closed."""
    position, space = play.position, auction.space
    if not auction.announced:
        auction.announced = True
        auction.barred = [each.id for each in position.players if not position.may_buy(each)]
        play.tell(events.AuctionStarted(space))
    bidder = position.player(auction.high_bidder) if auction.high_bidder else None
    if bidder and bidder.out:
        play.tell(events.AuctionRestarted(bidder.id, space))
        auction.high_bid, auction.high_bidder, bidder = 0, None, None
    if position.awaited():
        return False
    position.steps.pop()
    if bidder is None:
        play.tell(events.AuctionUnsold(space))
        return True
    play.pay(events.Paid(bidder.id, BANK, auction.high_bid, Reason.AUCTION, space))
    position.deeds[space] = Deed(bidder.id)
    play.tell(events.AuctionWon(bidder.id, space, auction.high_bid))
    return True
