"""The store on Redis, put together."""

from collections.abc import Iterator
from typing import Any

from redis import ResponseError

from service.store.ports import CLOCKS, SHARDS, Counters, Store
from service.store.redis import keys
from service.store.redis.client.connection import RedisConnection
from service.store.redis.documents import RedisDocuments
from service.store.redis.games import RedisGames
from service.store.redis.jobs import RedisJobs
from service.store.redis.scripts import Script

_CHANNEL = "passgo:changes"
_COUNT, _PROBE = Script("count"), Script("probe")


class _Counters(Counters):
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def add(self, key: str, amount: int, until: int) -> int:
        return int(_COUNT.run(self._redis, [keys.of("count", key)], amount, until))


class RedisStore(Store):
    games: RedisGames

    def __init__(self, url: str) -> None:
        self._redis = redis = RedisConnection(url)
        self.games, self.documents = RedisGames(redis), RedisDocuments(redis)
        self.jobs, self.counters = RedisJobs(redis), _Counters(redis)

    def changes(self) -> Iterator[str | None]:
        for message in self._redis.listen(_CHANNEL):
            yield message.decode(errors="replace") if message else None

    def sweep(self, now: int) -> None:
        for shard in SHARDS:
            self.games.unlist_expired(shard, now)

    def probe(self) -> None:
        with self._redis.use() as client:
            is_sharded = len(self._redis.servers(client)) > 1
        for shard in SHARDS if is_sharded else SHARDS[0]:
            _PROBE.run(self._redis, [keys.in_shard(shard, CLOCKS)])

    def inspect(self) -> list[str]:
        with self._redis.use() as client:
            reports = [_report(server) for server in self._redis.servers(client)]
        warnings = set()
        for report in reports:
            version = str(report.get("redis_version", "7.0"))
            if int(version.partition(".")[0]) < 7:
                raise self._redis.failure(f"it is version {version}, and 7.0 or later is needed")
            if (policy := report.get("maxmemory_policy", "noeviction")) != "noeviction":
                warnings.add(
                    f"Redis evicts keys ({policy}), which tears games apart: "
                    "set maxmemory-policy to noeviction."
                )
            if not report.get("aof_enabled", 1):
                warnings.add(
                    "Redis does not persist moves, so a crash loses some: set appendonly to yes."
                )
        return sorted(warnings)

    def close(self) -> None:
        self._redis.close()


def _report(server: Any) -> dict[str, Any]:
    server.ping()
    try:
        return dict(server.info())
    except ResponseError:
        # A hosted Redis may keep INFO from its users.
        return {}
