"""`expert` under either kind of rules."""

from collections.abc import Iterable
from typing import Any

from service.engine.classic.position import ClassicPosition
from service.engine.core import legality
from service.engine.core.actions import AnyAction
from service.engine.referee import clock_choice
from service.policies.expert import classic, junior
from service.policies.memory import Memory


def reply(position: Any, player: Any) -> AnyAction | None:
    """Its answer to an offer, or its claim for rent."""
    wishes = classic.replies(position, player) if position.has_side_business() else ()
    return legality.first_allowed(position, player, wishes)


def answer(position: Any, player: Any, trade: str) -> AnyAction | None:
    """To one open offer."""
    return legality.first_allowed(position, player, classic.answers_to(position, player, trade))


def move(position: Any, player: Any, memory: Memory) -> AnyAction:
    """For a player whom the game waits for."""
    if isinstance(position, ClassicPosition):
        wishes: Iterable[AnyAction] = classic.moves(position, player, memory)
    else:
        wishes = junior.moves(position, player)
    return legality.first_allowed(position, player, wishes) or clock_choice(position, player)


def chances(position: Any) -> dict[str, float]:
    """Of winning, for every player of a game that has started."""
    if position.result:
        known = dict.fromkeys(position.result.winners, 1 / len(position.result.winners))
    elif isinstance(position, ClassicPosition):
        known = classic.chances(position)
    else:
        known = junior.chances(position)
    return {player.id: known.get(player.id, 0.0) for player in position.players}
