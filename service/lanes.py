"""Sharing a worker's one thread between its callers, so that moves and streams come first.

Long work is cut into slices of a millisecond, and waits in a lane between them. Each time that the
worker has served all else that is ready, each lane lets one slice through, from each caller in
turn. A slice is longer for each request that went before it, or a busy worker would starve the
work. Outside a server there is no task, and `give_way` does nothing.
"""

import threading
import time
from collections import Counter, deque
from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from enum import Enum, auto

MAX_LONG_TASKS = 1_000
MAX_FOR_A_CALLER = 200
_SLICE = 0.001
_MOST_SLICES = 10
_PATIENCE = 30.0
_A_MOMENT = 0.02


class Lane(Enum):
    SLOW = auto()
    MOVES = auto()
    """For the bots that a person is waiting for, who must not queue behind records."""
    WEBHOOKS = auto()


class LaneFullError(Exception):
    pass


@dataclass(slots=True)
class _Task:
    caller: str
    lane: Lane
    slice_began: float
    slices: int = 1
    kind: str = ""


_task: ContextVar[_Task | None] = ContextVar("task", default=None)
_queues: dict[Hashable, deque[object]] = {}
_last_heard: dict[Hashable, float] = {}
_passes: dict[Hashable, int] = {}
"""How many more of a caller's waiting requests the last wait has earned a turn for."""
_long_tasks: Counter[str] = Counter()
_lone_requests = 0
"""How many have come with none of their caller's waiting."""


@contextmanager
def queue(name: Hashable, places: int, patience: float | None = None) -> Iterator[bool]:
    """Lets in `places` at a time, in the order of their coming. Yields whether it had to wait."""
    waiting = _queues.setdefault(name, deque())
    waiting.append(turn := threading.Event() if len(waiting) >= places else object())
    try:
        if isinstance(turn, threading.Event) and not turn.wait(patience):
            raise LaneFullError
        yield isinstance(turn, threading.Event)
    finally:
        waiting.remove(turn)
        if not waiting:
            _queues.pop(name, None)
        elif len(waiting) >= places and isinstance(last := waiting[places - 1], threading.Event):
            last.set()


def few_at_once(kind: str) -> AbstractContextManager[bool]:
    """For work that holds much memory while it gives way. The rest of a caller's waits outside."""
    task = _task.get()
    return queue((kind, task.caller), 2) if task else nullcontext(False)


def stagger(name: Hashable) -> int:
    """Let a crowd through one at a time, and serve all else that is ready in between.

    Returns how many slices the wait has earned, so that a crowd gets its share of a busy worker.
    """
    with queue(name, 1):
        return _let_others_go_first()


def _let_others_go_first() -> int:
    """It counts requests and not time, or a crowd's own work would earn it ever more turns."""
    before = _lone_requests
    time.sleep(1e-6)  # The shortest wait in which the worker looks at its sockets.
    time.sleep(0)  # A timer is served before those sockets are, and this comes after them.
    return min(max(_lone_requests - before, 1), _MOST_SLICES)


def pace(caller: Hashable) -> None:
    """Before a request. However many a caller sends at once, other callers' come in between."""
    global _lone_requests
    now, name = time.perf_counter(), ("requests", caller)
    _lone_requests += name not in _queues
    # A caller who has not been heard from for a moment is delaying nobody, and need not wait.
    if name in _queues or now - _last_heard.get(caller, 0) < _A_MOMENT:
        with queue(name, 1):
            passes = _passes.pop(name, 0) or _let_others_go_first()
            if passes > 1 and len(_queues[name]) > 1:
                _passes[name] = passes - 1
    if len(_last_heard) > 1_000:
        _last_heard.clear()
    _last_heard[caller] = time.perf_counter()


def work_for(caller: str, lane: Lane = Lane.SLOW) -> None:
    """Say whose work this thread does from now on."""
    _task.set(_Task(caller, lane, time.perf_counter()))


def resume(lane: Lane | None = None) -> None:
    """Begin a new slice, in this lane if one is given. Call it after waiting for input."""
    if task := _task.get():
        task.lane, task.slice_began = lane or task.lane, time.perf_counter()


def give_way() -> None:
    """Call it after each step of work that may be long."""
    if (task := _task.get()) and time.perf_counter() - task.slice_began > _SLICE * task.slices:
        take_turn()


def take_turn() -> None:
    if task := _task.get():
        # Only one of a caller's tasks stands in the lane itself, so callers alternate; and so do
        # a caller's kinds of work, or fifty downloads would starve the same caller's new games.
        with queue((task.lane, task.caller, task.kind), 1), queue((task.lane, task.caller), 1):
            task.slices = stagger(task.lane)
        task.slice_began = time.perf_counter()


@contextmanager
def place(caller: str, kind: str, places: int) -> Iterator[bool]:
    """One of a caller's places for a kind of long work. Yields whether it had to wait for it.

    Raises `LaneFullError` if too much work is waiting, or the wait is too long.
    """
    if _long_tasks[caller] >= MAX_FOR_A_CALLER or _long_tasks.total() >= MAX_LONG_TASKS:
        raise LaneFullError
    _long_tasks[caller] += 1
    if task := _task.get():
        task.kind = kind
    try:
        with queue((kind, caller, places), places, _PATIENCE) as has_waited:
            yield has_waited
    finally:
        _long_tasks[caller] -= 1
        if not _long_tasks[caller]:
            del _long_tasks[caller]
