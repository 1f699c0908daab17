"""What a worker has at hand for its requests."""

from dataclasses import dataclass

from flask import current_app

from service.games.access import Key
from service.games.live.watcher import Watcher
from service.games.model import digest
from service.games.repository import GameRepository
from service.jobs.scheduler import Scheduler
from service.jobs.webhooks import Webhooks
from service.pictures.cache import PictureCache
from service.pictures.renderer import Renderer
from service.rulesets.board import Board
from service.settings import Settings
from service.store import open_store
from service.text.languages import Languages
from service.timing import DAY


@dataclass(frozen=True)
class Services:
    settings: Settings
    languages: Languages
    listed_boards: list[Board]
    repository: GameRepository
    watcher: Watcher
    scheduler: Scheduler
    keys: dict[str, Key]
    """By their hashes."""
    pictures: PictureCache
    renderer: Renderer

    @classmethod
    def open(cls, settings: Settings, languages: Languages, listed: list[Board]) -> "Services":
        """It does not wait for the store: a worker must be able to start while that is down."""
        store = open_store(settings.redis_url, settings.database)
        repository = GameRepository(
            store, round(settings.keep_days * DAY), limits=settings.rate_limits
        )
        keys = [Key(text) for text in settings.api_keys]
        keys += (Key(text, app.id) for app in settings.apps for text in app.keys)
        return cls(
            settings,
            languages,
            listed,
            repository,
            Watcher(repository, settings.max_streams),
            Scheduler(repository, Webhooks(repository, languages), settings.apps),
            {digest(key.text): key for key in keys},
            PictureCache(),
            Renderer(),
        )

    def drain(self) -> None:
        """Before the worker stops: close the streams, and leave the deadlines to the others."""
        self.watcher.close()
        self.scheduler.stop()


def services() -> Services:
    found: Services = current_app.extensions["passgo"]
    return found
