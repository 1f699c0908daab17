"""Which server has which shard. The simplest answer is one server for all."""

from collections.abc import Sequence
from typing import Any

from service.store.redis.client.node import Command, Node


class Topology:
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
