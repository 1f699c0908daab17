"""Sandboxes: the setup from which one begins, and laying it out if play could reach it."""

from collections import Counter
from typing import Annotated, Any

from msgspec import Meta

from service.engine.classic.position import ClassicPosition, Deed
from service.engine.classic.rules.buildings import set_buildings
from service.engine.core import opening
from service.engine.core.play import Play
from service.engine.core.position import AnyPosition, P, Position
from service.engine.core.rulebook import AnyRulebook
from service.engine.facts.vocabulary import SpeedDie
from service.engine.junior.boardwalk import JuniorPosition
from service.rulesets.board import Board
from service.rulesets.definition import MAX_CARDS, MAX_SPACES
from service.rulesets.types import EffectType, SpaceType
from service.shapes import Count, Shape, Word
from service.shapes.errors import InvalidError, raise_any, repeats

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


def start(rules: AnyRulebook, play: Play[Any], setup: GameSetup) -> None:
    position = play.position
    raise_any(repeats("setup.players", "id", (wanted.id for wanted in setup.players)))
    raise_any(repeats("setup.decks", "id", (deck.id for deck in setup.decks)))
    raise_any(repeats("setup.properties", "space", (held.space for held in setup.properties)))
    _place_players(position, setup)
    position.pot = setup.pot
    if isinstance(position, ClassicPosition):
        _arrange_classic(position, setup)
    else:
        _arrange_junior(position, setup)
    decks = opening.cards_in_decks(rules, position)
    for index, wanted in enumerate(setup.decks):
        _check_stacked(wanted, decks, f"setup.decks[{index}]")
    if setup.speed_dice and not position.options.speed_die:
        raise InvalidError("setup.speed_dice", "There is none without the option speed_die.")
    play.luck.loaded_dice, play.luck.loaded_speed_dice = list(setup.dice), list(setup.speed_dice)
    opening.start_as_laid_out(rules, play, {deck.id: deck.top for deck in setup.decks})


def _place_players(position: AnyPosition, setup: GameSetup) -> None:
    spaces = position.board.spaces
    for index, wanted in enumerate(setup.players):
        field = f"setup.players[{index}]"
        player = seated(position, wanted.id, f"{field}.id")
        if wanted.cash is not None:
            player.cash = wanted.cash
        if (space := wanted.position) is not None:
            if space >= len(spaces):
                message = f"The spaces are numbered from 0 to {len(spaces) - 1}."
                raise InvalidError(f"{field}.position", message)
            if _sends_away(position.board, space):
                name = position.board.definition.spaces[space].name
                raise InvalidError(f"{field}.position", f"Nobody stays on {name}.")
            player.space = space
    if setup.first:
        position.starter = position.players.index(seated(position, setup.first, "setup.first"))


def _sends_away(board: Board, space: int) -> bool:
    if not (effect := board.effect_at(space)):
        return False
    is_direct = effect.type in (EffectType.GO_TO_JAIL, EffectType.GO_TO_REST_ROOMS)
    return is_direct or board.steps_of(effect, space) is not None


def _check_stacked(wanted: DeckSetup, decks: dict[str, Counter[str]], field: str) -> None:
    if wanted.id not in decks:
        message = f"There is no deck {wanted.id}. The decks are {', '.join(decks) or 'none'}."
        raise InvalidError(f"{field}.id", message)
    cards = decks[wanted.id]
    for card, count in Counter(wanted.top).items():
        if card not in cards:
            message = f"{wanted.id} has no card {card}. Its cards are {', '.join(cards)}."
            raise InvalidError(f"{field}.top", message)
        if count > cards[card]:
            message = f"A card cannot be in two places: {wanted.id} has {cards[card]} {card} left."
            raise InvalidError(f"{field}.top", message)


