"""Documents in Redis. Each shard that has a game in need of one has its own copy."""

from service.store.ports import SHARDS, Documents
from service.store.redis import keys
from service.store.redis.client.connection import RedisConnection, Script

_KEEP = Script("keep")
_FOR_GOOD = -1


class RedisDocuments(Documents):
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
