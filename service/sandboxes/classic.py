"""The part of a setup that belongs to the classic rules: jail, deeds and buildings."""

from service.engine.classic.position import ClassicPosition, Deed
from service.engine.classic.rules.buildings import set_buildings
from service.rulesets.types import SpaceType
from service.sandboxes.setup import GameSetup, PlayerSetup, seated
from service.shapes.errors import InvalidError


def arrange(position: ClassicPosition, setup: GameSetup) -> None:
    board = position.board
    if setup.pot and not position.options.free_parking_jackpot:
        raise InvalidError("setup.pot", "There is a pot only with the option free_parking_jackpot.")
    for index, wanted in enumerate(setup.players):
        _arrange_jail(position, wanted, f"setup.players[{index}]")
    for index, held in enumerate(setup.properties):
        field = f"setup.properties[{index}]"
        if held.space not in board.group_of:
            raise InvalidError(f"{field}.space", f"Nobody can own space {held.space}.")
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
        if any(deck in other.jail_cards for other in position.players):
            message = f"A card cannot be in two places: {deck} has one jail card."
            raise InvalidError(f"{field}.jail_cards", message)
        player.jail_cards.append(deck)


def _fault_in_buildings(position: ClassicPosition, space: int) -> str | None:
    name, group = position.board.definition.spaces[space].name, position.group_of(space)
    if position.board.spaces[space].type is not SpaceType.SITE:
        return f"Nothing can be built on {name}."
    if not position.has_whole_group(space):
        return f"Buildings on {name} need one owner for its whole group."
    if any(site.mortgaged for site in group):
        return f"Buildings on {name} need a group with no mortgage."
    if any(position.deeds[space].buildings - site.buildings > 1 for site in group):
        return f"The buildings are uneven: {name} is more than one ahead of its group."
    return None
