"""Queues of jobs in Redis: for each shard a sorted set of due times, and a hash of data."""

import secrets
from collections.abc import Iterator, Sequence
from typing import Any

from redis.exceptions import ClusterCrossSlotError

from service.store.ports import SHARDS, Job, Jobs, StoreError
from service.store.redis import keys
from service.store.redis.client.connection import RedisConnection, Script

_DUE, _PUT, _LEASE, _SETTLE, _REMOVE = map(Script, ("due", "put", "lease", "settle", "remove"))


def _keys_of(queue: str, subject: str) -> list[str]:
    return [*keys.queue(subject[0], queue), keys.of(f"{queue}:lease", subject)]


class RedisJobs(Jobs):
    def __init__(self, redis: RedisConnection) -> None:
        self._redis, self._is_sharded = redis, redis.topology.is_sharded

    def due(self, queue: str, now: int, limit: int) -> list[str]:
        by_shard = self._due_in([keys.in_shard(shard, queue) for shard in SHARDS], now, limit)
        return [subject.decode() for found in by_shard for subject in found or ()]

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

    def put(self, jobs: Sequence[Job]) -> None:
        for shard in {job.subject[0] for job in jobs}:
            own = [job for job in jobs if job.subject[0] == shard]
            names = [keys.in_shard(shard, job.queue) for job in own]
            _PUT.run(self._redis, names, *(each for job in own for each in (job.due, job.subject)))

    def count(self, queue: str) -> int:
        commands = [("ZCOUNT", keys.in_shard(shard, queue), "-inf", "+inf") for shard in SHARDS]
        return sum(self._redis.call_many(commands))

    def get(self, queue: str, subject: str) -> Job | None:
        times, data = keys.queue(subject[0], queue)
        due, found = self._redis.call_many([("ZSCORE", times, subject), ("HGET", data, subject)])
        return None if due is None else Job(queue, subject, int(float(due)), found or b"")

    def data(self, queue: str) -> Iterator[tuple[str, bytes]]:
        for shard in SHARDS:
            found = self._redis.call("HGETALL", keys.queue(shard, queue)[1])
            yield from ((subject.decode(), data) for subject, data in found.items())

    def lease(self, queue: str, subject: str, now: int, until: int) -> Job | None:
        data = _LEASE.run(
            self._redis, _keys_of(queue, subject), subject, now, until, secrets.token_hex(8)
        )
        return None if data is None else Job(queue, subject, until, data)

    def update(self, leased: Job, due: int, data: bytes) -> bool:
        return self._settle(leased, due, data)

    def finish(self, leased: Job, head: str | None) -> bool:
        return self._settle(leased, "", head or "")

    def remove(self, queue: str, subject: str) -> None:
        _REMOVE.run(self._redis, keys.queue(subject[0], queue), subject)

    def _settle(self, leased: Job, *args: object) -> bool:
        subject = leased.subject
        names = [*_keys_of(leased.queue, subject), keys.of("game", subject)]
        return bool(_SETTLE.run(self._redis, names, subject, leased.due, leased.data, *args))
