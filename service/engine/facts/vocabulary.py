"""The words that all rules share: actions as clients post them, phases, reasons and endings."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from service.rulesets.definition import MAX_CARDS, MAX_SPACES
from service.shapes import Count, DescribedEnum, FrozenShape, ReadAs, Word, message

BANK = "bank"
POT = "pot"


class Phase(DescribedEnum):
    """What the game waits for. After its meaning come three sentences that say so: a headline,
    one for a player who is awaited, and one for any other."""

    def __init__(
        self, _: str, meaning: str, headline: str, for_awaited: str, for_others: str
    ) -> None:
        self.meaning, self.headline = meaning, headline
        self.for_awaited, self.for_others = for_awaited, for_others

    ROLL = (
        "roll",
        "The turn's player is to roll; in jail they may first pay or use a card.",
        message("It is {player}'s turn to roll."),
        message("The game is waiting for you to roll."),
        message("The game is waiting for {players} to roll."),
    )
    BUY = (
        "buy",
        "The turn's player is to buy or decline the deed at `turn.space`.",
        message("{player} may buy {space} for {amount}."),
        message("The game is waiting for you to buy or decline."),
        message("The game is waiting for {players} to buy or decline."),
    )
    AUCTION = (
        "auction",
        "Everybody who is still in the auction is to bid or pass.",
        message("{space} is up for auction."),
        message("The game is waiting for you to bid or pass."),
        message("The auction is waiting for {players}."),
    )
    DEBT = (
        "debt",
        "The debtor is to raise money or declare bankruptcy.",
        message("{player} owes {amount}, and has to raise {shortfall} more."),
        message("The game is waiting for you to pay a debt."),
        message("The game is waiting for {players} to pay a debt."),
    )
    MORTGAGE_CHOICE = (
        "mortgage_choice",
        "Whoever received the mortgaged deed at `turn.space` is to lift or keep the mortgage.",
        message("{player} is deciding about the mortgage on {space}."),
        message("The game is waiting for you to lift or keep a mortgage."),
        message("The game is waiting for {players} to lift or keep a mortgage."),
    )
    END_TURN = (
        "end_turn",
        "The turn's player is to end the turn.",
        message("{player} has rolled, and can end the turn."),
        message("The game is waiting for you to end your turn."),
        message("The game is waiting for {players} to end the turn."),
    )
    PLACE_BOOTH = (
        "place_booth",
        "The turn's player is to choose where a free booth goes.",
        message("{player} is choosing where to put {a_booth}."),
        message("The game is waiting for you to choose a space."),
        message("The game is waiting for {players} to choose a space."),
    )
    CHOOSE_MOVE = (
        "choose_move",
        "With the speed die: the turn's player is to choose a space.",
        message("{player} is choosing where to move."),
        message("The game is waiting for you to choose a space."),
        message("The game is waiting for {players} to choose a space."),
    )


class Ending(DescribedEnum):
    LAST_PLAYER = "last_player", "Everybody else went bankrupt or resigned."
    OUT_OF_MONEY = "out_of_money", "Junior: a player ran out of money."
    ROUND_LIMIT = "round_limit", "The game reached `max_rounds`, or 50,000 actions."
    BANKRUPTCIES = "bankruptcies", "As many players are out as `end_after_bankruptcies` says."
    TIME_UP = "time_up", "The last round was called, by the host or by `max_minutes`."


class SpeedDie(DescribedEnum):
    ONE = "1", "One more step."
    TWO = "2", "Two more steps."
    THREE = "3", "Three more steps."
    ONWARD = "onward", "After the move, go on to the next unowned deed, or else the next rent."
    BUS = "bus", "Move by either of the other dice, or by both."

    @property
    def pips(self) -> int:
        return int(self) if self.isdigit() else 0


SPEED_DIE_FACES = tuple(map(SpeedDie, ("1", "2", "3", "onward", "onward", "bus")))


class Bot(DescribedEnum):
    EXPERT = "expert", message("Plans ahead, and drives a hard bargain.")
    STEADY = "steady", message("Plays like a sensible person.")
    RANDOM = "random", message("Picks its moves at random.")


class By(DescribedEnum):
    PLAYER = "player", "The seat's own token, or its user's."
    HOST = "host", "The host, for a seat that it created."
    BOT = "bot", "The seat's bot."
    CLOCK = "clock", "The server, when the time ran out."
    ORDER = "order", "The seat's standing orders."
    APP = "app", "The app that runs the game, one of its moderators, or a ban."


class PaymentSentences(NamedTuple):
    """How a payment is told, by where the money goes; and how a debt is."""

    from_bank: str = message("{payee} collected {amount}.")
    to_bank: str = message("{payer} paid {amount}.")
    to_pot: str = message("{payer} paid {amount}.")
    to_player: str = message("{payer} paid {amount}.")
    owed: str = message("{payer} owes {amount}, and is short of cash.")


class Reason(DescribedEnum):
    """Why something happened. A reason for paying has its sentences after its meaning."""

    def __init__(self, _: str, meaning: str, sentences: PaymentSentences | None = None) -> None:
        self.meaning, self.sentences = meaning, sentences or PaymentSentences()

    OPENING = "opening", "A roll to see who starts."
    MOVE = "move", "A roll to move, or to try to leave jail."
    ROLL = "roll", "A move by the dice."
    CARD = (
        "card",
        "A card said so, or a jail card was used.",
        PaymentSentences(
            from_bank=message("{payee} collected {amount}, as the card says."),
            to_bank=message("{payer} paid {amount} to the bank, as the card says."),
            to_pot=message("{payer} paid {amount} into the pot, as the card says."),
            to_player=message("{payer} paid {amount} to {payee}, as the card says."),
            owed=message("{payer} owes {amount}, as the card says, and is short of cash."),
        ),
    )
    SPACE = (
        "space",
        "The space sends its visitors away, or has an effect.",
        PaymentSentences(
            from_bank=message("{payee} collected {amount} at {space}."),
            to_bank=message("{payer} paid {amount} to the bank for {space}."),
            to_pot=message("{payer} paid {amount} into the pot for {space}."),
            to_player=message("{payer} paid {amount} to {payee} for {space}."),
            owed=message("{payer} owes {amount} for {space}, and is short of cash."),
        ),
    )
    THREE_DOUBLES = "three_doubles", "The third double of a turn."
    DOUBLE = "double", "A double rolled in jail."
    SETUP = (
        "setup",
        "A sandbox's difference from the usual start.",
        PaymentSentences(
            from_bank=message("{payee} starts with {amount} more than usual."),
            to_bank=message("{payer} starts with {amount} less than usual."),
        ),
    )
    SALARY = (
        "salary",
        "Passing or landing on Go.",
        PaymentSentences(from_bank=message("{payee} collected {amount} at {go}.")),
    )
    PURCHASE = (
        "purchase",
        "The price of a deed or a booth.",
        PaymentSentences(to_bank=message("{payer} paid {amount} to the bank for {space}.")),
    )
    AUCTION = (
        "auction",
        "A winning bid.",
        PaymentSentences(to_bank=message("{payer} paid {amount} to the bank for {space}.")),
    )
    RENT = (
        "rent",
        "Rent, or the roll that sets it.",
        PaymentSentences(
            from_bank=message(
                "Tinker Bell spared {visitor} the rent, and the bank paid {amount} to {payee}."
            ),
            to_player=message("{payer} paid {amount} to {payee} in rent for {space}."),
            owed=message(
                "{payer} owes {payee} {amount} in rent for {space}, and is short of cash."
            ),
        ),
    )
    TAX = (
        "tax",
        "A tax; in Junior, anything that is paid into the pot.",
        PaymentSentences(
            to_bank=message("{payer} paid {amount} to the bank for {space}."),
            to_pot=message("{payer} paid {amount} into the pot for {space}."),
            owed=message("{payer} owes {amount} for {space}, and is short of cash."),
        ),
    )
    FINE = (
        "fine",
        "The fine for leaving jail.",
        PaymentSentences(
            to_bank=message("{payer} chose to pay the {amount} fine."),
            to_pot=message("{payer} chose to pay the {amount} fine, into the pot."),
            owed=message(
                "{payer} missed a third time, owes the {amount} fine, and is short of cash."
            ),
        ),
    )
    POT = (
        "pot",
        "The pot, which its finder takes, or the bank fills.",
        PaymentSentences(from_bank=message("The bank put {amount} in the pot.")),
    )
    BUILDING = (
        "building",
        "A building bought or sold.",
        PaymentSentences(
            from_bank=message("{payee} collected {amount} for selling from {space}."),
            to_bank=message("{payer} paid {amount} to build on {space}."),
        ),
    )
    MORTGAGE = (
        "mortgage",
        "A mortgage taken or lifted.",
        PaymentSentences(
            from_bank=message("{payee} collected {amount} for the mortgage on {space}."),
            to_bank=message("{payer} paid {amount} to lift the mortgage on {space}."),
        ),
    )
    INTEREST = (
        "interest",
        "Interest on a mortgage that is kept.",
        PaymentSentences(
            to_bank=message("{payer} paid {amount} in interest on {space}."),
            owed=message("{payer} owes {amount} in interest on {space}, and is short of cash."),
        ),
    )
    TRADE = (
        "trade",
        "A trade between two players.",
        PaymentSentences(to_player=message("{payer} paid {amount} to {payee} in a trade.")),
    )
    BANKRUPTCY = (
        "bankruptcy",
        "What a player had when they left the game.",
        PaymentSentences(
            to_bank=message("{payer}'s last {amount} went to the bank."),
            to_player=message("{payer}'s last {amount} went to {payee}."),
        ),
    )
    ONWARD = "onward", "The move that the speed die's `onward` adds."
    SNAKE_EYES = (
        "snake_eyes",
        "The bonus for rolling two ones.",
        PaymentSentences(from_bank=message("{payee} collected {amount} for rolling two ones.")),
    )
    UNDO = "undo", "An action was taken back. The money goes by way of the bank."


class Obstacle(DescribedEnum):
    NO_BOOTH_LEFT = "no_booth_left", "The player has no booth to place."
    GROUP_TAKEN = "group_taken", "One player has the whole group, so another card is drawn."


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
