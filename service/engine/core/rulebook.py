"""What a kind of rules must provide."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from service.engine.core.actions import Action
from service.engine.core.play import G, Play
from service.engine.core.position import P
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

    open_turn: Callable[[G], None]
    """Stack the steps with which the current player's turn begins."""
    proceed: Callable[[Play[G]], None]
    """After an action: do all that needs nobody, until the top step waits for somebody."""
    candidates: Callable[[G, P], Iterable[Action[G, P]]]
    """With `deed_actions`, at least every action to be listed, with a beginner's choice first."""
    describe: Callable[[G, list[GamePlayer]], PositionView]
    """Complete the players' views, and add the rest of what clients see."""

    button_actions: Callable[[G, P], Iterable[Action[G, P]]]
    """What a front end would have a button for now, allowed or not."""

    prepare: Callable[[Play[G]], object] = _none
    """Just before the first turn: hand out what the options say."""
    deed_actions: Callable[[G, P], Iterable[Action[G, P]]] = _none
    """Candidates to build, sell and mortgage between rolls."""
    deed_actions_key: Callable[[G, P], Hashable] = _none
    """All that those actions and their checks depend on, besides the board and the options."""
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


def by_type(*actions: type[Action[G, P]]) -> dict[ActionType, type[Action[G, P]]]:
    assert all(action.__struct_fields__ == tuple(action.type.takes) for action in actions)
    return {action.type: action for action in actions}
