"""One Redis server, and the connections to it. Trouble with one server holds up no other."""

import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

import hiredis
from redis import ConnectionPool, RedisError, ResponseError
from redis.exceptions import ConnectionError, MasterDownError, TimeoutError

TIMEOUT = 1.5
FAILURES = (RedisError, OSError)
_CALLERS = 64
_REST_AFTER_SILENCE = 0.2

Command = tuple[Any, ...]


def connector(options: dict[str, Any]) -> Callable[[], Any]:
    """Makes connections that have yet to connect."""
    return lambda: ConnectionPool(**options).make_connection()


def is_from_replica(error: BaseException | None) -> bool:
    # Redis 7.0 refuses a script on a replica with a plain error.
    is_read_only = isinstance(error, ResponseError) and "readonly" in f"{error!r}".lower()
    return is_read_only or isinstance(error, MasterDownError)


class Node:
    def __init__(self, connect: Callable[[], Any]) -> None:
        self.connect = connect
        self.resets = 0
        self._idle: list[Any] = []
        self._turns = threading.BoundedSemaphore(_CALLERS)
        self._callers = 0
        self._silent_at: float | None = None

    def call(self, *command: object) -> Any:
        return self.send([command])[0]

    def send(self, commands: Sequence[Command]) -> list[Any]:
        """Their replies, as Redis gives them. Each must be safe to send twice."""
        if self._is_best_left_alone() or not self._turns.acquire(timeout=TIMEOUT):
            raise TimeoutError("no answer")
        self._callers += 1
        silent_at = None
        try:
            return self._send_with_retry(commands)
        except TimeoutError:
            silent_at = time.monotonic()
            raise
        finally:
            self._silent_at = silent_at
            self._callers -= 1
            self._turns.release()

    def reset(self) -> None:
        """Drop the connections, so that new ones look the server up again."""
        idle, self._idle, self.resets = self._idle, [], self.resets + 1
        for connection in idle:
            connection.disconnect()

    def _is_best_left_alone(self) -> bool:
        """While it is silent, one caller at a time waits to hear from it."""
        return self._silent_at is not None and (
            self._callers > 0 or time.monotonic() < self._silent_at + _REST_AFTER_SILENCE
        )

    def _send_with_retry(self, commands: Sequence[Command]) -> list[Any]:
        try:
            return self._exchange(self._idle.pop() if self._idle else self.connect(), commands)
        except (ConnectionError, TimeoutError):
            pass
        except ResponseError as error:
            if not is_from_replica(error):
                raise
            self.reset()  # After a failover, the same name leads to another server.
        return self._exchange(self.connect(), commands)

    def _exchange(self, connection: Any, commands: Sequence[Command]) -> list[Any]:
        """redis-py closes a connection that fails part way, and it is then not used again."""
        resets, replies, refusal = self.resets, [], None
        packed = b"".join(map(hiredis.pack_command, commands))
        connection.send_packed_command([packed], check_health=False)
        for _ in commands:
            try:
                replies.append(connection.read_response())
            except ResponseError as error:
                refusal = refusal or error
        if resets == self.resets:
            self._idle.append(connection)
        else:
            connection.disconnect()
        if refusal:
            raise refusal
        return replies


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
