"""The application in this process, with a clock that the test moves.

It runs no job by itself, and serves one request at a time. Whatever needs sockets, signals or
simultaneous requests is tested on a `Server`.
"""

import importlib
import itertools
import os
import tempfile
from pathlib import Path
from unittest import mock

from service import timing
from service.api.app import create_app
from service.games.downtime import NOTE_EVERY
from service.jobs.clocks import attend
from service.jobs.expiry import remove_expired
from service.jobs.scheduler import Scheduler
from service.jobs.sweeps import Sweeper
from service.store.ports import CLOCKS, USERS
from service.users import ratings
from tests.support.processes import METRICS_KEY, clean_environment

RUNNING = {}
"""By their made-up URLs, which `Api` takes as it does a server's."""
_numbers = itertools.count()
_real_now = timing.now
importlib.import_module("service.store.sqlite.store")  # Or it would keep the first `App`'s clock.


class Clock:
    """It begins with the next calendar minute, so that no test sees a rate limit start afresh."""

    def __init__(self):
        self.ahead = -_real_now() % 60_000

    def now(self):
        return _real_now() + self.ahead


class App:
    """On Redis if given a REDIS_URL, else on a SQLite file of its own."""

    def __init__(self, clock=None, **settings):
        self._folder = tempfile.TemporaryDirectory(prefix="passgo-test-")
        self.folder, self.clock = Path(self._folder.name), clock or Clock()
        self.url = f"http://app-{next(_numbers)}"
        database = str(self.folder / "games.sqlite3")
        self.settings = {
            "PASSGO_RATE_LIMITS": "off",
            "PASSGO_METRICS_KEY": METRICS_KEY,
            "PASSGO_DATABASE": database,
        } | settings

    def __enter__(self):
        with (
            mock.patch.dict(os.environ, clean_environment(**self.settings), clear=True),
            mock.patch.object(timing, "now", self.clock.now),
            mock.patch.object(Scheduler, "start"),
        ):
            self.flask = create_app()
        self.services = self.flask.extensions["passgo"]
        self.services.scheduler.stop()
        self.repository, RUNNING[self.url] = self.services.repository, self
        return self

    def __exit__(self, *_):
        del RUNNING[self.url]
        self.services.drain()
        self.repository.store.close()
        self._folder.cleanup()

    def twin(self):
        """Another worker on the same store."""
        return App(self.clock, **self.settings)

    def after(self, milliseconds):
        """Let time pass, and give each job that is then due one go."""
        self.clock.ahead += milliseconds
        remove_expired(self.repository)
        due = self.repository.store.jobs.due
        for game_id in due(CLOCKS, self.clock.now(), 100):
            attend(self.repository, game_id)
        for user_id in due(USERS, self.clock.now(), 100):
            Sweeper(self.repository, self.services.languages).attend(user_id)
        for game_id in due(ratings.QUEUE, self.clock.now(), 100):
            ratings.count(self.repository.users, game_id)

    def stay_up(self, milliseconds):
        """As `after`, while noting in the store that it is alive, as a worker does."""
        self.repository.downtime.is_serving = True
        for passed in range(0, milliseconds, NOTE_EVERY):
            self.repository.downtime.note_alive()
            self.after(min(NOTE_EVERY, milliseconds - passed))

    def leave_alone(self, game_id):
        """Let time pass until the game has nothing more to do by itself."""
        while due := self.repository.load(game_id).due:
            self.clock.ahead += max(due - self.clock.now(), 0)
            assert attend(self.repository, game_id), "the game has stuck"
