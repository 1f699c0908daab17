"""The base of the classes that hold the rules: one for each type of action."""

from collections.abc import Iterable
from typing import Any, ClassVar, Generic, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import asdict

from service.engine.core.play import G, Play
from service.engine.core.position import AnyPosition, P, Player
from service.engine.facts.action_types import NOTHING, ActionType, GameAction, TradeGoods
from service.engine.facts.refusals import NotYourTurn, Refusal, WrongPhase
from service.engine.facts.vocabulary import Phase


class Label(NamedTuple):
    """A button's message, and the facts that fill its placeholders."""

    english: str
    space: int = 0
    amount: int = 0
    player: str = ""
    buildings: int = 0
    to: str = ""
    give: TradeGoods = NOTHING
    receive: TradeGoods = NOTHING


class Action(Struct, Generic[G, P], frozen=True, gc=False):
    """One type of action, with its rule. `check` both lists and validates it."""

    type: ClassVar[ActionType]
    answers: ClassVar[Phase | None] = None
    """The phase in which the game waits for this action."""
    label: ClassVar[str]
    """Its button's message."""
    verbs: ClassVar[str]
    """A message that lists the words which people may type for it."""

    @classmethod
    def is_awaited(cls, position: G, player: P) -> bool:
        step = position.steps[-1]
        return cls.answers is step.phase and step.awaits(player)

    @classmethod
    def choices(cls, position: G, player: P) -> Iterable["Action[G, P]"]:
        """Those to check when listing: at least all that are allowed now.

        Unless a class says more, that is one while it is awaited, about the step's own space.
        """
        if cls.is_awaited(position, player):
            yield cls.read(GameAction(cls.type, space=position.steps[-1].subject()))

    @classmethod
    def buttons(cls, position: G, player: P) -> Iterable["Action[G, P]"]:
        """Those that a front end would show now, greyed out if they are refused."""
        return cls.choices(position, player)

    def labelled(self, position: G, player: P) -> Label:
        return Label(self.label, getattr(self, "space", 0), getattr(self, "amount", 0))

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
