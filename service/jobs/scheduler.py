"""Deadlines and paced bots: one due time in the store, which any worker may act on.

The worker that set a due time keeps it, to the millisecond. The others take it over when it is
overdue. The compare-and-set sees to it that only one of them acts.
"""

import heapq
import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from cachetools import TTLCache

from service.games import work
from service.games.limits import RateLimitError
from service.games.model import Game
from service.games.repository import GameRepository
from service.games.transaction import AUTOMATIC_ACTIONS
from service.jobs.clocks import attend
from service.store.ports import CLOCKS, StoreError

_log = logging.getLogger(__name__)

_POLL = 0.2
_OVERDUE = 200
_KEPT_LOCALLY = 30_000
_SWEEP_EVERY = 30.0
_PUNCTUAL_BOT_ACTIONS = 10


class Scheduler:
    def __init__(self, repository: GameRepository) -> None:
        self._repository = repository
        self._stopped = False
        self._alarms: list[tuple[int, str]] = []
        self._alarm_of: dict[str, int] = {}
        self._alarm_set = threading.Event()
        self._in_hand: set[str] = set()
        self._resting: TTLCache[str, tuple[int, float]] = TTLCache(10_000, 600)
        """Games that failed or are at their limit: how many failures, and until when they rest."""
        # Bots that play on and on have a queue of their own, so that no deadline waits in it.
        self._punctual = ThreadPoolExecutor(32)
        self._marathons = ThreadPoolExecutor(2)
        repository.listeners.append(lambda game, _: self._set_alarm(game))

    def start(self) -> None:
        for loop in self._ring, self._poll, self._sweep:
            threading.Thread(target=loop, daemon=True).start()

    def stop(self) -> None:
        self._stopped = True
        self._alarm_set.set()

    def _set_alarm(self, game: Game) -> None:
        game_id, due = game.id, game.due
        if due is None:
            return
        wait = due - self._repository.now()
        if wait <= 0:
            queue = self._punctual if game.has_people else self._marathons
            self._hand_out(game_id, queue, AUTOMATIC_ACTIONS)
        elif wait < _KEPT_LOCALLY and self._alarm_of.get(game_id) != due:
            self._alarm_of[game_id] = due
            heapq.heappush(self._alarms, (due, game_id))
            if self._alarms[0][0] == due:
                self._alarm_set.set()

    def _ring(self) -> None:
        while not self._stopped:
            self._alarm_set.clear()
            while self._alarms and self._alarms[0][0] <= self._repository.now():
                due, game_id = heapq.heappop(self._alarms)
                if self._alarm_of.get(game_id) == due:
                    del self._alarm_of[game_id]
                    self._hand_out(game_id, self._punctual, _PUNCTUAL_BOT_ACTIONS)
            wait = (self._alarms[0][0] - self._repository.now()) / 1000 if self._alarms else None
            self._alarm_set.wait(wait)

    def _poll(self) -> None:
        while not self._stopped:
            # Enough to see past the games that are in hand, or backing off.
            limit = 100 + len(self._in_hand) + len(self._resting)
            try:
                overdue = self._repository.now() - _OVERDUE
                for game_id in self._repository.store.jobs.due(CLOCKS, overdue, limit):
                    self._hand_out(game_id, self._punctual, _PUNCTUAL_BOT_ACTIONS)
            except StoreError as error:
                _log.warning("Cannot look for deadlines: %s", error)
                time.sleep(_POLL)
            except Exception:
                _log.exception("Cannot look for deadlines")
            time.sleep(_POLL)

    def _sweep(self) -> None:
        while not self._stopped:
            try:
                self._repository.store.sweep(self._repository.now())
            except StoreError as error:
                _log.warning("Cannot clear away expired games: %s", error)
            time.sleep(min(_SWEEP_EVERY, self._repository.kept_for / 1000 or _SWEEP_EVERY))

    def _hand_out(self, game_id: str, queue: ThreadPoolExecutor, bot_actions: int) -> None:
        _, resting_until = self._resting.get(game_id, (0, 0.0))
        if not self._stopped and game_id not in self._in_hand and time.monotonic() >= resting_until:
            self._in_hand.add(game_id)
            queue.submit(self._attend, game_id, bot_actions)

    def _attend(self, game_id: str, bot_actions: int) -> None:
        outcome = None
        try:
            if not self._stopped:
                outcome = attend(self._repository, game_id, bot_actions)
            self._resting.pop(game_id, None)
            if outcome and outcome.write:
                work.pay(outcome.game, outcome.write, self._repository.limiter)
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
        if outcome:
            self._set_alarm(outcome.game)
