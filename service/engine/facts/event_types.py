"""The types of event, and the reasons that events give."""

from service.shapes import DescribedEnum


class Reason(DescribedEnum):
    OPENING = "opening", "A roll to see who starts."
    MOVE = "move", "A roll to move, or to try to leave jail."
    ROLL = "roll", "A move by the dice."
    CARD = "card", "A card said so, or a jail card was used."
    SPACE = "space", "The space sends its visitors away, or has an effect."
    THREE_DOUBLES = "three_doubles", "The third double of a turn."
    DOUBLE = "double", "A double rolled in jail."
    SETUP = "setup", "A sandbox's difference from the usual start."
    SALARY = "salary", "Passing or landing on Go."
    PURCHASE = "purchase", "The price of a deed or a booth."
    AUCTION = "auction", "A winning bid."
    RENT = "rent", "Rent, or the roll that sets it."
    TAX = "tax", "A tax; in Junior, anything that is paid into the pot."
    FINE = "fine", "The fine for leaving jail."
    POT = "pot", "The pot, which its finder takes, or the bank fills."
    BUILDING = "building", "A building bought or sold."
    MORTGAGE = "mortgage", "A mortgage taken or lifted."
    INTEREST = "interest", "Interest on a mortgage that is kept."
    TRADE = "trade", "A trade between two players."
    BANKRUPTCY = "bankruptcy", "What a player had when they left the game."
    ONWARD = "onward", "The move that the speed die's `onward` adds."
    SNAKE_EYES = "snake_eyes", "The bonus for rolling two ones."

    UNDO = "undo", "An action was taken back. The money goes by way of the bank."


class SeatChange(DescribedEnum):
    NAME = "name", "The player took another name."
    MOVER = "mover", "The player took another mover."
    BOT = "bot", "A bot took the seat, or gave it back."


class Obstacle(DescribedEnum):
    NO_BOOTH_LEFT = "no_booth_left", "The player has no booth to place."
    GROUP_TAKEN = "group_taken", "One player has the whole group, so another card is drawn."
