"""Why the rules say no, in words that a child could read."""

from service.engine.core.position import AnyPosition
from service.engine.facts import refusals as r
from service.engine.facts.vocabulary import Phase
from service.shapes import message
from service.text.wording import Wording

_WHY: dict[type[r.Refusal], str] = {
    r.NotStarted: message("The game has not started yet."),
    r.GameOver: message("The game is over."),
    r.PlayerOut: message("You are out of the game."),
    r.StaleDecision: message("The game has moved on since then. Look again."),
    r.NotInThisGame: message("This game has no such move: {action}."),
    r.NotYourTurn: message("It is not your move."),
    r.WrongPhase: message("You cannot do that now."),
    r.NotBetweenRolls: message("That has to wait a moment."),
    r.TooManyActions: message("You have done a lot this turn. Wait for the next."),
    r.GamePaused: message("The game is paused."),
    r.UndoIsOff: message("Moves cannot be taken back in this game."),
    r.NothingToUndo: message("You have no move that can be taken back."),
    r.CannotMoveThere: message("The bus can take you only to {spaces}."),
    r.MustMoveElsewhere: message(
        "Choose a space of the board, other than the one that you are on."
    ),
    r.CannotAffordDeed: message("{space} costs {cost}, and you have {cash}."),
    r.OtherDeed: message("The deed that is for sale now is {space}."),
    r.NoAuction: message("There is no auction now."),
    r.OtherAuction: message("This auction is for {space}."),
    r.AlreadyPassed: message("You have passed, so you are out of this auction."),
    r.HighBidder: message("Yours is the highest bid. Wait for the others."),
    r.NotLapped: message("You can buy and bid once you have passed {go}."),
    r.BidTooLow: message("You must bid at least {lowest}."),
    r.CannotAffordBid: message("You cannot bid {cost}, because you have {cash}."),
    r.NotADeed: message("Nobody can own that space."),
    r.NotOwner: message("{player} does not own {space}."),
    r.NotInJail: message("You are not in jail."),
    r.CannotAffordFine: message("The fine is {cost}, and you have {cash}."),
    r.NoJailCard: message("You have no jail card."),
    r.NotASite: message("Nothing can be built on {space}."),
    r.IncompleteGroup: message("You need every site of this colour to build."),
    r.GroupMortgaged: message("Lift the mortgages on this colour first."),
    r.FullyBuilt: message("{space} already has {a_castle}."),
    r.BuildEvenly: message("Build on the other sites of this colour first."),
    r.SellEvenly: message("Sell from the other sites of this colour first."),
    r.BankHasNone: message("The bank has no {buildings} left."),
    r.NoCottagesForCastle: message(
        "The bank does not have {cottages_left} to give you for {a_castle}. "
        "You can sell all the buildings of this colour at once."
    ),
    r.CannotAffordBuilding: message(
        "You need {cost} to build {a_building} on {space}, and you have {cash}."
    ),
    r.SiteIsBare: message("{space} has no building to sell."),
    r.GroupIsBare: message("This colour has no buildings to sell."),
    r.GroupHasBuildings: message("All the buildings on the colour of {space} must be sold first."),
    r.AlreadyMortgaged: message("{space} is already mortgaged."),
    r.NotMortgaged: message("{space} is not mortgaged."),
    r.CannotAffordToLift: message("Lifting the mortgage costs {cost}, and you have {cash}."),
    r.OtherMortgageFirst: message("First decide about {space}."),
    r.InvalidPartner: message("Trade with another player who is still in the game."),
    r.TooManyOffers: message("You have reached the limit on offers in a turn, which is {limit}."),
    r.NothingTraded: message("A trade needs a deed or a card: loans are not allowed."),
    r.CashBothWays: message("Only one of you can pay cash in a trade."),
    r.NoDebtToSettle: message("There is no debt between you two to settle."),
    r.LacksTradedCard: message("{player} has no such jail card."),
    r.LacksTradedCash: message("{player} has {cash}, not {cost}."),
    r.DebtorLeftShort: message(
        "{player} owes {owed}, and this trade would leave less to pay it with."
    ),
    r.UnknownTrade: message("That offer is not open."),
    r.OfferedToAnother: message("Only {player} can accept that offer."),
    r.NotAParty: message("That offer is between two other players."),
    r.UnknownClaim: message("There is no such rent to ask for, or it is too late."),
    r.NotYourClaim: message("That rent is not owed to you."),
    r.AbleToPay: message("You can still pay the {owed} by mortgaging deeds or selling buildings."),
    r.BoothGoesElsewhere: message("You can put {a_booth} only on {spaces}."),
}
_ABOUT_THE_READER: dict[type[r.Refusal], str] = {
    r.NotOwner: message("You do not own {space}."),
    r.LacksTradedCard: message("You have no such jail card."),
    r.LacksTradedCash: message("You have {cash}, not {cost}."),
    r.DebtorLeftShort: message("You owe {owed}, and this trade would leave less to pay it with."),
}
_ABOUT_THE_MOMENT = (r.NotYourTurn, r.WrongPhase, r.NotBetweenRolls, r.NoAuction)
_WAITING_FOR_READER = {
    Phase.ROLL: message("The game is waiting for you to roll."),
    Phase.BUY: message("The game is waiting for you to buy or decline."),
    Phase.AUCTION: message("The game is waiting for you to bid or pass."),
    Phase.DEBT: message("The game is waiting for you to pay a debt."),
    Phase.MORTGAGE_CHOICE: message("The game is waiting for you to lift or keep a mortgage."),
    Phase.END_TURN: message("The game is waiting for you to end your turn."),
    Phase.PLACE_BOOTH: message("The game is waiting for you to choose a space."),
    Phase.CHOOSE_MOVE: message("The game is waiting for you to choose a space."),
}
_WAITING_FOR_OTHERS = {
    Phase.ROLL: message("The game is waiting for {players} to roll."),
    Phase.BUY: message("The game is waiting for {players} to buy or decline."),
    Phase.AUCTION: message("The auction is waiting for {players}."),
    Phase.DEBT: message("The game is waiting for {players} to pay a debt."),
    Phase.MORTGAGE_CHOICE: message("The game is waiting for {players} to lift or keep a mortgage."),
    Phase.END_TURN: message("The game is waiting for {players} to end the turn."),
    Phase.PLACE_BOOTH: message("The game is waiting for {players} to choose a space."),
    Phase.CHOOSE_MOVE: message("The game is waiting for {players} to choose a space."),
}


def explain(wording: Wording, refusal: r.Refusal, position: AnyPosition, reader: str | None) -> str:
    english = _WHY[type(refusal)]
    if getattr(refusal, "player", None) == reader:
        english = _ABOUT_THE_READER.get(type(refusal), english)
    why = wording.tell(english, refusal, {player.id: player.name for player in position.players})
    if isinstance(refusal, _ABOUT_THE_MOMENT):
        return f"{why} {waiting_for(wording, position, reader)}"
    return why


def waiting_for(wording: Wording, position: AnyPosition, reader: str | None) -> str:
    assert position.phase
    awaited = position.awaited()
    if any(player.id == reader for player in awaited):
        return wording.say(_WAITING_FOR_READER[position.phase])
    players = wording.catalogue.both([player.name for player in awaited])
    return wording.say(_WAITING_FOR_OTHERS[position.phase], players=players)
