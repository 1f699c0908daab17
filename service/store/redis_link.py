"""The way to Redis: one server, a Sentinel group or a Cluster."""

import logging
import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote, urlsplit

import hiredis
from redis import Redis, RedisCluster, RedisError, Sentinel
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.connection import parse_url
from redis.exceptions import ConnectionError, RedisClusterException, TimeoutError
from redis.retry import Retry

from service.store.port import StoreError

_log = logging.getLogger(__name__)

_TIMEOUT = 1.5
_CALLERS = 64
_FAILOVER_SECONDS = 10
_SCHEMES = "redis://, rediss://, unix://, redis+sentinel:// or redis+cluster://"
_FAILURES = (RedisError, RedisClusterException, OSError)


class Link:
    def __init__(self, url: str) -> None:
        scheme, _, rest = url.partition("://")
        transport, _, self._topology = scheme.lower().partition("+")
        if transport not in ("redis", "rediss", "unix") or self._topology not in (
            ("",) if transport == "unix" else ("", "sentinel", "cluster")
        ):
            raise StoreError(f"REDIS_URL must begin with {_SCHEMES}")
        try:
            self._connect = self._read_url(f"{transport}://{rest}")
        except (ValueError, TypeError):
            # The cause could quote the password.
            raise StoreError("REDIS_URL has a host, port or option that cannot be read") from None
        self._client: Any = None
        self._sentinel: Any = None
        self._idle: list[Any] = []
        self._closed = False
        self._paused_until = 0.0
        self._connecting = threading.Lock()
        # redis-py raises when its pool runs out, so it is the callers that are bounded.
        self._callers = threading.BoundedSemaphore(_CALLERS)

    @contextmanager
    def use(self) -> Iterator[Any]:
        """The client, for a moment. Any failure becomes a `StoreError`."""
        if self._paused_until and time.monotonic() < self._paused_until:
            raise StoreError(f"Redis at {self.address} is failing over")
        if not self._callers.acquire(timeout=_TIMEOUT):
            raise StoreError("Redis is not keeping up")
        try:
            yield self._client or self._first_client()
        except _FAILURES as error:
            raise StoreError(f"Redis at {self.address}: {error}") from error
        finally:
            self._callers.release()

    def call(self, *command: object) -> Any:
        """Send one command. Its reply must be of a kind that redis-py does not reshape."""
        with self.use() as client:
            if self._topology:
                return client.execute_command(*command)
            # For a single server, the client's and the pool's bookkeeping is a tenth of a move.
            connection = (
                self._idle.pop() if self._idle else client.connection_pool.make_connection()
            )
            try:
                return _exchange(connection, command)
            except (ConnectionError, TimeoutError):
                return _exchange(connection, command)  # On a new socket, as `retry` has it.
            finally:
                self._idle.append(connection)

    def servers(self, client: Any) -> list[Any]:
        """A plain client for each primary."""
        if self._topology == "cluster":
            return [client.get_redis_connection(node) for node in client.get_primaries()]
        return [client]

    def listen(self, channel: str) -> Iterator[bytes | None]:
        """The channel's messages, after a None that says the subscription stands."""
        with self.use() as client:
            server = random.choice(self.servers(client))
        for _, text in self._listen(server, channel):
            yield text

    def close(self) -> None:
        self._closed = True
        for connection in self._idle:
            connection.disconnect()
        if self._client:
            self._client.close()

    def _listen(self, server: Any, *channels: str) -> Iterator[tuple[bytes, bytes | None]]:
        try:
            with server.pubsub() as subscription:
                subscription.subscribe(*channels)
                pinged = False
                while not self._closed:
                    if message := subscription.get_message(timeout=2):
                        pinged = False
                        if message["type"] != "pong":
                            is_news = message["type"] == "message"
                            yield message["channel"], message["data"] if is_news else None
                    elif pinged:
                        raise StoreError(f"Redis at {self.address} has gone silent")
                    else:
                        subscription.ping()
                        pinged = True
        except _FAILURES as error:
            raise StoreError(f"Redis at {self.address}: {error}") from error

    def _first_client(self) -> Any:
        if not self._connecting.acquire(timeout=_TIMEOUT):
            raise StoreError(f"Redis at {self.address} does not answer")
        try:
            self._client = self._client or self._connect()
        except TypeError as error:
            raise StoreError(f"REDIS_URL has an unknown option: {error}") from error
        finally:
            self._connecting.release()
        return self._client

    def _read_url(self, url: str) -> Callable[[], Any]:
        parts = urlsplit(url)
        login, at, hosts = parts.netloc.rpartition("@")
        self.address = hosts or parts.path
        defaults: dict[str, Any] = {
            "protocol": 2,
            "socket_timeout": _TIMEOUT,
            "socket_connect_timeout": _TIMEOUT,
            # Once more on a new connection: every command of the store is safe to repeat.
            "retry": Retry(NoBackoff(), 1),
        }
        if not self._topology:
            parse_url(url)  # type: ignore[no-untyped-call]
            return lambda: _checked(Redis.from_url(url, max_connections=3 * _CALLERS, **defaults))

        is_sentinel = self._topology == "sentinel"
        nodes = [_host_and_port(host, 26379 if is_sentinel else 6379) for host in hosts.split(",")]
        name, _, db = parts.path.strip("/").partition("/")
        bare = f"redis://{login}{at}host/{db if is_sentinel else ''}?{parts.query}"
        options = defaults | parse_url(bare)  # type: ignore[no-untyped-call]
        del options["host"]
        if parts.scheme == "rediss":
            options["ssl"] = True
        if not is_sentinel:
            seeds = [ClusterNode(*node) for node in nodes]  # type: ignore[no-untyped-call]
            return lambda: RedisCluster(startup_nodes=seeds, **options)
        if not name:
            raise StoreError("REDIS_URL needs the primary's name: redis+sentinel://host:port/name")
        return lambda: self._through_sentinel(nodes, unquote(name), dict(options))

    def _through_sentinel(
        self, nodes: list[tuple[str, int]], name: str, options: dict[str, Any]
    ) -> Any:
        own = {key: options[key] for key in options if key.startswith(("socket_", "ssl", "proto"))}
        own["password"] = options.pop("sentinel_password", None)
        self._sentinel = Sentinel(nodes, sentinel_kwargs=own, **options)
        client = self._sentinel.master_for(name)
        for sentinel in list(self._sentinel.sentinels):
            threading.Thread(
                target=self._follow, args=(sentinel, name, client), daemon=True
            ).start()
        return client

    def _follow(self, sentinel: Any, name: str, client: Any) -> None:
        """Left alone, a client goes on writing to the old primary, and those writes vanish."""
        while not self._closed:
            try:
                for channel, text in self._listen(sentinel, "+try-failover", "+switch-master"):
                    if text is None:
                        client.connection_pool.get_master_address()  # In case news was missed.
                    elif name.encode() not in text.split()[:2]:
                        continue
                    elif channel == b"+try-failover":
                        self._paused_until = time.monotonic() + _FAILOVER_SECONDS
                    else:
                        # Ask the one that knows. The answer drops all connections to the old one.
                        self._sentinel.sentinels.sort(key=lambda each: each is not sentinel)
                        client.connection_pool.get_master_address()
                        self._paused_until = 0.0
            except (StoreError, *_FAILURES) as error:
                _log.warning("Lost a Sentinel: %s", error)
                time.sleep(1)


def _exchange(connection: Any, command: tuple[object, ...]) -> Any:
    """redis-py closes a connection that fails part way, so no reply is left for the next caller."""
    connection.send_packed_command([hiredis.pack_command(command)], check_health=False)
    return connection.read_response()


def _checked(client: Any) -> Any:
    """Have redis-py look at the URL's options now, where a fault can be explained."""
    pool = client.connection_pool
    pool.connection_class(**pool.connection_kwargs)
    return client


def _host_and_port(text: str, default_port: int) -> tuple[str, int]:
    parts = urlsplit(f"//{text}")
    if not parts.hostname:
        raise ValueError(text)
    return parts.hostname, parts.port or default_port
