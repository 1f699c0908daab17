"""Sharing a worker's one thread, so that moves and streams come first.

Long work is cut into slices, and waits in a lane between them. Each time that the worker has
served all else that is ready, each lane lets one slice through, in the order of their coming.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

MAX_LONG_TASKS = 200
_SLICE = 0.001


class LaneFullError(Exception):
    pass


class Lane:
    def __init__(self) -> None:
        self.tasks = 0
        self._queue: deque[threading.Event] = deque()

    def take_turn(self) -> None:
        self._queue.append(turn := threading.Event())
        try:
            if self._queue[0] is not turn:
                turn.wait()
            time.sleep(1e-6)  # The shortest wait in which the worker looks at its sockets.
        finally:
            self._queue.remove(turn)
            if self._queue:
                self._queue[0].set()

    @contextmanager
    def admit(self) -> Iterator[None]:
        """For a request that is known to be long. It waits even for its first slice."""
        if self.tasks >= MAX_LONG_TASKS:
            raise LaneFullError
        self.tasks += 1
        try:
            self.take_turn()
            yield
        finally:
            self.tasks -= 1


SLOW = Lane()
MOVES = Lane()
"""For the bots that a person is waiting for, who must not queue behind records."""


WEBHOOKS = Lane()


class LongTask:
    """Work that takes many steps. Make it once its input has come, as waiting is not work."""

    def __init__(self, lane: Lane = SLOW) -> None:
        self._lane = lane
        self._since = time.perf_counter()

    def give_way(self) -> None:
        """Call it after each step."""
        if time.perf_counter() - self._since > _SLICE:
            self._lane.take_turn()
            self._since = time.perf_counter()
