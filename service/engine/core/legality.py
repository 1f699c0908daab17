"""The one way in which actions are checked and listed, under any rules."""

from collections.abc import Hashable, Iterable
from itertools import chain

from service.engine.core.actions import AnyAction
from service.engine.core.position import AnyPosition, Player
from service.engine.core.rulebook import AnyRulebook
from service.engine.core.undo import Undo
from service.engine.facts import refusals
from service.engine.facts.action_types import ActionType, GameAction
from service.engine.facts.refusals import Refusal

MAX_SIDE_ACTIONS = 200

# Offers have a limit of their own, and nobody is ever kept from leaving.
_UNCOUNTED = (ActionType.PROPOSE_TRADE, ActionType.RESIGN)


class RefusedError(Exception):
    """An action was refused, and nothing has changed. It carries what `text` needs to say why."""

    index: int | None = None
    """In a batch: which of its actions it was."""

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
    if posted.decision not in (None, position.decision):
        raise RefusedError(refusals.StaleDecision(), position, player.id)
    if posted.type not in rules.actions:
        refusal = refusals.PlayerOut() if player.out else refusals.NotInThisGame(posted.type)
        raise RefusedError(refusal, position, player.id)
    action = rules.actions[posted.type].read(posted)
    require_allowed(position, player, action)
    return action


def require_allowed(position: AnyPosition, player: Player, action: AnyAction) -> None:
    require_running(position)
    if refusal := refusals.PlayerOut() if player.out else check(position, player, action):
        raise RefusedError(refusal, position, player.id)


def check(position: AnyPosition, player: Player, action: AnyAction) -> Refusal | None:
    """Why a player who is in a running game may not do this now, if there is a reason."""
    if position.paused and action.type is not ActionType.RESIGN:
        return refusals.GamePaused()
    if player.side_actions >= MAX_SIDE_ACTIONS and is_side_action(position, player, action):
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


def is_side_action(position: AnyPosition, player: Player, action: AnyAction) -> bool:
    return not (is_awaited(position, player, action) or action.type in _UNCOUNTED)


def answers(rules: AnyRulebook, position: AnyPosition, player: Player) -> list[AnyAction]:
    """The actions that are allowed and awaited, with a beginner's choice first."""
    candidates = rules.candidates(position, player)
    return allowed(position, player, (a for a in candidates if is_awaited(position, player, a)))


def legal_actions(rules: AnyRulebook, position: AnyPosition, player: Player) -> list[AnyAction]:
    """All that the player may do now, but for resigning, offers and bids above the lowest.

    The awaited actions come first, and the first of them is a beginner's choice.
    """
    if player.out or not position.steps:
        return []
    candidates = chain(
        rules.candidates(position, player), rules.deed_actions(position, player), _undo(position)
    )
    actions = allowed(position, player, candidates)
    return sorted(actions, key=lambda action: not is_awaited(position, player, action))


def refused_actions(
    rules: AnyRulebook, position: AnyPosition, player: Player
) -> list[tuple[AnyAction, Refusal]]:
    """What a front end would have a button for and the player may not do now, with the reasons."""
    if player.out or not position.steps:
        return []
    buttons = chain(rules.button_actions(position, player), _undo(position))
    return [(each, refusal) for each in buttons if (refusal := check(position, player, each))]


def _undo(position: AnyPosition) -> list[AnyAction]:
    return [Undo()] if position.options.undo else []


def bystander_key(rules: AnyRulebook, position: AnyPosition, player: Player) -> Hashable:
    """For caching the legal actions of a player who is not awaited, which seldom change.

    Equal keys mean equal actions. It is None where the actions must be worked out afresh.
    """
    if not position.steps or position.steps[-1].awaits(player):
        return None
    if position.has_side_business() or position.undo_history:
        return None
    is_barred = player.out or position.paused or player.side_actions >= MAX_SIDE_ACTIONS
    deeds = () if is_barred else rules.deed_actions_key(position, player)
    return position.board.id, position.options, position.revision, deeds
