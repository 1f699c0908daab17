"""Laying out a Disney sandbox."""

from service.engine.classic.board import BOARD, CASTLES, COTTAGES, GO_TO_JAIL, GROUP_OF, JAIL
from service.engine.classic.decks import DECKS
from service.engine.classic.position import ClassicPosition, Deed
from service.engine.classic.rules.buildings import set_buildings
from service.engine.core.setup import GameSetup, PlayerSetup, seated
from service.engine.facts.refusals import InvalidError
from service.rulesets.board import SpaceType


def arrange(position: ClassicPosition, setup: GameSetup) -> None:
    if setup.pot and not position.options.free_parking_jackpot:
        raise InvalidError("setup.pot", "There is a pot only with the option free_parking_jackpot.")
    for index, wanted in enumerate(setup.players):
        _arrange_jail(position, wanted, f"setup.players[{index}]")
    for index, held in enumerate(setup.properties):
        field = f"setup.properties[{index}]"
        if held.space not in GROUP_OF:
            raise InvalidError(f"{field}.space", f"Nobody can own space {held.space}.")
        owner = seated(position, held.owner, f"{field}.owner")
        position.deeds[held.space] = Deed(owner.id, mortgaged=held.mortgaged)
        set_buildings(position, held.space, held.buildings)
    for index, held in enumerate(setup.properties):
        if held.buildings and (fault := _fault_in_buildings(position, held.space)):
            raise InvalidError(f"setup.properties[{index}].buildings", fault)
    for name, stock, left in (
        ("cottages", COTTAGES, position.cottages),
        ("castles", CASTLES, position.castles),
    ):
        if left < 0:
            message = f"That takes {stock - left} {name}, and the bank has only {stock}."
            raise InvalidError("setup.properties", message)


def _arrange_jail(position: ClassicPosition, wanted: PlayerSetup, field: str) -> None:
    player = position.player(wanted.id)
    if wanted.position == GO_TO_JAIL:
        raise InvalidError(f"{field}.position", "Nobody stays on Go to Jail.")
    if wanted.in_jail:
        if wanted.position not in (None, JAIL):
            raise InvalidError(f"{field}.position", f"A player in jail is on space {JAIL}.")
        player.position, player.in_jail, player.jail_turns = JAIL, True, wanted.jail_turns
    elif wanted.jail_turns:
        raise InvalidError(f"{field}.jail_turns", "Only a player who is in_jail has jail_turns.")
    for deck in wanted.jail_cards:
        if deck not in DECKS:
            message = f"There is no deck {deck}. The decks are {', '.join(DECKS)}."
            raise InvalidError(f"{field}.jail_cards", message)
        if any(deck in other.jail_cards for other in position.players):
            message = f"A card cannot be in two places: {deck} has one jail card."
            raise InvalidError(f"{field}.jail_cards", message)
        player.jail_cards.append(deck)


def _fault_in_buildings(position: ClassicPosition, space: int) -> str | None:
    name, group = BOARD[space].name, position.group_of(space)
    if BOARD[space].type is not SpaceType.SITE:
        return f"Nothing can be built on {name}."
    if not position.has_whole_group(space):
        return f"Buildings on {name} need one owner for its whole group."
    if any(site.mortgaged for site in group):
        return f"Buildings on {name} need a group with no mortgage."
    if any(position.deeds[space].buildings - site.buildings > 1 for site in group):
        return f"The buildings are uneven: {name} is more than one ahead of its group."
    return None
