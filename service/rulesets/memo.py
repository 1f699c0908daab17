"""Remembering what is costly to work out, and seldom changes."""

from collections.abc import Callable, Hashable
from typing import Any, ClassVar, Generic, TypeVar
from weakref import WeakSet

T = TypeVar("T")

MAX_ENTRIES = 4_000
"""In all the memos of a process together, however many boards it has seen."""


class Memo(Generic[T]):
    """Belongs to one board. The key must hold all else that the value depends on.

    Values are shared: do not change them.
    """

    _all: ClassVar["WeakSet[Memo[Any]]"] = WeakSet()
    _entries: ClassVar[int] = 0

    def __init__(self) -> None:
        self._known: dict[Hashable, T] = {}
        Memo._all.add(self)

    def __len__(self) -> int:
        return len(self._known)

    def get(self, key: Hashable, work_out: Callable[[], T]) -> T:
        value = self._known.get(key)
        if value is None:
            if Memo._entries >= MAX_ENTRIES:
                Memo._entries = 0
                for memo in list(Memo._all):
                    memo._known.clear()
            Memo._entries += 1
            value = self._known[key] = work_out()
        return value
