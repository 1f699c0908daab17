"""The commands that the engine carries out, and the times that follow from them."""

from typing import Any

from msgspec.structs import replace

from service.engine.core import opening, referee
from service.engine.core.table import Table
from service.engine.facts.action_types import ActionType, GameAction
from service.engine.facts.events import Event, RentClaimOpened
from service.engine.facts.vocabulary import By
from service.games.commands.base import Command
from service.games.model import Game, Seat
from service.sandboxes import layout

TIME_TO_CLAIM = 10_000
"""D12: how long a bot leaves a person to ask for rent."""


_SERVER = (By.BOT, By.CLOCK, By.ORDER)


class Start(Command, tag="start"):
    def apply(self, game: Game, table: Table[Any], now: int) -> None:
        if game.forked:
            opening.resume(game.rules, table)
        elif game.setup:
            layout.start(game.rules, table, game.setup)
        else:
            opening.start(game.rules, table, game.entropy)
        game.waiting_since = game.paced_from = now


class Act(Command, tag="act"):
    number: int
    player: str
    action: GameAction
    by: By = By.PLAYER

    def apply(self, game: Game, table: Table[Any], now: int) -> None:
        """Raises `RefusedError`, with nothing changed, if the rules do not allow it."""
        position, player, rules = game.position, game.player(self.player), game.rules
        action = referee.admit(rules, position, player, self.action)
        decision, step = position.decision, position.steps[-1]
        now, waited_since = game.paused_at or now, game.waiting_since
        game.memory.note(position, player, action)
        if self.by is By.ORDER and action.type is ActionType.ROLL:
            _count_down(game.seats[player.id], position.round)
        referee.apply(rules, table, player, action, is_chosen=self.by not in _SERVER)
        if action.type is ActionType.UNDO:
            game.waiting_since = game.waits_to_undo.pop()
            # A decision that is interrupted once more keeps its deadline too.
            if any(each.first_decision == step.first_decision for each in position.steps[:-1]):
                game.put_aside[step.first_decision] = waited_since
        elif position.decision != decision:
            if action.type is ActionType.ACCEPT_TRADE and step in position.steps:
                game.put_aside[step.first_decision] = game.waiting_since
            _time_decision(game, now)
        elif action.type is ActionType.BID:
            game.waiting_since = game.paced_from = now
        if action.type is not ActionType.UNDO and (position.trail or game.waits_to_undo):
            depth = len(position.trail.copies) if position.trail else 0
            game.waits_to_undo = [*game.waits_to_undo, waited_since][-depth:] if depth else []
        if self.by is By.BOT:
            game.paced_from = now
        if position.has_side_business() or game.claims_opened:
            _time_claims(game, table.events, now)


def _count_down(seat: Seat, this_round: int) -> None:
    """A turn counts once, however many rolls it has."""
    if seat.orders and seat.rolls_in_round != this_round:
        seat.orders = replace(seat.orders, roll_turns=seat.orders.roll_turns - 1)
        seat.rolls_in_round = this_round


def _time_decision(game: Game, now: int) -> None:
    """A decision that a trade interrupted keeps its deadline, or trading could stall the game."""
    game.waiting_since = game.paced_from = now
    if game.put_aside:
        steps = game.position.steps
        game.waiting_since = game.put_aside.pop(steps[-1].first_decision, now)
        for dropped in game.put_aside.keys() - {step.first_decision for step in steps}:
            del game.put_aside[dropped]


def _time_claims(game: Game, told: list[Event], now: int) -> None:
    opened = game.claims_opened
    for claim, at in list(opened.items()):
        if at + TIME_TO_CLAIM <= now:
            del opened[claim]
    opened.update((event.claim, now) for event in told if isinstance(event, RentClaimOpened))
