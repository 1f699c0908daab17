"""Finding the primary: by following a Sentinel group, or each shard's in a Cluster."""

import logging
import threading
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cached_property
from typing import Any

from redis import exceptions
from redis.cluster import ClusterNode, RedisCluster
from redis.exceptions import ConnectionError

from service.store.redis.client.node import FAILURES, ONCE_MORE, Command, Node, Topology, execute
from service.store.redis.client.url import Address, Location
from service.store.redis.subscription import Feed

_log = logging.getLogger(__name__)

_LONGEST_FAILOVER = 10
_ABOUT_A_SERVER = "PING", "INFO", "SCAN"


class Sentinels(Topology):
    """Left alone, a client writes to the old primary through a failover, and loses that."""

    def __init__(self, location: Location) -> None:
        super().__init__(Node(location.options))
        self._location = location
        # It is replaced and never changed, as other callers may be going through it.
        self._sentinels = tuple(
            Node(location.sentinel_options_for(address)) for address in location.nodes
        )
        self._address: Address | None = None
        self._paused_until = 0.0
        self._closed = False
        for sentinel in self._sentinels:
            threading.Thread(target=self._follow, args=(sentinel,), daemon=True).start()

    def node_for(self, shard: str) -> Node:
        if time.monotonic() < self._paused_until:
            raise ConnectionError("a failover is under way")
        if self._address is None:
            self._find_primary()
        return self._primary

    def send(self, shard: str, commands: Sequence[Command]) -> list[Any]:
        try:
            return super().send(shard, commands)
        except (ConnectionError, exceptions.TimeoutError):
            self._find_primary()
            raise

    def close(self) -> None:
        self._closed = True
        for node in self._primary, *self._sentinels:
            node.reset()

    def _find_primary(self) -> Address:
        name, why = self._location.primary, "it is not known"
        for sentinel in self._sentinels:
            try:
                found = sentinel.send([("SENTINEL", "GET-MASTER-ADDR-BY-NAME", name)])[0]
            except FAILURES as error:
                found, why = None, str(error)
            if found:
                self._prefer(sentinel)
                address = found[0].decode(), int(found[1])
                if self._address != address:
                    self._primary.reset(self._location.options_for(address))
                self._address = address
                return address
        raise ConnectionError(f"no Sentinel names the primary {name!r}: {why}")

    def _prefer(self, first: Node) -> None:
        self._sentinels = (first, *(other for other in self._sentinels if other is not first))

    def _follow(self, sentinel: Node) -> None:
        while not self._closed:
            was_heard = False
            try:
                with closing(Feed(sentinel)) as feed:
                    feed.send("SUBSCRIBE", "+try-failover", "+switch-master")
                    for kind, channel, text in feed.messages():
                        was_heard = True
                        self._hear(sentinel, kind, channel, text)
            except FAILURES as error:
                if was_heard and not self._closed:
                    _log.warning("Lost a Sentinel: %s", error)
                time.sleep(1)

    def _hear(self, sentinel: Node, kind: bytes, channel: bytes, text: Any) -> None:
        if kind != b"message":
            self._find_primary()  # In case the news was missed.
        elif self._location.primary.encode() not in text.split()[:2]:
            return
        elif channel == b"+try-failover":
            self._paused_until = time.monotonic() + _LONGEST_FAILOVER
        else:
            self._prefer(sentinel)  # The others may not have heard yet.
            self._find_primary()
            self._paused_until = 0.0


class Cluster(Topology):
    is_sharded = True

    def __init__(self, location: Location) -> None:
        self._location = location
        self._nodes: dict[Address, Node] = {}

    @cached_property
    def _client(self) -> RedisCluster:
        """Making it connects, so that waits until it is needed."""
        options = dict(self._location.options)
        options["ssl"] = options.pop("connection_class", None) is not None
        del options["host"]
        return RedisCluster(
            startup_nodes=[ClusterNode(*address) for address in self._location.nodes],
            dynamic_startup_nodes=False,  # Every node may have a new address.
            require_full_coverage=False,
            retry=ONCE_MORE,
            max_connections=100_000,  # At its limit this pool refuses, and does not wait.
            **options,
        )

    def node_for(self, shard: str) -> Node:
        owner = self._client.get_node_from_key(shard)
        if (address := (owner.host, owner.port)) not in self._nodes:
            self._nodes[address] = Node(self._location.options_for(address))
        return self._nodes[address]

    def send(self, shard: str, commands: Sequence[Command]) -> list[Any]:
        node = self.node_for(shard)
        if commands[0][0] in _ABOUT_A_SERVER:
            return node.send(commands)
        with node.unless_silent():
            return execute(self._client, commands)

    def suspect_change(self) -> None:
        """A subscription has a connection of its own, so the client has not seen it fail."""
        with suppress(*FAILURES):
            self._client.nodes_manager.initialize()

    def close(self) -> None:
        for node in self._nodes.values():
            node.reset()
        if "_client" in vars(self):
            self._client.close()
