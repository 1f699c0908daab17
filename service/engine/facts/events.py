"""The events that any rules have. Each kind of rules declares the rest beside what causes them."""

import re
from collections.abc import Iterable, Iterator
from typing import ClassVar

from msgspec import Struct

from service.engine.facts.action_types import NOTHING, TradeGoods
from service.engine.facts.event_types import Obstacle, Reason, SeatChange
from service.engine.facts.vocabulary import BANK, POT, Bot, Ending, SpeedDie
from service.rulesets.board import Board
from service.rulesets.types import Rules, SpaceType
from service.shapes import Vocabulary, message

EVENT_TYPES = Vocabulary()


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
    is_outside_play: ClassVar[bool] = False
    """It follows from no action, so a record's actions do not give it again."""

    def __init_subclass__(cls) -> None:
        cls.type = _type_of(cls.__name__)
        EVENT_TYPES.add(cls.type, cls.__doc__)
        assert {"sentence", "choose_sentence", "sentences"} & vars(cls).keys()

    def choose_sentence(self, board: Board) -> str:
        """For an event that is told in one of several ways."""
        return self.sentence

    def sentences(self, board: Board) -> Iterable[str]:
        return [self.choose_sentence(board)]


class GameCreated(Event):
    """The table was opened. Always the first event."""

    sentence = message("The table is open.")
    is_outside_play = True


class PlayerJoined(Event):
    """`player` sat down, with `name`, `mover` and any `bot`."""

    sentence = message("{name} joined the game.")
    is_outside_play = True

    player: str
    name: str
    mover: str
    bot: Bot | None = None


class PlayerLeft(Event):
    """`player` left the lobby."""

    sentence = message("{player} left the table.")
    is_outside_play = True

    player: str


class PlayerChanged(Event):
    """`player` now has this `name`, `mover` and `bot`, if any."""

    is_outside_play = True

    player: str
    name: str
    mover: str
    bot: Bot | None
    changes: list[SeatChange]
    former_name: str | None = None

    def sentences(self, board: Board) -> Iterator[str]:
        if SeatChange.NAME in self.changes:
            yield message("{former_name} is now called {name}.")
        if SeatChange.MOVER in self.changes:
            yield message("{name} took another mover: {mover}.")
        if SeatChange.BOT in self.changes:
            yield message("A bot plays for {name}.") if self.bot else message("{name} is back.")


class TokenReplaced(Event):
    """`player` was given a new token."""

    sentence = message("{player} has a new token.")
    is_outside_play = True

    player: str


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


class RematchCreated(Event):
    """The table plays again, in the Game's `rematch_id`. Any `player` asked for it."""

    is_outside_play = True

    player: str | None = None

    def choose_sentence(self, board: Board) -> str:
        if self.player:
            return message("{player} asked to play again.")
        return message("The table is playing again.")


class ReservationCancelled(Event):
    """A rematch no longer expects somebody."""

    sentence = message("Somebody who was expected is not coming.")
    is_outside_play = True


class UserErased(Event):
    """A user's names and messages have gone from the earlier events too."""

    sentence = message("A player's details have been erased.")
    is_outside_play = True


class TableChanged(Event):
    """The host changed the name, size, options or listing."""

    sentence = message("The host changed the table's settings.")
    is_outside_play = True


class Paused(Event):
    """The host paused the game."""

    sentence = message("The game is paused.")
    is_outside_play = True


class Resumed(Event):
    """The game goes on."""

    sentence = message("The game goes on.")
    is_outside_play = True


class Said(Event):
    """`player` said `message`, which may be a `phrase`; unless it was `removed`."""

    is_outside_play = True

    player: str
    message: str | None = None
    phrase: str | None = None
    removed: bool = False
    private: bool = False

    def choose_sentence(self, board: Board) -> str:
        if self.removed:
            return message("{player} said something that has been removed.")
        if self.private:
            return message("{player} said something to the table.")
        return message("{player} said: {message}")


