"""The events that any rules have. Each kind of rules declares the rest beside what causes them."""

import re
from collections.abc import Iterable, Iterator
from typing import ClassVar

from msgspec import Struct

from service.engine.facts.vocabulary import BANK, POT, Ending, Obstacle, Reason, SpeedDie
from service.rulesets.board import Board
from service.rulesets.types import Rules, SpaceType
from service.shapes import Vocabulary, message

EVENT_TYPES = Vocabulary()
_declared: list[type["Event"]] = []
_is_complete = False


def all_events() -> list[type["Event"]]:
    """The log can read only these, so no more can be declared once it has asked."""
    global _is_complete
    _is_complete = True
    return _declared


def _type_of(class_name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", class_name).lower()


class Event(
    Struct, tag_field="type", tag=_type_of, forbid_unknown_fields=True, omit_defaults=True, gc=False
):
    """Something that a front end would animate. The log stores it as it is.

    A subclass's name gives its public `type`, and its docstring is what the spec says of that. Its
    fields are among those of `GameEvent`, with players by id and spaces by number.
    """

    type: ClassVar[str]
    sentence: ClassVar[str]
    """`text.facts` fills its placeholders from the fields."""
    shows_luck: ClassVar[bool] = False
    """Its action cannot be taken back, and ends a batch."""
    is_final: ClassVar[bool] = False
    """Its action cannot be taken back, though it shows no luck."""

    def __init_subclass__(cls) -> None:
        assert not _is_complete, f"{cls} belongs in the engine or games/events.py"
        cls.type = _type_of(cls.__name__)
        _declared.append(cls)
        EVENT_TYPES.add(cls.type, cls.__doc__)
        assert {"sentence", "choose_sentence", "sentences"} & vars(cls).keys()

    def choose_sentence(self, board: Board) -> str:
        """For an event that is told in one of several ways."""
        return self.sentence

    def sentences(self, board: Board) -> Iterable[str]:
        return [self.choose_sentence(board)]


class GameStarted(Event):
    """The game began."""

    forked: bool = False

    def choose_sentence(self, board: Board) -> str:
        if self.forked:
            return message("The game has started from another game's position.")
        return message("The game has started.")


class GameFinished(Event):
    """The game ended, as `ending` says, and `winners` won."""

    is_final = True

    winners: list[str]
    ending: Ending
    broke: str | None = None
    out_of_actions: bool = False

    def choose_sentence(self, board: Board) -> str:
        """It says why. `text.facts` adds who won."""
        if self.broke:
            return message("{broke} has run out of money, so the game is over.")
        if self.ending is Ending.BANKRUPTCIES:
            return message("Enough players are out, so the game is over.")
        if self.out_of_actions:
            return message("The game has reached its limit of moves.")
        return message("The last round is over.")


class TurnStarted(Event):
    """The turn of `player` began, in `round`."""

    sentence = message("It is {player}'s turn.")

    player: str
    round: int


class LastRound(Event):
    """`round`, which is under way, is to be the last."""

    sentence = message("This is the last round. When it is over, the richest player wins.")

    round: int


class Rolled(Event):
    """`player` rolled `dice` and any `speed_die`, for `reason`."""

    shows_luck = True

    player: str
    dice: list[int]
    reason: Reason
    speed_die: SpeedDie | None = None

    def choose_sentence(self, board: Board) -> str:
        if self.reason is Reason.OPENING:
            return message("{player} rolled {dice}, to see who starts.")
        if self.reason is Reason.RENT:
            return message("{player} rolled {dice}, to set the rent.")
        if self.speed_die is None:
            return message("{player} rolled {dice}.")
        if self.speed_die is SpeedDie.BUS:
            return message("{player} rolled {dice}, and the bus: they may move by either, or both.")
        if self.speed_die is SpeedDie.ONWARD:
            return message("{player} rolled {dice}, and the speed die says to go onward.")
        if self.dice == [self.speed_die.pips] * 2:
            return message("{player} rolled {speed_die} on all three dice, and may move anywhere.")
        return message("{player} rolled {dice}, and {speed_die} on the speed die.")


class Moved(Event):
    """`player` went from `from_space` to `space`, for `reason`: by `steps`, or in one jump."""

    player: str
    from_space: int
    space: int
    reason: Reason
    steps: int | None = None

    def choose_sentence(self, board: Board) -> str:
        arrival = board.spaces[self.space].type
        if self.reason is Reason.SETUP:
            return message("{player} starts on {space}.")
        if self.reason is Reason.UNDO:
            return message("{player} went back to {space}.")
        if self.reason is Reason.THREE_DOUBLES:
            return message("{player} was sent to {space} for rolling three doubles in a row.")
        if self.reason is Reason.ONWARD:
            return message("{player} went onward to {space}.")
        if self.steps is None:
            if self.reason is Reason.CARD:
                return message("{player} was sent to {space} by the card.")
            return message("{player} was sent straight to {space}.")
        if arrival is SpaceType.JAIL:
            return message("{player} moved to {space}, and is just visiting.")
        if arrival is SpaceType.RAILROAD:
            return message("{player} moved to {space}, and rolls again.")
        if self.steps < 0:
            return message("{player} went back to {space}.")
        return message("{player} moved to {space}.")


class CardDrawn(Event):
    """`player` drew `card` from `deck`."""

    shows_luck = True

    player: str
    deck: str
    card: str
    obstacle: Obstacle | None = None

    def sentences(self, board: Board) -> Iterator[str]:
        yield message("{player} drew a card: {text}")
        if self.obstacle is Obstacle.NO_BOOTH_LEFT:
            yield message("But {player} has no {booths} left.")
        elif self.obstacle is Obstacle.GROUP_TAKEN:
            yield message("But one player has that whole colour, so {player} draws again.")


class Resigned(Event):
    """`player` gave up."""

    sentence = message("{player} resigned.")
    is_final = True

    player: str


class Paid(Event):
    """`payer` paid `amount` to `payee`, for `reason`, and about `space` if given."""

    payer: str
    payee: str
    amount: int
    reason: Reason
    space: int | None = None
    owed: int | None = None
    visitor: str | None = None
    forced: bool = False

    def choose_sentence(self, board: Board) -> str:
        if self.reason is Reason.UNDO:
            return _undone(self)
        if self.payer == POT:
            return message("{payee} took the {amount} that was in the pot.")
        if self.payer == BANK:
            if self.payee == POT and self.reason is Reason.SETUP:
                return message("The pot starts with {amount}.")
            return self.reason.sentences.from_bank
        if self.forced:
            return message("{payer} missed a third time, and had to pay the {amount} fine.")
        if board.rules is Rules.JUNIOR and (junior := _junior(board, self)):
            return junior
        usual = self.reason.sentences
        return {BANK: usual.to_bank, POT: usual.to_pot}.get(self.payee, usual.to_player)


def _undone(payment: Paid) -> str:
    if payment.payer == POT:
        return message("{amount} came back out of the pot.")
    if payment.payee == POT:
        return message("{amount} went back into the pot.")
    if payment.payer == BANK:
        return message("{payee} got {amount} back.")
    return message("{payer} gave {amount} back.")


def _junior(board: Board, payment: Paid) -> str | None:
    match payment.reason:
        case Reason.PURCHASE if payment.owed:
            return message(
                "{payer} needed {owed} for {a_booth} on {space}, but had only {amount}: "
                "the bank took it, and nothing was put up."
            )
        case Reason.PURCHASE:
            return message("{payer} paid {amount} to the bank for {a_booth} on {space}.")
        case Reason.RENT if payment.owed:
            return message(
                "{payer} owed {payee} {owed} for a ticket to {space}, but could pay only {amount}."
            )
        case Reason.RENT:
            return message("{payer} paid {amount} to {payee} for a ticket to {space}.")
        case Reason.TAX if payment.owed:
            return message("{payer} owed {owed}, but could put only {amount} in the pot.")
        case Reason.TAX if board.first(SpaceType.LOOSE_CHANGE) is None:
            return message("{payer} paid {amount}.")
        case Reason.TAX:
            return message("{payer} paid {amount}, which goes in the pot on {pot}.")
    return None
