"""The spaces and their groups, in words."""

from typing import Annotated

from service.rulesets.board import Space
from service.rulesets.definition import Art, CardEffect
from service.rulesets.types import CASTLE, Building, SpaceType
from service.shapes import FrozenShape, message
from service.text import cards
from service.text.wording import Wording

_USUAL_ICONS = dict(zip(SpaceType, "🏁🏠🚂💡💰❓🔒🌳🚨⬜✨🎡🚂💰🚻👉", strict=True))
_DESCRIPTIONS = {
    SpaceType.GO: message("Collect {amount} each time that you pass this space or land on it."),
    SpaceType.SITE: message(
        "It can be bought for {price}, and its owner charges rent, "
        "which grows with the whole colour and with each building."
    ),
    SpaceType.TRANSPORT: message(
        "It can be bought for {price}, and its rent grows with each of its group "
        "that its owner has."
    ),
    SpaceType.POWER: message(
        "It can be bought for {price}, and its rent is a multiple of the roll."
    ),
    SpaceType.TAX: message("Pay {amount} when you land here."),
    SpaceType.CARD: message("Draw a card from the deck {deck}, and do what it says."),
    SpaceType.JAIL: message(
        "If you land here you are just visiting; if you are sent here, "
        "you leave with a double, a jail card or a fine of {fine}."
    ),
    SpaceType.FREE_PARKING: message("Nothing happens here, unless there is a pot for you to take."),
    SpaceType.GO_TO_JAIL: message("Go straight to {jail}, and collect nothing on the way."),
    SpaceType.BLANK: message("Nothing happens here."),
    SpaceType.AMUSEMENT: message(
        "Whoever comes first pays {price} to put up {a_booth}, "
        "and then sells tickets to the others."
    ),
    SpaceType.RAILROAD: message("Roll again, and move on."),
    SpaceType.LOOSE_CHANGE: message("Take all the money that is in the pot."),
    SpaceType.REST_ROOMS: message("Nothing happens here."),
    SpaceType.GO_TO_REST_ROOMS: message("Pay {amount}, and go straight to {space}."),
}


class SpaceView(FrozenShape, frozen=True):
    """A space of the board."""

    space: Annotated[int, "Its number, clockwise from Go, which is 0."]
    type: Annotated[SpaceType, "What it does."]
    name: Annotated[str, "Its name."]
    icon: Annotated[str, "An emoji that can stand for it."]
    description: Annotated[str, "A sentence on what it does."]
    group: Annotated[str, "The id of its group, if it can be owned."] = ""
    price: Annotated[int, "What the bank asks for it."] = 0
    rents: Annotated[tuple[int, ...], "Its rents, one for each of its group's `rent_labels`."] = ()
    rent_multipliers: Annotated[
        tuple[int, ...], "For a `power`, in place of `rents`: what the roll is multiplied by."
    ] = ()
    group_rent: Annotated[int, "A site's rent while bare, when its owner has the group."] = 0
    building_price: Annotated[int, "What a cottage or a castle costs here."] = 0
    mortgage_value: Annotated[int, "What mortgaging it pays."] = 0
    unmortgage_cost: Annotated[int, "What lifting its mortgage costs."] = 0
    amount: Annotated[int, "The salary of Go, or what landing here costs."] = 0
    deck: Annotated[str, "The deck that it draws from."] = ""
    percent: Annotated[int, "A tax's share of all that its visitor has. `amount` caps it."] = 0
    effect: Annotated[CardEffect | None, "What landing here does."] = None
    art: Art = None


class SpaceGroup(FrozenShape, frozen=True):
    """Spaces that belong together."""

    id: Annotated[str, "Its id."]
    name: Annotated[str, "Its name."]
    color: Annotated[str, "A CSS colour."]
    spaces: Annotated[tuple[int, ...], "Its spaces, in board order."]
    rent_labels: Annotated[tuple[str, ...], "When each of its spaces' rents applies."]


def _what_it_does(wording: Wording, space: Space) -> str:
    if space.effect:
        return cards.in_words(wording, space.effect)
    english = _DESCRIPTIONS[space.type]
    if space.percent and space.amount:
        english = message("Pay {amount} or {percent}% of all that you have, whichever is less.")
    elif space.percent:
        english = message("Pay {percent}% of all that you have: cash, deeds and buildings.")
    return wording.say(
        english,
        percent=space.percent,
        amount=wording.money(space.amount),
        price=wording.money(space.price),
        fine=wording.money(wording.board.fine),
        deck=wording.phrase("decks", space.deck, "name"),
        jail=wording.first(SpaceType.JAIL),
        space=wording.first(SpaceType.REST_ROOMS),
        a_booth=wording.word(Building.BOOTH, "a"),
    )


def describe_space(wording: Wording, space: Space) -> SpaceView:
    given = wording.board.definition.spaces[space.number]
    return SpaceView(
        space.number,
        space.type,
        wording.spaces[space.number],
        given.icon or _USUAL_ICONS[space.type],
        wording.phrase("spaces", space.number, "description") or _what_it_does(wording, space),
        space.group,
        space.price,
        space.rents,
        space.rent_multipliers,
        space.group_rent,
        space.building_price,
        space.mortgage_value,
        space.unmortgage_cost,
        space.amount,
        space.deck,
        space.percent,
        space.effect,
        given.art,
    )


def describe_groups(wording: Wording) -> list[SpaceGroup]:
    board = wording.board
    return [
        SpaceGroup(
            group.id,
            wording.group(group.id),
            group.color or "",
            board.groups[group.id],
            _rent_labels(wording, board.groups[group.id]),
        )
        for group in board.definition.groups
    ]


def _rent_labels(wording: Wording, spaces: tuple[int, ...]) -> tuple[str, ...]:
    space_type = wording.board.spaces[spaces[0]].type
    if space_type is SpaceType.AMUSEMENT:
        return wording.say("Ticket"), wording.say("With the whole colour")
    if space_type is SpaceType.SITE:
        cottages = (wording.counted(Building.COTTAGE, count) for count in range(1, CASTLE))
        return wording.say("Bare"), *cottages, wording.counted(Building.CASTLE, 1)
    counts = range(1, len(spaces) + 1)
    return tuple(wording.say("With {count} of {all}", count=n, all=len(spaces)) for n in counts)
