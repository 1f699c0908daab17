"""Finding each shard's primary in a Cluster.

redis-py's own client makes every caller wait while it looks for a node that has failed.
"""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from redis import exceptions
from redis.crc import key_slot
from redis.exceptions import AskError, ClusterDownError, MovedError, ResponseError

from service.store.ports import SHARDS
from service.store.redis.client.node import FAILURES, Command, Node, Topology, connector
from service.store.redis.client.url import Address, Location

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
