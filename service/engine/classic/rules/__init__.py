"""The numbered rules, a module for each subject."""

from service.engine.classic.position import ClassicPlayer, ClassicPosition
from service.engine.core.actions import Action
from service.engine.core.play import Play
from service.engine.core.position import Player
from service.engine.facts.refusals import NotBetweenRolls, Refusal

ClassicPlay = Play[ClassicPosition]
ClassicAction = Action[ClassicPosition, ClassicPlayer]


def check_between_rolls(position: ClassicPosition) -> Refusal | None:
    return None if position.between_rolls else NotBetweenRolls()


def check_may_raise(position: ClassicPosition, player: Player) -> Refusal | None:
    """Anyone may raise money between rolls; otherwise, whoever the game waits for."""
    return None if position.steps[-1].awaits(player) else check_between_rolls(position)
