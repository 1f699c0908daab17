"""Laying out a Junior sandbox."""

from service.engine.core.setup import GameSetup, seated
from service.engine.facts.refusals import InvalidError
from service.engine.junior.board import BOARD, GO_TO_REST_ROOMS
from service.engine.junior.position import JuniorPosition
from service.rulesets.board import SpaceType


def arrange(position: JuniorPosition, setup: GameSetup) -> None:
    for index, wanted in enumerate(setup.players):
        field = f"setup.players[{index}]"
        _only_in_disney(wanted, field, "in_jail", "jail_turns", "jail_cards")
        if wanted.cash == 0:
            raise InvalidError(f"{field}.cash", "The game would be over: give them $1 or more.")
        if wanted.position == GO_TO_REST_ROOMS:
            raise InvalidError(f"{field}.position", "Nobody stays on Go to Rest Rooms.")
    for index, held in enumerate(setup.properties):
        field = f"setup.properties[{index}]"
        _only_in_disney(held, field, "buildings", "mortgaged")
        owner = seated(position, held.owner, f"{field}.owner")
        if held.space >= len(BOARD) or BOARD[held.space].type is not SpaceType.AMUSEMENT:
            raise InvalidError(f"{field}.space", f"Space {held.space} is not an amusement.")
        if not position.booths_left(owner):
            raise InvalidError(f"{field}.owner", f"{owner.id} has no booth left.")
        position.booths[held.space] = owner.id


def _only_in_disney(given: object, field: str, *names: str) -> None:
    for name in names:
        if getattr(given, name):
            raise InvalidError(f"{field}.{name}", f"Monopoly Junior has no {name}.")
