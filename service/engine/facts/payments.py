"""The event `paid`, which has a sentence for each payer, payee and reason."""

from service.engine.facts.events import Event
from service.engine.facts.vocabulary import BANK, POT, Reason
from service.rulesets.board import Board
from service.rulesets.types import Rules, SpaceType
from service.shapes import message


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
