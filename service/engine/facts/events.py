"""Events: a class for each thing that a front end would animate. The log stores them as they are.

Each is named after its `EventType`, and its fields are the public ones of `GameEvent`. Players and
spaces are given by id and by number.
"""

import re

from msgspec import Struct

from service.engine.facts.action_types import TradeGoods
from service.engine.facts.event_types import EventType, Obstacle, Reason, SeatChange
from service.engine.facts.vocabulary import Bot, Ending, SpeedDie


def _type_of(class_name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", class_name).lower()


class Event(
    Struct, tag_field="type", tag=_type_of, forbid_unknown_fields=True, omit_defaults=True, gc=False
):
    pass


# The table


class GameCreated(Event):
    pass


class PlayerJoined(Event):
    player: str
    name: str
    mover: str
    bot: Bot | None = None


class PlayerLeft(Event):
    player: str


class PlayerChanged(Event):
    player: str
    name: str
    mover: str
    bot: Bot | None
    changes: list[SeatChange]
    former_name: str | None = None


class TokenReplaced(Event):
    player: str


class GameStarted(Event):
    forked: bool = False


class GameFinished(Event):
    winners: list[str]
    ending: Ending
    broke: str | None = None
    out_of_actions: bool = False


class RematchCreated(Event):
    player: str | None = None


class ReservationCancelled(Event):
    pass


class UserErased(Event):
    pass


class TableChanged(Event):
    pass


class Paused(Event):
    pass


class Resumed(Event):
    pass


class Said(Event):
    player: str
    message: str | None = None
    phrase: str | None = None
    removed: bool = False
    private: bool = False


class MessageRemoved(Event):
    message_seq: int


# Turns, moves and money


class TurnStarted(Event):
    player: str
    round: int


class LastRound(Event):
    round: int


class Rolled(Event):
    player: str
    dice: list[int]
    reason: Reason
    speed_die: SpeedDie | None = None


class Moved(Event):
    player: str
    from_space: int
    space: int
    reason: Reason
    steps: int | None = None


class Paid(Event):
    payer: str
    payee: str
    amount: int
    reason: Reason
    space: int | None = None
    owed: int | None = None
    visitor: str | None = None
    forced: bool = False


class CardDrawn(Event):
    player: str
    deck: str
    card: str
    obstacle: Obstacle | None = None


class Resigned(Event):
    player: str


class Undone(Event):
    player: str


# Deeds and auctions


class DeedBought(Event):
    player: str
    space: int
    amount: int


class DeedDealt(Event):
    player: str
    space: int
    amount: int | None = None


class DeedDeclined(Event):
    player: str
    space: int


class DeedTransferred(Event):
    player: str
    to: str
    space: int
    reason: Reason


class AuctionStarted(Event):
    space: int


class AuctionRestarted(Event):
    player: str
    space: int


class BidPlaced(Event):
    player: str
    space: int
    amount: int


class AuctionPassed(Event):
    player: str
    space: int


class AuctionWon(Event):
    player: str
    space: int
    amount: int


class AuctionUnsold(Event):
    space: int


# Jail


class Jailed(Event):
    player: str
    reason: Reason


class StayedInJail(Event):
    player: str


class LeftJail(Event):
    player: str
    reason: Reason
    forced: bool = False


class JailCardTransferred(Event):
    player: str
    to: str
    deck: str
    reason: Reason


# Buildings and mortgages


class Built(Event):
    player: str
    space: int
    buildings: int


class BuildingsRemoved(Event):
    player: str
    space: int
    buildings: int


class Mortgaged(Event):
    player: str
    space: int


class Unmortgaged(Event):
    player: str
    space: int


class MortgageKept(Event):
    player: str
    space: int


# Trades


class TradeProposed(Event):
    player: str
    to: str
    trade: str
    give: TradeGoods
    receive: TradeGoods
    settles_debt: bool = False


class TradeAccepted(Event):
    player: str
    trade: str
    proposer: str


class TradeRejected(Event):
    player: str
    trade: str
    proposer: str
    partner: str


class TradeLapsed(Event):
    trade: str
    proposer: str
    partner: str


# Rent and debts


class RentClaimOpened(Event):
    claim: str
    payer: str
    payee: str
    space: int
    amount: int


class RentClaimed(Event):
    player: str
    claim: str
    visitor: str


class RentClaimLapsed(Event):
    claim: str
    owner: str
    visitor: str


class TinkerBellFlew(Event):
    from_space: int
    space: int


class DebtOpened(Event):
    payer: str
    payee: str
    amount: int
    reason: Reason
    space: int | None = None


class DebtCancelled(Event):
    payer: str
    payee: str
    amount: int
    reason: Reason
    space: int | None = None


class WentBankrupt(Event):
    player: str
    to: str


# Junior


class BoothPlaced(Event):
    player: str
    space: int


class BoothRemoved(Event):
    player: str
    space: int


TYPE_OF = {each: EventType(_type_of(each.__name__)) for each in Event.__subclasses__()}
