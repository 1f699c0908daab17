"""Since when a game has waited for its decision and its claims. Clocks count from these times."""

from typing import Any, NamedTuple

from service.engine.facts.action_types import ActionType
from service.engine.facts.events import Event, RentClaimOpened
from service.games.model import Game

TIME_TO_CLAIM = 10_000
"""D12: how long a bot leaves a person to ask for rent."""


class Wait(NamedTuple):
    """What the game was waiting for before an action."""

    decision: int
    step: Any
    since: int

    @classmethod
    def of(cls, game: Game) -> "Wait":
        return cls(game.position.decision, game.position.steps[-1], game.waiting_since)


def after_action(
    game: Game, action_type: ActionType, before: Wait, now: int, *, continues: bool
) -> None:
    position, step = game.position, before.step
    if action_type is ActionType.UNDO:
        game.waiting_since = game.waits_to_undo.pop()
        # A decision that is interrupted once more keeps its deadline too.
        if any(each.first_decision == step.first_decision for each in position.steps[:-1]):
            game.interrupted_since[step.first_decision] = before.since
        return
    if game.interrupted_since and (
        position.decision != before.decision or action_type is ActionType.BID
    ):
        _hold_interrupted_clocks(game, before, now)
    if position.decision != before.decision:
        if action_type is ActionType.ACCEPT_TRADE and step in position.steps:
            game.interrupted_since[step.first_decision] = game.waiting_since
        _time_decision(game, now)
    elif action_type is ActionType.BID:
        game.waiting_since = game.paced_from = now
    if position.undo_history or game.waits_to_undo:
        depth = len(position.undo_history.copies) if position.undo_history else 0
        waits = game.waits_to_undo if continues else [*game.waits_to_undo, before.since]
        game.waits_to_undo = waits[-depth:] if depth else []


def _hold_interrupted_clocks(game: Game, ended: Wait, now: int) -> None:
    """A player's clock stands still while the game waits for somebody else."""
    waited_for = getattr(ended.step, "player", None)
    for step in game.position.steps:
        since = game.interrupted_since.get(step.first_decision)
        if since and not (waited_for and getattr(step, "player", None) == waited_for):
            game.interrupted_since[step.first_decision] = min(since + now - ended.since, now)


def _time_decision(game: Game, now: int) -> None:
    """An interrupted decision goes on with its old clock, or trading could stall the game."""
    game.waiting_since = game.paced_from = now
    if game.interrupted_since:
        steps = game.position.steps
        game.waiting_since = game.interrupted_since.pop(steps[-1].first_decision, now)
        for dropped in game.interrupted_since.keys() - {step.first_decision for step in steps}:
            del game.interrupted_since[dropped]


def time_claims(game: Game, told: list[Event], now: int) -> None:
    opened = game.claims_opened
    for claim, at in list(opened.items()):
        if at + TIME_TO_CLAIM <= now:
            del opened[claim]
    opened.update((event.claim, now) for event in told if isinstance(event, RentClaimOpened))


def postpone(game: Game, by: int) -> None:
    """After a pause or an outage, every wait is as far from its end as it was."""
    game.paused_for += by
    game.waiting_since += by
    game.paced_from += by
    game.interrupted_since = {step: since + by for step, since in game.interrupted_since.items()}
    game.claims_opened = {claim: at + by for claim, at in game.claims_opened.items()}
    game.waits_to_undo = [since + by for since in game.waits_to_undo]
