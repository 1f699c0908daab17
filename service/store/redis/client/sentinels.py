"""Following a Sentinel group's primary.

Left alone, a client goes on writing to the old primary through a failover, and those writes vanish.
"""

import logging
import threading
import time
from typing import Any

from redis import RedisError, Sentinel

from service.store.redis.client.feed import listen
from service.store.redis.client.url import Location

_log = logging.getLogger(__name__)

_LONGEST_FAILOVER = 10
_FOR_SENTINELS_TOO = ("socket_", "ssl", "protocol")


class Sentinels:
    def __init__(self, location: Location, options: dict[str, Any]) -> None:
        own = {name: options[name] for name in options if name.startswith(_FOR_SENTINELS_TOO)}
        own["password"] = options.pop("sentinel_password", None)
        self._group: Any = Sentinel(location.nodes, sentinel_kwargs=own, **options)
        self._name = location.primary.encode()
        self._paused_until = 0.0
        self.closed = False
        self.client = self._group.master_for(location.primary)
        for sentinel in list(self._group.sentinels):
            threading.Thread(target=self._follow, args=(sentinel,), daemon=True).start()

    @property
    def are_failing_over(self) -> bool:
        return time.monotonic() < self._paused_until

    def _follow(self, sentinel: Any) -> None:
        # Asking for the primary drops the connections to any other.
        find_primary = self.client.connection_pool.get_master_address
        while not self.closed:
            was_heard = False
            try:
                for channel, text in listen(sentinel, "+try-failover", "+switch-master"):
                    was_heard = True
                    if text is None:
                        find_primary()  # In case the news was missed.
                    elif self._name not in text.split()[:2]:
                        continue
                    elif channel == b"+try-failover":
                        self._paused_until = time.monotonic() + _LONGEST_FAILOVER
                    else:
                        # Ask this one first: the others may not have heard yet.
                        self._group.sentinels.sort(key=lambda each: each is not sentinel)
                        find_primary()
                        self._paused_until = 0.0
            except (RedisError, OSError) as error:
                if was_heard:
                    _log.warning("Lost a Sentinel: %s", error)
                time.sleep(1)
