"""Since when a game has waited for its decision and its claims. Clocks count from these times."""

from typing import Any, NamedTuple

from msgspec import Struct

from service.engine.classic.rules.rent import RentClaimOpened
from service.engine.core.position import AnyPosition
from service.engine.facts.events import Event
from service.engine.facts.vocabulary import ActionType

TIME_TO_CLAIM = 10_000
"""D12: how long a bot leaves a person to ask for rent."""


class Wait(NamedTuple):
    """What the game was waiting for before an action."""

    decision: int
    step: Any
    since: int


class Waits(Struct, forbid_unknown_fields=True, omit_defaults=True):
    since: int = 0
    """When the decision began, or the latest bid was made. In a lobby: when somebody first sat."""
    to_undo: list[int] = []
    """`since` before each action that can be taken back."""
    interrupted: dict[int, int] = {}
    """`since` of each step that a trade has interrupted, by its `first_decision`."""
    paced_from: int = 0
    """When a bot's pause began."""
    claims_opened: dict[str, int] = {}
    paused_at: int = 0
    paused_for: int = 0
    """The length of all the pauses that have ended."""
    downtime: int = 0
    """How much of all the time that the service was ever down these have been moved by."""

    def current(self, position: AnyPosition) -> Wait:
        return Wait(position.decision, position.steps[-1], self.since)

    def after_action(
        self,
        position: AnyPosition,
        action_type: ActionType,
        before: Wait,
        now: int,
        *,
        continues: bool,
    ) -> None:
        step = before.step
        if action_type is ActionType.UNDO:
            self.since = self.to_undo.pop()
            # A decision that is interrupted once more keeps its deadline too.
            if any(each.first_decision == step.first_decision for each in position.steps[:-1]):
                self.interrupted[step.first_decision] = before.since
            return
        if self.interrupted and (
            position.decision != before.decision or action_type is ActionType.BID
        ):
            self._hold_interrupted_clocks(position, before, now)
        if position.decision != before.decision:
            if action_type is ActionType.ACCEPT_TRADE and step in position.steps:
                self.interrupted[step.first_decision] = self.since
            self._time_decision(position, now)
        elif action_type is ActionType.BID:
            self.since = self.paced_from = now
        if position.undo_history or self.to_undo:
            depth = len(position.undo_history.copies) if position.undo_history else 0
            waits = self.to_undo if continues else [*self.to_undo, before.since]
            self.to_undo = waits[-depth:] if depth else []

    def _hold_interrupted_clocks(self, position: AnyPosition, ended: Wait, now: int) -> None:
        """A player's clock stands still while the game waits for somebody else."""
        waited_for = getattr(ended.step, "player", None)
        for step in position.steps:
            since = self.interrupted.get(step.first_decision)
            if since and not (waited_for and getattr(step, "player", None) == waited_for):
                self.interrupted[step.first_decision] = min(since + now - ended.since, now)

    def _time_decision(self, position: AnyPosition, now: int) -> None:
        """An interrupted decision goes on with its old clock, or trading could stall the game."""
        self.since = self.paced_from = now
        if self.interrupted:
            steps = position.steps
            self.since = self.interrupted.pop(steps[-1].first_decision, now)
            for dropped in self.interrupted.keys() - {step.first_decision for step in steps}:
                del self.interrupted[dropped]

    def time_claims(self, told: list[Event], now: int) -> None:
        opened = self.claims_opened
        for claim, at in list(opened.items()):
            if at + TIME_TO_CLAIM <= now:
                del opened[claim]
        opened.update((event.claim, now) for event in told if isinstance(event, RentClaimOpened))

    def postpone(self, by: int) -> None:
        """After a pause or an outage, every wait is as far from its end as it was."""
        self.paused_for += by
        self.since += by
        self.paced_from += by
        self.interrupted = {step: since + by for step, since in self.interrupted.items()}
        self.claims_opened = {claim: at + by for claim, at in self.claims_opened.items()}
        self.to_undo = [since + by for since in self.to_undo]
