"""Queues of jobs in Redis: for each shard a sorted set of due times, and a hash of data."""

import secrets
from typing import Any

from redis.exceptions import ClusterCrossSlotError

from service.store.ports import SHARDS, Job, Jobs, StoreError
from service.store.redis import keys
from service.store.redis.client.connection import RedisConnection, Script

_DUE, _LEASE, _SETTLE = map(Script, ("due", "lease", "settle"))


def _keys_of(queue: str, game_id: str) -> list[str]:
    return [*keys.queue(game_id[0], queue), keys.of(f"{queue}:lease", game_id)]


class RedisJobs(Jobs):
    def __init__(self, redis: RedisConnection) -> None:
        self._redis, self._is_sharded = redis, redis.topology.is_sharded

    def due(self, queue: str, now: int, limit: int) -> list[str]:
        by_shard = self._due_in([keys.in_shard(shard, queue) for shard in SHARDS], now, limit)
        return [game_id.decode() for found in by_shard for game_id in found or ()]

    def _due_in(self, names: list[str], now: int, limit: int) -> Any:
        """Every worker asks each second, and some hosts bill each command: so one does for all."""
        if not self._is_sharded:
            try:
                return _DUE.run(self._redis, names, now, limit)
            except StoreError as error:
                if not isinstance(error.__cause__, ClusterCrossSlotError):
                    raise
                self._is_sharded = True  # A Cluster that hides behind one address.
        commands = [("ZRANGEBYSCORE", name, "-inf", now, "LIMIT", 0, limit) for name in names]
        return self._redis.call_many(commands, despite_outage=True)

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
