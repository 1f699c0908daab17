"""The one way in which an action is checked, listed and applied, in any game."""

from collections.abc import Iterable
from typing import Any

from service.engine.core.actions import AnyAction, GameAction, Verb
from service.engine.core.position import Player, Position
from service.engine.core.rulebook import AnyRulebook
from service.engine.core.table import Table
from service.engine.facts.refusals import Refusal, RefusedError, Why
from service.engine.facts.views import GamePlayer, LegalAction, Scene, Turn
from service.engine.facts.vocabulary import Ending
from service.rulesets.memo import Memo

MAX_ACTIONS = 50_000
MAX_SIDE_ACTIONS = 200

# Offers have a limit of their own, and nobody is ever kept from leaving.
_UNCOUNTED = (Verb.PROPOSE_TRADE, Verb.RESIGN)

_upkeep = Memo[list[LegalAction]](2_000)


def check_running(game: Position[Any, Any]) -> Refusal | None:
    if game.result:
        return Refusal(Why.GAME_OVER, "The game is over.")
    if not game.steps:
        return Refusal(Why.NOT_STARTED, "The game has not started yet.")
    return None


def admit(
    rules: AnyRulebook, game: Position[Any, Any], player: Player, posted: GameAction
) -> AnyAction:
    """The action that was posted, ready to `apply`; or raise `RefusedError`."""
    if refusal := check_running(game) or _check_posted(rules, game, player, posted):
        raise RefusedError(refusal)
    action = rules.actions[posted.type].read(posted)
    if refusal := check(game, player, action):
        raise RefusedError(refusal)
    return action


def _check_posted(
    rules: AnyRulebook, game: Position[Any, Any], player: Player, posted: GameAction
) -> Refusal | None:
    if posted.decision not in (None, game.decision):
        return Refusal(Why.STALE_DECISION, "The game has moved on since then. Look again.")
    if player.out:
        return Refusal(Why.PLAYER_OUT, "You are out of the game.")
    if posted.type not in rules.actions:
        return Refusal(Why.NOT_IN_THIS_GAME, f"{rules.edition.name} has no {posted.type}.")
    return None


def check(game: Position[Any, Any], player: Player, action: AnyAction) -> Refusal | None:
    """Why a player who is in a running game may not do this now, if there is a reason."""
    if player.side_actions >= MAX_SIDE_ACTIONS and _is_side_action(game, player, action):
        return Refusal(Why.TOO_MANY_ACTIONS, "You have done a lot this turn. Wait for the next.")
    return action.check(game, player)


def first_allowed(
    game: Position[Any, Any], player: Player, actions: Iterable[AnyAction]
) -> AnyAction | None:
    for action in actions:
        if check(game, player, action) is None:
            return action
    return None


def is_awaited(game: Position[Any, Any], player: Player, action: AnyAction) -> bool:
    step = game.steps[-1]
    return action.answers is step.phase and bool(step.awaits(player))


def _is_side_action(game: Position[Any, Any], player: Player, action: AnyAction) -> bool:
    return not is_awaited(game, player, action) and action.verb not in _UNCOUNTED


def apply(rules: AnyRulebook, table: Table[Any], player: Player, action: AnyAction) -> None:
    """Carry out an action that has passed its check, and all that follows from it."""
    game = table.game
    decided = game.steps[-1]
    game.actions += 1
    if _is_side_action(game, player, action):
        player.side_actions += 1
    action.apply(table, player)
    rules.proceed(table)
    if game.actions >= MAX_ACTIONS and not game.result:
        table.finish(Ending.ROUND_LIMIT)
        rules.proceed(table)
    if game.steps and game.steps[-1] is not decided:
        game.decision += 1


def default_action(rules: AnyRulebook, game: Position[Any, Any], player: Player) -> AnyAction:
    """What a clock does for an awaited player."""
    action = first_allowed(game, player, rules.on_timeout(game, player))
    if action is None:
        raise AssertionError(f"{player.id} is awaited in {game.phase} and cannot answer")
    return action


def answers(rules: AnyRulebook, game: Position[Any, Any], player: Player) -> list[AnyAction]:
    """The actions that are allowed and awaited."""
    awaited = (each for each in rules.candidates(game, player) if is_awaited(game, player, each))
    return [action for action in awaited if check(game, player, action) is None]


def legal_actions(
    rules: AnyRulebook, game: Position[Any, Any], player: Player
) -> list[LegalAction]:
    if player.out or not game.steps:
        return []
    listed = _list(game, player, rules.candidates(game, player))
    # Late in a game this is most of the list, and working it out most of the cost of a move.
    if player.side_actions < MAX_SIDE_ACTIONS and (key := rules.upkeep_key(game, player)):
        listed += _upkeep.get(key, lambda: _list(game, player, rules.upkeep(game, player)))
    return listed


def _list(
    game: Position[Any, Any], player: Player, candidates: Iterable[AnyAction]
) -> list[LegalAction]:
    first: list[LegalAction] = []
    others: list[LegalAction] = []
    for action in candidates:
        if check(game, player, action) is None:
            awaited = is_awaited(game, player, action)
            (first if awaited else others).append(
                LegalAction(
                    action.posted(game.decision if awaited else None),
                    action.label(game, player),
                    awaited,
                    action.cash_change(game, player),
                    action.max_amount(player),
                )
            )
    return first + others


def describe_turn(game: Position[Any, Any]) -> Turn | None:
    if game.phase is None:
        return None
    return Turn(
        game.current.id,
        game.round,
        game.phase,
        game.decision,
        [player.id for player in game.awaited()],
        game.steps[-1].subject(),
        game.dice or None,
    )


def describe(rules: AnyRulebook, game: Position[Any, Any]) -> Scene:
    players = [
        GamePlayer(
            id=player.id,
            name=player.name,
            mover=player.mover,
            cash=player.cash,
            position=player.position,
            out=player.out,
            net_worth=game.net_worth(player),
            legal_actions=legal_actions(rules, game, player),
        )
        for player in game.players
    ]
    scene = rules.describe(game, players)
    scene.turn = describe_turn(game)
    scene.result = game.result
    return scene