def _arrange_junior(position: JuniorPosition, setup: GameSetup) -> None:
    for index, wanted in enumerate(setup.players):
        field = f"setup.players[{index}]"
        _classic_only(wanted, field, "in_jail", "jail_turns", "jail_cards", "lapped")
        if wanted.cash == 0:
            raise InvalidError(f"{field}.cash", "The game would be over: give them 1 or more.")
    for index, held in enumerate(setup.properties):
        field = f"setup.properties[{index}]"
        _classic_only(held, field, "buildings", "mortgaged")
        owner = seated(position, held.owner, f"{field}.owner")
        if held.space not in position.board.group_of:
            raise InvalidError(f"{field}.space", f"Space {held.space} is not an amusement.")
        if not position.booths_left(owner):
            raise InvalidError(f"{field}.owner", f"{owner.id} has no booth left.")
        position.booths[held.space] = owner.id


def _classic_only(given: object, field: str, *names: str) -> None:
    for name in names:
        if getattr(given, name):
            raise InvalidError(f"{field}.{name}", f"Junior has no {name}.")


def _arrange_classic(position: ClassicPosition, setup: GameSetup) -> None:
    board = position.board
    if setup.pot and not position.options.free_parking_jackpot:
        raise InvalidError("setup.pot", "There is a pot only with the option free_parking_jackpot.")
    for index, wanted in enumerate(setup.players):
        _arrange_jail(position, wanted, f"setup.players[{index}]")
        position.player(wanted.id).lapped = wanted.lapped and position.counts_laps
    for index, held in enumerate(setup.properties):
        field = f"setup.properties[{index}]"
        if held.space not in board.group_of:
            raise InvalidError(f"{field}.space", f"Nobody can own space {held.space}.")
        if held.buildings not in position.levels:
            raise InvalidError(f"{field}.buildings", "With quick_castles, 5 comes after 3.")
        owner = seated(position, held.owner, f"{field}.owner")
        position.deeds[held.space] = Deed(owner.id, mortgaged=held.mortgaged)
        set_buildings(position, held.space, held.buildings)
    for index, held in enumerate(setup.properties):
        if held.buildings and (fault := _fault_in_buildings(position, held.space)):
            raise InvalidError(f"setup.properties[{index}].buildings", fault)
    for name, stock, built in (
        ("cottages", board.cottages, position.cottages_built),
        ("castles", board.castles, position.castles_built),
    ):
        if built > stock:
            message = f"That takes {built} {name}, and the bank has only {stock}."
            raise InvalidError("setup.properties", message)


def _arrange_jail(position: ClassicPosition, wanted: PlayerSetup, field: str) -> None:
    player, board = position.player(wanted.id), position.board
    if wanted.in_jail:
        if board.jail is None:
            raise InvalidError(f"{field}.in_jail", "This board has no jail.")
        if wanted.position not in (None, board.jail):
            raise InvalidError(f"{field}.position", f"A player in jail is on space {board.jail}.")
        player.space, player.in_jail, player.jail_turns = board.jail, True, wanted.jail_turns
    elif wanted.jail_turns:
        raise InvalidError(f"{field}.jail_turns", "Only a player who is in_jail has jail_turns.")
    for deck in wanted.jail_cards:
        if deck not in board.jail_cards:
            decks = ", ".join(board.jail_cards) or "none"
            message = f"There is no deck {deck} with a jail card. Those that have one are {decks}."
            raise InvalidError(f"{field}.jail_cards", message)
        count = len(board.jail_cards[deck])
        if sum(other.jail_cards.count(deck) for other in position.players) == count:
            message = f"A card cannot be in two places: of jail cards, {deck} has {count}."
            raise InvalidError(f"{field}.jail_cards", message)
        player.jail_cards.append(deck)


def _fault_in_buildings(position: ClassicPosition, space: int) -> str | None:
    name, group = (
        position.board.definition.spaces[space].name,
        position.owners_deeds_in_group(space),
    )
    if position.board.spaces[space].type is not SpaceType.SITE:
        return f"Nothing can be built on {name}."
    if not position.has_whole_group(space):
        return f"Buildings on {name} need one owner for its whole group."
    if any(site.mortgaged for site in group):
        return f"Buildings on {name} need a group with no mortgage."
    lowest = min(site.buildings for site in group)
    is_ahead = position.levels.below(position.deeds[space].buildings) > lowest
    if is_ahead and not position.options.uneven_building:
        return f"The buildings are uneven: {name} is more than one ahead of its group."
    return None
