"""The one way in which an action is checked, listed and applied, in any game."""

from collections.abc import Iterable
from typing import Any

from service.engine.core.actions import ActionType, AnyAction, GameAction
from service.engine.core.position import Player, Position
from service.engine.core.rulebook import AnyRulebook
from service.engine.core.table import Table
from service.engine.facts.refusals import Refusal, RefusalCode, RefusedError
from service.engine.facts.views import GamePlayer, LegalAction, Scene, Turn
from service.engine.facts.vocabulary import Ending
from service.rulesets.memo import Memo

MAX_ACTIONS = 50_000
MAX_SIDE_ACTIONS = 200

# Offers have a limit of their own, and nobody is ever kept from leaving.
_UNCOUNTED = (ActionType.PROPOSE_TRADE, ActionType.RESIGN)

_upkeep = Memo[list[LegalAction]](2_000)


def check_running(position: Position[Any, Any]) -> Refusal | None:
    if position.result:
        return Refusal(RefusalCode.GAME_OVER, "The game is over.")
    if not position.steps:
        return Refusal(RefusalCode.NOT_STARTED, "The game has not started yet.")
    return None


def admit(
    rules: AnyRulebook, position: Position[Any, Any], player: Player, posted: GameAction
) -> AnyAction:
    """The action that was posted, ready to `apply`; or raise `RefusedError`."""
    if refusal := check_running(position) or _check_posted(rules, position, player, posted):
        raise RefusedError(refusal)
    action = rules.actions[posted.type].read(posted)
    if refusal := check(position, player, action):
        raise RefusedError(refusal)
    return action


def _check_posted(
    rules: AnyRulebook, position: Position[Any, Any], player: Player, posted: GameAction
) -> Refusal | None:
    if posted.decision not in (None, position.decision):
        return Refusal(RefusalCode.STALE_DECISION, "The game has moved on since then. Look again.")
    if player.out:
        return Refusal(RefusalCode.PLAYER_OUT, "You are out of the game.")
    if posted.type not in rules.actions:
        return Refusal(RefusalCode.NOT_IN_THIS_GAME, f"{rules.edition.name} has no {posted.type}.")
    return None


def check(position: Position[Any, Any], player: Player, action: AnyAction) -> Refusal | None:
    """Why a player who is in a running game may not do this now, if there is a reason."""
    if player.side_actions >= MAX_SIDE_ACTIONS and _is_side_action(position, player, action):
        return Refusal(
            RefusalCode.TOO_MANY_ACTIONS, "You have done a lot this turn. Wait for the next."
        )
    return action.check(position, player)


def first_allowed(
    position: Position[Any, Any], player: Player, actions: Iterable[AnyAction]
) -> AnyAction | None:
    for action in actions:
        if check(position, player, action) is None:
            return action
    return None


def is_awaited(position: Position[Any, Any], player: Player, action: AnyAction) -> bool:
    step = position.steps[-1]
    return action.answers is step.phase and bool(step.awaits(player))


def _is_side_action(position: Position[Any, Any], player: Player, action: AnyAction) -> bool:
    return not is_awaited(position, player, action) and action.action_type not in _UNCOUNTED


def apply(rules: AnyRulebook, table: Table[Any], player: Player, action: AnyAction) -> None:
    """Carry out an action that has passed its check, and all that follows from it."""
    position = table.position
    decided = position.steps[-1]
    position.actions += 1
    if _is_side_action(position, player, action):
        player.side_actions += 1
    action.apply(table, player)
    rules.proceed(table)
    if position.actions >= MAX_ACTIONS and not position.result:
        table.finish(Ending.ROUND_LIMIT)
        rules.proceed(table)
    if position.steps and position.steps[-1] is not decided:
        position.decision += 1


def default_action(rules: AnyRulebook, position: Position[Any, Any], player: Player) -> AnyAction:
    """What a clock does for an awaited player."""
    action = first_allowed(position, player, rules.on_timeout(position, player))
    if action is None:
        raise AssertionError(f"{player.id} is awaited in {position.phase} and cannot answer")
    return action


def answers(rules: AnyRulebook, position: Position[Any, Any], player: Player) -> list[AnyAction]:
    """The actions that are allowed and awaited."""
    awaited = (
        each for each in rules.candidates(position, player) if is_awaited(position, player, each)
    )
    return [action for action in awaited if check(position, player, action) is None]


def legal_actions(
    rules: AnyRulebook, position: Position[Any, Any], player: Player
) -> list[LegalAction]:
    if player.out or not position.steps:
        return []
    listed = _list(position, player, rules.candidates(position, player))
    # Late in a game this is most of the list, and working it out most of the cost of a move.
    if player.side_actions < MAX_SIDE_ACTIONS and (key := rules.upkeep_key(position, player)):
        listed += _upkeep.get(key, lambda: _list(position, player, rules.upkeep(position, player)))
    return listed


def _list(
    position: Position[Any, Any], player: Player, candidates: Iterable[AnyAction]
) -> list[LegalAction]:
    first: list[LegalAction] = []
    others: list[LegalAction] = []
    for action in candidates:
        if check(position, player, action) is None:
            awaited = is_awaited(position, player, action)
            (first if awaited else others).append(
                LegalAction(
                    action.posted(position.decision if awaited else None),
                    action.label(position, player),
                    awaited,
                    action.cash_change(position, player),
                    action.max_amount(player),
                )
            )
    return first + others


def describe_turn(position: Position[Any, Any]) -> Turn | None:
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
    )


def describe(rules: AnyRulebook, position: Position[Any, Any]) -> Scene:
    players = [
        GamePlayer(
            id=player.id,
            name=player.name,
            mover=player.mover,
            cash=player.cash,
            position=player.position,
            out=player.out,
            net_worth=position.net_worth(player),
            legal_actions=legal_actions(rules, position, player),
        )
        for player in position.players
    ]
    scene = rules.describe(position, players)
    scene.turn = describe_turn(position)
    scene.result = position.result
    return scene