class MessageRemoved(Event):
    """The `said` with the seq `message_seq` has lost its words."""

    sentence = message("A message was removed.")
    is_outside_play = True

    message_seq: int


class TurnStarted(Event):
    """The turn of `player` began, in `round`."""

    sentence = message("It is {player}'s turn.")

    player: str
    round: int


class LastRound(Event):
    """`round`, which is under way, is to be the last."""

    sentence = message("This is the last round. When it is over, the richest player wins.")
    is_outside_play = True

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
            return _FROM_BANK[self.reason]
        if self.forced:
            return message("{payer} missed a third time, and had to pay the {amount} fine.")
        if board.rules is Rules.JUNIOR and (junior := _junior(board, self)):
            return junior
        return {BANK: _TO_BANK, POT: _TO_POT}.get(self.payee, _TO_PLAYER)[self.reason]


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


class Undone(Event):
    """`player` took back their latest action. Any `paid` or `moved` follows."""

    sentence = message("{player} took back a move.")

    player: str


class DeedBought(Event):
    """`player` bought `space` from the bank for `amount`."""

    sentence = message("{player} bought {space}.")

    player: str
    space: int
    amount: int


class DeedDealt(Event):
    """`player` was dealt `space` at the start, for any `amount`."""

    sentence = message("{player} was dealt {space}.")

    player: str
    space: int
    amount: int | None = None


class DeedDeclined(Event):
    """`player` chose not to buy `space`."""

    sentence = message("{player} did not buy {space}.")

    player: str
    space: int


class DeedTransferred(Event):
    """`space` went from `player` to `to`, for `reason`."""

    player: str
    to: str
    space: int
    reason: Reason

    def choose_sentence(self, board: Board) -> str:
        if self.to == BANK:
            return message("{space} went from {player} back to the bank.")
        return message("{space} went from {player} to {to}.")


class AuctionStarted(Event):
    """Bidding for `space` opened."""

    sentence = message("{space} is up for auction.")

    space: int


class AuctionRestarted(Event):
    """The high bid for `space` is void: `player` left."""

    sentence = message("{player}'s bid is void, and the auction starts over.")

    player: str
    space: int


class BidPlaced(Event):
    """`player` bid `amount` for `space`."""

    sentence = message("{player} bid {amount} for {space}.")

    player: str
    space: int
    amount: int


class AuctionPassed(Event):
    """`player` left the auction for `space`."""

    sentence = message("{player} passed.")

    player: str
    space: int


class AuctionWon(Event):
    """`player` won `space` for `amount`."""

    sentence = message("{player} won {space} for {amount}.")

    player: str
    space: int
    amount: int


class AuctionUnsold(Event):
    """Nobody bid for `space`, which stays with the bank."""

    sentence = message("Nobody bid for {space}.")

    space: int


class Jailed(Event):
    """`player` was locked up, for `reason`."""

    sentence = message("{player} is in jail.")

    player: str
    reason: Reason


class StayedInJail(Event):
    """`player` tried for a double and missed."""

    sentence = message("{player} rolled no double, and stays in jail.")

    player: str


class LeftJail(Event):
    """`player` is free, for `reason`."""

    player: str
    reason: Reason
    forced: bool = False

    def choose_sentence(self, board: Board) -> str:
        if self.reason is Reason.DOUBLE:
            return message("{player} rolled a double, and is out of jail.")
        if self.forced:
            return message("{player} must leave jail after a third miss.")
        return message("{player} is out of jail.")


class JailCardTransferred(Event):
    """The jail card of `deck` went from `player` to `to`, for `reason`."""

    is_final = True

    player: str
    to: str
    deck: str
    reason: Reason

    def choose_sentence(self, board: Board) -> str:
        if self.reason is Reason.CARD:
            return message("{player} used a jail card.")
        if self.to == BANK:
            return message("{player}'s jail card went back under its deck.")
        return message("A jail card went from {player} to {to}.")


class Built(Event):
    """`player` built on `space`, which now has `buildings`."""

    sentence = message("{player} built {a_building} on {space}.")

    player: str
    space: int
    buildings: int


