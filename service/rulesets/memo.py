"""Remembering what is costly to work out, and seldom changes."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    """The key must hold all that the value depends on. Values are shared: do not change them."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._known: dict[Hashable, T] = {}

    def get(self, key: Hashable, work_out: Callable[[], T]) -> T:
        value = self._known.get(key)
        if value is None:
            if len(self._known) >= self._size:
                self._known.clear()
            value = self._known[key] = work_out()
        return value
