"""A sandbox's setup, as it is posted."""

from typing import Annotated, Any

from msgspec import Meta

from service.engine.core.position import P, Position
from service.engine.facts.vocabulary import SpeedDie
from service.rulesets.definition import MAX_CARDS, MAX_SPACES
from service.shapes import Count, Shape, Word
from service.shapes.errors import InvalidError

Cash = Annotated[int, Meta(ge=0, le=1_000_000)]


class DeckSetup(Shape, forbid_unknown_fields=True):
    """Cards to lay on top of a deck."""

    id: Annotated[Word, "The deck."]
    top: Annotated[
        tuple[Word, ...], "Card ids, the first to be drawn first.", Meta(max_length=100)
    ] = ()


class PlayerSetup(Shape, forbid_unknown_fields=True):
    """How a player starts."""

    id: Annotated[Word, "The player: `p1`, `p2`..."]
    cash: Annotated[Cash | None, "Their cash, if not `starting_cash`."] = None
    position: Annotated[Count | None, "Their space, if not Go (or Jail, when `in_jail`)."] = None
    in_jail: Annotated[bool, "Classic rules: whether they are in jail."] = False
    jail_turns: Annotated[int, "Classic rules: their misses in jail so far.", Meta(ge=0, le=2)] = 0
    jail_cards: Annotated[
        tuple[Word, ...],
        "Classic rules: the deck of each jail card that they hold.",
        Meta(max_length=MAX_CARDS),
    ] = ()
    lapped: Annotated[bool, "Classic rules: whether they have already passed Go."] = False


class PropertySetup(Shape, forbid_unknown_fields=True):
    """A deed, or an amusement with a booth, that a player starts with."""

    space: Annotated[Count, "The space."]
    owner: Annotated[Word, "The player who has it."]
    buildings: Annotated[
        int, "Classic rules: 0 to 4 cottages, or 5 for a castle.", Meta(ge=0, le=5)
    ] = 0
    mortgaged: Annotated[bool, "Classic rules: whether it is mortgaged."] = False


class GameSetup(Shape, forbid_unknown_fields=True):
    """Sets the table for a sandbox game. It must be a position that play could reach."""

    seed: Annotated[
        Annotated[str, Meta(min_length=1, max_length=1_000)] | None,
        "Any text: the same seed gives the same dice and decks.",
    ] = None
    first: Annotated[Word | None, "Who starts, if not `p1`."] = None
    dice: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=6)], ...],
        "Single faces, used in order before the seed's.",
        Meta(max_length=1_000),
    ] = ()
    pot: Annotated[Cash, "What is in the pot: Junior's loose change, or the jackpot."] = 0
    decks: Annotated[tuple[DeckSetup, ...], "Stacked decks.", Meta(max_length=10)] = ()
    players: Annotated[
        tuple[PlayerSetup, ...], "Players who start otherwise than usual.", Meta(max_length=10)
    ] = ()
    properties: Annotated[
        tuple[PropertySetup, ...], "What is owned.", Meta(max_length=MAX_SPACES)
    ] = ()
    speed_dice: Annotated[
        tuple[SpeedDie, ...],
        "Faces of the speed die, used in order before the seed's.",
        Meta(max_length=1_000),
    ] = ()


def seated(position: Position[P, Any], player_id: str, field: str) -> P:
    """The player whom a field of the setup names."""
    if player := position.find(player_id):
        return player
    ids = ", ".join(player.id for player in position.players)
    raise InvalidError(field, f"There is no player {player_id}. The players are {ids}.")
