"""The store on Redis, put together."""

import random
import secrets

from service.store.ports import SHARDS, Counters, OnChange, Store, Subscription
from service.store.redis import inspection, keys
from service.store.redis.client.connection import RedisConnection, Script
from service.store.redis.documents import RedisDocuments
from service.store.redis.games import RedisGames
from service.store.redis.jobs import RedisJobs
from service.store.redis.subscription import RedisSubscription

_COUNT = Script("count")
_RESENT_WITHIN = 10_000


class _Counters(Counters):
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def add(self, key: str, amount: int, until: int, once: str = "") -> int:
        names = [keys.of("count", key), keys.of("count", f"{key}:{once or secrets.token_hex(8)}")]
        life = ("PXAT", until) if once else ("PX", _RESENT_WITHIN)
        return int(_COUNT.run(self._redis, names, amount, until, *life))


class RedisStore(Store):
    games: RedisGames

    def __init__(self, url: str) -> None:
        self._redis = redis = RedisConnection(url)
        self.games, self.documents = RedisGames(redis), RedisDocuments(redis)
        self.jobs, self.counters = RedisJobs(redis), _Counters(redis)

    def subscribe(self, on_change: OnChange) -> Subscription:
        return RedisSubscription(self._redis.topology, on_change)

    def sweep(self, now: int) -> None:
        # In any order, so that a shard that is down does not always keep the same ones waiting.
        for shard in random.sample(SHARDS, len(SHARDS)):
            self.games.unlist_expired(shard, now)

    def probe(self) -> None:
        for shard in self._redis.one_shard_of_each_server():
            inspection.probe(self._redis, shard)

    def inspect(self) -> list[str]:
        return inspection.inspect(self._redis)

    def close(self) -> None:
        self._redis.close()
