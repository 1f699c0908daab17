"""A position: all that lies face up on the table, as plain data.

What is unfinished is a stack of steps. The top one is the phase, and whatever it interrupted
lies beneath it, so nothing is lost when one thing happens in the middle of another.
"""

from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from service.engine.facts.views import GameResult
from service.engine.facts.vocabulary import Phase, SpeedDie
from service.rulesets.board import Board
from service.rulesets.options import GameOptions


class Player(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    name: str
    mover: str
    cash: int
    space: int = 0
    out: bool = False
    # Both count the current turn, whoever's it is, and are limited.
    offers_made: int = 0
    side_actions: int = 0

    def copy(self) -> Self:
        return replace(self)


class Step(Struct, tag_field="step", kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something unfinished. A step with no phase never waits for anybody."""

    phase: ClassVar[Phase | None] = None

    first_decision: int = 0
    """The position's `decision` when the game first waited on this step, which so identifies it."""

    def awaits(self, player: Player) -> bool:
        raise NotImplementedError

    def subject(self) -> int | None:
        """The deed that is being decided."""
        return None

    def copy(self) -> Self:
        return replace(self)


class PlayerStep(Step):
    """A step that is one player's business, and is dropped if they leave."""

    player: str

    def awaits(self, player: Player) -> bool:
        return player.id == self.player


class RollStep(PlayerStep, tag="roll"):
    phase = Phase.ROLL


class UndoHistory(Struct, forbid_unknown_fields=True):
    """What one player can take back. See `undo`."""

    player: str
    first: bytes
    copies: list[bytes] = []
    undos: int = 0


P = TypeVar("P", bound=Player)
S = TypeVar("S", bound=Step)


class Position(Struct, Generic[P, S], tag_field="rules", kw_only=True, forbid_unknown_fields=True):
    latest_revision: ClassVar[int] = 1
    """It goes up whenever the same actions and luck would give another game."""

    board: Board
    revision: int
    """The revision of the rules that the game began under, and keeps."""
    options: GameOptions
    players: list[P] = []
    steps: list[S] = []
    starter: int = 0
    turn: int = 0
    round: int = 0
    decision: int = 0
    actions: int = 0
    dice: list[int] = []
    pot: int = 0
    leavers: list[str] = []
    result: GameResult | None = None
    paused: bool = False
    undo_history: UndoHistory | None = field(default=None, name="trail")
    speed_die: SpeedDie | None = None
    last_round: bool = False
    """V4: it has been called."""

    @property
    def final_round(self) -> int:
        return self.round if self.last_round else self.options.max_rounds

    @property
    def phase(self) -> Phase | None:
        return self.steps[-1].phase if self.steps else None

    @property
    def current(self) -> P:
        return self.players[self.turn]

    @property
    def names(self) -> dict[str, str]:
        return {player.id: player.name for player in self.players}

    def find(self, player_id: str) -> P | None:
        for player in self.players:
            if player.id == player_id:
                return player
        return None

    def player(self, player_id: str) -> P:
        for player in self.players:
            if player.id == player_id:
                return player
        raise KeyError(player_id)

    def still_in(self) -> list[P]:
        return [player for player in self.players if not player.out]

    def opponents(self, player: P) -> list[P]:
        """The others who are still in, in seat order from the player's left."""
        seat = [each.id for each in self.players].index(player.id)
        return [other for other in self.players[seat + 1 :] + self.players[:seat] if not other.out]

    def awaited(self) -> list[P]:
        if not self.steps:
            return []
        step = self.steps[-1]
        if isinstance(step, PlayerStep):
            return [self.player(step.player)]
        return [player for player in self.players if step.awaits(player)]

    def copy(self) -> Self:
        """Playing on either leaves the other alone. It has nothing to undo."""
        return replace(
            self,
            players=[player.copy() for player in self.players],
            steps=[step.copy() for step in self.steps],
            leavers=self.leavers.copy(),
            undo_history=None,
        )

    def open_decision(self) -> None:
        """The game has come to wait on the top step, for the first time or again."""
        self.decision += 1
        step = self.steps[-1]
        step.first_decision = step.first_decision or self.decision

    def net_worth(self, player: P) -> int:
        """What decides a game that nobody won outright."""
        return player.cash

    def has_side_business(self) -> bool:
        """Whether an offer or a claim is open. They lie beside the stack, as they never block."""
        return False


AnyPosition = Position[Any, Any]
