"""The two kinds of rules, and the spaces and cards that each can play."""

from service.shapes import DescribedEnum

CASTLE = 5
"""A site's `buildings` once it has a castle."""


class Rules(DescribedEnum):
    CLASSIC = "classic", "Two dice, deeds, auctions, buildings, mortgages, trades and jail."
    JUNIOR = "junior", "One die and ticket booths, until somebody runs out of money."


class SpaceType(DescribedEnum):
    GO = "go", "Pays whoever passes or lands.", "amount"
    SITE = (
        "site",
        "A deed of a colour group, which can be built on.",
        "group price rents building_price",
    )
    TRANSPORT = "transport", "A deed whose rent grows with its group.", "group price rents"
    POWER = "power", "A deed whose rent is a multiple of the roll.", "group price rent_multipliers"
    TAX = (
        "tax",
        "Costs its visitor `amount`, or `percent` of all they have: the lower.",
        "amount? percent?",
    )
    CARD = "card", "Its visitor draws a card.", "deck"
    JAIL = "jail", "Jail, and Just Visiting."
    FREE_PARKING = "free_parking", "Does nothing, unless there is a jackpot."
    GO_TO_JAIL = "go_to_jail", "Sends its visitors to jail."
    BLANK = "blank", "Does nothing."
    EFFECT = "effect", "Always does what one card would do.", "effect"
    AMUSEMENT = "amusement", "Junior: has room for a ticket booth.", "group price"
    RAILROAD = "railroad", "Junior: its visitor rolls again."
    LOOSE_CHANGE = "loose_change", "Junior: its visitor takes the pot."
    REST_ROOMS = "rest_rooms", "Junior: does nothing."
    GO_TO_REST_ROOMS = "go_to_rest_rooms", "Junior: charges, and leads to `rest_rooms`.", "amount"


class EffectType(DescribedEnum):
    ADVANCE = "advance", "Move forward to a space.", "space"
    FORWARD = "forward", "Move forward.", "steps"
    BACK = "back", "Move back.", "steps"
    BACK_TO = "back_to", "Move back to a space, with no salary.", "space"
    NEAREST_TRANSPORT = (
        "nearest_transport",
        "Move to the next transport, and pay its rent `multiplier` times.",
        "multiplier?",
    )
    NEAREST_POWER = "nearest_power", "Move to the next power, and pay 10 times a new roll."
    GO_TO_JAIL = "go_to_jail", "Go straight to jail."
    JAIL_FREE = "jail_free", "Keep the card, to leave jail with."
    COLLECT = "collect", "Collect from the bank.", "amount"
    PAY = "pay", "Pay the bank.", "amount"
    COLLECT_EACH = "collect_each", "Collect from each player.", "amount"
    PAY_EACH = "pay_each", "Pay each player.", "amount"
    REPAIRS = "repairs", "Pay for each cottage, and for each castle.", "amount per_castle"
    FREE_BOOTH = "free_booth", "Junior: place a booth in a group, for nothing.", "group"
    GO_TO_REST_ROOMS = "go_to_rest_rooms", "Junior: the same as landing on `go_to_rest_rooms`."


class Building(DescribedEnum):
    COTTAGE = "cottage", "One of a site's first four buildings."
    CASTLE = "castle", "A site's fifth building."
    BOOTH = "booth", "Junior: what marks an amusement as a player's."


def _pick(terms: type[DescribedEnum], words: str) -> tuple[DescribedEnum, ...]:
    return tuple(map(terms, words.split()))


SPACE_TYPES = {
    Rules.CLASSIC: _pick(
        SpaceType, "go site transport power tax card jail free_parking go_to_jail blank effect"
    ),
    Rules.JUNIOR: _pick(
        SpaceType, "go amusement railroad tax card loose_change rest_rooms go_to_rest_rooms"
    ),
}
EFFECT_TYPES = {
    Rules.CLASSIC: _pick(
        EffectType,
        "advance forward back back_to nearest_transport nearest_power go_to_jail jail_free "
        "collect pay collect_each pay_each repairs",
    ),
    Rules.JUNIOR: _pick(EffectType, "advance free_booth go_to_rest_rooms"),
}
USUAL_MULTIPLIER = 2
NEAREST = {
    EffectType.NEAREST_TRANSPORT: SpaceType.TRANSPORT,
    EffectType.NEAREST_POWER: SpaceType.POWER,
}

SPACE_FIELDS = dict.fromkeys(name for space_type in SpaceType for name in space_type.takes)
"""Those that some types of space take, and others do not."""
