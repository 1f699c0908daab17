"""Apps: studios that run games for their own users. They are set in PASSGO_APPS.

Guests, and games that are made with no app's key, belong to the server's own app.
"""

import base64
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

import msgspec

from service.shapes.json_text import read_saved_json

OWN_APP = "(own)"
"""No other app can have this id. It is what a game or a user with no stored `app` has."""

_MAX_LOGO_BYTES = 256 * 1024
_LOGO_TYPES = {
    "image/png": rb"\x89PNG\r\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/webp": rb"RIFF....WEBP",
    "image/svg+xml": rb"(\xef\xbb\xbf)?\s*(<[?!].*)?<svg[\s>]",
}
_MAX_FILE_BYTES = 1_000_000
_LEAST_KEY_LENGTH = 16
_LEAST_SECRET_BYTES = 24
"""As Standard Webhooks asks."""


class AppsError(Exception):
    """Its message quotes no value, as any may be a secret."""


class SignIn(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An app's OpenID provider."""

    issuer: str
    audience: str
    jwks_url: str | None = None
    require: dict[str, str | bool | int] = {}
    """Claims that a token must have, each with this value or a list that holds it."""
    name_claim: str | None = None
    response_type: Literal["code", "id_token"] | None = None
    """What the web client asks the provider for."""

    @property
    def flow(self) -> str:
        """Google gives no token for a code without a secret, which a page cannot keep."""
        is_google = self.issuer == "https://accounts.google.com"
        return self.response_type or ("id_token" if is_google else "code")


class Site(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How the web client looks."""

    title: str = "Pass Go"
    logo: str | None = None
    color: str | None = None
    footer: str | None = None

    def read_logo(self) -> tuple[bytes, str] | None:
        """With its media type."""
        if self.logo is None:
            return None
        try:
            with Path(self.logo).expanduser().open("rb") as file:
                picture = file.read(_MAX_LOGO_BYTES + 1)
        except (OSError, RuntimeError, ValueError) as error:
            why = getattr(error, "strerror", None) or "no such file"
            raise AppsError(f"The site's logo cannot be read ({why}).") from None
        if len(picture) > _MAX_LOGO_BYTES:
            raise AppsError("The site's logo is over 256 KiB.")
        for media_type, start in _LOGO_TYPES.items():
            if re.match(start, picture, re.DOTALL):
                return picture, media_type
        raise AppsError("The site's logo is not a PNG, JPEG, WebP or SVG file.")


class App(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str = OWN_APP
    keys: tuple[str, ...] = ()
    webhook_url: str | None = None
    webhook_secrets: tuple[str, ...] = ()
    user_webhooks: bool = False
    sign_in: SignIn | None = None
    members_only: bool = False
    free_text: bool = True
    # These two are for the own app alone.
    guests: bool = True
    site: Site = Site()

    def __repr__(self) -> str:
        return f"App({self.id})"

    @property
    def is_private(self) -> bool:
        """Whether its users keep to its games, and its games to its users."""
        return self.members_only or not self.free_text

    def signing_keys(self) -> list[bytes]:
        texts = (secret.removeprefix("whsec_").rstrip("=") for secret in self.webhook_secrets)
        return [base64.b64decode(text + "=" * (-len(text) % 4), validate=True) for text in texts]


def read_apps(setting: str, peoples_keys: Collection[str]) -> tuple[App, ...]:
    """From JSON, or from the path of a file of it."""
    try:
        apps = msgspec.convert(read_saved_json(_json_in(setting)), tuple[App, ...])
    except msgspec.ValidationError as error:
        problem = re.sub("unknown field `.*`", "an unknown field", str(error).partition(" - at")[0])
        place = re.search(r"\$\[\d+\](\.\w+)*", str(error).rpartition(" - at")[2])
        fields = (
            ", ".join(App.__struct_fields__)
            .replace("sign_in", f"sign_in (with {', '.join(SignIn.__struct_fields__)})")
            .replace("site", f"site (with {', '.join(Site.__struct_fields__)})")
        )
        raise AppsError(
            f"{problem}{f' at {place[0]}' if place else ''}. It is a list of objects with {fields}."
        ) from None
    except ValueError:
        raise AppsError("It is not well-formed JSON.") from None
    ids, keys = set[str](), set(peoples_keys)
    for index, app in enumerate(apps):
        for problem in _problems(app, ids, keys):
            raise AppsError(f"App {index + 1}: {problem}.")
        ids.add(app.id)
        keys.update(app.keys)
        app.site.read_logo()
    return apps


def _json_in(setting: str) -> bytes:
    if setting.startswith(("[", "{")):
        return setting.encode()
    try:
        with Path(setting).expanduser().open("rb") as file:
            return file.read(_MAX_FILE_BYTES)
    except (OSError, RuntimeError) as error:
        why = getattr(error, "strerror", None) or "no such folder"
        raise AppsError(f"It is neither a JSON list nor a file that can be read ({why}).") from None


def _problems(app: App, ids: Collection[str], keys: Collection[str]) -> Iterator[str]:
    is_own = app.id == OWN_APP
    if not (is_own or re.fullmatch("[A-Za-z0-9_.-]{1,64}", app.id)):
        yield "id must be 1 to 64 letters, digits, dots, _ or -"
    if app.id in ids:
        yield (
            "only one entry, the server's own app, may have no id"
            if is_own
            else "another app has that id"
        )
    if not is_own and (app.site != Site() or not app.guests):
        yield "guests and site are only for the server's own app, which is the entry with no id"
    yield from _problems_of_site(app.site)
    is_reachable = app.keys or app.sign_in or is_own
    if not (is_reachable and all(re.fullmatch("[!-~]([ -~]*[!-~])?", key) for key in app.keys)):
        yield "keys must have at least one key, each of printable ASCII"
    if any(len(key) < _LEAST_KEY_LENGTH for key in app.keys):
        yield "a key under 16 characters can be guessed: make one with openssl rand -hex 16"
    if any(key in keys for key in app.keys):
        yield "one of its keys is another app's too, or is in PASSGO_API_KEYS"
    if app.webhook_url and not _is_web_address(app.webhook_url):
        yield "webhook_url must be a URL that begins with http:// or https://"
    if app.webhook_url and not app.webhook_secrets:
        yield "a webhook_url needs webhook_secrets, to sign its messages with"
    if app.user_webhooks and not app.webhook_url:
        yield "user_webhooks needs a webhook_url"
    if sign_in := app.sign_in:
        if not (sign_in.issuer and sign_in.audience):
            yield "sign_in needs an issuer and an audience"
        if not is_secure_address(sign_in.jwks_url or sign_in.issuer):
            field = "jwks_url" if sign_in.jwks_url else "issuer"
            yield f"sign_in's {field} must begin with https://, unless it is on loopback"
        if "" in (*sign_in.require, *sign_in.require.values(), sign_in.name_claim):
            yield "sign_in's require and name_claim must have no empty name or value"
    try:
        are_sound = all(app.signing_keys())
    except ValueError:
        are_sound = False
    if not (are_sound and all(secret.startswith("whsec_") for secret in app.webhook_secrets)):
        yield "each of webhook_secrets must be whsec_ and then base64"
    elif any(len(key) < _LEAST_SECRET_BYTES for key in app.signing_keys()):
        yield "a webhook secret under 24 bytes is weak: use whsec_ and then openssl rand -base64 24"


def _problems_of_site(site: Site) -> Iterator[str]:
    if not (site.title.strip() and len(site.title) <= 80):
        yield "site's title must be 1 to 80 characters long"
    if site.footer and len(site.footer) > 300:
        yield "site's footer must be 300 characters long at most"
    if site.color is not None and not re.fullmatch("#([0-9a-fA-F]{3}){1,2}", site.color):
        yield "site's color must be like #14532d"


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_place = bool((parts.hostname or "").encode("idna")) and parts.port != 0
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and has_place and not re.search(r"\s", url)


def is_secure_address(url: str) -> bool:
    """Whether nobody on the way can change what it answers."""
    if not _is_web_address(url):
        return False
    parts = urlsplit(url)
    is_local = re.fullmatch(r"localhost|127(\.[0-9]{1,3}){3}|::1", parts.hostname or "")
    return parts.scheme == "https" or bool(is_local)
