"""How `steady` makes the one choice that Junior has."""

from collections.abc import Iterator

from service.engine.core.position import Player
from service.engine.junior.position import BoothStep, JuniorPosition
from service.engine.junior.turn import JuniorAction, PlaceBooth
from service.policies.memory import Memory


def moves(position: JuniorPosition, me: Player, memory: Memory) -> Iterator[JuniorAction]:
    """Take the booth of the richest opponent."""
    step = position.steps[-1]
    if isinstance(step, BoothStep):
        cash = {space: position.player(owner).cash for space, owner in position.booths.items()}
        spaces = position.free_booth_spaces(me, step.group)
        yield PlaceBooth(max(spaces, key=lambda space: cash.get(space, 0)))
