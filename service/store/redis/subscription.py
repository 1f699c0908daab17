"""Hearing of the games and topics that a worker follows, each on its own channel."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any

import hiredis
from redis.exceptions import ConnectionError, TimeoutError

from service.store.ports import SHARDS, TOPIC, OnChange, Subscription
from service.store.redis import keys
from service.store.redis.client.node import FAILURES, Node, Topology

_log = logging.getLogger(__name__)


class RedisSubscription(Subscription):
    """In a Cluster each shard has its own connection, so that it can move or fail alone."""

    def __init__(self, topology: Topology, on_change: OnChange) -> None:
        self._topology, self._on_change = topology, on_change
        self._listeners: dict[str, _Listener] = {}

    def follow(self, name: str) -> None:
        for listener in self._listeners_for(name):
            listener.follow(name)

    def unfollow(self, name: str) -> None:
        for listener in self._listeners_for(name):
            listener.unfollow(name)

    def close(self) -> None:
        for listener in self._listeners.values():
            listener.closed = True

    def _listeners_for(self, name: str) -> Iterator["_Listener"]:
        shards = SHARDS if name.startswith(TOPIC) else name[0]
        for shard in shards if self._topology.is_sharded else SHARDS[0]:
            if shard not in self._listeners:
                self._listeners[shard] = _Listener(self._topology, shard, self._on_change)
                threading.Thread(target=self._listeners[shard].run, daemon=True).start()
            yield self._listeners[shard]


class _Listener:
    def __init__(self, topology: Topology, shard: str, on_change: OnChange) -> None:
        self.closed = False
        self._topology, self._shard, self._on_change = topology, shard, on_change
        self._prefix = "S" if topology.is_sharded else ""
        self._followed: set[str] = set()
        self._feed: Feed | None = None
        self._has_complained = False

    def follow(self, name: str) -> None:
        self._followed.add(name)
        self._send("SUBSCRIBE", self._channel(name))

    def unfollow(self, name: str) -> None:
        self._followed.discard(name)
        self._send("UNSUBSCRIBE", self._channel(name))

    def _channel(self, name: str) -> str:
        return keys.channel(name, self._shard if name.startswith(TOPIC) else "")

    def _send(self, command: str, *channels: str) -> None:
        """If it fails, so does the feed, and the next one is given all that is followed."""
        if self._feed:
            with suppress(*FAILURES):
                self._feed.send(self._prefix + command, *channels)

    def run(self) -> None:
        while not self.closed:
            try:
                self._listen()
            except Exception as error:
                if not (self._has_complained or self.closed):
                    _log.warning("Lost the store's signal: %s", error)
                self._has_complained = True
            self._feed = None
            self._topology.suspect_change()
            time.sleep(0.25)

    def _listen(self) -> None:
        # No game has this channel. When the slot moves, Redis takes it away with the rest.
        anchor = keys.in_shard(self._shard, "changes")
        with closing(Feed(self._topology.node_for(self._shard))) as feed:
            self._feed = feed
            self._send("SUBSCRIBE", anchor, *map(self._channel, list(self._followed)))
            for kind, channel, data in feed.messages():
                name = channel.decode()
                if self.closed or (name == anchor and kind == b"sunsubscribe"):
                    return
                self._hear(kind, name, data)

    def _hear(self, kind: bytes, channel: str, data: Any) -> None:
        name, commit = channel.rpartition(":")[2], None
        if kind.endswith(b"message"):
            commit = data.decode(errors="replace") or None
        if name in self._followed:
            self._has_complained = False
            self._on_change(name, commit)


class Feed:
    """A connection that notices when its server is silent. One thread reads, and any may send."""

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
