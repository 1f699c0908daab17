"""D8: auctions."""

from collections.abc import Iterable
from typing import Self

from service.engine.classic.position import AuctionStep, ClassicPlayer, ClassicPosition, Deed
from service.engine.classic.rules import ClassicAction, ClassicPlay
from service.engine.facts.events import Event, Paid
from service.engine.facts.refusals import Refusal
from service.engine.facts.vocabulary import BANK, ActionType, Phase, Reason
from service.shapes import message


class AuctionStarted(Event):
    """Bidding for `space` opened."""

    sentence = message("{space} is up for auction.")

    space: int


class AuctionRestarted(Event):
    """The high bid for `space` is void: `player` left."""

    sentence = message("{player}'s bid is void, and the auction starts over.")

    player: str
    space: int


class BidPlaced(Event):
    """`player` bid `amount` for `space`."""

    sentence = message("{player} bid {amount} for {space}.")

    player: str
    space: int
    amount: int


class AuctionPassed(Event):
    """`player` left the auction for `space`."""

    sentence = message("{player} passed.")

    player: str
    space: int


class AuctionWon(Event):
    """`player` won `space` for `amount`."""

    sentence = message("{player} won {space} for {amount}.")

    player: str
    space: int
    amount: int


class AuctionUnsold(Event):
    """Nobody bid for `space`, which stays with the bank."""

    sentence = message("Nobody bid for {space}.")

    space: int


class NoAuction(Refusal):
    code = "wrong_phase"
    sentence = message("There is no auction now.")
    is_about_the_moment = True


class OtherAuction(Refusal):
    code = "wrong_space"
    sentence = message("This auction is for {space}.")

    space: int


class AlreadyPassed(Refusal):
    """The player has left this auction."""

    code = "already_passed"
    sentence = message("You have passed, so you are out of this auction.")


class HighBidder(Refusal):
    """The player holds the high bid."""

    code = "high_bidder"
    sentence = message("Yours is the highest bid. Wait for the others.")


class NotLapped(Refusal):
    """With `lap_before_buying`: the player has yet to pass Go."""

    code = "not_lapped"
    sentence = message("You can buy and bid once you have passed {go}.")


class BidTooLow(Refusal):
    """A bid must beat the high bid, by `min_raise` if there is one."""

    code = "bid_too_low"
    sentence = message("You must bid at least {lowest}.")

    lowest: int


class CannotAffordBid(Refusal):
    code = "not_enough_cash"
    sentence = message("You cannot bid {cost}, because you have {cash}.")

    cost: int
    cash: int


def _check_bidder(position: ClassicPosition, player: ClassicPlayer, space: int) -> Refusal | None:
    auction = position.steps[-1]
    if not isinstance(auction, AuctionStep):
        return NoAuction()
    if space != auction.space:
        return OtherAuction(auction.space)
    if player.id in auction.barred:
        return NotLapped()
    if player.id in auction.passed:
        return AlreadyPassed()
    if player.id == auction.high_bidder:
        return HighBidder()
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
            return BidTooLow(lowest)
        if self.amount > player.cash:
            return CannotAffordBid(self.amount, player.cash)
        return None

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        auction = play.position.top(AuctionStep)
        auction.high_bid, auction.high_bidder = self.amount, player.id
        play.tell(BidPlaced(player.id, self.space, self.amount))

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
        play.tell(AuctionPassed(player.id, self.space))


def run(play: ClassicPlay, auction: AuctionStep) -> bool:
    """Bring the auction up to date, and close it if nobody is left to wait for. True if closed."""
    position, space = play.position, auction.space
    if not auction.announced:
        auction.announced = True
        auction.barred = [each.id for each in position.players if not position.may_buy(each)]
        play.tell(AuctionStarted(space))
    bidder = position.player(auction.high_bidder) if auction.high_bidder else None
    if bidder and bidder.out:
        play.tell(AuctionRestarted(bidder.id, space))
        auction.high_bid, auction.high_bidder, bidder = 0, None, None
    if position.awaited():
        return False
    position.steps.pop()
    if bidder is None:
        play.tell(AuctionUnsold(space))
        return True
    play.pay(Paid(bidder.id, BANK, auction.high_bid, Reason.AUCTION, space))
    position.deeds[space] = Deed(bidder.id)
    play.tell(AuctionWon(bidder.id, space, auction.high_bid))
    return True
