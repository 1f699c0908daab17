"""The ways in which the rules say no: a class for each reason, with the facts that explain it.

Several reasons may share a public code. "The player" is the one who was refused.
"""

from typing import ClassVar

from msgspec import Struct

from service.engine.facts.action_types import ActionType
from service.engine.facts.refusal_codes import RefusalCode


class Refusal(Struct, frozen=True, gc=False):
    code: ClassVar[RefusalCode]


# The game, and whose turn it is


class NotStarted(Refusal, frozen=True):
    code = RefusalCode.NOT_STARTED


class GameOver(Refusal, frozen=True):
    code = RefusalCode.GAME_OVER


class PlayerOut(Refusal, frozen=True):
    code = RefusalCode.PLAYER_OUT


class StaleDecision(Refusal, frozen=True):
    code = RefusalCode.STALE_DECISION


class NotInThisGame(Refusal, frozen=True):
    code = RefusalCode.NOT_IN_THIS_GAME
    action: ActionType


class NotYourTurn(Refusal, frozen=True):
    code = RefusalCode.NOT_YOUR_TURN


class WrongPhase(Refusal, frozen=True):
    code = RefusalCode.WRONG_PHASE


class NotBetweenRolls(Refusal, frozen=True):
    code = RefusalCode.WRONG_PHASE


class TooManyActions(Refusal, frozen=True):
    code = RefusalCode.TOO_MANY_ACTIONS


class GamePaused(Refusal, frozen=True):
    code = RefusalCode.PAUSED


class UndoIsOff(Refusal, frozen=True):
    code = RefusalCode.NOT_IN_THIS_GAME


class NothingToUndo(Refusal, frozen=True):
    code = RefusalCode.NOTHING_TO_UNDO


class CannotMoveThere(Refusal, frozen=True):
    code = RefusalCode.WRONG_SPACE
    spaces: tuple[int, ...]


class MustMoveElsewhere(Refusal, frozen=True):
    code = RefusalCode.WRONG_SPACE


# Buying and auctions


class CannotAffordDeed(Refusal, frozen=True):
    code = RefusalCode.NOT_ENOUGH_CASH
    space: int
    cost: int
    cash: int


class OtherDeed(Refusal, frozen=True):
    code = RefusalCode.WRONG_SPACE
    space: int


class NoAuction(Refusal, frozen=True):
    code = RefusalCode.WRONG_PHASE


class OtherAuction(Refusal, frozen=True):
    code = RefusalCode.WRONG_SPACE
    space: int


class AlreadyPassed(Refusal, frozen=True):
    code = RefusalCode.ALREADY_PASSED


class HighBidder(Refusal, frozen=True):
    code = RefusalCode.HIGH_BIDDER


class NotLapped(Refusal, frozen=True):
    code = RefusalCode.NOT_LAPPED


class BidTooLow(Refusal, frozen=True):
    code = RefusalCode.BID_TOO_LOW
    lowest: int


class CannotAffordBid(Refusal, frozen=True):
    code = RefusalCode.NOT_ENOUGH_CASH
    cost: int
    cash: int


class NotADeed(Refusal, frozen=True):
    code = RefusalCode.NOT_A_DEED
    space: int


class NotOwner(Refusal, frozen=True):
    code = RefusalCode.NOT_OWNER
    player: str
    space: int


# Jail


class NotInJail(Refusal, frozen=True):
    code = RefusalCode.NOT_IN_JAIL


class CannotAffordFine(Refusal, frozen=True):
    code = RefusalCode.NOT_ENOUGH_CASH
    cost: int
    cash: int


class NoJailCard(Refusal, frozen=True):
    code = RefusalCode.NO_JAIL_CARD


# Buildings


class NotASite(Refusal, frozen=True):
    code = RefusalCode.NOT_A_SITE
    space: int


class IncompleteGroup(Refusal, frozen=True):
    code = RefusalCode.INCOMPLETE_GROUP


class GroupMortgaged(Refusal, frozen=True):
    code = RefusalCode.GROUP_MORTGAGED


class FullyBuilt(Refusal, frozen=True):
    code = RefusalCode.FULLY_BUILT
    space: int


class BuildEvenly(Refusal, frozen=True):
    code = RefusalCode.UNEVEN_BUILDING


class SellEvenly(Refusal, frozen=True):
    code = RefusalCode.UNEVEN_BUILDING


class BankHasNone(Refusal, frozen=True):
    code = RefusalCode.BUILDING_SHORTAGE
    buildings: int
    """What the site would then have: 5 is a castle."""


class NoCottagesForCastle(Refusal, frozen=True):
    code = RefusalCode.BUILDING_SHORTAGE
    buildings: int
    """How many the castle would become."""


class CannotAffordBuilding(Refusal, frozen=True):
    code = RefusalCode.NOT_ENOUGH_CASH
    space: int
    buildings: int
    cost: int
    cash: int


class SiteIsBare(Refusal, frozen=True):
    code = RefusalCode.NO_BUILDINGS
    space: int


class GroupIsBare(Refusal, frozen=True):
    code = RefusalCode.NO_BUILDINGS


class GroupHasBuildings(Refusal, frozen=True):
    code = RefusalCode.GROUP_HAS_BUILDINGS
    space: int


# Mortgages


class AlreadyMortgaged(Refusal, frozen=True):
    code = RefusalCode.ALREADY_MORTGAGED
    space: int


class NotMortgaged(Refusal, frozen=True):
    code = RefusalCode.NOT_MORTGAGED
    space: int


class CannotAffordToLift(Refusal, frozen=True):
    code = RefusalCode.NOT_ENOUGH_CASH
    cost: int
    cash: int


class OtherMortgageFirst(Refusal, frozen=True):
    code = RefusalCode.WRONG_SPACE
    space: int


# Trades


class InvalidPartner(Refusal, frozen=True):
    code = RefusalCode.INVALID_PARTNER


class TooManyOffers(Refusal, frozen=True):
    code = RefusalCode.TOO_MANY_OFFERS
    limit: int


class NothingTraded(Refusal, frozen=True):
    code = RefusalCode.NOTHING_TRADED


class CashBothWays(Refusal, frozen=True):
    code = RefusalCode.CASH_BOTH_WAYS


class NoDebtToSettle(Refusal, frozen=True):
    code = RefusalCode.NO_DEBT_TO_SETTLE


class LacksTradedCard(Refusal, frozen=True):
    code = RefusalCode.NO_JAIL_CARD
    player: str


class LacksTradedCash(Refusal, frozen=True):
    code = RefusalCode.NOT_ENOUGH_CASH
    player: str
    cost: int
    cash: int


class DebtorLeftShort(Refusal, frozen=True):
    code = RefusalCode.DEBTOR_LEFT_SHORT
    player: str
    owed: int


class UnknownTrade(Refusal, frozen=True):
    code = RefusalCode.UNKNOWN_TRADE


class OfferedToAnother(Refusal, frozen=True):
    code = RefusalCode.NOT_YOUR_TRADE
    player: str


class NotAParty(Refusal, frozen=True):
    code = RefusalCode.NOT_YOUR_TRADE


# Rent, debts and booths


class UnknownClaim(Refusal, frozen=True):
    code = RefusalCode.UNKNOWN_CLAIM


class NotYourClaim(Refusal, frozen=True):
    code = RefusalCode.NOT_YOUR_CLAIM


class AbleToPay(Refusal, frozen=True):
    code = RefusalCode.ABLE_TO_PAY
    owed: int


class BoothGoesElsewhere(Refusal, frozen=True):
    code = RefusalCode.WRONG_SPACE
    spaces: tuple[int, ...]
