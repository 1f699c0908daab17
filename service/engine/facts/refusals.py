"""The ways in which any rules say no. Each kind of rules declares the rest beside its checks."""

from typing import ClassVar

from msgspec import Struct

from service.engine.facts.action_types import ActionType
from service.shapes import Vocabulary, message

REFUSAL_CODES = Vocabulary()


class Refusal(Struct, gc=False):
    """One reason, with the facts that explain it. Several may share a public `code`, and one of
    those has the docstring that the spec prints."""

    code: ClassVar[str]
    sentence: ClassVar[str]
    """In words that a child could read. `text.facts` fills its placeholders from the fields."""
    to_its_player: ClassVar[str] = ""
    """In place of the sentence, where the field `player` is the one who was refused."""
    is_about_the_moment: ClassVar[bool] = False
    """The player is also told what the game is waiting for."""

    def __init_subclass__(cls) -> None:
        assert cls.sentence
        REFUSAL_CODES.add(cls.code, cls.__doc__)


class NotStarted(Refusal):
    """The game is still in its lobby."""

    code = "not_started"
    sentence = message("The game has not started yet.")


class GameOver(Refusal):
    """The game has finished."""

    code = "game_over"
    sentence = message("The game is over.")


class PlayerOut(Refusal):
    """The player has left the game."""

    code = "player_out"
    sentence = message("You are out of the game.")


class StaleDecision(Refusal):
    """The action's `decision` is not the one being made now."""

    code = "stale_decision"
    sentence = message("The game has moved on since then. Look again.")


class NotInThisGame(Refusal):
    """The action belongs to the other kind of rules."""

    code = "not_in_this_game"
    sentence = message("This game has no such move: {action}.")

    action: ActionType


class NotYourTurn(Refusal):
    """The game is waiting for somebody else."""

    code = "not_your_turn"
    sentence = message("It is not your move.")
    is_about_the_moment = True


class WrongPhase(Refusal):
    """The action cannot be taken in this phase."""

    code = "wrong_phase"
    sentence = message("You cannot do that now.")
    is_about_the_moment = True


class NotBetweenRolls(Refusal):
    code = "wrong_phase"
    sentence = message("That has to wait a moment.")
    is_about_the_moment = True


class TooManyActions(Refusal):
    """The player has had 200 unawaited actions in this turn, or 50 undos."""

    code = "too_many_actions"
    sentence = message("You have done a lot this turn. Wait for the next.")


class GamePaused(Refusal):
    """The host has paused the game. Only `resign` is allowed."""

    code = "paused"
    sentence = message("The game is paused.")


class UndoIsOff(Refusal):
    code = "not_in_this_game"
    sentence = message("Moves cannot be taken back in this game.")


class NothingToUndo(Refusal):
    """The player has no action that can be taken back."""

    code = "nothing_to_undo"
    sentence = message("You have no move that can be taken back.")


class CannotMoveThere(Refusal):
    code = "wrong_space"
    sentence = message("The bus can take you only to {spaces}.")

    spaces: tuple[int, ...]


class MustMoveElsewhere(Refusal):
    code = "wrong_space"
    sentence = message("Choose a space of the board, other than the one that you are on.")


class CannotAffordDeed(Refusal):
    """A player does not have the cash in hand."""

    code = "not_enough_cash"
    sentence = message("{space} costs {cost}, and you have {cash}.")

    space: int
    cost: int
    cash: int


class OtherDeed(Refusal):
    """The decision is not about that space."""

    code = "wrong_space"
    sentence = message("The deed that is for sale now is {space}.")

    space: int


class NoAuction(Refusal):
    code = "wrong_phase"
    sentence = message("There is no auction now.")
    is_about_the_moment = True


class OtherAuction(Refusal):
    code = "wrong_space"
    sentence = message("This auction is for {space}.")

    space: int


class AlreadyPassed(Refusal):
    """The player has left this auction."""

    code = "already_passed"
    sentence = message("You have passed, so you are out of this auction.")


class HighBidder(Refusal):
    """The player holds the high bid."""

    code = "high_bidder"
    sentence = message("Yours is the highest bid. Wait for the others.")


class NotLapped(Refusal):
    """With `lap_before_buying`: the player has yet to pass Go."""

    code = "not_lapped"
    sentence = message("You can buy and bid once you have passed {go}.")


class BidTooLow(Refusal):
    """A bid must beat the high bid, by `min_raise` if there is one."""

    code = "bid_too_low"
    sentence = message("You must bid at least {lowest}.")

    lowest: int


class CannotAffordBid(Refusal):
    code = "not_enough_cash"
    sentence = message("You cannot bid {cost}, because you have {cash}.")

    cost: int
    cash: int


class NotADeed(Refusal):
    """Nobody can own that space."""

    code = "not_a_deed"
    sentence = message("Nobody can own that space.")

    space: int


class NotOwner(Refusal):
    """A player does not own that deed."""

    code = "not_owner"
    sentence = message("{player} does not own {space}.")
    to_its_player = message("You do not own {space}.")

    player: str
    space: int


class NotInJail(Refusal):
    """The player is not in jail."""

    code = "not_in_jail"
    sentence = message("You are not in jail.")


class CannotAffordFine(Refusal):
    code = "not_enough_cash"
    sentence = message("The fine is {cost}, and you have {cash}.")

    cost: int
    cash: int


class NoJailCard(Refusal):
    """A player does not hold that jail card."""

    code = "no_jail_card"
    sentence = message("You have no jail card.")


