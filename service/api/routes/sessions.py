"""/v1/sessions, and a user's codes and sessions"""

from datetime import datetime
from typing import Annotated

from flask import Response

from service.api.http import callers, throttling
from service.api.http.blueprint import API_KEY, TOKEN, USER, Blueprint
from service.api.http.callers import require_app, require_key
from service.api.http.responses import Reply, empty, replayed
from service.api.routes.users import own_or_apps
from service.api.services import services
from service.games import gates
from service.games.rights import Caller
from service.hashes import digest
from service.shapes import Shape
from service.shapes.errors import InvalidError
from service.tenants import OWN_APP
from service.timing import moment
from service.users.sessions import Applicant, CodeRequest, SessionRequest
from service.users.views import UserView, present


class NewSession(Shape):
    """A user who has signed in."""

    token: Annotated[str, "Send it as `Authorization: Bearer`. Keep it: it is shown only here."]
    expires_at: Annotated[
        datetime,
        "When it ends: 30 days after its last use. A guest's end is far off.",
    ]
    user: Annotated[UserView, "Who it is."]


class SignInCode(Shape):
    """A code that signs the same user in on another device."""

    code: Annotated[
        str, "Good once, unless it is `lasting`. Letter case, spaces and dashes do not count."
    ]
    expires_at: Annotated[datetime, "Ten minutes from now; or far off, if it is `lasting`."]


blp = Blueprint(
    "Sessions",
    __name__,
    url_prefix="/v1",
    description="Signing in and out. A user's token goes wherever a seat's or a host's does.",
)


def _applicant(wanted: SessionRequest) -> Applicant:
    """Who is signing in, once that is proved. Only an app's key is spared the limit `creates`."""
    ways = [name for name in ("external_id", "id_token", "code") if getattr(wanted, name)]
    if len(ways) > 1:
        raise InvalidError(ways[1], f"Cannot be used with {ways[0]}: choose one way to sign in.")
    if wanted.app and not wanted.id_token:
        raise InvalidError("id_token", "Send app and id_token together.")
    if wanted.external_id:
        return Applicant(wanted.name, require_app(), wanted.external_id, by_app=True)
    if not ways and services().users.app(OWN_APP).guests:
        require_key()
    throttling.spend("creates")
    if wanted.code:
        return services().sessions.check_code(wanted.code)
    app = wanted.app or OWN_APP
    name = gates.name_if_admitted(services().users, app, Caller(), wanted.name)
    if not wanted.id_token:
        return Applicant(name)
    if not (provider := services().providers.get(app)):
        whose = "No app of that id has" if wanted.app else "Send app, as the server's own has no"
        raise InvalidError("app", f"{whose} sign_in.")
    subject, vouched_name = provider.identify(wanted.id_token)
    return Applicant(vouched_name or name, app, subject)


@blp.route("/sessions", methods=["POST"])
@blp.doc(operationId="signIn", security=API_KEY)
@blp.arguments(SessionRequest, example=SessionRequest("Ada"))
@blp.response(201, NewSession)
@blp.alt_response(403)
def sign_in(wanted: SessionRequest) -> Reply[NewSession]:
    """Sign in

    As a new guest; as an app's user, with its key or with a token from its OpenID provider; or
    with a code from another device. An app's user is created when they first sign in. A user has
    20 sessions at most, and a new one ends the one that was used longest ago.
    """
    retry = callers.creator(wanted).retry
    applicant = _applicant(wanted)
    callers.claim_key(retry)
    (user, token, _), is_replayed = services().sessions.open(applicant, retry)
    expires_at = moment(user.end_of(user.sessions[digest(token)]))
    return NewSession(token, expires_at, present(user, in_private=True)), replayed(is_replayed)


@blp.route("/sessions/current", methods=["DELETE"])
@blp.doc(operationId="signOut", security=USER)
@blp.response(204)
def sign_out() -> Response:
    """Sign out

    Ends the session whose token is sent.
    """
    services().sessions.end(callers.session())
    return empty()


@blp.route("/users/<user_id>/sessions", methods=["DELETE"])
@blp.doc(operationId="signOutEverywhere", security=TOKEN)
@blp.response(204)
def sign_out_everywhere(user_id: str) -> Response:
    """Sign a user out on every device

    For the user, or their app. Their codes end too, a recovery code included.
    """
    services().sessions.end_all(own_or_apps(user_id).id)
    return empty()


@blp.route("/users/me/codes", methods=["POST"])
@blp.doc(operationId="createSignInCode", security=USER)
@throttling.limited("creates")
@blp.arguments(CodeRequest, example=CodeRequest(lasting=True))
@blp.response(201, SignInCode)
def create_code(wanted: CodeRequest) -> Reply[SignInCode]:
    """Get a code for another device

    Whoever signs in with it is this user. It is good once, and for ten minutes. A guest may ask
    for a `lasting` one instead, with which to come back after losing their token.
    """
    session = callers.session()
    if wanted.lasting and not session.user.is_guest:
        raise InvalidError("lasting", "Only for a guest. An app's user signs in through the app.")
    retry = callers.caller(wanted, issues_token=True).retry
    callers.claim_key(retry)
    code, until, is_replayed = services().sessions.make_code(session, retry, lasting=wanted.lasting)
    return SignInCode(code, moment(until)), replayed(is_replayed)
