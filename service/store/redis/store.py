"""Games in Redis. docs/architecture.md lists the keys, which are a storage format."""

import hashlib
import heapq
import struct
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import chain, islice
from typing import Any

from redis import ResponseError
from redis.exceptions import NoScriptError

from service.store.ports import SHARDS, Commit, Counter, Entry, Listing, Store, StoreError
from service.store.redis.connection import RedisConnection

_CHANNEL = "passgo:changes"
_HEADER = struct.Struct(">8sII")
_COUNTER_OFFSETS = {"last_action": 8, "last_event": 12}


class _Script:
    def __init__(self, name: str) -> None:
        self.source = (files(__package__) / "lua" / f"{name}.lua").read_bytes()
        self.sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest()


_COMMIT, _DELETE, _LOG, _REMEMBER, _SWEEP, _COUNT, _PROBE = map(
    _Script, ("commit", "delete", "log", "remember", "sweep", "count", "probe")
)


def _shard_key(shard: str, name: str) -> str:
    """The braces put all of a shard's keys in one Cluster slot, where one script reaches them."""
    return f"passgo:{{{shard}}}:{name}"


def _key(kind: str, name: str) -> str:
    return _shard_key(name[0], f"{kind}:{name}")


def _shelf_key(shard: str, shelf: str) -> str:
    return _shard_key(shard, f"shelf:{shelf}")


def _own_keys(game_id: str) -> list[str]:
    return [_key(kind, game_id) for kind in ("game", "log", "receipts")]


def _pack(entry: Entry) -> bytes:
    header = _HEADER.pack(bytes.fromhex(entry.commit), entry.last_action, entry.last_event)
    return header + entry.data


def _unpack(packed: bytes) -> Entry:
    commit, last_action, last_event = _HEADER.unpack_from(packed)
    return Entry(commit.hex(), last_action, last_event, packed[_HEADER.size :])


