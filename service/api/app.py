"""The Flask application."""

from collections.abc import Callable
from typing import Any

from flask import Flask

from service.api.http import problems
from service.api.http.middleware import Middleware
from service.api.routes import (
    actions,
    advice,
    apps,
    events,
    games,
    health,
    meeting,
    pages,
    pictures,
    players,
    rulesets,
)
from service.api.services import Services
from service.api.spec.document import PassGoApi


class _App(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view is async, and Flask would look into that several times for each request."""
        return func


def _assemble() -> tuple[Flask, PassGoApi]:
    app = _App(__name__, static_folder=None)
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    api = PassGoApi(app)
    for module in (
        rulesets,
        games,
        players,
        actions,
        events,
        meeting,
        advice,
        pictures,
        apps,
        health,
    ):
        api.register_blueprint(module.resource)
    pages.register(app, api)
    problems.register(app)
    return app, api


def create_app(services: Services) -> Flask:
    app, _ = _assemble()
    app.extensions["passgo"] = services
    app.wsgi_app = Middleware(app.wsgi_app)  # type: ignore[method-assign]
    return app


def openapi_text() -> str:
    """The spec, which needs no store."""
    return pages.spec_text(_assemble()[1])
