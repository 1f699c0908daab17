"""The grounds for a hint: what is so in a position, with its numbers. `text` words them."""

from enum import Enum
from typing import NamedTuple

from service.shapes import message


class Kind(Enum):
    """Each is its sentence, in words that a beginner can learn from."""

    CASH_LEFT = message("It leaves you {amount}.")
    CASH_LEFT_IF_WON = message("If this bid wins, it leaves you {amount}.")
    WORST_RENT = message(
        "The highest rent within one roll of you is {amount}, "
        "on {space}, and {number}% of rolls lead there."
    )
    RENT_OUTSIDE_JAIL = message("Once you are out, one roll could cost you {amount}, on {space}.")
    NO_RENT = message("No rent is within one roll of you.")
    CHANCE = message(
        "The change would take your chance of winning from {number}% to {other_number}%."
    )
    RIVALS_CHANCE = message("{player}'s chance would rise from {number}% to {other_number}%.")
    YOUR_ROLL = message("It is your turn to roll.")
    KEEP_CASH = message("You could build, but keep your {amount} for now.")
    NO_WHOLE_COLOUR = message("You cannot build until you have every site of one colour.")
    FULLY_BUILT = message(
        "There is nothing more to build: each site of your whole colours has {a_castle}."
    )
    BANK_HAS_NONE = message("The bank has run out of the building that {space} needs next.")
    BUILDING_TOO_DEAR = message("Your next building costs {amount}, and you have {other_amount}.")
    COLOUR_MORTGAGED = message("You cannot build on the colour of {space} while it has a mortgage.")
    JAIL_IS_FREE = message(
        "Trying for a double costs nothing, and you pay no rent while you stay in jail."
    )
    LAST_TRY = message(
        "This is your last try: without a double, you pay the {amount} fine and leave."
    )
    DEEDS_FOR_SALE = message(
        "Deeds that are still for sale: {number}. You cannot land on one from jail."
    )
    NO_RENT_IN_JAIL = message("In this game, your deeds earn nothing while you are in jail.")
    SALARY = message("Moving on brings you nearer to your salary of {amount}.")
    CARD_SAVES_FINE = message(
        "Another miss would cost you the {amount} fine, and the card is free."
    )
    COMPLETES_COLOUR = message("{space} gives you a whole colour, which is what building takes.")
    BLOCKS_RIVAL = message("{player} needs only {space} to have a whole colour.")
    WOULD_EARN = message(
        "{space} would earn you {amount} for each visit, and you could borrow {other_amount} on it."
    )
    WOULD_EARN_BY_ROLL = message(
        "{space} would earn you {number} times each visitor's roll, "
        "and you could borrow {other_amount} on it."
    )
    CANNOT_AFFORD = message("You would need {amount} for {space}, and you have {other_amount}.")
    WOULD_LEAVE = message("Paying {amount} would leave you {other_amount}.")
    NEXT_BID = message(
        "The next bid would be {amount}, and the price of {space} is {other_amount}."
    )
    RIVALS_CANNOT_PAY = message(
        "No rival can raise more than {amount}, "
        "so at auction you can get it for less than its {other_amount}."
    )
    CHANGES_RENT = message("It takes the rent of {space} from {amount} to {other_amount}.")
    EARNS_AGAIN = message("{space} earns no rent while it is mortgaged.")
    LOAN_FOR_DEED = message("The loan of {amount} gives you {other_amount} towards {space}.")
    LOAN_FOR_COLOUR = message(
        "The loan of {amount} gives you {other_amount} to spend on a whole colour of yours."
    )
    INTEREST_OR_LIFT = message(
        "Keeping the mortgage costs {amount} now, and lifting it would cost {other_amount}."
    )
    SHORTFALL = message("You are {amount} short of your debt, and this raises {other_amount}.")
    CANNOT_PAY = message(
        "You owe {amount}, "
        "and selling and mortgaging everything would give you only {other_amount}."
    )
    CLAIM = message("{player} owes you {amount}, and you lose it unless you ask in time.")
    PRINTED_VALUES = message(
        "At the bank's prices, you would give {amount} and get {other_amount}."
    )
    YOUR_COLOUR = message("With {space}, you would have a whole colour.")
    THEIR_COLOUR = message("With {space}, {player} would have a whole colour.")
    SETTLES_DEBT = message("It would settle the debt of {amount}.")
    FOR_SALE = message("{space} is for sale at {amount}, and you have {other_amount}.")
    COSTS = message("{space} costs you {amount}.")
    BRINGS = message("{space} brings you {amount}.")
    NO_RENT_THERE = message("You pay no rent on {space}.")
    DEARER_CHOICE = message("{space} would cost you {amount}.")
    TICKET = message("Each ticket to {space} will bring you {amount}.")


class Ground(NamedTuple):
    kind: Kind
    amount: int = 0
    other_amount: int = 0
    space: int = 0
    player: str | None = None
    number: int = 0
    """A count, or a percentage."""
    other_number: int = 0