class BuildingsRemoved(Event):
    """`player` gave up buildings on `space`, which now has `buildings`."""

    player: str
    space: int
    buildings: int

    def choose_sentence(self, board: Board) -> str:
        if self.buildings:
            return message("{space} now has {cottages_left}.")
        return message("{space} now has no buildings.")


class Mortgaged(Event):
    """`player` mortgaged `space`."""

    sentence = message("{player} mortgaged {space}.")

    player: str
    space: int


class Unmortgaged(Event):
    """`player` lifted the mortgage on `space`."""

    sentence = message("{player} lifted the mortgage on {space}.")

    player: str
    space: int


class MortgageKept(Event):
    """`player` chose to leave `space` mortgaged."""

    sentence = message("{player} left {space} mortgaged.")

    player: str
    space: int


class TradeProposed(Event):
    """`player` offered `give` for `receive` to `to`, as `trade`."""

    player: str
    to: str
    trade: str
    give: TradeGoods
    receive: TradeGoods
    settles_debt: bool = False

    def choose_sentence(self, board: Board) -> str:
        gives, asks = self.give != NOTHING, self.receive != NOTHING
        if self.settles_debt:
            if gives and asks:
                return message("{player} offered {to} {give} for {receive}, to settle the debt.")
            if gives:
                return message("{player} offered {to} {give}, to settle the debt.")
            return message("{player} asked {to} for {receive}, to settle the debt.")
        if gives and asks:
            return message("{player} offered {to} {give} for {receive}.")
        if gives:
            return message("{player} offered {to} {give}, for nothing in return.")
        return message("{player} asked {to} for {receive}, for nothing in return.")


class TradeAccepted(Event):
    """`player` accepted `trade` from `proposer`."""

    sentence = message("{player} accepted {proposer}'s offer.")
    is_final = True

    player: str
    trade: str
    proposer: str


class TradeRejected(Event):
    """`player` turned down `trade`, or withdrew it if they are its `proposer`."""

    player: str
    trade: str
    proposer: str
    partner: str

    def choose_sentence(self, board: Board) -> str:
        if self.player == self.proposer:
            return message("{player} withdrew the offer to {partner}.")
        return message("{player} turned down {proposer}'s offer.")


class TradeLapsed(Event):
    """`trade` was replaced, or can no longer be made."""

    sentence = message("{proposer}'s offer to {partner} lapsed.")

    trade: str
    proposer: str
    partner: str


class RentClaimOpened(Event):
    """`payee` may ask `payer` for `amount` for `space`, as `claim`."""

    sentence = message("{payee} may ask {payer} for {amount} in rent.")

    claim: str
    payer: str
    payee: str
    space: int
    amount: int


class RentClaimed(Event):
    """`player` asked `visitor` for the rent of `claim`."""

    sentence = message("{player} asked {visitor} for the rent.")

    player: str
    claim: str
    visitor: str


class RentClaimLapsed(Event):
    """`owner` can no longer ask `visitor` for the rent of `claim`."""

    sentence = message("{owner} can no longer ask {visitor} for the rent.")

    claim: str
    owner: str
    visitor: str


class TinkerBellFlew(Event):
    """Tinker Bell flew from `from_space` to `space`."""

    sentence = message("Tinker Bell flew to {space}.")

    from_space: int
    space: int


class DebtOpened(Event):
    """`payer` owes `amount` to `payee` and lacks the cash."""

    payer: str
    payee: str
    amount: int
    reason: Reason
    space: int | None = None

    def choose_sentence(self, board: Board) -> str:
        if self.reason is Reason.CARD and self.payee not in (BANK, POT):
            return message("{payer} owes {payee} {amount}, as the card says, and is short of cash.")
        return _DEBTS[self.reason]


class DebtCancelled(Event):
    """`payer` no longer owes `amount` to `payee`."""

    sentence = message("{payer} no longer owes {amount}.")

    payer: str
    payee: str
    amount: int
    reason: Reason
    space: int | None = None


