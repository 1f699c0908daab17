"""What a browser opens: the spec and Swagger UI. Nothing is loaded from elsewhere."""

import json
from functools import cache

from flask import Flask, Response
from flask_swagger_ui import get_swaggerui_blueprint

from service.api.openapi import PassGoApi


def spec_text(api: PassGoApi) -> str:
    return json.dumps(api.document(), indent=2, ensure_ascii=False) + "\n"


def register(app: Flask, api: PassGoApi) -> None:
    spec = cache(lambda: spec_text(api))
    app.add_url_rule(
        "/openapi.json", "spec", lambda: Response(spec(), content_type="application/json")
    )
    # With no validator, Swagger UI makes no request to swagger.io.
    config = {"app_name": "Pass Go API", "validatorUrl": None, "layout": "BaseLayout"}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.json", config))
