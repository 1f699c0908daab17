"""/v1/site"""

from typing import Annotated

from flask import Response

from service.api.http import throttling
from service.api.http.blueprint import TEXT, Blueprint
from service.api.http.problems import NoSuchRouteError
from service.api.http.responses import INERT
from service.api.services import services
from service.shapes import Shape
from service.tenants import OWN_APP

blp = Blueprint(
    "Site", __name__, url_prefix="/v1", description="How the operator has set this server up."
)


class SiteSignIn(Shape):
    """The OpenID provider whose ID tokens sign in users of the server's own app."""

    issuer: Annotated[str, "Its address."]
    audience: Annotated[str, "The client id that it knows this site by."]
    response_type: Annotated[str, "What a page asks it for: `code`, with PKCE, or `id_token`."]


class SiteView(Shape, kw_only=True):
    """What a front end needs in order to look like this server's own, and to let people in."""

    title: Annotated[str, "Its name. Show it as text."]
    logo: Annotated[str | None, "The path of a picture, on this server."] = None
    color: Annotated[str | None, "A CSS colour, such as `#14532d`."] = None
    footer: Annotated[str | None, "A line for the foot of each page. Show it as text."] = None
    guests: Annotated[bool, "Whether people may play without an account."]
    free_text: Annotated[bool, "Whether what people type may reach others."]
    rulesets: Annotated[list[str], "The ids of the rule sets that it offers."]
    sign_in: Annotated[SiteSignIn | None, "Where people sign in."] = None


@blp.route("/site")
@blp.doc(operationId="getSite")
@blp.response(
    200,
    SiteView,
    example=SiteView(
        title="Oakfield Games Club", guests=True, free_text=True, rulesets=["harbour"]
    ),
)
def get_site() -> SiteView:
    """Get the site's look, and its ways in

    These are the settings of the server's own app. Anybody may read them.
    """
    app = services().users.app(OWN_APP)
    provider = app.sign_in
    return SiteView(
        title=app.site.title,
        logo="/v1/site/logo" if app.site.logo else None,
        color=app.site.color,
        footer=app.site.footer,
        guests=app.guests,
        free_text=app.free_text,
        rulesets=[board.id for board in services().listed_boards()],
        sign_in=SiteSignIn(provider.issuer, provider.audience, provider.flow) if provider else None,
    )


@blp.route("/site/logo")
@blp.doc(operationId="getSiteLogo")
@throttling.limited("pictures")
@blp.response(200, TEXT | {"format": "binary"}, content_type="image/*", example="(an image)")
@blp.alt_response(404)
def get_logo() -> Response:
    """Get the site's logo

    A PNG, JPEG, WebP or SVG picture. It is a 404 if the operator has set none.
    """
    if (logo := services().logo) is None:
        raise NoSuchRouteError("This site has no logo.")
    return Response(logo[0], 200, INERT, content_type=logo[1])
