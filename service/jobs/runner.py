"""Running one queue's jobs when they fall due.

The worker that knows of a due time keeps it, to the millisecond. Every worker also polls for jobs
that are overdue. The job itself must see to it that only one of them acts.
"""

import heapq
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import NamedTuple

from cachetools import TTLCache

from service import lanes
from service.games.rate_limits import RateLimitError
from service.games.repository import GameRepository
from service.store.ports import StoreError

_log = logging.getLogger(__name__)

_OVERDUE = 200
_KEPT_LOCALLY = 125_000
"""Jobs that are further off are left to the polling, and may run a second late."""


class Plan(NamedTuple):
    due: int
    long_for: str | None = None
    """For a job that may go on for long: whose work it is. It then delays nobody else's jobs."""


Attend = Callable[[str, bool], Plan | None]
"""Does the job of a game or a user, as a long one or not, and says when it is next due."""


class Runner:
    def __init__(self, repository: GameRepository, queue: str, attend: Attend) -> None:
        self._repository, self._queue, self._attend = repository, queue, attend
        self._stopped = False
        self._timers: list[tuple[int, str]] = []
        self._timer_of: dict[str, int] = {}
        self._timer_set = threading.Event()
        self._running: set[str] = set()
        self._backoff: TTLCache[str, tuple[int, float]] = TTLCache(10_000, 600)
        """Jobs that failed or are at a limit: how many failures, and when to try again."""
        self._timely_pool = ThreadPoolExecutor(32)

    def start(self) -> None:
        threading.Thread(target=self._run_timers, daemon=True).start()

    def stop(self) -> None:
        self._stopped = True
        self._timer_set.set()

    def has_plans_for(self, subject: str) -> bool:
        return subject in self._timer_of or subject in self._running

    def plan(self, subject: str, plan: Plan) -> None:
        wait = plan.due - self._repository.now()
        if wait <= 0:
            self._submit(subject, plan.long_for)
        elif wait < _KEPT_LOCALLY and self._timer_of.get(subject) != plan.due:
            self._timer_of[subject] = plan.due
            heapq.heappush(self._timers, (plan.due, subject))
            if self._timers[0][0] == plan.due:
                self._timer_set.set()

    def _run_timers(self) -> None:
        while not self._stopped:
            self._timer_set.clear()
            while self._timers and self._timers[0][0] <= self._repository.now():
                due, subject = heapq.heappop(self._timers)
                if self._timer_of.get(subject) == due:
                    del self._timer_of[subject]
                    self._submit(subject)
            wait = (self._timers[0][0] - self._repository.now()) / 1000 if self._timers else None
            self._timer_set.wait(wait)

    def look_for_overdue(self) -> None:
        # Enough to see past the jobs that are running, or backing off.
        limit = 100 + len(self._running) + len(self._backoff)
        if len(self._running) < 1_000:
            overdue = self._repository.now() - _OVERDUE
            for subject in self._repository.store.jobs.due(self._queue, overdue, limit):
                self._submit(subject)

    def _submit(self, subject: str, long_for: str | None = None) -> None:
        _, retry_at = self._backoff.get(subject, (0, 0.0))
        if not self._stopped and subject not in self._running and time.monotonic() >= retry_at:
            self._running.add(subject)
            if long_for is None:
                self._timely_pool.submit(self._run, subject, None)
            else:
                threading.Thread(target=self._run, args=(subject, long_for), daemon=True).start()

    def _run(self, subject: str, long_for: str | None) -> None:
        plan = None
        try:
            with nullcontext() if long_for is None else lanes.queue((self, long_for), places=2):
                if not self._stopped:
                    plan = self._attend(subject, long_for is not None)
            self._backoff.pop(subject, None)
        except RateLimitError as error:
            self._backoff[subject] = 0, time.monotonic() + error.retry_after
        except StoreError as error:
            _log.warning("Cannot do a job of %s: %s", self._queue, error)
        except Exception:
            _log.exception("Cannot do the job %s of %s", subject, self._queue)
            failures = self._backoff.get(subject, (0, 0.0))[0] + 1
            self._backoff[subject] = failures, time.monotonic() + min(2**failures, 300)
        finally:
            self._running.discard(subject)
        if plan:
            self.plan(subject, plan)
