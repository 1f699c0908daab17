"""The part of a setup that belongs to the junior rules: the booths."""

from service.engine.junior.position import JuniorPosition
from service.sandboxes.setup import GameSetup, seated
from service.shapes.errors import InvalidError


def arrange(position: JuniorPosition, setup: GameSetup) -> None:
    for index, wanted in enumerate(setup.players):
        field = f"setup.players[{index}]"
        _classic_only(wanted, field, "in_jail", "jail_turns", "jail_cards")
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
