"""A rule set as clients see it: all that it takes to draw the board and the deeds."""

from typing import Annotated

from service.rulesets.options import GameOptions
from service.shapes import FrozenShape, Shape, Term


class SpaceType(Term):
    GO = "go", "Pays `amount` to whoever passes or lands."
    SITE = "site", "A deed of a colour group, which can be built on."
    TRANSPORT = "transport", "A Mode of Transport."
    POWER = "power", "A Special Power."
    TAX = "tax", "Costs `amount`."
    CARD = "card", "Draws from `deck`."
    JAIL = "jail", "Jail, and Just Visiting."
    FREE_PARKING = "free_parking", "Does nothing, unless there is a jackpot."
    GO_TO_JAIL = "go_to_jail", "Sends its visitors to jail."
    AMUSEMENT = "amusement", "Takes a ticket booth."
    RAILROAD = "railroad", "Its visitor rolls again."
    LOOSE_CHANGE = "loose_change", "Its visitor takes the pot."
    REST_ROOMS = "rest_rooms", "Does nothing."
    GO_TO_REST_ROOMS = "go_to_rest_rooms", "Costs `amount`, and leads to the Rest Rooms."


class Space(FrozenShape, frozen=True):
    """A space of the board."""

    space: Annotated[int, "Its number, clockwise from Go, which is 0."]
    type: Annotated[SpaceType, "What it does."]
    name: Annotated[str, "Its name."]
    icon: Annotated[str, "An emoji that can stand for it."]
    group: Annotated[str, "The id of its group, if it can be owned."] = ""
    price: Annotated[int, "What the bank asks for it."] = 0
    rents: Annotated[tuple[int, ...], "Its rents, one for each of its group's `rent_labels`."] = ()
    rent_multipliers: Annotated[
        tuple[int, ...], "Special Powers, in place of `rents`: what the roll is multiplied by."
    ] = ()
    group_rent: Annotated[int, "A site's rent while bare, when its owner has the group."] = 0
    building_price: Annotated[int, "What a cottage or a castle costs here."] = 0
    mortgage_value: Annotated[int, "What mortgaging it pays."] = 0
    unmortgage_cost: Annotated[int, "What lifting its mortgage costs."] = 0
    amount: Annotated[int, "The salary of Go, or what landing here costs."] = 0
    deck: Annotated[str, "The deck that it draws from."] = ""


class SpaceGroup(FrozenShape, frozen=True):
    """Spaces that belong together."""

    id: Annotated[str, "Its id."]
    name: Annotated[str, "Its name."]
    color: Annotated[str, "A CSS colour."]
    spaces: Annotated[tuple[int, ...], "Its spaces, in board order."]
    rent_labels: Annotated[tuple[str, ...], "When each of its spaces' rents applies."]


class Mover(FrozenShape, frozen=True):
    """A playing piece."""

    id: Annotated[str, "Its id."]
    name: Annotated[str, "Its name."]
    icon: Annotated[str, "An emoji that can stand for it."]
    color: Annotated[str, "A CSS colour, dark enough for white text."]


class Card(FrozenShape, frozen=True):
    """A card of a deck."""

    id: Annotated[str, "Its id within the deck."]
    text: Annotated[str, "What it says."]
    copies: Annotated[int, "How many of it the deck has."]


class Deck(FrozenShape, frozen=True):
    """A deck's cards, which says nothing of their order in a game."""

    id: Annotated[str, "Its id."]
    name: Annotated[str, "Its name."]
    cards: Annotated[tuple[Card, ...], "Its cards."]


class Edition(Shape, kw_only=True):
    """The printed parts of a game."""

    id: Annotated[str, "What `ruleset` is set to."]
    name: Annotated[str, "Its name."]
    description: Annotated[str, "A line about it."]
    min_age: Annotated[int, "The youngest age that it is meant for."]
    min_players: Annotated[int, "The fewest players."]
    max_players: Annotated[int, "The most players."]
    dice: Annotated[int, "How many dice a roll has."]
    options: Annotated[GameOptions, "The default options."]
    movers: Annotated[tuple[Mover, ...], "The playing pieces."]
    spaces: Annotated[tuple[Space, ...], "The board: a square ring, with Go in a corner."]
    groups: Annotated[tuple[SpaceGroup, ...], "The groups of spaces that can be owned."]
    decks: Annotated[tuple[Deck, ...], "The decks."]
