"""Reading REDIS_URL. No message may quote it, as it holds the password."""

import re
import ssl
from typing import Any, NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from redis import SSLConnection
from redis.connection import parse_url

from service.store.ports import StoreError
from service.store.redis.client.node import TIMEOUT, Node

Address = tuple[str, int]

_SCHEMES = ("redis", "rediss", "unix")
_GROUPS = ("redis+sentinel", "rediss+sentinel", "redis+cluster", "rediss+cluster")
_FOR_SENTINELS_TOO = ("socket_", "ssl", "protocol", "connection_class")
_OPTIONS = (
    "db",
    "username",
    "password",
    "client_name",
    "socket_timeout",
    "socket_connect_timeout",
    "socket_keepalive",
    "socket_read_size",
)
_OPTIONS_FOR_SENTINELS = ("sentinel_username", "sentinel_password")


class Location(NamedTuple):
    topology: str
    """`sentinel`, `cluster`, or nothing for one server."""
    address: str
    """For messages."""
    options: dict[str, Any]
    """For redis-py's connections."""
    nodes: list[Address] = []
    primary: str = ""
    sentinel_login: dict[str, Any] = {}

    def options_for(self, address: Address) -> dict[str, Any]:
        return self.options | {"host": address[0], "port": address[1]}

    def sentinel_options_for(self, address: Address) -> dict[str, Any]:
        shared = {k: v for k, v in self.options.items() if k.startswith(_FOR_SENTINELS_TOO)}
        return shared | self.sentinel_login | {"host": address[0], "port": address[1]}


def locate(url: str) -> Location:
    scheme, _, rest = url.partition("://")
    if scheme.lower() not in _SCHEMES + _GROUPS:
        known = "redis://, rediss://, unix://, redis+sentinel:// or redis+cluster://"
        raise StoreError(f"REDIS_URL must begin with {known}")
    transport, _, topology = scheme.lower().partition("+")
    try:
        _check_words(url, transport, topology)
        location = _locate(f"{transport}://{rest}", topology)
        _try_options(location.options)
    except StoreError:
        raise
    except Exception:  # redis-py takes any option, and fails on a bad one in any way.
        raise StoreError("REDIS_URL has a host, port or option that cannot be read") from None
    return location


def _check_words(url: str, transport: str, topology: str) -> None:
    """redis-py takes many words that would have no effect here."""
    parts = urlsplit(url)
    known = _OPTIONS + (_OPTIONS_FOR_SENTINELS if topology == "sentinel" else ())
    for name, values in parse_qs(parts.query, keep_blank_values=True).items():
        is_known = name in known or (name.startswith("ssl_") and transport == "rediss")
        if not (is_known and all(values)) and (name, values) != ("protocol", ["2"]):
            # After a password with a bare ?, a name is a part of that password.
            which = "an option" if "@" in parts.query else f"the option {name[:40]!r}"
            raise StoreError(f"REDIS_URL has {which}, which would have no effect: remove it")
    database = parts.path.strip("/")
    if topology == "sentinel":
        database = database.partition("/")[2]
    if transport != "unix" and not re.fullmatch(
        "0?" if topology == "cluster" else "[0-9]*", database
    ):
        raise StoreError("REDIS_URL ends in a word that is not a database's number: remove it")


def _try_options(options: dict[str, Any]) -> None:
    options.get("host", "").encode("idna")
    if not all(0 < options[name] < 1e6 for name in ("socket_timeout", "socket_connect_timeout")):
        raise ValueError
    try:
        Node(options).connect()
    except TypeError as error:
        raise StoreError(f"REDIS_URL has an unknown option: {error}") from None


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
    if parts.scheme == "rediss":
        options["connection_class"] = SSLConnection
    nodes = [_node(host, 26379 if is_sentinel else 6379) for host in hosts.split(",")]
    names = ("username", "password") if is_sentinel else ()
    sentinel_login = {name: options.pop(f"sentinel_{name}", None) for name in names}
    return Location(topology, hosts, options, nodes, unquote(primary), sentinel_login)


def _options(url: str) -> dict[str, Any]:
    given: dict[str, Any] = parse_url(url)
    if given.keys() & {"ssl_ca_certs", "ssl_ca_data", "ssl_ca_path"}:
        # Python 3.13 refuses a certificate with no authority key id, as Google's Redis issues.
        given.setdefault("ssl_exclude_verify_flags", [ssl.VERIFY_X509_STRICT])
    return {"socket_timeout": TIMEOUT, "socket_connect_timeout": TIMEOUT} | given | {"protocol": 2}


def _node(text: str, default_port: int) -> Address:
    parts = urlsplit(f"//{text}")
    if not (parts.hostname and parts.hostname.encode("idna")):
        raise ValueError(text)
    return parts.hostname, parts.port or default_port