class RedisStore(Store):
    def __init__(self, url: str) -> None:
        self._redis = RedisConnection(url)

    def _call_many(self, commands: Sequence[tuple[object, ...]]) -> list[Any]:
        with self._redis.use() as client:
            pipeline = client.pipeline(transaction=False)
            for command in commands:
                pipeline.execute_command(*command)
            return list(pipeline.execute())

    def _run(self, script: _Script, keys: Sequence[str], *args: object) -> Any:
        try:
            return self._redis.call("EVALSHA", script.sha, len(keys), *keys, *args)
        except StoreError as error:
            if not isinstance(error.__cause__, NoScriptError):
                raise
        return self._redis.call("EVAL", script.source, len(keys), *keys, *args)

    def commit(self, commit: Commit) -> bool:
        shard, listing = commit.game_id[0], commit.listing
        keys = [*_own_keys(commit.game_id), _shard_key(shard, "due")]
        if commit.origin:
            keys.append(_key("origin", commit.origin))
        if listing:
            keys.append(_shard_key(shard, "expiring"))
            keys.append(_shelf_key(shard, commit.old_shelf or listing.shelf))
            keys.append(_shelf_key(shard, listing.shelf))
        checkpoints = ((f"checkpoint:{n}", data) for n, data in commit.checkpoints.items())
        made = self._run(
            _COMMIT,
            keys,
            commit.game_id,
            commit.parent or "",
            commit.parent_version,
            commit.entries[-1].commit,
            commit.unless_receipt or "",
            commit.receipts_until,
            commit.due or "",
            commit.expires_at or "",
            "yes" if commit.origin else "",
            listing.place if listing else "",
            commit.snapshot,
            len(commit.entries),
            *map(_pack, commit.entries),
            len(commit.checkpoints),
            *chain.from_iterable(checkpoints),
            len(commit.receipts),
            *chain.from_iterable(commit.receipts.items()),
        )
        return bool(made)

    def delete(
        self,
        game_id: str,
        commit: str | None,
        listing: Listing | None = None,
        origin: str | None = None,
    ) -> bool:
        shard = game_id[0]
        own = _own_keys(game_id) + ([_key("origin", origin)] if origin else [])
        indexes = [_shard_key(shard, "due")]
        if listing:
            indexes += _shard_key(shard, "expiring"), _shelf_key(shard, listing.shelf)
        place = listing.place if listing else ""
        return bool(self._run(_DELETE, own + indexes, game_id, commit or "", place, len(own)))

    def remember(self, game_id: str, key: str, receipt: bytes, until: int) -> None:
        keys = [_key("game", game_id), _key("receipts", game_id)]
        self._run(_REMEMBER, keys, key, receipt, until)

    def _field(self, kind: str, game_id: str, field: str) -> bytes | None:
        value: bytes | None = self._redis.call("HGET", _key(kind, game_id), field)
        return value

    def _fields(self, game_ids: Sequence[str], field: str) -> list[bytes | None]:
        return self._call_many([("HGET", _key("game", game_id), field) for game_id in game_ids])

    def load(self, game_id: str) -> bytes | None:
        return self._field("game", game_id, "snapshot")

    def load_many(self, game_ids: Sequence[str]) -> list[bytes | None]:
        return self._fields(game_ids, "snapshot")

    def heads(self, game_ids: Sequence[str]) -> list[str | None]:
        return [head.decode() if head else None for head in self._fields(game_ids, "commit")]

    def log(self, game_id: str, counter: Counter, after: int, until: int) -> list[Entry]:
        packed = self._run(_LOG, [_key("log", game_id)], _COUNTER_OFFSETS[counter], after, until)
        return list(map(_unpack, packed))

    def checkpoint(self, game_id: str, action: int) -> bytes | None:
        return self._field("game", game_id, f"checkpoint:{action}")

    def receipt(self, game_id: str, key: str) -> bytes | None:
        return self._field("receipts", game_id, key)

    def receipts(self, game_id: str) -> dict[str, bytes]:
        [found] = self._call_many([("HGETALL", _key("receipts", game_id))])
        return {key.decode(): receipt for key, receipt in found.items()}

    def game_of(self, origin: str) -> str | None:
        game_id = self._redis.call("GET", _key("origin", origin))
        return game_id.decode() if game_id else None

    def game_ids(self) -> Iterator[str]:
        with self._redis.use() as client:
            for key in client.scan_iter(match=_shard_key("?", "game:*"), count=1000):
                yield key.decode().rpartition(":")[2]

    def listed(self, shelves: Sequence[str], before: str | None, limit: int) -> list[str]:
        keys = [_shelf_key(shard, shelf) for shard in SHARDS for shelf in shelves]
        # Shards are equally full, so each is likely to give a small share of the page.
        share = limit // len(SHARDS) * 2 + 4

        def command(key: str, before: str | None) -> tuple[object, ...]:
            start = f"({before}" if before else "+"
            return "ZREVRANGEBYLEX", key, start, "-", "LIMIT", 0, share

        def places(key: str, batch: list[bytes]) -> Iterator[bytes]:
            yield from batch
            while len(batch) == share:
                batch = self._redis.call(*command(key, batch[-1].decode()))
                yield from batch

        batches = self._call_many([command(key, before) for key in keys])
        merged = heapq.merge(*map(places, keys, batches), reverse=True)
        return [place.decode() for place in islice(merged, limit)]

    def due(self, now: int, limit: int) -> list[str]:
        commands = [
            ("ZRANGEBYSCORE", _shard_key(shard, "due"), "-inf", now, "LIMIT", 0, limit)
            for shard in SHARDS
        ]
        return [game_id.decode() for found in self._call_many(commands) for game_id in found]

    def sweep(self, now: int, shelves: Sequence[str]) -> None:
        for shard in SHARDS:
            keys = [_shard_key(shard, "expiring"), *(_shelf_key(shard, name) for name in shelves)]
            while self._run(_SWEEP, keys, now):
                pass

    def changes(self) -> Iterator[str | None]:
        for message in self._redis.listen(_CHANNEL):
            yield message.decode(errors="replace") if message else None

    def count(self, key: str, amount: int, until: int) -> int:
        return int(self._run(_COUNT, [_key("count", key)], amount, until))

    def probe(self) -> None:
        with self._redis.use() as client:
            is_sharded = len(self._redis.servers(client)) > 1
        for shard in SHARDS if is_sharded else SHARDS[0]:
            self._run(_PROBE, [_shard_key(shard, "due")])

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
