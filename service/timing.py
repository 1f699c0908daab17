"""Time, and sharing it. A worker serves all its requests on one thread, by turns."""

import threading
import time
from datetime import UTC, datetime, timedelta

DAY = 86_400_000

_EPOCH = datetime.fromtimestamp(0, UTC)
_SLICE = 0.002
_slow_lane = threading.Lock()


def now() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000


def moment(milliseconds: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=milliseconds)


def milliseconds(when: datetime) -> int:
    return (when - _EPOCH) // timedelta(milliseconds=1)


class LongTask:
    """Work that takes many steps, and so gives way to other requests as it goes."""

    def __init__(self) -> None:
        self._since = time.perf_counter()

    def give_way(self) -> None:
        if time.perf_counter() - self._since > _SLICE:
            # Through one lane: however many long jobs there are, a request waits for one slice.
            with _slow_lane:
                time.sleep(1e-6)
            self._since = time.perf_counter()
