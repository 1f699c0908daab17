"""What a game must provide."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from service.engine.core.actions import Action, ActionType
from service.engine.core.position import P
from service.engine.core.setup import GameSetup
from service.engine.core.table import G, Table
from service.engine.facts.views import GamePlayer, RentClaim, Scene
from service.rulesets.board import Edition


def _none(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True)
class Rulebook(Generic[G, P]):
    edition: Edition
    revision: int
    """Goes up whenever the same actions and luck would give another game."""
    position_type: type[G]
    player_type: type[P]
    actions: Mapping[ActionType, type[Action[G, P]]]

    arrange: Callable[[G, GameSetup], None]
    """Lay out the game's own part of a sandbox, or raise `InvalidError`."""
    open_turn: Callable[[G], None]
    """Stack the steps with which the current player's turn begins."""
    proceed: Callable[[Table[G]], None]
    """After an action: do all that needs nobody, until the top step waits for somebody."""
    candidates: Callable[[G, P], Iterable[Action[G, P]]]
    """With `upkeep`, at least every action to be listed, with a beginner's choice first."""
    on_timeout: Callable[[G, P], Iterable[Action[G, P]]]
    """What a clock does for an awaited player: the first of these that is allowed."""
    describe: Callable[[G, list[GamePlayer]], Scene]
    """Complete the players' views, and add the rest of what clients see."""

    steady_moves: Callable[[G, P], Iterable[Action[G, P]]]
    """What `steady` would like to do when awaited, best first."""
    steady_replies: Callable[[G, P], Iterable[Action[G, P]]] = _none
    """What `steady` would like to do about offers and claims, best first."""
    upkeep: Callable[[G, P], Iterable[Action[G, P]]] = _none
    """More candidates: those that are never awaited, and stay the same from move to move."""
    upkeep_key: Callable[[G, P], Hashable] = _none
    """All that the upkeep's checks and labels depend on; empty when there is no upkeep."""
    held_cards: Callable[[G], Iterable[tuple[str, str]]] = _none
    """The deck and id of each card that is in a player's hand."""
    claims_at_stake: Callable[[G, P, Action[G, P]], Iterable[RentClaim]] = _none
    """The rent claims that an action would make lapse."""


AnyRulebook = Rulebook[Any, Any]


def by_type(*actions: type[Action[G, P]]) -> dict[ActionType, type[Action[G, P]]]:
    return {action.action_type: action for action in actions}
