"""Who is calling: their address, key and token, their precondition and their idempotency key."""

import logging
import re
from functools import cache, lru_cache
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

from flask import g, request
from werkzeug.http import parse_etags

from service import lanes
from service.api.services import services
from service.games import quota, receipts
from service.games.codec import encode_sorted
from service.games.rights import Caller, Key, TokenRequiredError
from service.hashes import Retry, digest
from service.shapes import message
from service.shapes.errors import CodedError, InvalidError
from service.tenants import OWN_APP
from service.users import sessions
from service.users.directory import SessionEndedError
from service.users.sessions import SignedIn

_log = logging.getLogger(__name__)

# The IETF's draft writes a key in quotes. Most clients leave them out.
_QUOTED = re.compile('"(.*)"')
_COMPRESSED = re.compile("[-;](gzip|br|zstd|deflate)$")
_MOST_HOPS = 20


class Identity(NamedTuple):
    """What a request's head says of its sender."""

    key: Key | None
    """The configured key that was sent, if one was."""
    token: str | None
    """The bearer token, unless that is an app's key."""
    name: str
    """The user, the app, the key, or else the address. Rate limits are counted under this name."""
    sponsor: str
    """A short hash of `address`, or else of the name. It may be stored."""
    session: SignedIn | None = None
    address: str = ""
    """For a user that anybody could have become, whose address is then held to some limits too."""


def identify(environ: WSGIEnvironment) -> Identity:
    scheme, _, bearer = environ.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
    token, opened = bearer.strip() or None if scheme.lower() == "bearer" else None, services()
    # Prometheus can send a key only as a bearer.
    key = _known_key(opened.keys, environ.get("HTTP_X_API_KEY", "").strip() or token)
    key_as_token = _known_key(opened.keys, token)
    is_users = token and token.startswith(sessions.PREFIX) and not key_as_token
    if token and is_users and environ["PATH_INFO"].startswith("/v1/"):
        return _as_user(token, address_of(environ))
    if key:
        name = f"app {key.app}" if key.app else f"key {key.text}"
    else:
        name = address_of(environ)
    return Identity(
        key, None if key_as_token and key_as_token.app else token, name, quota.sponsor_id(name)
    )


def address_of(environ: WSGIEnvironment) -> str:
    proxies = services().settings.trusted_proxies
    forwarded = environ.get("HTTP_X_FORWARDED_FOR", "")[-1_000:]
    return f"address {client_of(environ.get('REMOTE_ADDR', ''), forwarded, proxies)}"


def _as_user(token: str, address: str) -> Identity:
    """A user's token alone counts, whatever key comes with it. One that has ended is refused."""
    opened = services()
    if not (session := opened.sessions.recall(token)):
        lanes.pace(("sessions", address))
        try:
            session = opened.sessions.require(token)
        except SessionEndedError:
            opened.limiter.spend("requests", address)
            raise
    name, address = f"user {session.user.id}", "" if session.by_app else address
    return Identity(None, token, name, quota.sponsor_id(address or name), session, address)


def session() -> SignedIn:
    """For a route that only a user may call."""
    if found := identity().session:
        return found
    detail = "This needs a user's token, as 'Authorization: Bearer user_...'."
    raise TokenRequiredError(detail)


def identity() -> Identity:
    found: Identity = g.identity
    return found


def header(name: str) -> str:
    """By its name in WSGI, which spares every move a search through all the headers."""
    return str(request.environ.get(name, "")).strip()


def _known_key(keys: dict[str, Key], text: str | None) -> Key | None:
    """A key is looked up by its hash, so the time taken tells nothing of any key."""
    return keys.get(digest(text)) if keys and text else None


def _without_port(hop: str) -> str:
    """Azure's gateway sends `203.0.113.7:51234`, and `[2001:db8::1]:51234`."""
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    return hop.partition(":")[0] if hop.count(":") == 1 else hop


@cache
def _warn_of_unknown_proxy() -> None:
    _log.warning(
        "A request has X-Forwarded-For, which is not believed. If it came through your proxy, put "
        "that in PASSGO_TRUSTED_PROXIES, or all who come through it share one caller's limits."
    )


@lru_cache(500)
def client_of(peer: str, forwarded: str, proxies: tuple[IPv4Network | IPv6Network, ...]) -> str:
    """The nearest hop that is not a trusted proxy. Whatever lies beyond it could be made up."""
    who = "unknown"
    for hop in reversed([*forwarded.split(",")[-_MOST_HOPS:], peer]):
        try:
            address = ip_address(_without_port(hop.strip()))
        except ValueError:
            break
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        # One customer usually has a whole IPv6 /64.
        who = address.packed[:8].hex()
        if not any(address in network for network in proxies):
            if forwarded and hop is peer:
                _warn_of_unknown_proxy()
            break
    return who


