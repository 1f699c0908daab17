"""Events: one for each thing that a front end would animate."""

from datetime import datetime
from typing import Annotated

from service.engine.facts.goods import TradeGoods
from service.engine.facts.vocabulary import Bot
from service.shapes import Shape, Term


class EventType(Term):
    GAME_CREATED = "game_created", "The table was opened. Always the first event."
    PLAYER_JOINED = "player_joined", "`player` sat down, with `name`, `mover` and any `bot`."
    PLAYER_LEFT = "player_left", "`player` left the lobby."
    PLAYER_CHANGED = "player_changed", "`player` now has this `name`, `mover` and `bot`, if any."
    TOKEN_REPLACED = "token_replaced", "`player` was given a new token."
    GAME_STARTED = "game_started", "The game began."
    TURN_STARTED = "turn_started", "The turn of `player` began, in `round`."
    ROLLED = "rolled", "`player` rolled `dice`, for `reason`."
    MOVED = (
        "moved",
        "`player` went from `from_space` to `space`, for `reason`: by `steps`, or in one jump.",
    )
    PAID = "paid", "`payer` paid `amount` to `payee`, for `reason`, and about `space` if given."
    CARD_DRAWN = "card_drawn", "`player` drew `card` from `deck`."
    DEED_BOUGHT = "deed_bought", "`player` bought `space` from the bank for `amount`."
    DEED_DECLINED = "deed_declined", "`player` chose not to buy `space`."
    DEED_TRANSFERRED = "deed_transferred", "`space` went from `player` to `to`, for `reason`."
    AUCTION_STARTED = "auction_started", "Bidding for `space` opened."
    AUCTION_RESTARTED = "auction_restarted", "The high bid for `space` is void: `player` left."
    BID_PLACED = "bid_placed", "`player` bid `amount` for `space`."
    AUCTION_PASSED = "auction_passed", "`player` left the auction for `space`."
    AUCTION_WON = "auction_won", "`player` won `space` for `amount`."
    AUCTION_UNSOLD = "auction_unsold", "Nobody bid for `space`, which stays with the bank."
    JAILED = "jailed", "`player` was locked up, for `reason`."
    STAYED_IN_JAIL = "stayed_in_jail", "`player` tried for a double and missed."
    LEFT_JAIL = "left_jail", "`player` is free, for `reason`."
    JAIL_CARD_TRANSFERRED = (
        "jail_card_transferred",
        "The jail card of `deck` went from `player` to `to`, for `reason`.",
    )
    BUILT = "built", "`player` built on `space`, which now has `buildings`."
    BUILDINGS_REMOVED = (
        "buildings_removed",
        "`player` gave up buildings on `space`, which now has `buildings`.",
    )
    MORTGAGED = "mortgaged", "`player` mortgaged `space`."
    UNMORTGAGED = "unmortgaged", "`player` lifted the mortgage on `space`."
    MORTGAGE_KEPT = "mortgage_kept", "`player` chose to leave `space` mortgaged."
    TRADE_PROPOSED = "trade_proposed", "`player` offered `give` for `receive` to `to`, as `trade`."
    TRADE_ACCEPTED = "trade_accepted", "`player` accepted `trade`."
    TRADE_REJECTED = "trade_rejected", "`player` turned down or withdrew `trade`."
    TRADE_LAPSED = "trade_lapsed", "`trade` was replaced, or can no longer be made."
    RENT_CLAIM_OPENED = (
        "rent_claim_opened",
        "`payee` may ask `payer` for `amount` for `space`, as `claim`.",
    )
    RENT_CLAIMED = "rent_claimed", "`player` asked for the rent of `claim`."
    RENT_CLAIM_LAPSED = "rent_claim_lapsed", "It is too late to ask for the rent of `claim`."
    DEBT_OPENED = "debt_opened", "`payer` owes `amount` to `payee` and lacks the cash."
    DEBT_CANCELLED = "debt_cancelled", "`payer` no longer owes `amount` to `payee`."
    RESIGNED = "resigned", "`player` gave up."
    WENT_BANKRUPT = "went_bankrupt", "`player` is out, and what they had goes to `to`."
    TINKER_BELL_FLEW = "tinker_bell_flew", "Tinker Bell flew from `from_space` to `space`."
    BOOTH_PLACED = "booth_placed", "`player` put a ticket booth on `space`."
    BOOTH_REMOVED = "booth_removed", "The booth of `player` came off `space`."
    GAME_FINISHED = "game_finished", "The game ended, and `winners` won."
    REMATCH_CREATED = "rematch_created", "The table plays again, in the Game's `rematch_id`."


