"""The Show Time and Magic Moments cards."""

from enum import Enum, auto
from typing import NamedTuple

from service.engine.classic.board import MAGIC_MOMENTS, SHOW_TIME

JAIL_FREE = "jail_free"


class Effect(Enum):
    ADVANCE = auto()
    NEAREST_TRANSPORT = auto()
    NEAREST_POWER = auto()
    BACK = auto()
    GO_TO_JAIL = auto()
    KEEP = auto()
    COLLECT = auto()
    PAY = auto()
    COLLECT_FROM_EACH = auto()
    PAY_EACH = auto()
    REPAIRS = auto()


class Instruction(NamedTuple):
    text: str
    effect: Effect
    number: int = 0
    """A space, a count of steps or dollars; for repairs, dollars a cottage."""
    per_castle: int = 0
    copies: int = 1


DECK_NAMES = {SHOW_TIME: "Show Time", MAGIC_MOMENTS: "Magic Moments"}

DECKS = {
    SHOW_TIME: {
        "advance_to_0": Instruction("The curtain rises again. Advance to Go.", Effect.ADVANCE, 0),
        "advance_to_5": Instruction(
            "Hold on to the tassels! Advance to Aladdin's Flying Carpet.", Effect.ADVANCE, 5
        ),
        "advance_to_11": Instruction(
            "You are invited to the ball. Advance to Cinderella.", Effect.ADVANCE, 11
        ),
        "advance_to_24": Instruction(
            "Follow the jazz over the rooftops. Advance to The Aristocats.", Effect.ADVANCE, 24
        ),
        "advance_to_39": Instruction(
            "The toys have called a meeting. Advance to Toy Story.", Effect.ADVANCE, 39
        ),
        "nearest_transport": Instruction(
            "Hitch a ride to the nearest Mode of Transport. If rent is due, pay it twice over.",
            Effect.NEAREST_TRANSPORT,
            copies=2,
        ),
        "nearest_power": Instruction(
            "A spell pulls you to the nearest Special Power. "
            "If rent is due, it is ten times a fresh roll.",
            Effect.NEAREST_POWER,
        ),
        "back_three": Instruction("You lost a slipper. Go back three spaces.", Effect.BACK, 3),
        "go_to_jail": Instruction(
            "You painted the Queen's roses. Go straight to Jail.", Effect.GO_TO_JAIL
        ),
        JAIL_FREE: Instruction(
            "The mice bring you the key. Keep this card to get out of Jail free.", Effect.KEEP
        ),
        "collect_50": Instruction("Your puppet show sells out. Collect $50.", Effect.COLLECT, 50),
        "collect_150": Instruction(
            "You find the pirates' treasure. Collect $150.", Effect.COLLECT, 150
        ),
        "pay_15": Instruction("You are late for a tea party. Pay $15.", Effect.PAY, 15),
        "pay_each_50": Instruction(
            "You throw a feast at the castle. Pay each player $50.", Effect.PAY_EACH, 50
        ),
        "repairs": Instruction(
            "A dragon sneezed. Pay $25 for each cottage and $100 for each castle.",
            Effect.REPAIRS,
            25,
            per_castle=100,
        ),
    },
    MAGIC_MOMENTS: {
        "advance_to_0": Instruction(
            "A happy thought lifts you off the ground. Advance to Go.", Effect.ADVANCE, 0
        ),
        "go_to_jail": Instruction(
            "The Sheriff has caught up with you. Go straight to Jail.", Effect.GO_TO_JAIL
        ),
        JAIL_FREE: Instruction(
            "The genie saves you a wish. Keep this card to get out of Jail free.", Effect.KEEP
        ),
        "collect_10": Instruction("Your baking wins a ribbon. Collect $10.", Effect.COLLECT, 10),
        "collect_20": Instruction("You sell a shipwrecked fork. Collect $20.", Effect.COLLECT, 20),
        "collect_25": Instruction("You walk all the puppies. Collect $25.", Effect.COLLECT, 25),
        "collect_50": Instruction("You win the archery match. Collect $50.", Effect.COLLECT, 50),
        "collect_100": Instruction(
            "A good day in the diamond mine. Collect $100.", Effect.COLLECT, 100, copies=3
        ),
        "collect_200": Instruction(
            "You pull the sword from the stone. Collect $200.", Effect.COLLECT, 200
        ),
        "pay_50": Instruction("Your broom floods the cellar. Pay $50.", Effect.PAY, 50, copies=2),
        "pay_100": Instruction("The sea witch sends her bill. Pay $100.", Effect.PAY, 100),
        "collect_each_10": Instruction(
            "It is your unbirthday! Collect $10 from each player.", Effect.COLLECT_FROM_EACH, 10
        ),
        "repairs": Instruction(
            "Thorns have grown over everything. Pay $40 for each cottage and $115 for each castle.",
            Effect.REPAIRS,
            40,
            per_castle=115,
        ),
    },
}
