"""Actions, events and refusals, as the library's users see them."""

from typing import Any

import msgspec
from msgspec import Struct

from service.engine.core.rulebook import AnyAction
from service.engine.facts import events
from service.games.events import GameEvent
from service.rulesets.board import Board
from service.text.notation.verbs import write_on


def plain(shape: object) -> Any:
    """As the API's JSON would be read."""
    return msgspec.json.decode(msgspec.json.encode(shape))


class Refused(ValueError):  # noqa: N818
    """An action was not taken, and nothing has changed. `str()` of it says why."""

    def __init__(self, why: str, code: str = "invalid_request") -> None:
        super().__init__(why)
        self.code = code
        """As in the API's Problem, such as `not_your_turn`."""


class Action(Struct, frozen=True, gc=False):
    """Something that a player may do. `str()` of it is its notation, such as `bid 39 120`."""

    _action: AnyAction
    _board: Board
    _subject: int | None

    @property
    def type(self) -> str:
        """Such as `roll` or `build`."""
        return self._action.type.value

    @property
    def space(self) -> int | None:
        """The space that it is about, if its JSON has one."""
        return getattr(self._action, "space", None)

    def json(self) -> dict[str, Any]:
        """As the API takes it."""
        return dict(plain(self._action.posted()))

    def __str__(self) -> str:
        return write_on(self._board, self._subject, self._action)

    def __repr__(self) -> str:
        return f"<Action {self}>"


class Event(Struct, frozen=True):
    """Something that happened. It has the fields of the API's GameEvent, such as `event.dice`.

    `str()` of it is its `text`.
    """

    _event: events.Event
    _history: Any
    _move: int
    _index: int

    @property
    def type(self) -> str:
        """Such as `rolled` or `paid`."""
        return self._event.type

    def json(self) -> dict[str, Any]:
        """As the API gives it."""
        return dict(plain(self._history.event(self._move, self._index)))

    def __getattr__(self, name: str) -> Any:
        if name not in GameEvent.__struct_fields__:
            raise AttributeError(f"An event has no {name}.")
        is_at_hand = name in self._event.__struct_fields__
        return getattr(
            self._event if is_at_hand else self._history.event(self._move, self._index), name
        )

    def __str__(self) -> str:
        return str(self.text)

    def __repr__(self) -> str:
        return f"<Event {self.type}: {self}>"
