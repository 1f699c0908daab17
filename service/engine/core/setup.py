"""A sandbox's setup, and the part of laying it out that is the same in every game."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta

from service.engine.core.position import P, Position
from service.engine.facts.refusals import InvalidError
from service.shapes import Count, Hint, Shape, Word

Cash = Annotated[int, Meta(ge=0, le=1_000_000)]


class DeckSetup(Shape):
    """Cards to lay on top of a deck."""

    id: Annotated[Word, "The deck."]
    top: Annotated[
        tuple[Word, ...], "Card ids, the first to be drawn first.", Meta(max_length=100)
    ] = ()


class PlayerSetup(Shape):
    """How a player starts."""

    id: Annotated[Word, "The player: `p1`, `p2`..."]
    cash: Annotated[Cash | None, "Their cash, if not `starting_cash`."] = None
    position: Annotated[Count | None, "Their space, if not Go (or Jail, when `in_jail`)."] = None
    in_jail: Annotated[bool, "Disney: whether they are in jail."] = False
    jail_turns: Annotated[int, "Disney: their misses in jail so far.", Meta(ge=0, le=2)] = 0
    jail_cards: Annotated[
        tuple[Word, ...],
        "Disney: the decks whose jail card they hold.",
        Meta(max_length=2),
        Hint.NO_REPEATS,
    ] = ()


class PropertySetup(Shape):
    """A deed, or an amusement with a booth, that a player starts with."""

    space: Annotated[Count, "The space."]
    owner: Annotated[Word, "The player who has it."]
    buildings: Annotated[int, "Disney: 0 to 4 cottages, or 5 for a castle.", Meta(ge=0, le=5)] = 0
    mortgaged: Annotated[bool, "Disney: whether it is mortgaged."] = False


class GameSetup(Shape):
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
    pot: Annotated[Cash, "What lies on Loose Change, or in the Free Parking jackpot."] = 0
    decks: Annotated[tuple[DeckSetup, ...], "Stacked decks.", Meta(max_length=10)] = ()
    players: Annotated[
        tuple[PlayerSetup, ...], "Players who start otherwise than usual.", Meta(max_length=10)
    ] = ()
    properties: Annotated[tuple[PropertySetup, ...], "What is owned.", Meta(max_length=40)] = ()


def seated(position: Position[P, Any], player_id: str, field: str) -> P:
    """The player whom a field of the setup names."""
    if player := position.find(player_id):
        return player
    ids = ", ".join(player.id for player in position.players)
    raise InvalidError(field, f"There is no player {player_id}. The players are {ids}.")


def lay_out(position: Position[Any, Any], setup: GameSetup, board_size: int) -> None:
    """Apply cash, places, the pot and who starts."""
    _each_once("setup.players", "id", (wanted.id for wanted in setup.players))
    _each_once("setup.decks", "id", (deck.id for deck in setup.decks))
    _each_once("setup.properties", "space", (held.space for held in setup.properties))
    for index, wanted in enumerate(setup.players):
        player = seated(position, wanted.id, f"setup.players[{index}].id")
        if wanted.cash is not None:
            player.cash = wanted.cash
        if wanted.position is not None:
            if wanted.position >= board_size:
                raise InvalidError(
                    f"setup.players[{index}].position",
                    f"The spaces are numbered from 0 to {board_size - 1}.",
                )
            player.position = wanted.position
    if setup.first:
        position.starter = position.players.index(seated(position, setup.first, "setup.first"))
    position.pot = setup.pot


def _each_once(field: str, key: str, values: Iterable[object]) -> None:
    seen = set()
    for index, value in enumerate(values):
        if value in seen:
            raise InvalidError(f"{field}[{index}].{key}", f"{value} is given twice.")
        seen.add(value)
