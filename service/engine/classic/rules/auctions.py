"""D8: auctions."""

from service.engine.classic.board import BOARD
from service.engine.classic.position import Deed, Disney, DisneyAction, DisneyPlayer, DisneyTable
from service.engine.classic.steps import AuctionStep
from service.engine.core.actions import Verb, waiting_text
from service.engine.facts.events import Happening, Reason
from service.engine.facts.refusals import Refusal, Why
from service.engine.facts.vocabulary import BANK, Phase


def _check_bidder(game: Disney, player: DisneyPlayer, space: int) -> Refusal | None:
    auction = game.steps[-1]
    if not isinstance(auction, AuctionStep):
        return Refusal(Why.WRONG_PHASE, f"There is no auction now. {waiting_text(game, player)}")
    if space != auction.space:
        return Refusal(Why.WRONG_SPACE, f"This auction is for {BOARD[auction.space].name}.")
    if player.id in auction.passed:
        return Refusal(Why.ALREADY_PASSED, "You have passed, so you are out of this auction.")
    if player.id == auction.high_bidder:
        return Refusal(Why.HIGH_BIDDER, "Yours is the highest bid. Wait for the others.")
    return None


class Bid(DisneyAction, frozen=True):
    verb = Verb.BID
    answers = Phase.AUCTION

    space: int
    amount: int

    def check(self, game: Disney, player: DisneyPlayer) -> Refusal | None:
        if refusal := _check_bidder(game, player, self.space):
            return refusal
        lowest = game.top(AuctionStep).high_bid + 1
        if self.amount < lowest:
            return Refusal(Why.BID_TOO_LOW, f"You must bid at least ${lowest:,}.")
        if self.amount > player.cash:
            detail = f"You cannot bid ${self.amount:,}, because you have ${player.cash:,}."
            return Refusal(Why.NOT_ENOUGH_CASH, detail)
        return None

    def apply(self, table: DisneyTable, player: DisneyPlayer) -> None:
        auction = table.game.top(AuctionStep)
        auction.high_bid, auction.high_bidder = self.amount, player.id
        text = f"{player.name} bid ${self.amount:,} for {BOARD[self.space].name}."
        table.tell(
            Happening.BID_PLACED, text, player=player.id, space=self.space, amount=self.amount
        )

    def label(self, game: Disney, player: DisneyPlayer) -> str:
        return f"Bid ${self.amount:,}"

    def max_amount(self, player: DisneyPlayer) -> int:
        return player.cash


class Pass(DisneyAction, frozen=True):
    verb = Verb.PASS
    answers = Phase.AUCTION

    space: int

    def check(self, game: Disney, player: DisneyPlayer) -> Refusal | None:
        return _check_bidder(game, player, self.space)

    def apply(self, table: DisneyTable, player: DisneyPlayer) -> None:
        table.game.top(AuctionStep).passed.append(player.id)
        text = f"{player.name} passed."
        table.tell(Happening.AUCTION_PASSED, text, player=player.id, space=self.space)

    def label(self, game: Disney, player: DisneyPlayer) -> str:
        return "Pass"


def run(table: DisneyTable, auction: AuctionStep) -> bool:
    """Bring the auction up to date, and close it if nobody is left to wait for. True if closed."""
    game, space = table.game, auction.space
    name = BOARD[space].name
    if not auction.announced:
        auction.announced = True
        table.tell(Happening.AUCTION_STARTED, f"{name} is up for auction.", space=space)
    bidder = game.player(auction.high_bidder) if auction.high_bidder else None
    if bidder and bidder.out:
        text = f"{bidder.name}'s bid is void, and the auction starts over."
        table.tell(Happening.AUCTION_RESTARTED, text, player=bidder.id, space=space)
        auction.high_bid, auction.high_bidder, bidder = 0, None, None
    if game.awaited():
        return False
    game.steps.pop()
    if bidder is None:
        table.tell(Happening.AUCTION_UNSOLD, f"Nobody bid for {name}.", space=space)
        return True
    price = auction.high_bid
    table.pay(bidder.id, BANK, price, Reason.AUCTION, f"for {name}", space)
    game.deeds[space] = Deed(bidder.id)
    text = f"{bidder.name} won {name} for ${price:,}."
    table.tell(Happening.AUCTION_WON, text, player=bidder.id, space=space, amount=price)
    return True