def caller(body: object = None, *, issues_token: bool = False, player: str | None = None) -> Caller:
    """The caller of a route about a game that exists."""
    key, token, _, sponsor, session, _ = who = identity()
    if session:
        return _user_caller(who, session, body, issues_token, player)
    app = key.app if key else ""
    credential = (token or "", app, player or "") if app else (token or "",)
    return Caller(token, _if_match(), _retry(credential, body, issues_token), sponsor, app, player)


def creator(body: object, *, issues_token: bool = True) -> Caller:
    """The caller of a route that creates a game or a rule set."""
    if session := identity().session:
        return _user_caller(identity(), session, body, issues_token, None)
    key, token = identity().key or Key(""), identity().token
    # By the app and not its key, so that a retry may span a change of keys.
    credential = ("", key.app) if key.app else (key.text,)
    token = None if token == key.text else token
    retry = _retry((*credential, token) if token else credential, body, issues_token)
    return Caller(token, _if_match(), retry, identity().sponsor, key.app)


def _user_caller(
    who: Identity, session: SignedIn, body: object, issues_token: bool, player: str | None
) -> Caller:
    """By the user and not their token, so that a retry may come from another session."""
    retry = _retry(("", who.name, player or ""), body, issues_token)
    cosponsor = quota.sponsor_id(who.name) if who.address else ""
    return Caller(who.token, _if_match(), retry, who.sponsor, "", player, session.user, cosponsor)


def etags_in(text: str) -> frozenset[str] | None:
    """None is any. To mark a reply that it compressed, nginx makes its ETag weak, and Caddy and
    Apache add to it. Either still names the same game."""
    etags = parse_etags(text)
    if etags.star_tag:
        return None
    return frozenset(_COMPRESSED.sub("", etag or "") for etag in etags.as_set(include_weak=True))


def already_has(etag: str) -> bool:
    known = etags_in(header("HTTP_IF_NONE_MATCH"))
    return known is None or etag in known


def _if_match() -> frozenset[str] | None:
    return etags_in(text) if (text := header("HTTP_IF_MATCH")) else None


def _retry(credential: tuple[str, ...], body: object, issues_token: bool) -> Retry | None:
    environ = request.environ
    if environ["REQUEST_METHOD"] != "POST" or "HTTP_IDEMPOTENCY_KEY" not in environ:
        return None
    key, shortest = environ["HTTP_IDEMPOTENCY_KEY"].strip(), 16 if issues_token else 1
    if quoted := _QUOTED.fullmatch(key):
        key = re.sub(r"\\(.)", r"\1", quoted[1])
    if not shortest <= len(key) <= 255:
        why = ", as this reply holds a token and the key is your only proof" if issues_token else ""
        raise InvalidError("Idempotency-Key", f"Must be {shortest} to 255 characters long{why}.")
    return Retry(
        key, digest(request.path, *credential, key), digest(key, encode_sorted(body).decode())
    )


def claim_key(retry: Retry | None) -> bool:
    """For a route that is about no game. True if the request is a retry."""
    return receipts.claim_key(services().store.records, retry, services().users.now())


class ApiKeyRequiredError(CodedError):
    """This server needs one of its keys in `X-API-Key`."""

    status, code = 401, "api_key_required"


def require_member() -> None:
    """For creating or joining anything, on a server that has no guests."""
    if not (identity().key or identity().session or services().users.app(OWN_APP).guests):
        raise ApiKeyRequiredError(message("This server has no guests. Sign in with your account."))


def require_key() -> None:
    require_member()
    if identity().key is None and services().settings.api_keys:
        detail = "This server needs a valid key in X-API-Key."
        raise ApiKeyRequiredError(detail)


def require_metrics_key() -> None:
    who, wanted = identity(), services().settings.metrics_key
    sent = map(digest, (header("HTTP_X_API_KEY"), who.token or ""))
    if not ((who.key and not who.key.app) or (wanted and digest(wanted) in sent)):
        detail = "This needs PASSGO_METRICS_KEY, in X-API-Key or as a bearer token."
        raise ApiKeyRequiredError(detail)


def require_app() -> str:
    if not ((key := identity().key) and key.app):
        raise ApiKeyRequiredError("This needs an app's key in X-API-Key.")
    return key.app


def require_moderator() -> Caller:
    """For the routes that an app's key and its moderators share."""
    if not (found := caller()).moderates(found.home):
        raise ApiKeyRequiredError("This needs an app's key in X-API-Key, or a moderator's token.")
    return found
