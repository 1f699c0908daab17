"""Finding the primary: by following a Sentinel group, or each shard's in a Cluster."""

import logging
import threading
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import Any

from redis import exceptions
from redis.crc import key_slot
from redis.exceptions import AskError, ClusterDownError, ConnectionError, MovedError, ResponseError

from service.store.ports import SHARDS
from service.store.redis.client.node import FAILURES, Command, Node, Topology, connector
from service.store.redis.client.url import Address, Location
from service.store.redis.subscription import Feed

_log = logging.getLogger(__name__)

_LONGEST_FAILOVER = 10


class Sentinels(Topology):
    """Left alone, a client writes to the old primary through a failover, and loses that."""

    def __init__(self, location: Location) -> None:
        super().__init__(Node(self._connect_to_primary))
        self._location = location
        # It is replaced and never changed, as other callers may be going through it.
        self._sentinels = tuple(
            Node(connector(location.sentinel_options_for(address))) for address in location.nodes
        )
        self._address: Address | None = None
        self._paused_until = 0.0
        self._closed = False
        for sentinel in self._sentinels:
            threading.Thread(target=self._follow, args=(sentinel,), daemon=True).start()

    def node_for(self, shard: str) -> Node:
        if time.monotonic() < self._paused_until:
            raise ConnectionError("a failover is under way")
        return self._primary

    def close(self) -> None:
        self._closed = True
        for node in self._primary, *self._sentinels:
            node.reset()

    def _connect_to_primary(self) -> Any:
        return connector(self._location.options_for(self._find_primary()))()

    def _find_primary(self) -> Address:
        name, why = self._location.primary, "it is not known"
        for sentinel in self._sentinels:
            try:
                found = sentinel.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", name)
            except FAILURES as error:
                found, why = None, str(error)
            if found:
                self._prefer(sentinel)
                address = found[0].decode(), int(found[1])
                if self._address not in (None, address):
                    self._primary.reset()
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


_SLOTS = {shard: key_slot(shard.encode()) for shard in SHARDS}
_BETWEEN_SEARCHES = 0.25


class Cluster(Topology):
    is_sharded = True

    def __init__(self, location: Location) -> None:
        self._location = location
        self._nodes: dict[Address, Node] = {}
        self._owners: dict[str, Address] = {}
        self._searching = threading.Lock()

    def node_for(self, shard: str) -> Node:
        if not self._owners:
            self._find_owners()
        if shard not in self._owners:
            raise ClusterDownError(f"no node has the slot {_SLOTS[shard]}")
        return self._node(self._owners[shard])

    def send(self, shard: str, commands: Sequence[Command]) -> list[Any]:
        try:
            return self._follow_redirect(shard, commands)
        except (exceptions.ConnectionError, exceptions.TimeoutError, ClusterDownError):
            self.suspect_change()
            raise

    def suspect_change(self) -> None:
        if self._searching.acquire(blocking=False):
            threading.Thread(target=self._search, daemon=True).start()

    def close(self) -> None:
        for node in self._nodes.values():
            node.reset()

    def _follow_redirect(self, shard: str, commands: Sequence[Command]) -> list[Any]:
        try:
            return self.node_for(shard).send(commands)
        except MovedError as moved:
            self._owners[shard] = moved.host or self._owners[shard][0], moved.port
            return self.node_for(shard).send(commands)
        except AskError as ask:
            # The slot is on the move, and some of the keys have gone ahead.
            if len(commands) > 1:
                return [self._follow_redirect(shard, [command])[0] for command in commands]
            target = self._node((ask.host or self._owners[shard][0], ask.port))
            return target.send([("ASKING",), *commands])[1:]

    def _node(self, address: Address) -> Node:
        if address not in self._nodes:
            self._nodes[address] = Node(connector(self._location.options_for(address)))
        return self._nodes[address]

    def _search(self) -> None:
        try:
            with suppress(*FAILURES):
                self._find_owners()
            time.sleep(_BETWEEN_SEARCHES)
        finally:
            self._searching.release()

    def _find_owners(self) -> None:
        """The URL's names are asked first, and afresh: every node may have a new address."""
        failure: Exception = ResponseError("no node has any slot")
        for address in dict.fromkeys([*self._location.nodes, *self._owners.values()]):
            asked = Node(connector(self._location.options_for(address)))
            try:
                if owners := _owners_in(asked.call("CLUSTER", "SLOTS"), address):
                    self._owners = owners
                    for gone in self._nodes.keys() - set(owners.values()):
                        self._nodes.pop(gone).reset()
                    return
            except FAILURES as error:
                failure = error
            finally:
                asked.reset()
        raise failure


def _owners_in(slots: list[Any], asked: Address) -> dict[str, Address]:
    """A node that does not know its own address gives an empty one."""
    return {
        shard: (host.decode() if host else asked[0], port)
        for first, last, (host, port, *_), *_ in slots
        for shard, slot in _SLOTS.items()
        if first <= slot <= last
    }