class WentBankrupt(Event):
    """`player` is out, and what they had goes to `to`."""

    is_final = True

    player: str
    to: str

    def choose_sentence(self, board: Board) -> str:
        if self.to == BANK:
            return message("{player} is out of the game, and everything goes to the bank.")
        return message("{player} is bankrupt, and everything goes to {to}.")


class BoothPlaced(Event):
    """`player` put a ticket booth on `space`."""

    sentence = message("{player} put {a_booth} on {space}.")

    player: str
    space: int


class BoothRemoved(Event):
    """The booth of `player` came off `space`."""

    sentence = message("{player} had to take {a_booth} off {space}.")

    player: str
    space: int


_FROM_BANK = {
    Reason.POT: message("The bank put {amount} in the pot."),
    Reason.SETUP: message("{payee} starts with {amount} more than usual."),
    Reason.SALARY: message("{payee} collected {amount} at {go}."),
    Reason.CARD: message("{payee} collected {amount}, as the card says."),
    Reason.SPACE: message("{payee} collected {amount} at {space}."),
    Reason.SNAKE_EYES: message("{payee} collected {amount} for rolling two ones."),
    Reason.BUILDING: message("{payee} collected {amount} for selling from {space}."),
    Reason.MORTGAGE: message("{payee} collected {amount} for the mortgage on {space}."),
    Reason.RENT: message(
        "Tinker Bell spared {visitor} the rent, and the bank paid {amount} to {payee}."
    ),
}


_TO_BANK = {
    Reason.SETUP: message("{payer} starts with {amount} less than usual."),
    Reason.PURCHASE: message("{payer} paid {amount} to the bank for {space}."),
    Reason.AUCTION: message("{payer} paid {amount} to the bank for {space}."),
    Reason.TAX: message("{payer} paid {amount} to the bank for {space}."),
    Reason.CARD: message("{payer} paid {amount} to the bank, as the card says."),
    Reason.SPACE: message("{payer} paid {amount} to the bank for {space}."),
    Reason.FINE: message("{payer} chose to pay the {amount} fine."),
    Reason.BUILDING: message("{payer} paid {amount} to build on {space}."),
    Reason.MORTGAGE: message("{payer} paid {amount} to lift the mortgage on {space}."),
    Reason.INTEREST: message("{payer} paid {amount} in interest on {space}."),
    Reason.BANKRUPTCY: message("{payer}'s last {amount} went to the bank."),
}


_TO_POT = {
    Reason.TAX: message("{payer} paid {amount} into the pot for {space}."),
    Reason.CARD: message("{payer} paid {amount} into the pot, as the card says."),
    Reason.SPACE: message("{payer} paid {amount} into the pot for {space}."),
    Reason.FINE: message("{payer} chose to pay the {amount} fine, into the pot."),
}


_TO_PLAYER = {
    Reason.RENT: message("{payer} paid {amount} to {payee} in rent for {space}."),
    Reason.CARD: message("{payer} paid {amount} to {payee}, as the card says."),
    Reason.SPACE: message("{payer} paid {amount} to {payee} for {space}."),
    Reason.TRADE: message("{payer} paid {amount} to {payee} in a trade."),
    Reason.BANKRUPTCY: message("{payer}'s last {amount} went to {payee}."),
}


_DEBTS = {
    Reason.RENT: message(
        "{payer} owes {payee} {amount} in rent for {space}, and is short of cash."
    ),
    Reason.TAX: message("{payer} owes {amount} for {space}, and is short of cash."),
    Reason.SPACE: message("{payer} owes {amount} for {space}, and is short of cash."),
    Reason.CARD: message("{payer} owes {amount}, as the card says, and is short of cash."),
    Reason.FINE: message(
        "{payer} missed a third time, owes the {amount} fine, and is short of cash."
    ),
    Reason.INTEREST: message("{payer} owes {amount} in interest on {space}, and is short of cash."),
}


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
