"""The stable codes of refusals."""

from service.shapes import DescribedEnum


class RefusalCode(DescribedEnum):
    NOT_STARTED = "not_started", "The game is still in its lobby."
    GAME_OVER = "game_over", "The game has finished."
    PLAYER_OUT = "player_out", "The player has left the game."
    STALE_DECISION = "stale_decision", "The action's `decision` is not the one being made now."
    NOT_IN_THIS_GAME = "not_in_this_game", "The action belongs to the other kind of rules."
    NOT_YOUR_TURN = "not_your_turn", "The game is waiting for somebody else."
    WRONG_PHASE = "wrong_phase", "The action cannot be taken in this phase."
    WRONG_SPACE = "wrong_space", "The decision is not about that space."
    NOT_ENOUGH_CASH = "not_enough_cash", "A player does not have the cash in hand."
    TOO_MANY_OFFERS = "too_many_offers", "The player has made 20 offers in this turn."
    TOO_MANY_ACTIONS = (
        "too_many_actions",
        "The player has had 200 unawaited actions in this turn, or 50 undos.",
    )
    NOT_IN_JAIL = "not_in_jail", "The player is not in jail."
    NO_JAIL_CARD = "no_jail_card", "A player does not hold that jail card."
    ALREADY_PASSED = "already_passed", "The player has left this auction."
    HIGH_BIDDER = "high_bidder", "The player holds the high bid."
    BID_TOO_LOW = "bid_too_low", "A bid must be 1 or more, and beat the high bid."
    NOT_A_DEED = "not_a_deed", "Nobody can own that space."
    NOT_OWNER = "not_owner", "A player does not own that deed."
    NOT_A_SITE = "not_a_site", "Only the sites of a colour group take buildings."
    INCOMPLETE_GROUP = "incomplete_group", "Building needs the whole colour group."
    GROUP_MORTGAGED = "group_mortgaged", "A site of the group is mortgaged."
    UNEVEN_BUILDING = "uneven_building", "Buildings go up and come down evenly in a group."
    FULLY_BUILT = "fully_built", "The site already has its castle."
    NO_BUILDINGS = "no_buildings", "There is no building to sell."
    BUILDING_SHORTAGE = "building_shortage", "The bank lacks the cottages or the castle."
    GROUP_HAS_BUILDINGS = "group_has_buildings", "The group's buildings must be sold first."
    ALREADY_MORTGAGED = "already_mortgaged", "The deed is mortgaged."
    NOT_MORTGAGED = "not_mortgaged", "The deed is not mortgaged."
    INVALID_PARTNER = "invalid_partner", "`to` is not another player who is still in the game."
    NOTHING_TRADED = "nothing_traded", "A trade must move at least one deed or jail card."
    CASH_BOTH_WAYS = "cash_both_ways", "Cash can go only one way in a trade."
    NO_DEBT_TO_SETTLE = "no_debt_to_settle", "The two are not the debtor and the creditor."
    DEBTOR_LEFT_SHORT = "debtor_left_short", "The trade would leave the debtor less able to pay."
    UNKNOWN_TRADE = "unknown_trade", "No such offer is open."
    NOT_YOUR_TRADE = "not_your_trade", "The offer is for another player to answer."
    UNKNOWN_CLAIM = "unknown_claim", "No such rent claim is open."
    NOT_YOUR_CLAIM = "not_your_claim", "The rent is owed to another player."
    ABLE_TO_PAY = "able_to_pay", "The debtor can still raise the money."
    PAUSED = "paused", "The host has paused the game. Only `resign` is allowed."
    NOTHING_TO_UNDO = "nothing_to_undo", "The player has no action that can be taken back."
