"""Queues of jobs in Redis: for each shard a sorted set of due times, and a hash of data."""

import secrets

from service.store.ports import SHARDS, Job, Jobs
from service.store.redis import keys
from service.store.redis.client.connection import RedisConnection, Script

_LEASE, _SETTLE = Script("lease"), Script("settle")


def _keys_of(queue: str, game_id: str) -> list[str]:
    return [*keys.queue(game_id[0], queue), keys.of(f"{queue}:lease", game_id)]


class RedisJobs(Jobs):
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def due(self, queue: str, now: int, limit: int) -> list[str]:
        commands = [
            ("ZRANGEBYSCORE", keys.in_shard(shard, queue), "-inf", now, "LIMIT", 0, limit)
            for shard in SHARDS
        ]
        by_shard = self._redis.call_many(commands, despite_outage=True)
        return [game_id.decode() for found in by_shard for game_id in found or ()]

    def count(self, queue: str) -> int:
        commands = [("ZCOUNT", keys.in_shard(shard, queue), "-inf", "+inf") for shard in SHARDS]
        return sum(self._redis.call_many(commands))

    def get(self, queue: str, game_id: str) -> Job | None:
        times, data = keys.queue(game_id[0], queue)
        due, found = self._redis.call_many([("ZSCORE", times, game_id), ("HGET", data, game_id)])
        return None if due is None else Job(queue, game_id, int(float(due)), found or b"")

    def lease(self, queue: str, game_id: str, now: int, until: int) -> Job | None:
        data = _LEASE.run(
            self._redis, _keys_of(queue, game_id), game_id, now, until, secrets.token_hex(8)
        )
        return None if data is None else Job(queue, game_id, until, data)

    def update(self, leased: Job, due: int, data: bytes) -> bool:
        return self._settle(leased, due, data)

    def finish(self, leased: Job, head: str | None) -> bool:
        return self._settle(leased, "", head or "")

    def _settle(self, leased: Job, *args: object) -> bool:
        game_id = leased.game_id
        names = [*_keys_of(leased.queue, game_id), keys.of("game", game_id)]
        return bool(_SETTLE.run(self._redis, names, game_id, leased.due, leased.data, *args))
