"""An action as clients post it: one flat shape for every type."""

from typing import Annotated

from msgspec import Meta

from service.rulesets.definition import MAX_CARDS, MAX_SPACES
from service.shapes import Count, DescribedEnum, FrozenShape, ReadAs, Word


class TradeGoods(FrozenShape, forbid_unknown_fields=True, frozen=True):
    """What one side of a trade hands over."""

    cash: Annotated[Count, "Money."] = 0
    spaces: Annotated[
        tuple[Count, ...], "The deeds, by space.", Meta(max_length=MAX_SPACES), ReadAs.NO_REPEATS
    ] = ()
    jail_cards: Annotated[
        tuple[Word, ...],
        "Jail cards, each by the id of its deck.",
        Meta(max_length=MAX_CARDS),
    ] = ()


NOTHING = TradeGoods()


class ActionType(DescribedEnum):
    """Actions are listed in this order. The first that answers a phase is a beginner's choice."""

    ROLL = "roll", "Roll and move; in jail, try for a double."
    USE_JAIL_CARD = "use_jail_card", "Use a card to leave jail before rolling."
    PAY_FINE = "pay_fine", "Pay the fine to leave jail before rolling."
    END_TURN = "end_turn", "Hand the dice to the next player."
    BUY = "buy", "Buy the deed that you landed on."
    DECLINE = "decline", "Leave the deed that you landed on to be auctioned."
    PASS = "pass", "Leave the auction for good.", "space"
    BID = "bid", "Bid in the auction.", "space amount"
    MOVE_TO = "move_to", "With the speed die: choose where to move.", "space"
    PLACE_BOOTH = "place_booth", "Junior: choose where a free booth goes.", "space"
    KEEP_MORTGAGE = (
        "keep_mortgage",
        "Pay only the interest on a mortgaged deed just received.",
        "space",
    )
    DECLARE_BANKRUPTCY = "declare_bankruptcy", "Leave the game over a debt that you cannot pay."
    CLAIM_RENT = "claim_rent", "Ask for rent that is owed to you.", "claim"
    ACCEPT_TRADE = "accept_trade", "Accept an offer made to you.", "trade"
    REJECT_TRADE = "reject_trade", "Turn down an offer, or withdraw your own.", "trade"
    BUILD = "build", "Put a cottage, or a castle, on a site.", "space"
    UNMORTGAGE = "unmortgage", "Lift a mortgage.", "space"
    MORTGAGE = "mortgage", "Mortgage a deed.", "space"
    SELL_BUILDING = "sell_building", "Sell one building of a site to the bank.", "space"
    SELL_GROUP = "sell_group", "Sell every building of a site's group to the bank.", "space"
    PROPOSE_TRADE = "propose_trade", "Offer a trade.", "to give? receive? settles_debt? replaces?"
    RESIGN = "resign", "Leave the game, at any time."
    UNDO = "undo", "With `options.undo`: take back your own latest action."


class GameAction(FrozenShape, forbid_unknown_fields=True, frozen=True, gc=False):
    """Something that a player does. Each `type` takes `decision` and its own fields, no others."""

    type: Annotated[ActionType, "What to do.", ReadAs.PICKS_FIELDS]
    decision: Annotated[
        Annotated[int, Meta(ge=1, le=1_000_000_000)] | None,
        "Refuse the action unless `turn.decision` is still this.",
    ] = None
    space: Annotated[Count | None, "The space that it is about."] = None
    amount: Annotated[Count | None, "The bid."] = None
    trade: Annotated[Word | None, "An open offer's id."] = None
    claim: Annotated[Word | None, "An open rent claim's id."] = None
    to: Annotated[Word | None, "The player to whom the offer is made."] = None
    give: Annotated[TradeGoods | None, "What the proposer gives."] = None
    receive: Annotated[TradeGoods | None, "What the proposer receives."] = None
    settles_debt: Annotated[
        bool | None, "Between debtor and creditor: the trade cancels the debt."
    ] = None
    replaces: Annotated[Word | None, "An open offer, which this one turns down."] = None
