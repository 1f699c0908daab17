"""The small vocabularies that both kinds of rules share."""

from service.shapes import DescribedEnum, message

BANK = "bank"
POT = "pot"


class Phase(DescribedEnum):
    ROLL = "roll", "The turn's player is to roll; in jail they may first pay or use a card."
    BUY = "buy", "The turn's player is to buy or decline the deed at `turn.space`."
    AUCTION = "auction", "Everybody who is still in the auction is to bid or pass."
    DEBT = "debt", "The debtor is to raise money or declare bankruptcy."
    MORTGAGE_CHOICE = (
        "mortgage_choice",
        "Whoever received the mortgaged deed at `turn.space` is to lift or keep the mortgage.",
    )
    END_TURN = "end_turn", "The turn's player is to end the turn."
    PLACE_BOOTH = "place_booth", "The turn's player is to choose where a free booth goes."


class Ending(DescribedEnum):
    LAST_PLAYER = "last_player", "Everybody else went bankrupt or resigned."
    OUT_OF_MONEY = "out_of_money", "Junior: a player ran out of money."
    ROUND_LIMIT = "round_limit", "The game reached `max_rounds`, or 50,000 actions."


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
