"""What a browser opens: the web client, the JavaScript library, the spec and Swagger UI."""

import re
from contextlib import suppress
from html import escape
from pathlib import Path
from urllib.parse import urlsplit

from flask import Flask, Response, current_app, request, send_from_directory
from flask_swagger_ui import get_swaggerui_blueprint
from werkzeug.exceptions import NotFound

from service.api.http import problems, throttling
from service.api.services import services
from service.api.spec.document import spec_text
from service.games.errors import GameError
from service.store.ports import StoreError
from service.tenants import OWN_APP

_WEB = Path(__file__).parents[1] / "web"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src {}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_PREVIEW = (
    '<meta property="og:image" content="{}">\n'
    '    <meta name="twitter:card" content="summary_large_image">\n    '
)


def _reachable() -> str:
    """The page that comes back from the provider asks for its token, which may be on any host."""
    if not (provider := services().users.app(OWN_APP).sign_in):
        return "'self'"
    issuer = urlsplit(provider.issuer)
    return f"'self' {issuer.scheme}://{issuer.netloc}{' https:' * ('code' in request.args)}"


def _guarded(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY.format(_reachable())
    # The address of a page has the game's id, which is all that reading the game takes.
    response.headers["Referrer-Policy"] = "no-referrer"
    return response


def _web_file(name: str) -> Response:
    if not re.fullmatch("bytes=[^,]*", request.headers.get("Range", "")):
        request.environ.pop("HTTP_RANGE", None)  # Werkzeug refuses what RFC 9110 says to ignore.
    return _guarded(send_from_directory(_WEB, name))


def _has_preview(game_id: str) -> bool:
    with suppress(GameError, StoreError):
        return not services().repository.load(game_id).is_private
    return False


def _client(status: int = 200) -> Response:
    """A game's link has its board as a preview. Previewers run no script, so it is in the HTML."""
    page = (_WEB / "index.html").read_text(encoding="utf-8")
    page = page.replace("Pass Go", escape(services().users.app(OWN_APP).site.title))
    if _has_preview(game_id := request.args.get("game", "")):
        is_secure = request.is_secure or request.headers.get("X-Forwarded-Proto") == "https"
        host = request.headers.get("Host") or request.host  # Werkzeug drops one like my_app:8000.
        picture = f"http{'s' * is_secure}://{host}/v1/games/{game_id}/board.png"
        page = page.replace("<title>", _PREVIEW.format(escape(picture)) + "<title>")
    return _guarded(Response(page, status, {"Cache-Control": "no-cache"}, mimetype="text/html"))


def _not_found(error: NotFound) -> Response:
    """A person who mistypes an address gets a page. A program gets a Problem, as ever."""
    wants_page = request.headers.get("Accept", "").startswith("text/html")
    if wants_page and request.method == "GET" and not request.path.startswith("/v1/"):
        return _client(404)
    return problems.answer(error)


def _spec() -> Response:
    throttling.begin_long_work()
    return Response(spec_text(current_app.extensions["api"]), content_type="application/json")


def register(app: Flask) -> None:
    app.add_url_rule("/", "client", _client)
    app.register_error_handler(NotFound, _not_found)
    app.add_url_rule("/web/<path:name>", "client_file", _web_file)
    app.add_url_rule("/passgo.js", "library", lambda: _web_file("passgo.js"))
    app.add_url_rule("/openapi.json", "spec", _spec)
    # With no validator, Swagger UI makes no request to swagger.io.
    config = {"app_name": "Pass Go API", "validatorUrl": None, "layout": "BaseLayout"}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.json", config))
