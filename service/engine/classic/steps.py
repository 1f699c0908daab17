"""What can be unfinished under the classic rules. `flow` carries these out."""

from service.engine.core.position import Player, PlayerStep, RollStep, Step
from service.engine.facts.event_types import Reason
from service.engine.facts.vocabulary import Phase


class BuyStep(PlayerStep, tag="buy"):
    phase = Phase.BUY

    space: int

    def subject(self) -> int:
        return self.space


class AuctionStep(Step, tag="auction"):
    phase = Phase.AUCTION

    space: int
    announced: bool = False
    high_bid: int = 0
    high_bidder: str | None = None
    passed: list[str] = []
    barred: list[str] = []
    """V12: those who have yet to make a lap."""

    def has_bidder(self, player: Player) -> bool:
        return not (player.out or player.id in self.passed or player.id in self.barred)

    def awaits(self, player: Player) -> bool:
        return player.id != self.high_bidder and self.has_bidder(player)

    def subject(self) -> int:
        return self.space


class PayStep(PlayerStep, tag="pay"):
    """A payment. One that has to wait for its money is a debt."""

    phase = Phase.DEBT

    creditor: str
    amount: int
    reason: Reason
    space: int | None = None
    announced: bool = False


class MortgageStep(PlayerStep, tag="mortgage"):
    phase = Phase.MORTGAGE_CHOICE

    space: int

    def subject(self) -> int:
        return self.space


class ReleaseStep(PlayerStep, tag="release"):
    """D19: the move that follows the fine after a third miss."""


class ChooseMoveStep(PlayerStep, tag="choose_move"):
    """V7 and V9: the bus, or three of a kind."""

    phase = Phase.CHOOSE_MOVE


class OnwardStep(PlayerStep, tag="onward"):
    """V8: the second move, once the first space has been resolved."""


class EndTurnStep(PlayerStep, tag="end_turn"):
    """Lies at the bottom of every turn."""

    phase = Phase.END_TURN


ClassicStep = (RollStep | ChooseMoveStep | OnwardStep | ReleaseStep | EndTurnStep) | (
    BuyStep | AuctionStep | PayStep | MortgageStep
)