class Reason(Term):
    OPENING = "opening", "A roll to see who starts."
    MOVE = "move", "A roll to move, or to try to leave jail."
    ROLL = "roll", "A move by the dice."
    CARD = "card", "A card said so, or a jail card was used."
    SPACE = "space", "The space sends its visitors away."
    THREE_DOUBLES = "three_doubles", "The third double of a turn."
    DOUBLE = "double", "A double rolled in jail."
    SETUP = "setup", "A sandbox's difference from the usual start."
    SALARY = "salary", "Passing or landing on Go."
    PURCHASE = "purchase", "The price of a deed or a booth."
    AUCTION = "auction", "A winning bid."
    RENT = "rent", "Rent, or the roll that sets it."
    TAX = "tax", "A tax, or a Junior space that feeds Loose Change."
    FINE = "fine", "The fine for leaving jail."
    POT = "pot", "Loose Change, or the Free Parking jackpot."
    BUILDING = "building", "A building bought or sold."
    MORTGAGE = "mortgage", "A mortgage taken or lifted."
    INTEREST = "interest", "Interest on a mortgage that is kept."
    TRADE = "trade", "A trade between two players."
    BANKRUPTCY = "bankruptcy", "What a player had when they left the game."


class GameEvent(Shape, gc=False):
    """Something that happened. `rolled`, `moved` and `paid` carry the ledger."""

    seq: Annotated[int, "Counts from 1, with no gap."]
    action_number: Annotated[int, "The latest action at the time; 0 before the first."]
    at: Annotated[datetime, "When it happened."]
    type: Annotated[EventType, "What happened."]
    text: Annotated[str, "An English sentence. It holds players' names: show it as text."]
    player: Annotated[str | None, "The player that it is about."] = None
    to: Annotated[str | None, "Who receives an offer, a deed or a card: a player or `bank`."] = None
    payer: Annotated[str | None, "Who pays: a player, `bank` or `pot`."] = None
    payee: Annotated[str | None, "Who is paid: a player, `bank` or `pot`."] = None
    amount: Annotated[int | None, "Dollars."] = None
    from_space: Annotated[int | None, "Where a move began."] = None
    space: Annotated[int | None, "The space that it is about."] = None
    steps: Annotated[int | None, "Spaces walked, negative for going back."] = None
    dice: Annotated[list[int] | None, "The faces rolled."] = None
    reason: Annotated[Reason | None, "Why it happened."] = None
    deck: Annotated[str | None, "A deck's id."] = None
    card: Annotated[str | None, "A card's id within its deck."] = None
    buildings: Annotated[int | None, "What stands on the site now: 5 is a castle."] = None
    trade: Annotated[str | None, "An offer's id."] = None
    give: Annotated[TradeGoods | None, "What the proposer would give."] = None
    receive: Annotated[TradeGoods | None, "What the proposer would receive."] = None
    claim: Annotated[str | None, "A rent claim's id."] = None
    round: Annotated[int | None, "The round, from 1."] = None
    winners: Annotated[list[str] | None, "The players who won."] = None
    name: Annotated[str | None, "The player's name."] = None
    mover: Annotated[str | None, "The player's mover."] = None
    bot: Annotated[Bot | None, "The bot that plays the seat."] = None