class NotASite(Refusal):
    """Only the sites of a colour group take buildings."""

    code = "not_a_site"
    sentence = message("Nothing can be built on {space}.")

    space: int


class IncompleteGroup(Refusal):
    """Building needs the whole colour group."""

    code = "incomplete_group"
    sentence = message("You need every site of this colour to build.")


class GroupMortgaged(Refusal):
    """A site of the group is mortgaged."""

    code = "group_mortgaged"
    sentence = message("Lift the mortgages on this colour first.")


class FullyBuilt(Refusal):
    """The site already has its castle."""

    code = "fully_built"
    sentence = message("{space} already has {a_castle}.")

    space: int


class BuildEvenly(Refusal):
    """Buildings go up and come down evenly in a group."""

    code = "uneven_building"
    sentence = message("Build on the other sites of this colour first.")


class SellEvenly(Refusal):
    code = "uneven_building"
    sentence = message("Sell from the other sites of this colour first.")


class BankHasNone(Refusal):
    """The bank lacks the cottages or the castle."""

    code = "building_shortage"
    sentence = message("The bank has no {buildings} left.")

    buildings: int
    """What the site would then have: 5 is a castle."""


class NoCottagesForCastle(Refusal):
    code = "building_shortage"
    sentence = message(
        "The bank does not have {cottages_left} to give you for {a_castle}. "
        "You can sell all the buildings of this colour at once."
    )

    buildings: int
    """How many the castle would become."""


class CannotAffordBuilding(Refusal):
    code = "not_enough_cash"
    sentence = message("You need {cost} to build {a_building} on {space}, and you have {cash}.")

    space: int
    buildings: int
    cost: int
    cash: int


class SiteIsBare(Refusal):
    """There is no building to sell."""

    code = "no_buildings"
    sentence = message("{space} has no building to sell.")

    space: int


class GroupIsBare(Refusal):
    code = "no_buildings"
    sentence = message("This colour has no buildings to sell.")


class GroupHasBuildings(Refusal):
    """The group's buildings must be sold first."""

    code = "group_has_buildings"
    sentence = message("All the buildings on the colour of {space} must be sold first.")

    space: int


class AlreadyMortgaged(Refusal):
    """The deed is mortgaged."""

    code = "already_mortgaged"
    sentence = message("{space} is already mortgaged.")

    space: int


class NotMortgaged(Refusal):
    """The deed is not mortgaged."""

    code = "not_mortgaged"
    sentence = message("{space} is not mortgaged.")

    space: int


class CannotAffordToLift(Refusal):
    code = "not_enough_cash"
    sentence = message("Lifting the mortgage costs {cost}, and you have {cash}.")

    cost: int
    cash: int


class OtherMortgageFirst(Refusal):
    code = "wrong_space"
    sentence = message("First decide about {space}.")

    space: int


class InvalidPartner(Refusal):
    """`to` is not another player who is still in the game."""

    code = "invalid_partner"
    sentence = message("Trade with another player who is still in the game.")


class TooManyOffers(Refusal):
    """The player has made 20 offers in this turn."""

    code = "too_many_offers"
    sentence = message("You have reached the limit on offers in a turn, which is {limit}.")

    limit: int


class NothingTraded(Refusal):
    """A trade must move at least one deed or jail card."""

    code = "nothing_traded"
    sentence = message("A trade needs a deed or a card: loans are not allowed.")


class CashBothWays(Refusal):
    """Cash can go only one way in a trade."""

    code = "cash_both_ways"
    sentence = message("Only one of you can pay cash in a trade.")


class NoDebtToSettle(Refusal):
    """The two are not the debtor and the creditor."""

    code = "no_debt_to_settle"
    sentence = message("There is no debt between you two to settle.")


class LacksTradedCard(Refusal):
    code = "no_jail_card"
    sentence = message("{player} has no such jail card.")
    to_its_player = message("You have no such jail card.")

    player: str


class LacksTradedCash(Refusal):
    code = "not_enough_cash"
    sentence = message("{player} has {cash}, not {cost}.")
    to_its_player = message("You have {cash}, not {cost}.")

    player: str
    cost: int
    cash: int


class DebtorLeftShort(Refusal):
    """The trade would leave the debtor less able to pay."""

    code = "debtor_left_short"
    sentence = message("{player} owes {owed}, and this trade would leave less to pay it with.")
    to_its_player = message("You owe {owed}, and this trade would leave less to pay it with.")

    player: str
    owed: int


class UnknownTrade(Refusal):
    """No such offer is open."""

    code = "unknown_trade"
    sentence = message("That offer is not open.")


class OfferedToAnother(Refusal):
    """The offer is for another player to answer."""

    code = "not_your_trade"
    sentence = message("Only {player} can accept that offer.")

    player: str


class NotAParty(Refusal):
    code = "not_your_trade"
    sentence = message("That offer is between two other players.")


class UnknownClaim(Refusal):
    """No such rent claim is open."""

    code = "unknown_claim"
    sentence = message("There is no such rent to ask for, or it is too late.")


class NotYourClaim(Refusal):
    """The rent is owed to another player."""

    code = "not_your_claim"
    sentence = message("That rent is not owed to you.")


class AbleToPay(Refusal):
    """The debtor can still raise the money."""

    code = "able_to_pay"
    sentence = message("You can still pay the {owed} by mortgaging deeds or selling buildings.")

    owed: int


class BoothGoesElsewhere(Refusal):
    code = "wrong_space"
    sentence = message("You can put {a_booth} only on {spaces}.")

    spaces: tuple[int, ...]
