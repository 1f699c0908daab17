"""What is checked of a Redis at start-up."""

from collections.abc import Iterator
from typing import Any

from redis.exceptions import MovedError, NoPermissionError, ResponseError

from service.store.ports import CLOCKS, SHARDS, StoreError, UnfitError
from service.store.redis import keys
from service.store.redis.client.connection import RedisConnection, Script
from service.store.redis.client.node import is_from_replica

_PROBE, _RIGHTS = Script("probe"), Script("rights")

# Every command that the store sends or its scripts call, with as many arguments as it needs.
_ON_A_KEY = """
    exists; get; set 1; incrby 1; unlink; persist; pexpireat 1; pexpiretime;
    hget 1; hmget 1; hgetall; hexists 1; hlen; hset 1 1; hsetnx 1 1; hdel 1;
    lindex 1; llen; lrange 1 1; lset 1 1; rpush 1;
    zadd 1 1; zrem 1; zscore 1; zcount 1 1; zrangebyscore 1 1;
    zlexcount - +; zrangebylex - +; zrevrangebylex + -
"""
_ON_A_CHANNEL = ("publish {} 1", "subscribe {}", "unsubscribe {}")
_WILL_NOT_SAY = (
    "Redis will not say whether it can lose games. Make sure that it has an append-only file or "
    "a replica, and that its maxmemory-policy does not begin with allkeys."
)


def probe(redis: RedisConnection, shard: str) -> None:
    _PROBE.run(redis, [keys.in_shard(shard, CLOCKS)])


def inspect(redis: RedisConnection, allow_data_loss: bool) -> list[str]:
    servers = redis.one_shard_of_each_server()
    for shard in servers:
        redis.send(shard, [("PING",)])
    reports = [_report(redis, shard) for shard in servers]
    for report in reports:
        version = report.get("redis_version", "7.0")
        if int(version.partition(".")[0]) < 7:
            raise redis.failure(f"it is version {version}, and 7.0 or later is needed")
    for shard in SHARDS:
        _check_takes_writes(redis, shard)
    for shard in servers:
        _check_rights(redis, shard)
    risks = list(dict.fromkeys(risk for report in reports for risk in _risks(report)))
    if risks and not allow_data_loss:
        raise UnfitError(" ".join([*risks, "To run all the same, set PASSGO_ALLOW_DATA_LOSS=1."]))
    is_unsaid = any(not {"maxmemory_policy", "aof_enabled"} <= each.keys() for each in reports)
    return risks + [_WILL_NOT_SAY] * is_unsaid


def _risks(report: dict[str, str]) -> Iterator[str]:
    if (policy := report.get("maxmemory_policy", "")).startswith("allkeys"):
        yield (
            f"Redis would evict games when it is full ({policy}): "
            "start it with --maxmemory-policy noeviction."
        )
    if report.get("aof_enabled") == "0" and report.get("connected_slaves", "0") == "0":
        yield (
            "Redis has neither an append-only file nor a replica, so a crash would lose games: "
            "run redis-cli config set appendonly yes, and put that in its configuration."
        )


def is_nearly_full(redis: RedisConnection, shard: str) -> bool:
    report = _report(redis, shard, "memory")
    used = int(report.get("used_memory", 0)) - int(report.get("mem_not_counted_for_evict", 0))
    return 0 < 0.9 * int(report.get("maxmemory", 0)) <= used


def _report(redis: RedisConnection, shard: str, *sections: str) -> dict[str, str]:
    try:
        [report] = redis.send(shard, [("INFO", *sections)])
    except StoreError as error:
        if isinstance(error.__cause__, ResponseError):
            return {}  # A hosted Redis may keep INFO from its users.
        raise
    return {name: str(value) for name, value in report.items()}


def _check_takes_writes(redis: RedisConnection, shard: str) -> None:
    """Only what will not pass by itself stops start-up. A full Redis can still be read."""
    try:
        probe(redis, shard)
    except StoreError as error:
        cause = error.__cause__
        if isinstance(cause, MovedError):
            raise redis.failure("it is a Cluster node: begin with redis+cluster://") from error
        if is_from_replica(cause):
            raise redis.failure("it is a replica: give the primary's address") from error
        if isinstance(cause, NoPermissionError) or "unknown command" in str(cause):
            raise


def _check_rights(redis: RedisConnection, shard: str) -> None:
    key, channel = keys.in_shard(shard, CLOCKS), keys.channel(shard * 32)
    prefix = "s" if redis.topology.is_sharded else ""
    on_a_key = (command.split() for command in _ON_A_KEY.split(";"))
    needed = [
        "eval 1 0",
        *(" ".join([name, key, *args]) for name, *args in on_a_key),
        *(prefix + command.format(channel) for command in _ON_A_CHANNEL),
    ]
    try:
        denied: list[Any] = _RIGHTS.run(redis, [key], *needed)
    except StoreError as error:
        if isinstance(error.__cause__, ResponseError):
            return  # Not every Redis can say what its user may do.
        raise
    if denied:
        names = ", ".join(dict.fromkeys(name.decode().upper() for name in denied))
        raise redis.failure(
            f"its user may not run {names} on the keys and channels passgo:*. "
            "docs/operations.md has an ACL that works."
        )
