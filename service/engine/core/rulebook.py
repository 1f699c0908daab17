"""What a kind of rules must provide."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from service.engine.core.actions import Action
from service.engine.core.play import G, Play
from service.engine.core.position import P, Step
from service.engine.facts.action_types import ActionType
from service.engine.facts.views import GamePlayer, PositionView, RentClaim
from service.rulesets.board import Board
from service.rulesets.options import GameOptions


def _none(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True)
class Rulebook(Generic[G, P]):
    revision: int
    """The latest. It goes up whenever the same actions and luck would give another game."""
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
    held_cards: Callable[[G], Iterable[tuple[str, str]]] = _none
    """The deck and id of each card that is in a player's hand."""
    claims_at_stake: Callable[[G, P, Action[G, P]], Iterable[RentClaim]] = _none
    """The rent claims that an action would make lapse."""

    players_to_answer: Callable[[G], Iterable[str]] = _none
    """The players who have an offer to answer, or rent that they can claim now."""

    def new_position(self, board: Board, options: GameOptions, revision: int | None = None) -> G:
        return self.position_type(board=board, revision=revision or self.revision, options=options)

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
