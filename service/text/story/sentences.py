"""The sentence that tells each event."""

from collections.abc import Mapping

from service.engine.facts import events as e
from service.engine.facts.action_types import NOTHING
from service.engine.facts.event_types import Obstacle, Reason, SeatChange
from service.engine.facts.vocabulary import BANK, Ending, SpeedDie
from service.rulesets.types import SpaceType
from service.shapes import message
from service.text import cards
from service.text.story import payments
from service.text.wording import Wording

_ALWAYS: dict[type[e.Event], str] = {
    e.GameCreated: message("The table is open."),
    e.PlayerJoined: message("{name} joined the game."),
    e.PlayerLeft: message("{player} left the table."),
    e.TokenReplaced: message("{player} has a new token."),
    e.ReservationCancelled: message("Somebody who was expected is not coming."),
    e.UserErased: message("A player's details have been erased."),
    e.MessageRemoved: message("A message was removed."),
    e.TableChanged: message("The host changed the table's settings."),
    e.Paused: message("The game is paused."),
    e.Resumed: message("The game goes on."),
    e.Undone: message("{player} took back a move."),
    e.TurnStarted: message("It is {player}'s turn."),
    e.Resigned: message("{player} resigned."),
    e.DeedBought: message("{player} bought {space}."),
    e.LastRound: message("This is the last round. When it is over, the richest player wins."),
    e.DeedDealt: message("{player} was dealt {space}."),
    e.DeedDeclined: message("{player} did not buy {space}."),
    e.AuctionStarted: message("{space} is up for auction."),
    e.AuctionRestarted: message("{player}'s bid is void, and the auction starts over."),
    e.BidPlaced: message("{player} bid {amount} for {space}."),
    e.AuctionPassed: message("{player} passed."),
    e.AuctionWon: message("{player} won {space} for {amount}."),
    e.AuctionUnsold: message("Nobody bid for {space}."),
    e.Jailed: message("{player} is in jail."),
    e.StayedInJail: message("{player} rolled no double, and stays in jail."),
    e.Built: message("{player} built {a_building} on {space}."),
    e.Mortgaged: message("{player} mortgaged {space}."),
    e.Unmortgaged: message("{player} lifted the mortgage on {space}."),
    e.MortgageKept: message("{player} left {space} mortgaged."),
    e.TradeAccepted: message("{player} accepted {proposer}'s offer."),
    e.TradeLapsed: message("{proposer}'s offer to {partner} lapsed."),
    e.RentClaimOpened: message("{payee} may ask {payer} for {amount} in rent."),
    e.RentClaimed: message("{player} asked {visitor} for the rent."),
    e.RentClaimLapsed: message("{owner} can no longer ask {visitor} for the rent."),
    e.TinkerBellFlew: message("Tinker Bell flew to {space}."),
    e.DebtCancelled: message("{payer} no longer owes {amount}."),
    e.BoothPlaced: message("{player} put {a_booth} on {space}."),
    e.BoothRemoved: message("{player} had to take {a_booth} off {space}."),
}
_OBSTACLES = {
    Obstacle.NO_BOOTH_LEFT: message("But {player} has no {booths} left."),
    Obstacle.GROUP_TAKEN: message("But one player has that whole colour, so {player} draws again."),
}


def sentence(wording: Wording, event: e.Event, names: Mapping[str, str]) -> str:
    if isinstance(event, e.CardDrawn):
        return _card(wording, event, names)
    if isinstance(event, e.PlayerChanged):
        return " ".join(wording.tell(_change(event, each), event, names) for each in event.changes)
    if isinstance(event, e.GameFinished):
        return _ending(wording, event, names)
    return wording.tell(_ALWAYS.get(type(event)) or _pick(wording, event), event, names)


