"""The one way in which an action is checked, listed and applied, under any rules."""

from collections.abc import Hashable, Iterable
from typing import Any

from service.engine.core import undo
from service.engine.core.actions import AnyAction
from service.engine.core.play import Play
from service.engine.core.position import AnyPosition, Player
from service.engine.core.rulebook import AnyRulebook
from service.engine.facts import refusals
from service.engine.facts.action_types import ActionType, GameAction
from service.engine.facts.refusals import Refusal
from service.engine.facts.vocabulary import Ending

MAX_ACTIONS = 50_000
MAX_SIDE_ACTIONS = 200

# Offers have a limit of their own, and nobody is ever kept from leaving.
_UNCOUNTED = (ActionType.PROPOSE_TRADE, ActionType.RESIGN)


class RefusedError(Exception):
    """An action was refused, and nothing has changed. It carries what `text` needs to say why."""

    def __init__(self, refusal: Refusal, position: AnyPosition, player: str | None = None) -> None:
        super().__init__(refusal)
        self.refusal, self.position, self.player = refusal, position, player


def require_running(position: AnyPosition) -> None:
    if not position.steps:
        refusal = refusals.GameOver() if position.result else refusals.NotStarted()
        raise RefusedError(refusal, position)


def admit(
    rules: AnyRulebook, position: AnyPosition, player: Player, posted: GameAction
) -> AnyAction:
    """The action that was posted, ready to `apply`; or raise `RefusedError`."""
    require_running(position)
    refusal: Refusal | None
    if posted.decision not in (None, position.decision):
        refusal = refusals.StaleDecision()
    elif player.out:
        refusal = refusals.PlayerOut()
    elif posted.type not in rules.actions:
        refusal = refusals.NotInThisGame(posted.type)
    else:
        action = rules.actions[posted.type].read(posted)
        if (refusal := check(position, player, action)) is None:
            return action
    raise RefusedError(refusal, position, player.id)


def check(position: AnyPosition, player: Player, action: AnyAction) -> Refusal | None:
    """Why a player who is in a running game may not do this now, if there is a reason."""
    if position.paused and action.type is not ActionType.RESIGN:
        return refusals.GamePaused()
    if player.side_actions >= MAX_SIDE_ACTIONS and _is_side_action(position, player, action):
        return refusals.TooManyActions()
    return action.check(position, player)


def allowed(position: AnyPosition, player: Player, actions: Iterable[AnyAction]) -> list[AnyAction]:
    return [action for action in actions if check(position, player, action) is None]


def first_allowed(
    position: AnyPosition, player: Player, actions: Iterable[AnyAction]
) -> AnyAction | None:
    for action in actions:
        if check(position, player, action) is None:
            return action
    return None


def is_awaited(position: AnyPosition, player: Player, action: AnyAction) -> bool:
    step = position.steps[-1]
    return action.answers is step.phase and step.awaits(player)


def _is_side_action(position: AnyPosition, player: Player, action: AnyAction) -> bool:
    return not (is_awaited(position, player, action) or action.type in _UNCOUNTED)


def answers(rules: AnyRulebook, position: AnyPosition, player: Player) -> list[AnyAction]:
    """The actions that are allowed and awaited, with a beginner's choice first."""
    candidates = rules.candidates(position, player)
    return allowed(position, player, (a for a in candidates if is_awaited(position, player, a)))


def deed_actions_key(rules: AnyRulebook, position: AnyPosition, player: Player) -> Hashable:
    """Equal, on one board, where the same deed_actions is allowed; empty where none is."""
    is_barred = position.paused or player.side_actions >= MAX_SIDE_ACTIONS
    return () if is_barred else rules.deed_actions_key(position, player)


def undoing(position: AnyPosition) -> list[AnyAction]:
    """The action Undo, if the option is on."""
    return [undo.Undo()] if position.options.undo else []


def apply(
    rules: AnyRulebook,
    play: Play[Any],
    player: Player,
    action: AnyAction,
    *,
    is_chosen: bool = True,
) -> None:
    """Carry out an action that has passed its check, and all that follows from it.

    One that the server made for the player, and they have not chosen, cannot be undone.
    """
    position = play.position
    if position.options.undo and action.type is not ActionType.UNDO:
        if is_chosen:
            before, first_event = undo.copy_of(position), len(play.events)
            _apply(rules, play, player, action)
            undo.remember(position, player.id, before, play.events[first_event:])
            return
        position.undo_history = None
    _apply(rules, play, player, action)


def _apply(rules: AnyRulebook, play: Play[Any], player: Player, action: AnyAction) -> None:
    position = play.position
    decided = position.steps[-1].first_decision
    position.actions += 1
    if _is_side_action(position, player, action):
        player.side_actions += 1
    action.apply(play, player)
    rules.proceed(play)
    if position.actions >= MAX_ACTIONS and not position.result:
        play.finish(Ending.ROUND_LIMIT, out_of_actions=True)
        rules.proceed(play)
    if position.steps and position.steps[-1].first_decision != decided:
        position.open_decision()
