"""What a kind of rules provides: a class for each type of action, a rulebook, and a view."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from inspect import getattr_static
from typing import Any, ClassVar, Generic, Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from service.engine.core.play import G, Play
from service.engine.core.position import AnyPosition, P, Player, Step
from service.engine.facts.refusals import NotYourTurn, Refusal, WrongPhase
from service.engine.facts.views import GamePlayer, GameResult, PositionView, RentClaim, Turn
from service.engine.facts.vocabulary import NOTHING, ActionType, GameAction, Phase, TradeGoods
from service.rulesets.board import Board
from service.rulesets.options import GameOptions


class Label(Struct, frozen=True, gc=False):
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
    is_also_unawaited: ClassVar[bool] = False
    """It may be allowed outside that phase too."""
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
            return [cls(position.steps[-1].subject()) if cls.__struct_fields__ else cls()]
        return []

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


def _none(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True)
class Rulebook(Generic[G, P]):
    dice: int
    position_type: type[G]
    player_type: type[P]
    actions: Mapping[ActionType, type[Action[G, P]]]
    """In the order in which they are listed."""

    open_turn: Callable[[G], None]
    """Stack the steps with which the current player's turn begins."""
    proceed: Callable[[Play[G]], None]
    """After an action: do all that needs nobody, until the top step waits for somebody."""
    describe: Callable[[G, list[GamePlayer]], PositionView]
    """Complete the players' views, and add the rest of what clients see."""

    prepare: Callable[[Play[G]], object] = _none
    """Just before the first turn: hand out what the options say."""
    held_cards: Callable[[G], Sequence[tuple[str, str]]] = _none
    """The deck and id of each card that is in a player's hand."""
    claims_at_stake: Callable[[G, P, Action[G, P]], Iterable[RentClaim]] = _none
    """The rent claims that an action would make lapse."""

    players_to_answer: Callable[[G], Iterable[str]] = _none
    """The players who have an offer to answer, or rent that they can claim now."""

    @cached_property
    def answering(self) -> dict[Phase | None, list[type[Action[G, P]]]]:
        """The actions that answer each phase."""
        return {phase: [a for a in self.actions.values() if a.answers is phase] for phase in Phase}

    @cached_property
    def beside(self) -> dict[Phase | None, list[type[Action[G, P]]]]:
        """The other actions that may be listed in each phase. With None: in somebody else's."""
        usual = vars(Action)["choices"]
        listed = [a for a in self.actions.values() if getattr_static(a, "choices") is not usual]
        side = [each for each in listed if each.is_also_unawaited or not each.answers]
        return {None: side} | {
            phase: [each for each in side if each.answers is not phase] for phase in Phase
        }

    @property
    def revision(self) -> int:
        return self.position_type.latest_revision

    def new_position(self, board: Board, options: GameOptions) -> G:
        return self.position_type(board=board, revision=self.revision, options=options)

    def seat(self, position: G, player_id: str, name: str, mover: str) -> None:
        cash = position.options.starting_cash
        position.players.append(self.player_type(id=player_id, name=name, mover=mover, cash=cash))


AnyRulebook = Rulebook[Any, Any]


def by_type(
    actions: Collection[type[Action[G, P]]], steps: Iterable[type[Step]]
) -> dict[ActionType, type[Action[G, P]]]:
    """It fails at import for an action that lacks a part, or a step on which play would stick.

    `steps` are those that the rules do not carry out by themselves.
    """
    for action in actions:
        assert action.label
        assert action.verbs
        assert action.__struct_fields__ == tuple(action.type.takes), f"{action} has other fields"
    answered = {action.answers for action in actions if action.answers}
    for step in steps:
        assert step.phase in answered, f"Nothing answers or carries out {step}"
    return {each.type: each for kind in ActionType for each in actions if each.type is kind}


def describe_turn(position: AnyPosition) -> Turn | None:
    if position.phase is None:
        return None
    return Turn(
        position.current.id,
        position.round,
        position.phase,
        position.decision,
        [player.id for player in position.awaited()],
        position.steps[-1].subject(),
        position.dice or None,
        speed_die=position.speed_die,
        last_round=position.last_round,
    )


def describe_result(position: AnyPosition) -> GameResult | None:
    if position.result is None:
        return None
    standings = []
    for standing in position.result.standings:
        player = position.player(standing.player)
        standings.append(replace(standing, cash=player.cash, net_worth=position.net_worth(player)))
    return replace(position.result, standings=standings)


def describe_position(rules: AnyRulebook, position: AnyPosition) -> PositionView:
    players = [
        GamePlayer(
            id=player.id,
            name=player.name,
            mover=player.mover,
            cash=player.cash,
            position=player.space,
            out=player.out,
            net_worth=position.net_worth(player),
            legal_actions=[],
        )
        for player in position.players
    ]
    view = rules.describe(position, players)
    view.turn = describe_turn(position)
    view.result = describe_result(position)
    return view
