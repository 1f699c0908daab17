"""All that a worker does by itself: clocks and bots, webhooks, users' jobs, and clearing away."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle

from service import metrics
from service.games import downtime, indexes, outbox, reports
from service.games.model import Game, Status
from service.games.repository import Committed, GameRepository
from service.games.transaction import AUTOMATIC_ACTIONS
from service.jobs import clocks
from service.jobs.expiry import remove_expired
from service.jobs.runner import Plan, Runner
from service.jobs.sweeps import Sweeper
from service.jobs.upgrade import upgrade_store
from service.jobs.webhook_client import WebhookClient
from service.jobs.webhooks import Webhooks
from service.store.ports import CLOCKS, USERS, StoreError
from service.tenants import App
from service.text.languages import Languages
from service.users import ratings
from service.users.model import User

_log = logging.getLogger(__name__)

_POLL_EVERY, _SWEEP_EVERY = 1.0, 35.0
_PUNCTUAL_ACTIONS = 10


class Scheduler:
    def __init__(self, repository: GameRepository, languages: Languages) -> None:
        self._repository, self._webhooks = repository, Webhooks(repository, languages)
        self._sweeper, apps = Sweeper(repository, languages), repository.users.apps.values()
        self._stopped, self._is_upgraded = threading.Event(), False
        self._clocks = Runner(repository, CLOCKS, self._attend_to_clock)
        self._results = Runner(repository, ratings.QUEUE, self._count_results)
        self._sweeps = Runner(repository, USERS, self._attend_to_user)
        self._senders = {app.id: self._sender_for(app) for app in apps if app.webhook_url}
        self._runners = self._clocks, self._results, self._sweeps, *self._senders.values()
        repository.listeners.append(self._plan)
        repository.users.listeners.append(self._plan_sweep)

    def start(self) -> None:
        for runner in self._runners:
            runner.start()
        senders = cycle(self._senders.values())
        repository, lifetime = self._repository, self._repository.lifetime.span / 1000
        repository.downtime.is_serving = True
        self._every(downtime.NOTE_EVERY / 1000, repository.downtime.note_alive, at_once=True)
        self._every(_POLL_EVERY, self._clocks.look_for_overdue)
        # Only a crash leaves these behind.
        self._every(5 * _POLL_EVERY, self._results.look_for_overdue)
        self._every(5 * _POLL_EVERY, self._sweeps.look_for_overdue)
        self._every(_POLL_EVERY, metrics.restore_files)
        self._every(_POLL_EVERY, self._upgrade, at_once=True)
        self._every(_SWEEP_EVERY, lambda: repository.store.sweep(repository.now()))
        sweep_every = max(min(_SWEEP_EVERY, lifetime or _SWEEP_EVERY), 0.1)
        self._every(sweep_every, lambda: remove_expired(repository), at_once=True)
        if self._senders:
            # The apps take turns, so that an idle worker costs the same however many there are.
            self._every(2 * _POLL_EVERY, lambda: next(senders).look_for_overdue())

    def stop(self) -> None:
        self._stopped.set()
        for runner in self._runners:
            runner.stop()

    def measure_store(self) -> None:
        store = self._repository.store
        with suppress(StoreError):
            for app in self._repository.users.apps:
                playing = indexes.app_indexes(app, None, None, Status.PLAYING, is_needed=False)
                metrics.GAMES_PLAYING.labels(app).set(sum(map(store.games.count, playing)))
                metrics.OPEN_REPORTS.labels(app).set(reports.count_open(store.records, app))
            for app in self._senders:
                waiting = store.jobs.count(outbox.queue_of(app))
                metrics.WEBHOOK_BACKLOG.labels(app).set(waiting)

    def _upgrade(self) -> None:
        self._is_upgraded = self._is_upgraded or upgrade_store(self._repository)

    def _sender_for(self, app: App) -> Runner:
        receiver = WebhookClient(app)

        def deliver(game_id: str, _: bool) -> Plan | None:
            due = self._webhooks.deliver(app.id, game_id, receiver.post)
            return None if due is None else Plan(due)

        return Runner(self._repository, outbox.queue_of(app.id), deliver)

    def _plan(self, committed: Committed) -> None:
        game, write, _ = committed
        if plan := _plan_for_clock(game):
            self._clocks.plan(game.id, plan)
        if (sender := self._senders.get(game.app)) and not sender.has_plans_for(game.id):
            sender.plan(game.id, Plan(write.at + Webhooks.BATCH_DELAY_MS))
        if game.finished_at == write.at and any(seat.user for seat in game.seats.values()):
            self._results.plan(game.id, Plan(0))

    def _plan_sweep(self, user: User) -> None:
        if user.sweep_at:
            self._sweeps.plan(user.id, Plan(user.sweep_at))

    def _count_results(self, game_id: str, _: bool) -> None:
        ratings.count(self._repository.users, game_id)

    def _attend_to_user(self, user_id: str, _: bool) -> Plan | None:
        due = self._sweeper.attend(user_id)
        return None if due is None else Plan(due)

    def _attend_to_clock(self, game_id: str, is_long: bool) -> Plan | None:
        budget = AUTOMATIC_ACTIONS if is_long else _PUNCTUAL_ACTIONS
        outcome = clocks.attend(self._repository, game_id, budget)
        return _plan_for_clock(outcome.game) if outcome else None

    def _every(self, seconds: float, chore: Callable[[], None], *, at_once: bool = False) -> None:
        def repeat() -> None:
            pause = 0 if at_once else seconds
            while not self._stopped.wait(pause):
                pause = seconds
                try:
                    chore()
                except StoreError as error:
                    _log.warning("A chore failed: %s", error)
                except Exception:
                    _log.exception("A chore failed")

        threading.Thread(target=repeat, daemon=True).start()


def _plan_for_clock(game: Game) -> Plan | None:
    """A game that is due at once has used up a write's actions. Only a deadline makes it urgent."""
    if game.due is None:
        return None
    is_urgent = game.deadline is not None and game.has_people
    is_long = game.due <= game.updated_at and not is_urgent
    return Plan(game.due, game.quota.sponsor if is_long else None)