def _pick(wording: Wording, event: e.Event) -> str:
    """The message of an event that has several."""
    match event:
        case e.Moved():
            return _move(wording, event)
        case e.Rolled(reason=Reason.OPENING):
            return message("{player} rolled {dice}, to see who starts.")
        case e.Rolled(reason=Reason.RENT):
            return message("{player} rolled {dice}, to set the rent.")
        case e.Rolled(speed_die=SpeedDie.BUS):
            return message("{player} rolled {dice}, and the bus: they may move by either, or both.")
        case e.Rolled(speed_die=SpeedDie.ONWARD):
            return message("{player} rolled {dice}, and the speed die says to go onward.")
        case e.Rolled(speed_die=SpeedDie(pips=pips)) if event.dice == [pips, pips]:
            return message("{player} rolled {speed_die} on all three dice, and may move anywhere.")
        case e.Rolled(speed_die=SpeedDie()):
            return message("{player} rolled {dice}, and {speed_die} on the speed die.")
        case e.Rolled():
            return message("{player} rolled {dice}.")
        case e.Paid():
            return payments.paid(wording.board, event)
        case e.DebtOpened():
            return payments.owed(event)
        case e.Said(removed=True):
            return message("{player} said something that has been removed.")
        case e.Said(private=True):
            return message("{player} said something to the table.")
        case e.Said():
            return message("{player} said: {message}")
        case e.RematchCreated(player=None):
            return message("The table is playing again.")
        case e.RematchCreated():
            return message("{player} asked to play again.")
        case e.GameStarted(forked=True):
            return message("The game has started from another game's position.")
        case e.GameStarted():
            return message("The game has started.")
        case e.DeedTransferred() if event.to == BANK:
            return message("{space} went from {player} back to the bank.")
        case e.DeedTransferred():
            return message("{space} went from {player} to {to}.")
        case e.LeftJail(reason=Reason.DOUBLE):
            return message("{player} rolled a double, and is out of jail.")
        case e.LeftJail(forced=True):
            return message("{player} must leave jail after a third miss.")
        case e.LeftJail():
            return message("{player} is out of jail.")
        case e.JailCardTransferred(reason=Reason.CARD):
            return message("{player} used a jail card.")
        case e.JailCardTransferred() if event.to == BANK:
            return message("{player}'s jail card went back under its deck.")
        case e.JailCardTransferred():
            return message("A jail card went from {player} to {to}.")
        case e.BuildingsRemoved(buildings=0):
            return message("{space} now has no buildings.")
        case e.BuildingsRemoved():
            return message("{space} now has {cottages_left}.")
        case e.TradeProposed():
            return _offer(event)
        case e.TradeRejected() if event.player == event.proposer:
            return message("{player} withdrew the offer to {partner}.")
        case e.TradeRejected():
            return message("{player} turned down {proposer}'s offer.")
        case e.WentBankrupt() if event.to == BANK:
            return message("{player} is out of the game, and everything goes to the bank.")
        case e.WentBankrupt():
            return message("{player} is bankrupt, and everything goes to {to}.")
    raise AssertionError(f"{event} has no sentence")


def _move(wording: Wording, move: e.Moved) -> str:
    arrival = wording.board.spaces[move.space].type
    if move.reason is Reason.SETUP:
        return message("{player} starts on {space}.")
    if move.reason is Reason.UNDO:
        return message("{player} went back to {space}.")
    if move.reason is Reason.THREE_DOUBLES:
        return message("{player} was sent to {space} for rolling three doubles in a row.")
    if move.reason is Reason.ONWARD:
        return message("{player} went onward to {space}.")
    if move.steps is None:
        if move.reason is Reason.CARD:
            return message("{player} was sent to {space} by the card.")
        return message("{player} was sent straight to {space}.")
    if arrival is SpaceType.JAIL:
        return message("{player} moved to {space}, and is just visiting.")
    if arrival is SpaceType.RAILROAD:
        return message("{player} moved to {space}, and rolls again.")
    if move.steps < 0:
        return message("{player} went back to {space}.")
    return message("{player} moved to {space}.")


def _offer(offer: e.TradeProposed) -> str:
    gives, asks = offer.give != NOTHING, offer.receive != NOTHING
    if offer.settles_debt:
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


def _card(wording: Wording, drawn: e.CardDrawn, names: Mapping[str, str]) -> str:
    text = cards.text_of(wording, drawn.deck, drawn.card)
    told = wording.say("{player} drew a card: {text}", player=names[drawn.player], text=text)
    if drawn.obstacle:
        return f"{told} {wording.tell(_OBSTACLES[drawn.obstacle], drawn, names)}"
    return told


def _change(event: e.PlayerChanged, change: SeatChange) -> str:
    if change is SeatChange.NAME:
        return message("{former_name} is now called {name}.")
    if change is SeatChange.MOVER:
        return message("{name} took another mover: {mover}.")
    return message("A bot plays for {name}.") if event.bot else message("{name} is back.")


def _ending(wording: Wording, end: e.GameFinished, names: Mapping[str, str]) -> str:
    winners = wording.catalogue.both([names[winner] for winner in end.winners])
    if end.ending is Ending.LAST_PLAYER:
        return wording.say("{player} is the last player left, and won the game.", player=winners)
    if end.broke:
        why = message("{broke} has run out of money, so the game is over.")
    elif end.ending is Ending.BANKRUPTCIES:
        why = message("Enough players are out, so the game is over.")
    elif end.out_of_actions:
        why = message("The game has reached its limit of moves.")
    else:
        why = message("The last round is over.")
    who = wording.say_plural(
        "{winners} is the richest, and won the game.",
        "{winners} are equally rich, and share the win.",
        len(end.winners),
        winners=winners,
    )
    return f"{wording.tell(why, end, names)} {who}"
