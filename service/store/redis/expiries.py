"""The expiry times that releases before format 4 left in Redis."""

from collections.abc import Sequence

from service.store.ports import SHARDS, Expiries
from service.store.redis import keys
from service.store.redis.client.connection import RedisConnection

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
