"""The store on Redis: its documents and counters, and all its parts put together."""

import random
import secrets

from service.store.ports import SHARDS, Counters, Documents, OnChange, Store, Subscription
from service.store.redis import inspection, keys
from service.store.redis.client.connection import RedisConnection, Script
from service.store.redis.games import RedisGames
from service.store.redis.jobs import RedisJobs
from service.store.redis.records import RedisRecords
from service.store.redis.subscription import RedisSubscription

_KEEP = Script("keep")
_FOR_GOOD = -1


class RedisDocuments(Documents):
    """Each shard that has a game in need of a document has its own copy."""

    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def keep(self, name: str, data: bytes, until: int | None) -> None:
        shard = SHARDS[sum(name.encode()) % len(SHARDS)]
        _KEEP.run(self._redis, [keys.document(shard, name)], data, until or "")

    def get(self, name: str) -> bytes | None:
        copies = [keys.document(shard, name) for shard in SHARDS]
        exists = self._redis.call_many([("EXISTS", key) for key in copies], despite_outage=True)
        # A shard that is down is asked last, and matters only if no other has a copy.
        for wanted in 1, None:
            for key, answer in zip(copies, exists, strict=True):
                if answer == wanted and (data := self._redis.call("GET", key)):
                    return bytes(data)
        return None

    def lives(self) -> dict[str, int | None]:
        copies = list(self._redis.scan(keys.document("?", "*")))
        expiries = self._redis.call_many([("PEXPIRETIME", key) for key in copies])
        # The longest life comes last, and so is the one that is kept.
        found = sorted(zip(expiries, copies, strict=True), key=lambda e: (e[0] == _FOR_GOOD, e[0]))
        return {key.split(":", 3)[3]: None if at == _FOR_GOOD else at for at, key in found}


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
        self.records = RedisRecords(redis)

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
