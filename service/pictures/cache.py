"""Pictures that have been drawn, so that a chat full of readers costs one drawing."""

import threading
from collections.abc import Callable, Hashable
from weakref import WeakValueDictionary

from cachetools import LRUCache

_MAX_BYTES = 16_000_000


class _Drawing:
    def __init__(self) -> None:
        self.lock = threading.Lock()


class PictureCache:
    def __init__(self) -> None:
        self._drawn: LRUCache[Hashable, bytes] = LRUCache(_MAX_BYTES, lambda data: len(data) + 500)
        self._under_way: WeakValueDictionary[Hashable, _Drawing] = WeakValueDictionary()

    def get(self, key: Hashable, draw: Callable[[], bytes]) -> bytes:
        drawing = self._under_way.setdefault(key, _Drawing())
        with drawing.lock:
            if (data := self._drawn.get(key)) is None:
                data = self._drawn[key] = draw()
            return data
