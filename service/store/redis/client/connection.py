"""Calling Redis, so that every failure is a prompt `StoreError`."""

import random
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import hiredis
from redis import ConnectionPool, Redis, RedisCluster, RedisError
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.exceptions import ConnectionError, RedisClusterException, TimeoutError
from redis.retry import Retry

from service.store.ports import StoreError
from service.store.redis.client import feed as subscription
from service.store.redis.client.sentinels import Sentinels
from service.store.redis.client.url import locate

_TIMEOUT = 1.5
_CALLERS = 64
_FAILURES = (RedisError, RedisClusterException, OSError)


class RedisConnection:
    def __init__(self, url: str) -> None:
        self._location = locate(url)
        self._client: Any = None
        self._sentinels: Sentinels | None = None
        self._idle: list[Any] = []
        self._connecting = threading.Lock()
        # redis-py raises when its pool runs out, so it is the callers that are bounded.
        self._turns = threading.BoundedSemaphore(_CALLERS)
        self._callers = 0
        self._is_silent = False

    def failure(self, what: object) -> StoreError:
        return StoreError(f"Redis at {self._location.address}: {what}")

    @contextmanager
    def use(self) -> Iterator[Any]:
        """The client, for a moment."""
        if self._sentinels and self._sentinels.are_failing_over:
            raise self.failure("a failover is under way")
        # While it is silent, one caller at a time waits to hear from it, and the rest are spared.
        if (self._is_silent and self._callers) or not self._turns.acquire(timeout=_TIMEOUT):
            raise self.failure("no answer")
        self._callers += 1
        timed_out = False
        try:
            yield self._client or self._first_client()
        except _FAILURES as error:
            timed_out = isinstance(error, TimeoutError)
            raise self.failure(error) from error
        finally:
            # In a Cluster it may be only one node.
            self._is_silent = timed_out and self._location.topology != "cluster"
            self._callers -= 1
            self._turns.release()

    def call(self, *command: object) -> Any:
        """Send one command. Its reply must be of a kind that redis-py does not reshape."""
        with self.use() as client:
            if self._location.topology:
                return client.execute_command(*command)
            # For a single server, the client's and the pool's bookkeeping is a tenth of a move.
            pool = client.connection_pool
            connection = self._idle.pop() if self._idle else pool.make_connection()
            try:
                return _exchange(connection, command)
            except (ConnectionError, TimeoutError):
                return _exchange(connection, command)  # On a new socket, as `retry` has it.
            finally:
                self._idle.append(connection)

    def call_many(self, commands: Sequence[tuple[object, ...]]) -> list[Any]:
        with self.use() as client:
            pipeline = client.pipeline(transaction=False)
            for command in commands:
                pipeline.execute_command(*command)
            return list(pipeline.execute())

    def first_found(self, commands: Sequence[tuple[object, ...]]) -> bytes | None:
        """The first reply that is not empty. A node that is down matters only if there is none."""
        failure = None
        for command in commands:
            try:
                if found := self.call(*command):
                    return bytes(found)
            except StoreError as error:
                if self._location.topology != "cluster":
                    raise
                failure = error
        if failure:
            raise failure
        return None

    def scan(self, pattern: str) -> Iterator[str]:
        with self.use() as client:
            for key in client.scan_iter(match=pattern, count=1000):
                yield key.decode()

    def servers(self, client: Any) -> list[Any]:
        """A plain client for each primary."""
        if self._location.topology == "cluster":
            return [client.get_redis_connection(node) for node in client.get_primaries()]
        return [client]

    def listen(self, channel: str) -> Iterator[bytes | None]:
        """A Cluster passes each message to every node, so any will do."""
        with self.use() as client:
            server = random.choice(self.servers(client))
        try:
            for _, text in subscription.listen(server, channel):
                yield text
        except _FAILURES as error:
            raise self.failure(error) from error

    def close(self) -> None:
        if self._sentinels:
            self._sentinels.closed = True
        for connection in self._idle:
            connection.disconnect()
        if self._client:
            self._client.close()

    def _first_client(self) -> Any:
        """Not made until it is needed: a worker must be able to start while Redis is down."""
        if not self._connecting.acquire(timeout=_TIMEOUT):
            raise self.failure("no answer")
        try:
            self._client = self._client or self._connect()
        except TypeError as error:
            raise StoreError(f"REDIS_URL has an unknown option: {error}") from error
        finally:
            self._connecting.release()
        return self._client

    def _connect(self) -> Any:
        location = self._location
        options: dict[str, Any] = {
            "protocol": 2,
            "socket_timeout": _TIMEOUT,
            "socket_connect_timeout": _TIMEOUT,
            # Once more on a new connection: every command of the store is safe to repeat.
            "retry": Retry(NoBackoff(), 1),
        } | location.options
        if location.topology == "cluster":
            nodes = [ClusterNode(*node) for node in location.nodes]  # type: ignore[no-untyped-call]
            return RedisCluster(startup_nodes=nodes, **options)
        if location.topology == "sentinel":
            self._sentinels = Sentinels(location, options)
            return self._sentinels.client
        options.setdefault("max_connections", 3 * _CALLERS)
        pool = ConnectionPool(**options)
        self._idle.append(pool.make_connection())  # An unknown option shows here.
        return Redis.from_pool(pool)


def _exchange(connection: Any, command: Any) -> Any:
    """redis-py closes a connection that fails part way, so no reply is left for the next caller."""
    connection.send_packed_command([hiredis.pack_command(command)], check_health=False)
    return connection.read_response()
