"""Following a Sentinel group's primary.

Left alone, a client goes on writing to the old primary through a failover, and those writes vanish.
"""

import logging
import threading
import time
from contextlib import closing
from typing import Any

from redis.exceptions import ConnectionError

from service.store.redis.client.node import FAILURES, Node, Topology, connector
from service.store.redis.client.url import Address, Location
from service.store.redis.subscription import Feed

_log = logging.getLogger(__name__)

_LONGEST_FAILOVER = 10


class Sentinels(Topology):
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
