"""Actions: the flat shape that clients post, and the base of the classes that hold the rules."""

from typing import Annotated, Any, ClassVar, Generic, Self

from msgspec import Struct
from msgspec.structs import asdict

from service.engine.core.position import P, Player, Position
from service.engine.core.table import G, Table, list_names
from service.engine.facts.goods import TradeGoods
from service.engine.facts.refusals import Refusal, RefusalCode
from service.engine.facts.vocabulary import Phase
from service.shapes import Count, FrozenShape, Term, Word


class ActionType(Term):
    ROLL = "roll", "Roll and move; in jail, try for a double."
    BUY = "buy", "Buy the deed that you landed on."
    DECLINE = "decline", "Leave the deed that you landed on to be auctioned."
    BID = "bid", "Bid in the auction."
    PASS = "pass", "Leave the auction for good."
    END_TURN = "end_turn", "Hand the dice to the next player."
    PAY_FINE = "pay_fine", "Pay $50 to leave jail before rolling."
    USE_JAIL_CARD = "use_jail_card", "Use a card to leave jail before rolling."
    BUILD = "build", "Put a cottage, or a castle, on a site."
    SELL_BUILDING = "sell_building", "Sell one building of a site to the bank."
    SELL_GROUP = "sell_group", "Sell every building of a site's group to the bank."
    MORTGAGE = "mortgage", "Mortgage a deed."
    UNMORTGAGE = "unmortgage", "Lift a mortgage."
    KEEP_MORTGAGE = "keep_mortgage", "Pay only the interest on a mortgaged deed just received."
    PROPOSE_TRADE = "propose_trade", "Offer a trade."
    ACCEPT_TRADE = "accept_trade", "Accept an offer made to you."
    REJECT_TRADE = "reject_trade", "Turn down an offer, or withdraw your own."
    CLAIM_RENT = "claim_rent", "Ask for rent that is owed to you."
    DECLARE_BANKRUPTCY = "declare_bankruptcy", "Leave the game over a debt that you cannot pay."
    RESIGN = "resign", "Leave the game, at any time."
    PLACE_BOOTH = "place_booth", "Junior: choose where a free booth goes."


class GameAction(FrozenShape, frozen=True, gc=False):
    """Something that a player does. Each `type` takes `decision` and its own fields, no others."""

    type: Annotated[ActionType, "What to do."]
    decision: Annotated[Count | None, "Refuse the action unless `turn.decision` is still this."] = (
        None
    )
    space: Annotated[Count | None, "The space that it is about."] = None
    amount: Annotated[Count | None, "The bid, in dollars."] = None
    trade: Annotated[Word | None, "An open offer's id."] = None
    claim: Annotated[Word | None, "An open rent claim's id."] = None
    to: Annotated[Word | None, "The player to whom the offer is made."] = None
    give: Annotated[TradeGoods | None, "What the proposer gives."] = None
    receive: Annotated[TradeGoods | None, "What the proposer receives."] = None
    settles_debt: Annotated[
        bool | None, "Between debtor and creditor: the trade cancels the debt."
    ] = None


class Action(Struct, Generic[G, P], frozen=True):
    """One type of action, with its rule. `check` both lists and validates it."""

    action_type: ClassVar[ActionType]
    answers: ClassVar[Phase | None] = None
    """The phase in which the game waits for this action."""

    def check(self, position: G, player: P) -> Refusal | None:
        """Why the player may not do this now, if there is a reason. Changes nothing."""
        return check_awaited(position, player, self.answers)

    def apply(self, table: Table[G], player: P) -> None:
        """Do it. `check` has passed."""
        raise NotImplementedError

    def label(self, position: G, player: P) -> str:
        """The text of its button."""
        raise NotImplementedError

    def cash_change(self, position: G, player: P) -> int | None:
        return None

    def max_amount(self, player: P) -> int | None:
        return None

    @classmethod
    def read(cls, posted: GameAction) -> Self:
        given = ((name, getattr(posted, name)) for name in cls.__struct_fields__)
        return cls(**{name: value for name, value in given if value is not None})

    def posted(self, decision: int | None = None) -> GameAction:
        return GameAction(self.action_type, decision, **asdict(self))


AnyAction = Action[Any, Any]


def check_awaited(
    position: Position[Any, Any], player: Player, phase: Phase | None
) -> Refusal | None:
    """Refuse unless the game is waiting for this player, in this phase."""
    step = position.steps[-1]
    if not step.awaits(player):
        return Refusal(RefusalCode.NOT_YOUR_TURN, waiting_text(position, player))
    if step.phase is not phase:
        return Refusal(
            RefusalCode.WRONG_PHASE, f"You cannot do that now. {waiting_text(position, player)}"
        )
    return None


def waiting_text(position: Position[Any, Any], reader: Player) -> str:
    names = ["you" if player is reader else player.name for player in position.awaited()]
    return f"The game is waiting for {list_names(names)} to {position.steps[-1].task}."


def check_cash(player: Player, cost: int, thing: str) -> Refusal | None:
    if player.cash >= cost:
        return None
    return Refusal(
        RefusalCode.NOT_ENOUGH_CASH, f"{thing} costs ${cost:,} and you have ${player.cash:,}."
    )
