"""The store on Redis: its documents, counters and old expiries, and all its parts put together."""

import secrets
from collections.abc import Sequence

from service.store.ports import SHARDS, Counters, Documents, Expiries, OnChange, Store, Subscription
from service.store.redis import inspection, keys
from service.store.redis.client.connection import RedisConnection, Script
from service.store.redis.games import RedisGames
from service.store.redis.jobs import RedisJobs
from service.store.redis.records import RedisRecords
from service.store.redis.subscription import RedisSubscription

# Format 1 did not record which index a game was in. It was one of these.
_FORMAT_1_INDEXES = (
    b"disney:lobby disney:playing disney:finished junior:lobby junior:playing junior:finished"
)
_AT_ONCE = 200


class RedisExpiries(Expiries):
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def _of(self, names: Sequence[str]) -> list[int | None]:
        found = self._redis.call_many([("PEXPIRETIME", key) for key in names])
        return [at if at > 0 else None for at in found]

    def of_games(self, game_ids: Sequence[str]) -> list[int | None]:
        return self._of([keys.of("game", game_id) for game_id in game_ids])

    def of_documents(self) -> dict[str, int | None]:
        copies = list(self._redis.scan(keys.document("?", "*")))
        # The longest life comes last, and so is the one that is kept.
        found = sorted(zip(copies, self._of(copies), strict=True), key=lambda e: e[1] or 2**62)
        return {key.split(":", 3)[3]: at for key, at in found}

    def remove_document(self, name: str) -> None:
        self._redis.call_many([("UNLINK", keys.document(shard, name)) for shard in SHARDS])

    def clear(self) -> None:
        """A game's own keys expired, but not its places. Two keys noted when, and which."""
        for shard in SHARDS:
            expiring, indexed = keys.in_shard(shard, "expiring"), keys.in_shard(shard, "indexed")
            oldest = "ZRANGEBYSCORE", expiring, "-inf", "+inf", "LIMIT", 0, _AT_ONCE
            while places := self._redis.call(*oldest):
                games = [keys.of("game", place.decode().partition("-")[2]) for place in places]
                exist = self._redis.call_many([("EXISTS", game) for game in games])
                noted = self._redis.call("HMGET", indexed, *places)
                removals = [
                    ("ZREM", keys.index(shard, name), place)
                    for place, exists, names in zip(places, exist, noted, strict=True)
                    for name in (names or _FORMAT_1_INDEXES).decode().split()
                    if not exists
                ]
                self._redis.call_many([*removals, ("ZREM", expiring, *places)])
            self._redis.call("UNLINK", indexed)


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
