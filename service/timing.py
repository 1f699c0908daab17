"""Time, which is kept as milliseconds since 1970."""

import random
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

MINUTE, HOUR, DAY = 60_000, 3_600_000, 86_400_000

_PATIENCE = 20.0
_EPOCH = datetime.fromtimestamp(0, UTC)


def now() -> int:
    return time.time_ns() // 1_000_000


def moment(milliseconds: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=milliseconds)


def milliseconds(when: datetime) -> int:
    return (when - _EPOCH) // timedelta(milliseconds=1)


def attempts() -> Iterator[None]:
    """For a write that may lose a race: yields after each random pause, until the time is up."""
    give_up, pause = time.monotonic() + _PATIENCE, 0.001
    while time.monotonic() < give_up:
        yield
        time.sleep(random.uniform(0, pause))
        pause = min(2 * pause, 0.05)
