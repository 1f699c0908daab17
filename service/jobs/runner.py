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
from typing import NamedTuple

from cachetools import TTLCache

from service.games.limits import RateLimitError
from service.games.repository import GameRepository
from service.store.ports import StoreError

_log = logging.getLogger(__name__)

_OVERDUE = 200
_KEPT_LOCALLY = 30_000


class Plan(NamedTuple):
    due: int
    is_marathon: bool = False
    """It will go on and on, so it waits where it holds up no punctual job."""


Attend = Callable[[str, bool], Plan | None]
"""Does a game's job, as a marathon or not, and says when it is next due."""


class Runner:
    def __init__(self, repository: GameRepository, queue: str, attend: Attend, poll: float) -> None:
        self._repository, self._queue, self._attend, self._poll = repository, queue, attend, poll
        self._stopped = False
        self._alarms: list[tuple[int, str]] = []
        self._alarm_of: dict[str, int] = {}
        self._alarm_set = threading.Event()
        self._in_hand: set[str] = set()
        self._resting: TTLCache[str, tuple[int, float]] = TTLCache(10_000, 600)
        """Games that failed or are at a limit: how many failures, and until when they rest."""
        self._punctual = ThreadPoolExecutor(32)
        self._marathons = ThreadPoolExecutor(2)

    def start(self) -> None:
        for loop in self._ring, self._look_for_overdue:
            threading.Thread(target=loop, daemon=True).start()

    def stop(self) -> None:
        self._stopped = True
        self._alarm_set.set()

    def has_plans_for(self, game_id: str) -> bool:
        return game_id in self._alarm_of or game_id in self._in_hand

    def plan(self, game_id: str, plan: Plan) -> None:
        wait = plan.due - self._repository.now()
        if wait <= 0:
            self._hand_out(game_id, plan.is_marathon)
        elif wait < _KEPT_LOCALLY and self._alarm_of.get(game_id) != plan.due:
            self._alarm_of[game_id] = plan.due
            heapq.heappush(self._alarms, (plan.due, game_id))
            if self._alarms[0][0] == plan.due:
                self._alarm_set.set()

    def _ring(self) -> None:
        while not self._stopped:
            self._alarm_set.clear()
            while self._alarms and self._alarms[0][0] <= self._repository.now():
                due, game_id = heapq.heappop(self._alarms)
                if self._alarm_of.get(game_id) == due:
                    del self._alarm_of[game_id]
                    self._hand_out(game_id)
            wait = (self._alarms[0][0] - self._repository.now()) / 1000 if self._alarms else None
            self._alarm_set.wait(wait)

    def _look_for_overdue(self) -> None:
        while not self._stopped:
            # Enough to see past the games that are in hand, or resting.
            limit = 100 + len(self._in_hand) + len(self._resting)
            try:
                overdue = self._repository.now() - _OVERDUE
                if len(self._in_hand) < 1_000:
                    for game_id in self._repository.store.jobs.due(self._queue, overdue, limit):
                        self._hand_out(game_id)
            except StoreError as error:
                _log.warning("Cannot look for jobs: %s", error)
                time.sleep(self._poll)
            except Exception:
                _log.exception("Cannot look for jobs")
            time.sleep(self._poll)

    def _hand_out(self, game_id: str, is_marathon: bool = False) -> None:
        _, resting_until = self._resting.get(game_id, (0, 0.0))
        if not self._stopped and game_id not in self._in_hand and time.monotonic() >= resting_until:
            self._in_hand.add(game_id)
            pool = self._marathons if is_marathon else self._punctual
            pool.submit(self._run, game_id, is_marathon)

    def _run(self, game_id: str, is_marathon: bool) -> None:
        plan = None
        try:
            if not self._stopped:
                plan = self._attend(game_id, is_marathon)
            self._resting.pop(game_id, None)
        except RateLimitError as error:
            self._resting[game_id] = 0, time.monotonic() + error.retry_after
        except StoreError as error:
            _log.warning("Cannot attend to game %s: %s", game_id, error)
        except Exception:
            _log.exception("Cannot attend to game %s", game_id)
            failures = self._resting.get(game_id, (0, 0.0))[0] + 1
            self._resting[game_id] = failures, time.monotonic() + min(2**failures, 300)
        finally:
            self._in_hand.discard(game_id)
        if plan:
            self.plan(game_id, plan)
