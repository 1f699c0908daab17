"""The Flask application."""

import logging
import os
from functools import lru_cache
from typing import Any

from flask import Flask

from service.api import pages
from service.api.http import problems, throttling
from service.api.http.middleware import Middleware, answer_preflight
from service.api.http.parsing import MAX_BODY
from service.api.http.responses import JsonProvider
from service.api.routes import blueprints
from service.api.services import Services
from service.api.spec.document import PassGoApi, spec_text
from service.pictures import fonts
from service.settings import Settings
from service.store import inspect_store
from service.store.ports import StoreError, UnfitError

_log = logging.getLogger(__name__)


def create_app() -> Flask:
    """The application, with its settings from the environment.

    It starts the clocks and the webhooks. It refuses a store that would lose moves, but does not
    wait for one that is down.
    """
    app, settings = build_app(), Settings.read(os.environ)
    app.extensions["passgo"] = opened = Services(settings)
    if not settings.allow_data_loss:
        try:
            inspect_store(opened.store, settings)
        except UnfitError as error:
            raise SystemExit(str(error)) from None
        except StoreError as error:
            _log.warning("The store could not be checked: %s", error)
    opened.scheduler.start()
    return app


def build_app() -> Flask:
    """The routes alone, which is enough for the spec."""
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY
    app.json = JsonProvider(app)
    # Each decorator asks, at every request, whether its function is a coroutine.
    app.ensure_sync = lru_cache(1_000)(app.ensure_sync)  # type: ignore[method-assign]
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    app.wsgi_app = Middleware(app.wsgi_app)  # type: ignore[method-assign]
    app.url_value_preprocessor(_lower_ids)
    app.before_request(throttling.admit)
    app.before_request(answer_preflight)
    routes = blueprints()  # First, as importing them declares the errors that the spec lists.
    app.extensions["api"] = api = PassGoApi(app)
    for blueprint in routes:
        api.register_blueprint(blueprint)
    pages.register(app)
    problems.register(app)
    return app


def _lower_ids(_: str | None, parts: dict[str, Any] | None) -> None:
    """An id in a path may be typed in either case."""
    if parts:
        ids = [name for name in parts if name.endswith("_id") and isinstance(parts[name], str)]
        parts.update({name: parts[name].lower() for name in ids})


def warm_up(app: Flask) -> None:
    """What is done once, and would hold up moves if a request had to do it."""
    spec_text(app.extensions["api"])
    for bold in fonts.FILES:
        fonts.width("", 0, bold)


def openapi_text() -> str:
    return spec_text(build_app().extensions["api"])
