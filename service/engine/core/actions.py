"""The base of the classes that hold the rules: one for each type of action."""

from typing import Any, ClassVar, Generic, Self

from msgspec import Struct
from msgspec.structs import asdict

from service.engine.core.play import G, Play
from service.engine.core.position import AnyPosition, P, Player
from service.engine.facts.action_types import ActionType, GameAction
from service.engine.facts.refusals import NotYourTurn, Refusal, WrongPhase
from service.engine.facts.vocabulary import Phase


class Action(Struct, Generic[G, P], frozen=True, gc=False):
    """One type of action, with its rule. `check` both lists and validates it."""

    type: ClassVar[ActionType]
    answers: ClassVar[Phase | None] = None
    """The phase in which the game waits for this action."""

    def check(self, position: G, player: P) -> Refusal | None:
        """Why the player may not do this now, if there is a reason. Changes nothing."""
        return check_awaited(position, player, self.answers)

    def apply(self, play: Play[G], player: P) -> None:
        """Do it. `check` has passed."""
        raise NotImplementedError

    def cash_change(self, position: G, player: P) -> int | None:
        return None

    def max_amount(self, player: P) -> int | None:
        return None

    @classmethod
    def read(cls, posted: GameAction) -> Self:
        given = ((name, getattr(posted, name)) for name in cls.__struct_fields__)
        return cls(**{name: value for name, value in given if value is not None})

    def posted(self, decision: int | None = None) -> GameAction:
        return GameAction(self.type, decision, **asdict(self))


AnyAction = Action[Any, Any]


def check_awaited(position: AnyPosition, player: Player, phase: Phase | None) -> Refusal | None:
    """Refuse unless the game is waiting for this player, in this phase."""
    step = position.steps[-1]
    if not step.awaits(player):
        return NotYourTurn()
    return None if step.phase is phase else WrongPhase()
