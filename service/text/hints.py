"""The reason that goes with a hint, in words that a beginner can learn from."""

from collections.abc import Iterable, Mapping

from service.engine.facts.grounds import Ground, Kind
from service.shapes import message
from service.text.wording import Wording

_SENTENCES = {
    Kind.CASH_LEFT: message("It leaves you {amount}."),
    Kind.CASH_LEFT_IF_WON: message("If this bid wins, it leaves you {amount}."),
    Kind.WORST_RENT: message(
        "The highest rent within one roll of you is {amount}, "
        "on {space}, and {number}% of rolls lead there."
    ),
    Kind.RENT_OUTSIDE_JAIL: message(
        "Once you are out, one roll could cost you {amount}, on {space}."
    ),
    Kind.NO_RENT: message("No rent is within one roll of you."),
    Kind.CHANCE: message(
        "The change would take your chance of winning from {number}% to {other_number}%."
    ),
    Kind.RIVALS_CHANCE: message("{player}'s chance would rise from {number}% to {other_number}%."),
    Kind.YOUR_ROLL: message("It is your turn to roll."),
    Kind.KEEP_CASH: message("You could build, but keep your {amount} for now."),
    Kind.NO_WHOLE_COLOUR: message("You cannot build until you have every site of one colour."),
    Kind.FULLY_BUILT: message(
        "There is nothing more to build: each site of your whole colours has {a_castle}."
    ),
    Kind.BANK_HAS_NONE: message("The bank has run out of the building that {space} needs next."),
    Kind.BUILDING_TOO_DEAR: message(
        "Your next building costs {amount}, and you have {other_amount}."
    ),
    Kind.COLOUR_MORTGAGED: message(
        "You cannot build on the colour of {space} while it has a mortgage."
    ),
    Kind.JAIL_IS_FREE: message(
        "Trying for a double costs nothing, and you pay no rent while you stay in jail."
    ),
    Kind.LAST_TRY: message(
        "This is your last try: without a double, you pay the {amount} fine and leave."
    ),
    Kind.DEEDS_FOR_SALE: message(
        "Deeds that are still for sale: {number}. You cannot land on one from jail."
    ),
    Kind.NO_RENT_IN_JAIL: message("In this game, your deeds earn nothing while you are in jail."),
    Kind.SALARY: message("Moving on brings you nearer to your salary of {amount}."),
    Kind.CARD_SAVES_FINE: message(
        "Another miss would cost you the {amount} fine, and the card is free."
    ),
    Kind.COMPLETES_COLOUR: message(
        "{space} gives you a whole colour, which is what building takes."
    ),
    Kind.BLOCKS_RIVAL: message("{player} needs only {space} to have a whole colour."),
    Kind.WOULD_EARN: message(
        "{space} would earn you {amount} for each visit, and you could borrow {other_amount} on it."
    ),
    Kind.WOULD_EARN_BY_ROLL: message(
        "{space} would earn you {number} times each visitor's roll, "
        "and you could borrow {other_amount} on it."
    ),
    Kind.CANNOT_AFFORD: message(
        "You would need {amount} for {space}, and you have {other_amount}."
    ),
    Kind.WOULD_LEAVE: message("Paying {amount} would leave you {other_amount}."),
    Kind.NEXT_BID: message(
        "The next bid would be {amount}, and the price of {space} is {other_amount}."
    ),
    Kind.RIVALS_CANNOT_PAY: message(
        "No rival can raise more than {amount}, "
        "so at auction you can get it for less than its {other_amount}."
    ),
    Kind.CHANGES_RENT: message("It takes the rent of {space} from {amount} to {other_amount}."),
    Kind.EARNS_AGAIN: message("{space} earns no rent while it is mortgaged."),
    Kind.LOAN_FOR_DEED: message("The loan of {amount} gives you {other_amount} towards {space}."),
    Kind.LOAN_FOR_COLOUR: message(
        "The loan of {amount} gives you {other_amount} to spend on a whole colour of yours."
    ),
    Kind.INTEREST_OR_LIFT: message(
        "Keeping the mortgage costs {amount} now, and lifting it would cost {other_amount}."
    ),
    Kind.SHORTFALL: message("You are {amount} short of your debt, and this raises {other_amount}."),
    Kind.CANNOT_PAY: message(
        "You owe {amount}, "
        "and selling and mortgaging everything would give you only {other_amount}."
    ),
    Kind.CLAIM: message("{player} owes you {amount}, and you lose it unless you ask in time."),
    Kind.PRINTED_VALUES: message(
        "At the bank's prices, you would give {amount} and get {other_amount}."
    ),
    Kind.YOUR_COLOUR: message("With {space}, you would have a whole colour."),
    Kind.THEIR_COLOUR: message("With {space}, {player} would have a whole colour."),
    Kind.SETTLES_DEBT: message("It would settle the debt of {amount}."),
    Kind.FOR_SALE: message("{space} is for sale at {amount}, and you have {other_amount}."),
    Kind.COSTS: message("{space} costs you {amount}."),
    Kind.BRINGS: message("{space} brings you {amount}."),
    Kind.NO_RENT_THERE: message("You pay no rent on {space}."),
    Kind.DEARER_CHOICE: message("{space} would cost you {amount}."),
    Kind.TICKET: message("Each ticket to {space} will bring you {amount}."),
}


def reason(wording: Wording, grounds: Iterable[Ground], names: Mapping[str, str]) -> str:
    return " ".join(wording.tell(_SENTENCES[each.kind], each, names) for each in grounds)
