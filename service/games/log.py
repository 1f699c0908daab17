"""A game's log: what each write adds to it, and reading it from end to end."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated

from msgspec import Struct

from service import lanes
from service.engine.facts.vocabulary import By, GameAction
from service.games.commands import Act, AnyCommand
from service.games.errors import GameError, NoSuchGameError, UnreadableError
from service.games.events import AnyEvent, GameEvent, Said, worded
from service.games.model import Game
from service.shapes import Shape
from service.store.ports import Entry, GameLog
from service.text.wording import Wording
from service.timing import moment

ALL = range(2**32)
_WORDED_AT_ONCE = 32


class LoggedAction(Shape, gc=False):
    """An action that was accepted."""

    number: Annotated[int, "Counts from 1, with no gap."]
    player: Annotated[str, "Whose action it was."]
    by: Annotated[By, "Who made it."]
    at: Annotated[datetime, "When."]
    action: Annotated[GameAction, "What was done."]
    continues_batch: Annotated[bool, "It was in one batch with the action before it."] = False


class Done(Struct, array_like=True, gc=False, forbid_unknown_fields=True):
    command: AnyCommand
    events: list[AnyEvent]


class Write(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """It has facts and no sentences, so it can be read in any language."""

    version: int
    """The game's afterwards, if it has events."""
    at: int
    after_event: int
    after_action: int
    names: dict[str, str]
    """The players' at the time."""
    done: list[Done]
    attention: list[str] = []
    """For a webhook: the players who are needed afterwards."""
    needed: list[str] = []
    """Those of them whom it has newly come to need."""

    def commands(self) -> list[AnyCommand]:
        return [done.command for done in self.done]

    def acts(self) -> list[Act]:
        return [done.command for done in self.done if isinstance(done.command, Act)]

    def actions(self) -> list[LoggedAction]:
        at = moment(self.at)
        return [
            LoggedAction(act.number, act.player, act.by, at, act.action, act.continues_batch)
            for act in self.acts()
        ]

    @property
    def seqs(self) -> range:
        first = self.after_event + 1
        return range(first, first + sum([len(done.events) for done in self.done]))

    def events(
        self, wording: Wording, seqs: range = ALL, *, with_chat: bool = False
    ) -> list[GameEvent]:
        """Only those that are asked for are worded. `with_chat` is for a reader at the table."""
        told, at, seq, action = [], moment(self.at), self.after_event, self.after_action
        for done in self.done:
            if isinstance(done.command, Act):
                action = done.command.number
            by = getattr(done.command, "by", By.PLAYER)
            for event in done.events:
                if (seq := seq + 1) in seqs:
                    if type(event) is Said and not with_chat:
                        event = Said(event.player, removed=event.removed, private=True)
                    told.append(shown := worded(wording, self.names, event, seq, action, at))
                    shown.by = None if by is By.PLAYER else by
                    if len(told) % _WORDED_AT_ONCE == 0:
                        lanes.give_way()
        return told


_AT_ONCE = 20


def missing(games: GameLog, game_id: str) -> GameError:
    """For a part of a game that is not there."""
    return UnreadableError() if games.load(game_id) else NoSuchGameError()


def entries(games: GameLog, game: Game, start: int = 0) -> Iterator[Entry]:
    """The log up to this state of the game, a few entries at a time."""
    while start < game.entries:
        batch = games.entries(game.id, start, min(game.entries, start + _AT_ONCE))
        if not batch:
            raise missing(games, game.id)
        yield from batch
        start += len(batch)
