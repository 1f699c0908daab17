"""A cache of costly bytes, so that a crowd of readers costs what one does."""

from collections.abc import Callable, Hashable

from service import lanes

_ENTRY_BYTES = 500


class BytesCache:
    """When it is full it starts afresh, which is cheaper than keeping entries in order."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes, self._bytes = max_bytes, 0
        self._made: dict[Hashable, bytes] = {}

    def get(self, key: Hashable, make: Callable[[], bytes]) -> bytes:
        """Whoever asks while a value is being made waits for that one."""
        if (data := self._made.get(key)) is None:
            with lanes.queue((self, key), 1):
                if (data := self._made.get(key)) is None:
                    self._keep(key, data := make())
        return data

    def _keep(self, key: Hashable, data: bytes) -> None:
        if self._bytes > self._max_bytes:
            self._made, self._bytes = {}, 0
        self._made[key] = data
        self._bytes += len(data) + _ENTRY_BYTES
