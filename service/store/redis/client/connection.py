"""Calling Redis, so that every failure is a prompt `StoreError`. Every key names its shard."""

import hashlib
import heapq
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import islice
from typing import Any

import msgspec
from redis.exceptions import NoScriptError

from service.store.ports import SHARDS, TOPIC, Job, StoreError
from service.store.redis import keys
from service.store.redis.client.node import FAILURES, Command, Node, Topology
from service.store.redis.client.topologies import Cluster, Sentinels
from service.store.redis.client.url import Location, locate

_CERTIFICATE_HINT = (
    " In REDIS_URL, add ssl_ca_certs=FILE for a private authority, ssl_check_hostname=false where "
    "nodes announce addresses, or ssl_cert_reqs=none to check no certificate."
)


class RedisConnection:
    """It connects when it is first used: a worker must be able to start while Redis is down."""

    def __init__(self, url: str) -> None:
        location = locate(url)
        self._address = location.address
        self.topology = _topology_of(location)
        self.publish = "SPUBLISH" if self.topology.is_sharded else "PUBLISH"

    def failure(self, what: object) -> StoreError:
        if "Cluster mode is not enabled" in str(what):
            what = "it has cluster support disabled: begin with redis://"
        hint = _CERTIFICATE_HINT if "CERTIFICATE_VERIFY_FAILED" in str(what) else ""
        return StoreError(f"Redis at {self._address}: {what}{hint}")

    def send(self, shard: str, commands: Sequence[Command]) -> list[Any]:
        try:
            return self.topology.send(shard, commands)
        except FAILURES as error:
            raise self.failure(error) from error

    def call(self, name: str, key: str, *args: object) -> Any:
        return self.send(keys.shard_of(key), [(name, key, *args)])[0]

    def call_many(self, commands: Sequence[Command], *, despite_outage: bool = False) -> list[Any]:
        """With `despite_outage`, a shard that is down gives None, unless all are."""
        if not (commands and self.topology.is_sharded):
            return self.send(SHARDS[0], commands) if commands else []
        by_shard: dict[str, dict[int, Command]] = {}
        for index, command in enumerate(commands):
            by_shard.setdefault(keys.shard_of(command[1]), {})[index] = command
        replies: dict[int, Any] = {}
        for position, (shard, batch) in enumerate(by_shard.items(), 1):
            try:
                replies.update(zip(batch, self.send(shard, list(batch.values())), strict=True))
            except StoreError:
                if not despite_outage or (position == len(by_shard) and not replies):
                    raise
        return [replies.get(index) for index in range(len(commands))]

    def channel(self, shard: str, topic: str) -> str:
        """In a Cluster a script can publish only in its own shard, so a topic has one in each."""
        if not topic.startswith(TOPIC):
            return keys.channel(topic)
        return keys.channel(topic, shard if self.topology.is_sharded else SHARDS[0])

    def merge(
        self, names: Sequence[str], start: str | None, limit: int, *, upward: bool = False
    ) -> list[str]:
        """The members of sorted sets that come below `start` in the alphabet, or above it."""
        # Each shard is likely to give a small share of a long page. A short one may all come from
        # one shard, as users with equal ratings are in the order of their ids.
        share = max(limit // len(SHARDS) * 2 + 4, min(limit, 16))
        name, first, last = ("ZRANGEBYLEX", "-", "+") if upward else ("ZREVRANGEBYLEX", "+", "-")

        def command(key: str, start: str | None) -> Command:
            return name, key, f"({start}" if start else first, last, "LIMIT", 0, share

        def members(key: str, batch: list[bytes]) -> Iterator[bytes]:
            yield from batch
            while len(batch) == share:
                batch = self.call(*command(key, batch[-1].decode()))
                yield from batch

        batches = self.call_many([command(key, start) for key in names])
        merged = heapq.merge(*map(members, names, batches), reverse=not upward)
        return [member.decode() for member in islice(merged, limit)]

    def one_shard_of_each_server(self) -> list[str]:
        try:
            return list({self.topology.node_for(shard): shard for shard in SHARDS}.values())
        except FAILURES as error:
            raise self.failure(error) from error

    def scan(self, pattern: str) -> Iterator[str]:
        for shard in self.one_shard_of_each_server():
            cursor = None
            while cursor != 0:
                command = "SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000
                [(cursor, found)] = self.send(shard, [command])
                yield from (key.decode() for key in found)

    def close(self) -> None:
        self.topology.close()


def _topology_of(location: Location) -> Topology:
    if location.topology == "cluster":
        return Cluster(location)
    if location.topology == "sentinel":
        return Sentinels(location)
    return Topology(Node(location.options))


class Script:
    """One of the Lua scripts. Each is safe to send twice, as happens when its reply is lost."""

    def __init__(self, name: str, *, even_if_full: bool = False) -> None:
        source = (files("service.store.redis") / "lua" / f"{name}.lua").read_bytes()
        self._source = (
            source.replace(b"#!lua", b"#!lua flags=allow-oom") if even_if_full else source
        )
        self._sha = hashlib.sha1(self._source, usedforsecurity=False).hexdigest()

    def run(self, redis: RedisConnection, names: Sequence[str], *args: object) -> Any:
        shard = keys.shard_of(names[0])
        try:
            return redis.send(shard, [("EVALSHA", self._sha, len(names), *names, *args)])[0]
        except StoreError as error:
            if not isinstance(error.__cause__, NoScriptError):
                raise
        return redis.send(shard, [("EVAL", self._source, len(names), *names, *args)])[0]


class ScriptCall:
    """Gives a script its arguments by name, as one JSON object.

    Bytes cannot be in JSON, so they follow it in ARGV, and the object has their places there.
    Numbers go as text, as Lua might write a large one with an exponent.
    """

    def __init__(self, redis: RedisConnection, shard: str) -> None:
        self._redis, self._shard = redis, shard
        self._keys: list[str] = []
        self._data: list[bytes] = []

    def key(self, name: str) -> str:
        """Redis must be told of every key that a script may touch."""
        self._keys.append(name)
        return name

    def data(self, value: bytes) -> int:
        self._data.append(value)
        return len(self._data) + 1

    def job(self, job: Job) -> dict[str, object]:
        times, data_key = map(self.key, keys.queue(self._shard, job.queue))
        due, data = str(job.due), self.data(job.data)
        return {
            "subject": job.subject,
            "times": times,
            "data_key": data_key,
            "due": due,
            "data": data,
        }

    def channels(self, topics: Iterable[str]) -> list[str]:
        return [self._redis.channel(self._shard, topic) for topic in topics]

    def run(self, script: Script, **named: object) -> Any:
        """An argument that is None is left out, and so is `nil`."""
        given = {name: value for name, value in named.items() if value is not None}
        given["publish"] = self._redis.publish
        return script.run(self._redis, self._keys, msgspec.json.encode(given), *self._data)
