"""The one way in which actions are checked and listed, under any rules."""

from collections.abc import Iterable

from service.engine.core.position import AnyPosition, Player
from service.engine.core.rulebook import AnyAction, AnyRulebook
from service.engine.facts import refusals
from service.engine.facts.refusals import Refusal
from service.engine.facts.vocabulary import ActionType, GameAction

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
    if position.paused or player.side_actions >= MAX_SIDE_ACTIONS:
        return [action for action in actions if check(position, player, action) is None]
    # Nothing else holds for all actions alike, and listing is most of a step's time.
    return [action for action in actions if action.check(position, player) is None]


def first_allowed(
    position: AnyPosition, player: Player, actions: Iterable[AnyAction]
) -> AnyAction | None:
    for action in actions:
        if check(position, player, action) is None:
            return action
    return None


def is_side_action(position: AnyPosition, player: Player, action: AnyAction) -> bool:
    return not (action.is_awaited(position, player) or action.type in _UNCOUNTED)


def answers(rules: AnyRulebook, position: AnyPosition, player: Player) -> list[AnyAction]:
    """The actions that are allowed and awaited, with a beginner's choice first."""
    step = position.steps[-1]
    kinds = rules.answering[step.phase] if step.awaits(player) else ()
    return allowed(position, player, _choices(kinds, position, player))


def legal_actions(rules: AnyRulebook, position: AnyPosition, player: Player) -> list[AnyAction]:
    """All that the player may do now, but for resigning, offers and bids above the lowest.

    The awaited actions come first, and the first of them is a beginner's choice.
    """
    if player.out or not position.steps:
        return []
    step = position.steps[-1]
    if step.awaits(player):
        kinds = rules.answering[step.phase] + rules.beside[step.phase]
    else:
        kinds = rules.beside[None]
    return allowed(position, player, _choices(kinds, position, player))


def refused_actions(
    rules: AnyRulebook, position: AnyPosition, player: Player
) -> list[tuple[AnyAction, Refusal]]:
    """What a front end would have a button for and the player may not do now, with the reasons."""
    if player.out or not position.steps:
        return []
    buttons = [each for kind in rules.actions.values() for each in kind.buttons(position, player)]
    return [(each, refusal) for each in buttons if (refusal := check(position, player, each))]


def _choices(
    kinds: Iterable[type[AnyAction]], position: AnyPosition, player: Player
) -> list[AnyAction]:
    return [action for kind in kinds for action in kind.choices(position, player)]
