"""A position as clients see it."""

from datetime import datetime
from typing import Annotated

from service.engine.facts.vocabulary import Bot, Ending, GameAction, Phase, SpeedDie, TradeGoods
from service.shapes import Shape


class Standing(Shape, forbid_unknown_fields=True):
    """A player's place at the end."""

    player: Annotated[str, "The player."]
    rank: Annotated[int, "From 1. Equals share a rank; of those who left, the first is last."]

    cash: Annotated[int | None, "Their cash at the end. A record of format 1 has none."] = None
    net_worth: Annotated[int | None, "Their net worth at the end, likewise."] = None


class GameResult(Shape, forbid_unknown_fields=True):
    """How the game ended."""

    winners: Annotated[list[str], "More than one when they tie."]
    reason: Annotated[Ending, "Why it ended."]
    standings: Annotated[list[Standing], "Every player, best first."]


class LegalAction(Shape):
    """Something that a player may do now."""

    action: Annotated[GameAction, "Accepted if posted as it stands."]
    label: Annotated[str, "A button's text."]
    awaited: Annotated[bool, "Whether it answers what the game waits for. These come first."]
    notation: Annotated[str, "The same action as text for a batch, in 64 bytes at most."]
    cash_change: Annotated[int | None, "What it would add to the player's cash, or take."] = None
    max_amount: Annotated[int | None, "For a bid: the highest `amount` allowed."] = None


class GamePlayer(Shape, kw_only=True):
    """A seat at the table."""

    id: Annotated[str, "`p1`, `p2`... in the order of sitting down. Never reused."]
    name: Annotated[str, "The player's own text: show it as text."]
    mover: Annotated[str, "The id of one of the rule set's movers."]
    bot: Annotated[Bot | None, "The bot that plays the seat."] = None
    user: Annotated[str | None, "The id of the user who holds the seat."] = None
    muted: Annotated[bool, "The seat has been muted, and can neither chat nor take a name."] = False
    rating: Annotated[int | None, "In a rated game: as it was at the start."] = None
    rating_change: Annotated[int | None, "Once a rated game is over: what it added."] = None
    cash: Annotated[int, "Money in hand."]
    position: Annotated[int, "The space that the mover stands on."]
    out: Annotated[bool, "Whether the player went bankrupt or resigned."]
    net_worth: Annotated[int, "What counts at the round limit."]
    in_jail: Annotated[bool | None, "Classic rules: in jail, not just visiting."] = None
    jail_turns: Annotated[int | None, "Classic rules: tries for a double missed so far."] = None
    jail_cards: Annotated[
        list[str] | None, "Classic rules: the deck of each jail card that they hold."
    ] = None
    lapped: Annotated[
        bool | None, "With `speed_die` or `lap_before_buying`: whether they have passed Go."
    ] = None
    trade_partners: Annotated[
        list[str] | None, "Classic rules: the players to whom they may propose a trade now."
    ] = None
    booths_left: Annotated[int | None, "Junior: ticket booths not yet on the board."] = None
    legal_actions: Annotated[
        list[LegalAction],
        "All that they may do now, but for `resign`, `propose_trade` and bids above the lowest.",
    ]


class OwnedProperty(Shape):
    """A deed that a player owns, or an amusement with their booth on it."""

    space: Annotated[int, "The space."]
    owner: Annotated[str, "The player who has it."]
    rent: Annotated[int | None, "What landing here costs now: 0 while mortgaged."] = None
    rent_multiplier: Annotated[
        int | None, "For a `power`, in place of `rent`: landing costs this times the roll."
    ] = None
    buildings: Annotated[int | None, "Classic rules: 0 to 4 cottages, or 5 for a castle."] = None
    mortgaged: Annotated[bool | None, "Classic rules: whether it is mortgaged."] = None
    tradable: Annotated[bool | None, "Classic rules: whether its group is free of buildings."] = (
        None
    )
    next_rent: Annotated[
        int | None, "For a site with no castle: its rent with one more building."
    ] = None


class Turn(Shape):
    """Whose turn it is, and what the game waits for."""

    player: Annotated[str, "Whose turn it is. The game may be waiting for others."]
    round: Annotated[int, "The round, from 1."]
    phase: Annotated[Phase, "What the game waits for."]
    decision: Annotated[int, "Changes whenever the game comes to wait for something new."]
    waiting_for: Annotated[list[str], "The players who are to answer, in seat order."]
    space: Annotated[int | None, "The space that is being decided."] = None
    dice: Annotated[list[int] | None, "The turn's latest roll."] = None
    deadline: Annotated[datetime | None, "When the server acts for whoever is awaited."] = None
    speed_die: Annotated[SpeedDie | None, "What the speed die showed in that roll."] = None
    last_round: Annotated[bool, "The host or the time limit has made this round the last."] = False


class GameAuction(Shape):
    """The auction in progress."""

    space: Annotated[int, "The deed on sale."]
    passed: Annotated[list[str], "The players who have left the auction."]
    high_bid: Annotated[int | None, "The bid to beat."] = None
    high_bidder: Annotated[str | None, "Who made it."] = None


class Debt(Shape):
    """A payment that waits for its money. It is made as soon as the cash is there."""

    debtor: Annotated[str, "Who owes."]
    creditor: Annotated[str, "Who is owed: a player, `bank` or `pot`."]
    amount: Annotated[int, "The whole debt."]
    shortfall: Annotated[int, "What the debtor has still to raise."]


class Trade(Shape):
    """An open offer. The game never waits for one."""

    id: Annotated[str, "`t1`, `t2`..."]
    player: Annotated[str, "Who proposed it."]
    to: Annotated[str, "Who may accept it."]
    give: Annotated[TradeGoods, "What the proposer would give."]
    receive: Annotated[TradeGoods, "What the proposer would receive."]
    settles_debt: Annotated[bool, "Whether it would cancel the debt between the two."]


class RentClaim(Shape, forbid_unknown_fields=True):
    """Rent that its owner may still ask for."""

    id: Annotated[str, "`c1`, `c2`..."]
    owner: Annotated[str, "Who may claim it."]
    payer: Annotated[str, "Who landed."]
    space: Annotated[int, "Where they landed."]
    amount: Annotated[int, "The rent that was due then."]


class Bank(Shape):
    """The buildings that the bank has left."""

    cottages: Annotated[int, "How many cottages."]
    castles: Annotated[int, "How many castles."]


class PositionView(Shape, kw_only=True):
    """The part of a Game that the rules describe."""

    turn: Annotated[Turn | None, "While playing: what the game waits for."] = None
    players: Annotated[list[GamePlayer], "In seat order."]
    properties: Annotated[list[OwnedProperty], "The owned spaces, in board order."]
    auction: Annotated[GameAuction | None, "In the phase `auction`."] = None
    debt: Annotated[Debt | None, "In the phase `debt`."] = None
    trades: Annotated[list[Trade], "The open offers."]
    rent_claims: Annotated[list[RentClaim], "The open claims, with `rent: claimed`."]
    bank: Annotated[Bank | None, "Classic rules: the bank's buildings."] = None
    building_levels: Annotated[
        list[int] | None, "Where an option leaves some out: the values that `buildings` can have."
    ] = None
    pot: Annotated[int | None, "Junior's loose change, or the Free Parking jackpot."] = None
    tinker_bell_space: Annotated[int | None, "Where Tinker Bell stands, if she plays."] = None
    result: Annotated[GameResult | None, "Once finished: who won."] = None
