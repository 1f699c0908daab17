"""What each write adds to a game's log."""

from datetime import datetime
from typing import Annotated

from msgspec import Struct

from service.engine.core.actions import GameAction
from service.engine.facts.events import GameEvent
from service.shapes import Shape, Term


class By(Term):
    PLAYER = "player", "The seat's own token."
    HOST = "host", "The host, for a seat that it created."
    BOT = "bot", "The seat's bot."
    CLOCK = "clock", "The server, when the time ran out."


class LoggedAction(Shape, gc=False):
    """An action that was accepted."""

    number: Annotated[int, "Counts from 1, with no gap."]
    player: Annotated[str, "Whose action it was."]
    by: Annotated[By, "Who made it."]
    at: Annotated[datetime, "When."]
    action: Annotated[GameAction, "What was done."]


class Write(Struct):
    version: int
    actions: list[LoggedAction]
    events: list[GameEvent]
