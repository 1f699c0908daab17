"""The reasons that go with a hint, in words that a beginner can learn from."""

from collections.abc import Mapping

from service.engine.facts.motives import Advice, Motive
from service.shapes import message
from service.text.wording import Wording

_WHY = {
    Motive.PLAY_ON: message("There is nothing to decide before you roll."),
    Motive.NOTHING_TO_IMPROVE: message(
        "You have nothing to build on now. Building takes every site of one colour."
    ),
    Motive.KEEP_CASH: message(
        "Keep your cash for now: you may need it for rent, and buildings sell for only half."
    ),
    Motive.CLAIM: message("{player} owes you {amount}, and you lose it unless you ask in time."),
    Motive.COMPLETES_GROUP: message(
        "{space} gives you a whole colour, which doubles its rent and lets you build."
    ),
    Motive.BLOCKS_RIVAL: message(
        "With {space}, {player} would have a whole colour to build on. Keep it from them."
    ),
    Motive.WORTH_ITS_PRICE: message(
        "{space} is worth that: it earns rent, and you can trade or mortgage it later."
    ),
    Motive.TOO_DEAR: message("Your cash is worth more to you now than {space} at that price."),
    Motive.CHEAPER_AT_AUCTION: message(
        "Nobody else can pay the price of {space}, so you can get it for less at auction."
    ),
    Motive.FUNDS_DEED: message(
        "This deed earns little, and the loan helps to pay for {space}, which is worth more."
    ),
    Motive.RAISES_RENT: message(
        "It raises the rent of {space} to {amount}, and leaves you enough to get by."
    ),
    Motive.FUNDS_BUILDING: message(
        "This deed earns little, and the loan will earn far more when it is spent on {space}."
    ),
    Motive.EARNS_AGAIN: message("You can spare the cash, and {space} will earn rent again."),
    Motive.MORTGAGE_CAN_WAIT: message(
        "You have better uses for the cash. You can lift the mortgage on {space} later."
    ),
    Motive.HURTS_LEAST: message("You must raise money, and this way loses you the least rent."),
    Motive.CANNOT_PAY: message("Even selling and mortgaging everything would not pay this debt."),
    Motive.BOARD_IS_SAFE: message(
        "Rents are low, so moving brings you more in salary and deeds than it costs."
    ),
    Motive.JAIL_IS_SAFER: message("There is no hurry to leave: in jail you pay no rent."),
    Motive.OFFER_FOR_GROUP: message(
        "With {space} you have a whole colour to build on, and {player} gets a fair price."
    ),
    Motive.OFFER_FOR_DEED: message("{space} brings you nearer to a whole colour, at a fair price."),
    Motive.OFFER_FOR_CASH: message("The cash is of more use to you now than {space}."),
    Motive.GOOD_TRADE: message("This trade improves your chances, and {player} pays a fair price."),
    Motive.BAD_TRADE: message("You would give up more than you get."),
    Motive.HELPS_THEM_MORE: message("This trade would help {player} more than it helps you."),
    Motive.OFFER_HAS_SOURED: message(
        "Things have changed, and you would now be worse off if {player} accepted."
    ),
    Motive.BEST_MOVE: message("Of the spaces within reach, {space} does most for your chances."),
    Motive.BEST_BOOTH: message("{space} is where the tickets do most for your chances."),
}


def reason(wording: Wording, advice: Advice, names: Mapping[str, str]) -> str:
    return wording.tell(_WHY[advice.motive], advice, names)
