"""What a worker has at hand for its requests."""

from flask import current_app

from service import timing
from service.cache import BytesCache
from service.games.library import Library
from service.games.live.watcher import Watcher
from service.games.rate_limits import Limiter
from service.games.repository import GameRepository
from service.games.rights import Key
from service.hashes import digest
from service.jobs.scheduler import Scheduler
from service.pictures.renderer import Renderer
from service.rulesets.board import Board
from service.rulesets.compiler import is_id
from service.settings import Settings
from service.store import open_store
from service.tenants import OWN_APP
from service.text.languages import Languages
from service.users.directory import Users
from service.users.id_tokens import Provider
from service.users.sessions import Sessions

_STREAMS_UNDER_ANY_SERVER = 800
"""gunicorn takes 1,000 connections unless it is told more, as `passgo serve` does."""


class Services:
    def __init__(self, settings: Settings) -> None:
        """It does not wait for the store: a worker must be able to start while that is down."""
        self.settings, self.languages = settings, Languages(settings.locales)
        self.store = store = open_store(settings.redis_url, settings.database)
        self.users = users = Users(store, settings.apps, settings.lifetime, timing.now)
        self.library = library = Library(store, timing.now)
        self.limiter = Limiter(store.counters, settings.rate_limits, timing.now)
        self.repository = GameRepository(users, library, self.limiter)
        library.listed_ids = [n if is_id(n) else library.keep_listed(n) for n in settings.rulesets]

        self.sessions = Sessions(users)
        self.providers = {app.id: Provider(app, users.now) for app in settings.apps if app.sign_in}
        keys = [Key(text) for text in settings.api_keys]
        keys += (Key(text, app.id) for app in settings.apps for text in app.keys)
        self.keys = {digest(key.text): key for key in keys}

        max_streams = settings.max_streams or _STREAMS_UNDER_ANY_SERVER
        self.watcher = Watcher(self.repository, self.sessions, max_streams)
        self.scheduler = Scheduler(self.repository, self.languages)
        self.pictures, self.renderer = BytesCache(16_000_000), Renderer()
        self.logo = users.app(OWN_APP).site.read_logo()

    def listed_boards(self) -> list[Board]:
        return list(filter(None, map(self.library.find, dict.fromkeys(self.library.listed_ids))))

    def drain(self) -> None:
        """Before the worker stops: close the streams, and leave the deadlines to the others."""
        self.watcher.close()
        self.scheduler.stop()


def services() -> Services:
    found: Services = current_app.extensions["passgo"]
    return found
