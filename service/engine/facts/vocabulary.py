"""The small vocabularies that both kinds of rules share."""

from typing import Self

from service.shapes import DescribedEnum, message

BANK = "bank"
POT = "pot"


class Phase(DescribedEnum):
    """What the game waits for. After its meaning come three sentences that say so: a headline,
    one for a player who is awaited, and one for any other."""

    def __new__(cls, word: str, *_: str) -> Self:
        phase = str.__new__(cls, word)
        phase._value_, phase.takes = word, {}
        return phase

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
    APP = "app", "The app that runs the game, or a ban."
