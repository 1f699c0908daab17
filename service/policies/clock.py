"""What the clock does for a player whose time is up."""

from service.engine.core import legality
from service.engine.core.actions import AnyAction
from service.engine.core.position import AnyPosition, Player
from service.engine.core.rulebook import AnyRulebook
from service.engine.facts.action_types import ActionType


def choose(rules: AnyRulebook, position: AnyPosition, player: Player) -> AnyAction:
    """A beginner's choice for an awaited player, except that it buys nothing."""
    for action in legality.answers(rules, position, player):
        if action.type is not ActionType.BUY:
            return action
    raise AssertionError(f"{player.id} is awaited in {position.phase} and cannot answer")
