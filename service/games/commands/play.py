"""The commands that the engine carries out, and the times that follow from them."""

from typing import Any

from service.engine.core import opening, referee
from service.engine.core.table import Table
from service.engine.facts.action_types import ActionType, GameAction
from service.engine.facts.events import Event, RentClaimOpened
from service.games.commands.base import Command
from service.games.model import Game
from service.sandboxes import layout
from service.shapes import Term

TIME_TO_CLAIM = 10_000
"""D12: how long a bot leaves a person to ask for rent."""


class By(Term):
    PLAYER = "player", "The seat's own token."
    HOST = "host", "The host, for a seat that it created."
    BOT = "bot", "The seat's bot."
    CLOCK = "clock", "The server, when the time ran out."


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
        game.memory.note(position, player, action)
        referee.apply(rules, table, player, action)

        if position.decision != decision:
            if action.type is ActionType.ACCEPT_TRADE and step in position.steps:
                game.put_aside[step.first_decision] = game.waiting_since
            _time_decision(game, now)
        elif action.type is ActionType.BID:
            game.waiting_since = game.paced_from = now
        if self.by is By.BOT:
            game.paced_from = now
        if position.has_side_business() or game.claims_opened:
            _time_claims(game, table.events, now)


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
