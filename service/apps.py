"""Apps: backends that run games for their own users. They are set in PASSGO_APPS."""

import base64
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from urllib.parse import urlsplit

import msgspec

from service.shapes.json_text import read_saved_json

_MAX_FILE_BYTES = 1_000_000
_LEAST_SECRET_BYTES = 24
"""As Standard Webhooks asks."""


class AppsError(Exception):
    """Its message quotes no value, as any may be a secret."""


class App(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    keys: tuple[str, ...]
    webhook_url: str | None = None
    webhook_secrets: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"App({self.id})"

    def signing_keys(self) -> list[bytes]:
        texts = (secret.removeprefix("whsec_").rstrip("=") for secret in self.webhook_secrets)
        return [base64.b64decode(text + "=" * (-len(text) % 4), validate=True) for text in texts]

    def warnings(self) -> Iterator[str]:
        if any(len(key) < _LEAST_SECRET_BYTES for key in self.signing_keys()):
            yield f"A webhook secret of the app {self.id} is weak: give it 24 random bytes or more."


def read_apps(setting: str, peoples_keys: Collection[str]) -> tuple[App, ...]:
    """From JSON, or from the path of a file of it."""
    try:
        apps = msgspec.convert(read_saved_json(_json_in(setting)), tuple[App, ...])
    except msgspec.ValidationError as error:
        problem = re.sub("unknown field `.*`", "an unknown field", str(error).partition(" - at")[0])
        place = re.search(r"\$\[\d+\](\.\w+)?", str(error).rpartition(" - at")[2])
        fields = ", ".join(App.__struct_fields__)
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
    if not re.fullmatch("[A-Za-z0-9_.-]{1,64}", app.id):
        yield "id must be 1 to 64 letters, digits, dots, _ or -"
    if app.id in ids:
        yield "another app has that id"
    if not (app.keys and all(re.fullmatch("[!-~]([ -~]*[!-~])?", key) for key in app.keys)):
        yield "keys must have at least one key, each of printable ASCII"
    if any(key in keys for key in app.keys):
        yield "one of its keys is another app's too, or is in PASSGO_API_KEYS"
    if app.webhook_url and not _is_web_address(app.webhook_url):
        yield "webhook_url must be a URL that begins with http:// or https://"
    if app.webhook_url and not app.webhook_secrets:
        yield "a webhook_url needs webhook_secrets, to sign its messages with"
    try:
        are_sound = all(app.signing_keys())
    except ValueError:
        are_sound = False
    if not (are_sound and all(secret.startswith("whsec_") for secret in app.webhook_secrets)):
        yield "each of webhook_secrets must be whsec_ and then base64"


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_place = bool((parts.hostname or "").encode("idna")) and parts.port != 0
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and has_place and not re.search(r"\s", url)
