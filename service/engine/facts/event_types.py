"""The types of event, and the reasons that events give."""

from service.shapes import DescribedEnum


class EventType(DescribedEnum):
    GAME_CREATED = "game_created", "The table was opened. Always the first event."
    PLAYER_JOINED = "player_joined", "`player` sat down, with `name`, `mover` and any `bot`."
    PLAYER_LEFT = "player_left", "`player` left the lobby."
    PLAYER_CHANGED = "player_changed", "`player` now has this `name`, `mover` and `bot`, if any."
    TOKEN_REPLACED = "token_replaced", "`player` was given a new token."
    GAME_STARTED = "game_started", "The game began."
    TURN_STARTED = "turn_started", "The turn of `player` began, in `round`."
    ROLLED = "rolled", "`player` rolled `dice` and any `speed_die`, for `reason`."
    MOVED = (
        "moved",
        "`player` went from `from_space` to `space`, for `reason`: by `steps`, or in one jump.",
    )
    PAID = "paid", "`payer` paid `amount` to `payee`, for `reason`, and about `space` if given."
    CARD_DRAWN = "card_drawn", "`player` drew `card` from `deck`."
    DEED_BOUGHT = "deed_bought", "`player` bought `space` from the bank for `amount`."
    DEED_DEALT = "deed_dealt", "`player` was dealt `space` at the start, for any `amount`."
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
    TRADE_ACCEPTED = "trade_accepted", "`player` accepted `trade` from `proposer`."
    TRADE_REJECTED = (
        "trade_rejected",
        "`player` turned down `trade`, or withdrew it if they are its `proposer`.",
    )
    TRADE_LAPSED = "trade_lapsed", "`trade` was replaced, or can no longer be made."
    RENT_CLAIM_OPENED = (
        "rent_claim_opened",
        "`payee` may ask `payer` for `amount` for `space`, as `claim`.",
    )
    RENT_CLAIMED = "rent_claimed", "`player` asked `visitor` for the rent of `claim`."
    RENT_CLAIM_LAPSED = (
        "rent_claim_lapsed",
        "`owner` can no longer ask `visitor` for the rent of `claim`.",
    )
    DEBT_OPENED = "debt_opened", "`payer` owes `amount` to `payee` and lacks the cash."
    DEBT_CANCELLED = "debt_cancelled", "`payer` no longer owes `amount` to `payee`."
    RESIGNED = "resigned", "`player` gave up."
    WENT_BANKRUPT = "went_bankrupt", "`player` is out, and what they had goes to `to`."
    TINKER_BELL_FLEW = "tinker_bell_flew", "Tinker Bell flew from `from_space` to `space`."
    BOOTH_PLACED = "booth_placed", "`player` put a ticket booth on `space`."
    BOOTH_REMOVED = "booth_removed", "The booth of `player` came off `space`."
    LAST_ROUND = "last_round", "`round`, which is under way, is to be the last."
    GAME_FINISHED = "game_finished", "The game ended, as `ending` says, and `winners` won."
    REMATCH_CREATED = (
        "rematch_created",
        "The table plays again, in the Game's `rematch_id`. Any `player` asked for it.",
    )

    TABLE_CHANGED = "table_changed", "The host changed the name, size, options or listing."
    PAUSED = "paused", "The host paused the game."
    RESUMED = "resumed", "The game goes on."
    UNDONE = "undone", "`player` took back their latest action. Any `paid` or `moved` follows."
    SAID = "said", "`player` said `message`, which may be a `phrase`; unless it was `removed`."

    MESSAGE_REMOVED = "message_removed", "The `said` with the seq `message_seq` has lost its words."
    RESERVATION_CANCELLED = "reservation_cancelled", "A rematch no longer expects somebody."
    USER_ERASED = (
        "user_erased",
        "A user's names and messages have gone from the earlier events too.",
    )


class Reason(DescribedEnum):
    OPENING = "opening", "A roll to see who starts."
    MOVE = "move", "A roll to move, or to try to leave jail."
    ROLL = "roll", "A move by the dice."
    CARD = "card", "A card said so, or a jail card was used."
    SPACE = "space", "The space sends its visitors away, or has an effect."
    THREE_DOUBLES = "three_doubles", "The third double of a turn."
    DOUBLE = "double", "A double rolled in jail."
    SETUP = "setup", "A sandbox's difference from the usual start."
    SALARY = "salary", "Passing or landing on Go."
    PURCHASE = "purchase", "The price of a deed or a booth."
    AUCTION = "auction", "A winning bid."
    RENT = "rent", "Rent, or the roll that sets it."
    TAX = "tax", "A tax; in Junior, anything that is paid into the pot."
    FINE = "fine", "The fine for leaving jail."
    POT = "pot", "The pot, which its finder takes, or the bank fills."
    BUILDING = "building", "A building bought or sold."
    MORTGAGE = "mortgage", "A mortgage taken or lifted."
    INTEREST = "interest", "Interest on a mortgage that is kept."
    TRADE = "trade", "A trade between two players."
    BANKRUPTCY = "bankruptcy", "What a player had when they left the game."
    ONWARD = "onward", "The move that the speed die's `onward` adds."
    SNAKE_EYES = "snake_eyes", "The bonus for rolling two ones."

    UNDO = "undo", "An action was taken back. The money goes by way of the bank."


class SeatChange(DescribedEnum):
    NAME = "name", "The player took another name."
    MOVER = "mover", "The player took another mover."
    BOT = "bot", "A bot took the seat, or gave it back."


class Obstacle(DescribedEnum):
    NO_BOOTH_LEFT = "no_booth_left", "The player has no booth to place."
    GROUP_TAKEN = "group_taken", "One player has the whole group, so another card is drawn."
