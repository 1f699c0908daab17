"""D8: auctions."""

from service.engine.classic.board import BOARD
from service.engine.classic.position import (
    ClassicAction,
    ClassicPlayer,
    ClassicPosition,
    ClassicTable,
    Deed,
)
from service.engine.classic.steps import AuctionStep
from service.engine.core.actions import ActionType, waiting_text
from service.engine.facts.events import EventType, Reason
from service.engine.facts.refusals import Refusal, RefusalCode
from service.engine.facts.vocabulary import BANK, Phase


def _check_bidder(position: ClassicPosition, player: ClassicPlayer, space: int) -> Refusal | None:
    auction = position.steps[-1]
    if not isinstance(auction, AuctionStep):
        return Refusal(
            RefusalCode.WRONG_PHASE, f"There is no auction now. {waiting_text(position, player)}"
        )
    if space != auction.space:
        return Refusal(RefusalCode.WRONG_SPACE, f"This auction is for {BOARD[auction.space].name}.")
    if player.id in auction.passed:
        return Refusal(
            RefusalCode.ALREADY_PASSED, "You have passed, so you are out of this auction."
        )
    if player.id == auction.high_bidder:
        return Refusal(RefusalCode.HIGH_BIDDER, "Yours is the highest bid. Wait for the others.")
    return None


class Bid(ClassicAction, frozen=True):
    action_type = ActionType.BID
    answers = Phase.AUCTION

    space: int
    amount: int

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := _check_bidder(position, player, self.space):
            return refusal
        lowest = position.top(AuctionStep).high_bid + 1
        if self.amount < lowest:
            return Refusal(RefusalCode.BID_TOO_LOW, f"You must bid at least ${lowest:,}.")
        if self.amount > player.cash:
            detail = f"You cannot bid ${self.amount:,}, because you have ${player.cash:,}."
            return Refusal(RefusalCode.NOT_ENOUGH_CASH, detail)
        return None

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        auction = table.position.top(AuctionStep)
        auction.high_bid, auction.high_bidder = self.amount, player.id
        text = f"{player.name} bid ${self.amount:,} for {BOARD[self.space].name}."
        table.tell(
            EventType.BID_PLACED, text, player=player.id, space=self.space, amount=self.amount
        )

    def label(self, position: ClassicPosition, player: ClassicPlayer) -> str:
        return f"Bid ${self.amount:,}"

    def max_amount(self, player: ClassicPlayer) -> int:
        return player.cash


class Pass(ClassicAction, frozen=True):
    action_type = ActionType.PASS
    answers = Phase.AUCTION

    space: int

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        return _check_bidder(position, player, self.space)

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        table.position.top(AuctionStep).passed.append(player.id)
        text = f"{player.name} passed."
        table.tell(EventType.AUCTION_PASSED, text, player=player.id, space=self.space)

    def label(self, position: ClassicPosition, player: ClassicPlayer) -> str:
        return "Pass"


def run(table: ClassicTable, auction: AuctionStep) -> bool:
    """Bring the auction up to date, and close it if nobody is left to wait for. True if closed."""
    position, space = table.position, auction.space
    name = BOARD[space].name
    if not auction.announced:
        auction.announced = True
        table.tell(EventType.AUCTION_STARTED, f"{name} is up for auction.", space=space)
    bidder = position.player(auction.high_bidder) if auction.high_bidder else None
    if bidder and bidder.out:
        text = f"{bidder.name}'s bid is void, and the auction starts over."
        table.tell(EventType.AUCTION_RESTARTED, text, player=bidder.id, space=space)
        auction.high_bid, auction.high_bidder, bidder = 0, None, None
    if position.awaited():
        return False
    position.steps.pop()
    if bidder is None:
        table.tell(EventType.AUCTION_UNSOLD, f"Nobody bid for {name}.", space=space)
        return True
    price = auction.high_bid
    table.pay(bidder.id, BANK, price, Reason.AUCTION, f"for {name}", space)
    position.deeds[space] = Deed(bidder.id)
    text = f"{bidder.name} won {name} for ${price:,}."
    table.tell(EventType.AUCTION_WON, text, player=bidder.id, space=space, amount=price)
    return True
