"""The settings, which are environment variables. docs/operations.md describes them."""

import math
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from service.tenants import App, AppsError, read_apps
from service.timing import DAY

RATE_LIMITS = {
    "requests": 30_000,
    "creates": 120,
    "replays": 600,
    "pictures": 1_200,
    "advice": 1_200,
    "messages": 20,
    "work": 500_000,
    "stored": 20_000_000,
}
_LOOPBACK = "127.0.0.0/8,::1"


class SettingError(Exception):
    pass


class Lifetime(NamedTuple):
    """How long games, guests and boards are kept after their last change."""

    span: int = 90 * DAY
    """In milliseconds. 0 is for ever."""
    spares: bool = True
    """Whether what people have played or made is kept for ever all the same."""


@dataclass(frozen=True)
class Settings:
    redis_url: str | None = field(repr=False)
    database: Path
    api_keys: tuple[str, ...] = field(repr=False)
    metrics_key: str = field(repr=False)
    apps: tuple[App, ...]
    rate_limits: Mapping[str, int]
    lifetime: Lifetime
    allow_data_loss: bool
    volume: Path | None
    """The image names the folder that its host is to keep."""
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...]
    max_streams: int | None
    keepalive_seconds: int
    rulesets: tuple[str, ...]
    locales: Path | None

    @classmethod
    def read(cls, environment: Mapping[str, str]) -> "Settings":
        def text(name: str) -> str:
            return environment.get(name, "").strip()

        database = text("PASSGO_DATABASE") or user_data_path("passgo", False) / "passgo.sqlite3"
        return cls(
            redis_url=text("REDIS_URL") or None,
            database=Path(os.path.expanduser(database)).absolute(),
            api_keys=(api_keys := _api_keys(text("PASSGO_API_KEYS"))),
            metrics_key=_metrics_key(text("PASSGO_METRICS_KEY")),
            apps=_apps(text("PASSGO_APPS"), api_keys),
            rate_limits=_rate_limits(text("PASSGO_RATE_LIMITS")),
            lifetime=_lifetime(text("PASSGO_KEEP_DAYS")),
            allow_data_loss=_switch("PASSGO_ALLOW_DATA_LOSS", text("PASSGO_ALLOW_DATA_LOSS")),
            volume=Path(volume) if (volume := text("PASSGO_VOLUME")) else None,
            trusted_proxies=_networks(text("PASSGO_TRUSTED_PROXIES") or _LOOPBACK),
            max_streams=_count("PASSGO_MAX_STREAMS", most)
            if (most := text("PASSGO_MAX_STREAMS"))
            else None,
            # Longer than the balancers of AWS (60), Azure (240) and Google (600) keep theirs.
            keepalive_seconds=_count(
                "PASSGO_KEEPALIVE_SECONDS", text("PASSGO_KEEPALIVE_SECONDS") or "620"
            ),
            rulesets=tuple(_items(text("PASSGO_RULESETS")) or _items("disney,junior,harbour")),
            locales=Path(os.path.expanduser(locales))
            if (locales := text("PASSGO_LOCALES"))
            else None,
        )


def default_port(environment: Mapping[str, str]) -> int:
    """Container hosts set PORT. Other programs may have set it to something else."""
    text = environment.get("PORT", "").strip()
    return int(text) if re.fullmatch("[0-9]{1,5}", text) and 0 < int(text) < 65_536 else 8000


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _count(name: str, text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < len(text.lstrip("0")) < 10):
        raise SettingError(f"{name} must be a whole number from 1 to 999999999, not {text!r}")
    return int(text)


def _switch(name: str, text: str) -> bool:
    if text not in ("", "0", "1"):
        raise SettingError(f"{name} must be 1 or 0, not {text!r}")
    return text == "1"


def _metrics_key(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        raise SettingError("PASSGO_METRICS_KEY must be printable ASCII")
    return text


def _api_keys(text: str) -> tuple[str, ...]:
    keys = tuple(_items(text))
    if (text and not keys) or not all(key.isascii() and key.isprintable() for key in keys):
        raise SettingError("PASSGO_API_KEYS must be keys of printable ASCII, separated by commas")
    return keys


def _apps(text: str, api_keys: tuple[str, ...]) -> tuple[App, ...]:
    try:
        return read_apps(text, api_keys) if text else ()
    except AppsError as error:
        raise SettingError(f"PASSGO_APPS: {error}") from None


def _rate_limits(text: str) -> dict[str, int]:
    limits = dict(RATE_LIMITS)
    if text.lower() in ("on", "off"):
        return limits if text.lower() == "on" else {}
    for item in _items(text.lower()):
        name, _, value = (part.strip() for part in item.partition("="))
        if name not in limits:
            example = ",".join(f"{name}={limit}" for name, limit in RATE_LIMITS.items())
            raise SettingError(f"PASSGO_RATE_LIMITS must be off, or like {example}, not {text!r}")
        limits[name] = _count(f"{name} in PASSGO_RATE_LIMITS", value)
    return limits


def _lifetime(text: str) -> Lifetime:
    if not text:
        return Lifetime()
    try:
        days = float(text)
    except ValueError:
        days = math.nan
    if not 0 <= days <= 36_500:
        raise SettingError(f"PASSGO_KEEP_DAYS must be from 0 (for ever) to 36500, not {text!r}")
    return Lifetime(math.ceil(days * DAY), spares=False)


def _networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    if text.lower() == "none":
        return ()
    try:
        return tuple(ip_network(item, strict=False) for item in _items(text))
    except ValueError as error:
        raise SettingError(
            f"PASSGO_TRUSTED_PROXIES must be none, or list addresses: {error}"
        ) from None
