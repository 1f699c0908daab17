"""One Redis server, and failing fast while it is silent, so that it holds up no other."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from redis import BlockingConnectionPool, ConnectionPool, Redis, RedisCluster
from redis.backoff import NoBackoff
from redis.exceptions import (
    MasterDownError,
    RedisClusterException,
    RedisError,
    ResponseError,
    TimeoutError,
)
from redis.retry import Retry

TIMEOUT = 1.5
FAILURES = (RedisError, RedisClusterException, OSError)
ONCE_MORE = Retry(NoBackoff(), 1)
"""Every command is safe to send twice."""

_CALLERS = 64
_REST_AFTER_SILENCE = 0.2

Command = tuple[Any, ...]


def is_from_replica(error: BaseException | None) -> bool:
    # Redis 7.0 refuses a script on a replica with a plain error.
    is_read_only = isinstance(error, ResponseError) and "readonly" in f"{error!r}".lower()
    return is_read_only or isinstance(error, MasterDownError)


def execute(client: Redis | RedisCluster, commands: Sequence[Command]) -> list[Any]:
    if len(commands) == 1:
        return [client.execute_command(*commands[0])]  # type: ignore[no-untyped-call]
    pipeline = client.pipeline(transaction=False)
    for command in commands:
        pipeline.execute_command(*command)
    return list(pipeline.execute())


class _Pool(BlockingConnectionPool):
    def ensure_connection(self, connection: Any) -> None:
        """redis-py would poll its socket, which under gevent costs a twentieth of a move. One that
        turns out to be closed is opened again, and the command sent once more."""
        connection.connect()


class Node:
    def __init__(self, options: dict[str, Any]) -> None:
        self.resets = 0
        self._callers = 0
        self._silent_at: float | None = None
        self._open(options)

    def _open(self, options: dict[str, Any]) -> None:
        self.options = options
        pool = _Pool(_CALLERS, TIMEOUT, retry=ONCE_MORE, **options)  # type: ignore[no-untyped-call]
        self._client = Redis(connection_pool=pool)

    def connect(self) -> Any:
        """A connection of the caller's own, which has yet to connect."""
        return ConnectionPool(**self.options).make_connection()

    def send(self, commands: Sequence[Command]) -> list[Any]:
        with self.unless_silent():
            try:
                return execute(self._client, commands)
            except ResponseError as error:
                if not is_from_replica(error):
                    raise
            self.reset()  # After a failover, the same name leads to another server.
            return execute(self._client, commands)

    def reset(self, options: dict[str, Any] | None = None) -> None:
        """Drop the connections, so that new ones look the server up again."""
        old, self.resets = self._client.connection_pool, self.resets + 1
        self._open(options or self.options)
        old.disconnect(inuse_connections=False)

    @contextmanager
    def unless_silent(self) -> Iterator[None]:
        """While it is silent, one caller at a time waits to hear from it."""
        if self._silent_at and (
            self._callers or time.monotonic() < self._silent_at + _REST_AFTER_SILENCE
        ):
            raise TimeoutError("no answer")
        self._callers += 1
        silent_at = None
        try:
            yield
        except TimeoutError:
            silent_at = time.monotonic()
            raise
        finally:
            self._silent_at = silent_at
            self._callers -= 1


class Topology:
    """Which server has which shard. The simplest answer is one server for all."""

    is_sharded = False

    def __init__(self, primary: Node) -> None:
        self._primary = primary

    def node_for(self, shard: str) -> Node:
        return self._primary

    def send(self, shard: str, commands: Sequence[Command]) -> list[Any]:
        return self.node_for(shard).send(commands)

    def suspect_change(self) -> None:
        """A server has failed, or has turned out not to have a shard."""

    def close(self) -> None:
        self._primary.reset()
