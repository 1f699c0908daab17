"""A cache of costly bytes, so that a crowd of readers costs what one does."""

import threading
from collections.abc import Callable, Hashable

from cachetools import FIFOCache

_ENTRY_BYTES = 500


class BytesCache:
    def __init__(self, max_bytes: int) -> None:
        self._made: FIFOCache[Hashable, bytes] = FIFOCache(
            max_bytes, lambda data: len(data) + _ENTRY_BYTES
        )
        self._under_way: dict[Hashable, threading.Lock] = {}

    def get(self, key: Hashable, make: Callable[[], bytes]) -> bytes:
        """Whoever asks while a value is being made waits for that one."""
        if (data := self._made.get(key)) is None:
            with self._under_way.setdefault(key, threading.Lock()):
                try:
                    if (data := self._made.get(key)) is None:
                        data = make()
                        if len(data) < self._made.maxsize // 2:
                            self._made[key] = data
                finally:
                    self._under_way.pop(key, None)
        return data
