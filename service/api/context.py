"""What a worker has at hand for its requests."""

from dataclasses import dataclass

from flask import current_app

from service.play.keeper import Keeper
from service.play.limits import Limiter
from service.play.timekeeper import Timekeeper
from service.play.timing import DAY
from service.play.watch import Watcher
from service.settings import Settings
from service.store import open_store


@dataclass(frozen=True)
class Services:
    settings: Settings
    keeper: Keeper
    watcher: Watcher
    timekeeper: Timekeeper
    limiter: Limiter

    @classmethod
    def open(cls, settings: Settings) -> "Services":
        store = open_store(settings.redis_url, settings.database)
        keeper = Keeper(store, round(settings.keep_days * DAY))
        limiter = Limiter(store, settings.rate_limits, keeper.now)
        return cls(
            settings, keeper, Watcher(keeper, settings.max_streams), Timekeeper(keeper), limiter
        )

    def drain(self) -> None:
        """Before the worker stops: close the streams, and leave the deadlines to the others."""
        self.watcher.close()
        self.timekeeper.stop()


def services() -> Services:
    found: Services = current_app.extensions["passgo"]
    return found
