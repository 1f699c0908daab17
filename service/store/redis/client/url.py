"""Reading REDIS_URL. No message may quote it, as it holds the password."""

from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from redis.connection import parse_url

from service.store.ports import StoreError

_SCHEMES = ("redis", "rediss", "unix")
_GROUPS = ("redis+sentinel", "rediss+sentinel", "redis+cluster", "rediss+cluster")


class Location(NamedTuple):
    topology: str
    """`sentinel`, `cluster`, or nothing for one server."""
    address: str
    """For messages."""
    options: dict[str, Any]
    """For redis-py."""
    nodes: list[tuple[str, int]] = []
    primary: str = ""


def locate(url: str) -> Location:
    scheme, _, rest = url.partition("://")
    if scheme.lower() not in _SCHEMES + _GROUPS:
        known = "redis://, rediss://, unix://, redis+sentinel:// or redis+cluster://"
        raise StoreError(f"REDIS_URL must begin with {known}")
    transport, _, topology = scheme.lower().partition("+")
    try:
        return _locate(f"{transport}://{rest}", topology)
    except (ValueError, TypeError):
        raise StoreError("REDIS_URL has a host, port or option that cannot be read") from None


def _locate(url: str, topology: str) -> Location:
    parts = urlsplit(url)
    login, at, hosts = parts.netloc.rpartition("@")
    if not topology:
        return Location(topology, hosts or parts.path, _options(url))
    is_sentinel = topology == "sentinel"
    primary, _, db = parts.path.strip("/").partition("/") if is_sentinel else ("", "", "")
    if is_sentinel and not primary:
        raise StoreError("REDIS_URL needs the primary's name: redis+sentinel://host:port/name")
    options = _options(f"redis://{login}{at}host/{db}?{parts.query}")
    del options["host"]
    if parts.scheme == "rediss":
        options["ssl"] = True
    nodes = [_node(host, 26379 if is_sentinel else 6379) for host in hosts.split(",")]
    return Location(topology, hosts, options, nodes, unquote(primary))


def _options(url: str) -> dict[str, Any]:
    return dict(parse_url(url))  # type: ignore[no-untyped-call]


def _node(text: str, default_port: int) -> tuple[str, int]:
    parts = urlsplit(f"//{text}")
    if not parts.hostname:
        raise ValueError(text)
    return parts.hostname, parts.port or default_port
