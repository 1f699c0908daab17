"""A connection for subscriptions, which notices when its server has gone silent."""

import threading
from collections.abc import Iterator
from typing import Any

import hiredis
from redis.exceptions import ConnectionError, TimeoutError

from service.store.redis.client.node import Node


class Feed:
    """One thread reads it, while any may send."""

    def __init__(self, node: Node) -> None:
        self._node, self._connection = node, node.connect()
        self._resets = node.resets
        self._sending = threading.Lock()
        self._is_open = True
        self._connection.connect()

    def send(self, *command: Any) -> None:
        with self._sending:
            # redis-py would connect again, without the subscriptions, and tell nobody.
            if not self._is_open:
                raise ConnectionError("the subscription has ended")
            self._is_open = False
            self._connection.send_packed_command([hiredis.pack_command(command)], False)
            self._is_open = True

    def messages(self) -> Iterator[tuple[bytes, bytes, Any]]:
        """Each one's kind, channel and data, until the connection fails."""
        pinged = False
        while self._resets == self._node.resets:
            try:
                kind, channel, *data = self._connection.read_response(disconnect_on_error=False)
            except TimeoutError:
                if pinged:
                    raise
                self.send("PING")
                pinged = True
            else:
                pinged = False
                if kind != b"pong":
                    yield kind, channel, data[0]
        raise ConnectionError("the primary has changed")

    def close(self) -> None:
        with self._sending:
            self._is_open = False
            self._connection.disconnect()
