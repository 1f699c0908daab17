"""What a browser opens: the web client, the spec and Swagger UI, all served from here."""

import json
from functools import cache
from pathlib import Path

from flask import Flask, Response, send_from_directory
from flask_swagger_ui import get_swaggerui_blueprint

from service.api.spec.document import PassGoApi

_WEB = Path(__file__).parents[2] / "web"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)


def _web_file(name: str = "index.html") -> Response:
    response = send_from_directory(_WEB, name)
    response.headers["Content-Security-Policy"] = _POLICY
    # The address of a page has the game's id, which is all that reading the game takes.
    response.headers["Referrer-Policy"] = "no-referrer"
    return response


def spec_text(api: PassGoApi) -> str:
    return json.dumps(api.document(), indent=2, ensure_ascii=False) + "\n"


def register(app: Flask, api: PassGoApi) -> None:
    app.add_url_rule("/", "client", _web_file)
    app.add_url_rule("/web/<path:name>", "client_file", _web_file)
    spec = cache(lambda: spec_text(api))
    app.add_url_rule(
        "/openapi.json", "spec", lambda: Response(spec(), content_type="application/json")
    )
    # With no validator, Swagger UI makes no request to swagger.io.
    config = {"app_name": "Pass Go API", "validatorUrl": None, "layout": "BaseLayout"}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.json", config))
