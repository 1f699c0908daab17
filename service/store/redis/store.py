"""The store on Redis: its documents and counters, and all its parts put together."""

import secrets

from service.store.ports import SHARDS, Counters, Documents, OnChange, Store, Subscription
from service.store.redis import inspection, keys
from service.store.redis.client.connection import RedisConnection, Script
from service.store.redis.expiries import RedisExpiries
from service.store.redis.games import RedisGames
from service.store.redis.jobs import RedisJobs
from service.store.redis.records import RedisRecords
from service.store.redis.subscription import RedisSubscription


class RedisDocuments(Documents):
    """Each shard that has a game in need of a document has its own copy."""

    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def get(self, name: str) -> bytes | None:
        copies = [keys.document(shard, name) for shard in SHARDS]
        exists = self._redis.call_many([("EXISTS", key) for key in copies], despite_outage=True)
        # A shard that is down is asked last, and matters only if no other has a copy.
        for wanted in 1, None:
            for key, answer in zip(copies, exists, strict=True):
                if answer == wanted and (data := self._redis.call("GET", key)):
                    return bytes(data)
        return None


_COUNT = Script("count")
_RESENT_WITHIN = 10_000


class _Counters(Counters):
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def add(self, key: str, amount: int, until: int) -> int:
        names = [keys.of("count", key), keys.of("count", f"{key}:{secrets.token_hex(8)}")]
        return int(_COUNT.run(self._redis, names, amount, until, _RESENT_WITHIN))


class RedisStore(Store):
    def __init__(self, url: str) -> None:
        self._redis = redis = RedisConnection(url)
        self.games, self.documents = RedisGames(redis), RedisDocuments(redis)
        self.jobs, self.counters = RedisJobs(redis), _Counters(redis)
        self.records, self.expiries = RedisRecords(redis), RedisExpiries(redis)
        self.is_sharded = redis.topology.is_sharded

    def subscribe(self, on_change: OnChange) -> Subscription:
        return RedisSubscription(self._redis.topology, on_change)

    def sweep(self, now: int) -> None:
        """Redis does it by itself."""

    def is_nearly_full(self, shard: str) -> bool:
        return inspection.is_nearly_full(self._redis, shard)

    def probe(self) -> None:
        for shard in self._redis.one_shard_of_each_server():
            inspection.probe(self._redis, shard)

    def inspect(self, *, allow_data_loss: bool) -> list[str]:
        return inspection.inspect(self._redis, allow_data_loss)

    def close(self) -> None:
        self._redis.close()
