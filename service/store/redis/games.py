"""Games and their indexes, in Redis."""

import struct
from collections.abc import Iterator, Sequence
from itertools import chain

from service.store.ports import (
    AGES,
    CLOCKS,
    SHARDS,
    UNSPARED_AGES,
    Commit,
    Counter,
    Entry,
    GameLog,
    Removal,
    TornLogError,
)
from service.store.redis import keys
from service.store.redis.client.connection import RedisConnection, Script

_HEADER = struct.Struct(">8sII")
_COUNTER_OFFSETS = {"last_action": 8, "last_event": 12}
_COMMIT, _DELETE, _SEARCH, _REMEMBER = map(Script, ("commit", "delete", "search", "remember"))
_TORN = -1


def _own_keys(game_id: str) -> list[str]:
    return [keys.of(kind, game_id) for kind in ("game", "log", "receipts")]


def _pack(entry: Entry) -> bytes:
    header = _HEADER.pack(bytes.fromhex(entry.commit), entry.last_action, entry.last_event)
    return header + entry.data


def _unpack(packed: bytes) -> Entry:
    commit, last_action, last_event = _HEADER.unpack_from(packed)
    return Entry(commit.hex(), last_action, last_event, packed[_HEADER.size :])


class RedisGames(GameLog):
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def commit(self, commit: Commit) -> bool:
        """The script reads its keys and its arguments in the order in which they are added here."""
        shard, listing = commit.game_id[0], commit.listing
        names = [*_own_keys(commit.game_id), keys.in_shard(shard, CLOCKS)]
        # None of these keys may exist yet.
        absent = [keys.of("origin", origin) for origin in commit.origins]
        absent += [keys.index(shard, commit.unless_indexed)] if commit.unless_indexed else []
        names += absent
        args: list[object] = [commit.game_id, self._redis.publish, keys.channel(commit.game_id)]
        args += commit.parent or "", commit.parent_entries, commit.entries[-1].commit
        args += commit.unless_receipt or "", commit.receipts_until
        args += commit.due or "", "yes" if commit.is_upgrade else ""
        args += len(absent), len(commit.origins), commit.snapshot
        args += len(commit.entries), *map(_pack, commit.entries)
        args.append(len(commit.rewritten))
        for place, entry in commit.rewritten.items():
            args += place, _pack(entry)
        args += len(commit.topics), *(self._redis.channel(shard, each) for each in commit.topics)
        args += len(commit.checkpoints), *chain.from_iterable(commit.checkpoints.items())
        args += len(commit.receipts), *chain.from_iterable(commit.receipts.items())
        args.append(len(commit.jobs))
        for job in commit.jobs:
            names += keys.queue(shard, job.queue)
            args += job.due, job.data

        args.append(commit.document.data if commit.document else "")
        names += [keys.document(shard, commit.document.name)] if commit.document else []

        left = commit.old_indexes - listing.indexes
        joined = listing.indexes if commit.is_upgrade else listing.indexes - commit.old_indexes
        names += (keys.index(shard, name) for name in (*left, *joined))
        args += listing.place, len(left), len(joined)
        if (answer := _COMMIT.run(self._redis, names, *args)) == _TORN:
            raise TornLogError
        return bool(answer)

    def delete(self, removal: Removal) -> bool:
        game_id, shard, listing = removal.game_id, removal.game_id[0], removal.listing
        own = _own_keys(game_id) + [keys.of("origin", origin) for origin in removal.origins]
        names = [*own, *(keys.in_shard(shard, queue) for queue in (CLOCKS, AGES, UNSPARED_AGES))]
        args: list[object] = [game_id, self._redis.publish, keys.channel(game_id)]
        args += removal.commit or "", listing.place
        args += len(removal.topics), *(self._redis.channel(shard, each) for each in removal.topics)
        args += len(own), len(removal.jobs)
        for job in removal.jobs:
            names += keys.queue(shard, job.queue)
            args += job.due, job.data
        args.append(len(listing.indexes))
        names += (keys.index(shard, name) for name in listing.indexes)
        if removal.document:
            names += keys.index(shard, removal.document), keys.document(shard, removal.document)
        return bool(_DELETE.run(self._redis, names, *args))

    def remember(self, game_id: str, key: str, receipt: bytes, until: int) -> None:
        names = [keys.of("game", game_id), keys.of("receipts", game_id)]
        _REMEMBER.run(self._redis, names, key, receipt, until)

    def _field(self, kind: str, game_id: str, field: str) -> bytes | None:
        value: bytes | None = self._redis.call("HGET", keys.of(kind, game_id), field)
        return value

    def _fields(self, game_ids: Sequence[str], field: str) -> list[bytes | None]:
        return self._redis.call_many([("HGET", keys.of("game", each), field) for each in game_ids])

    def load(self, game_id: str) -> bytes | None:
        return self._field("game", game_id, "snapshot")

    def load_many(self, game_ids: Sequence[str]) -> list[bytes | None]:
        return self._fields(game_ids, "snapshot")

    def heads(self, game_ids: Sequence[str]) -> list[str | None]:
        return [head.decode() if head else None for head in self._fields(game_ids, "commit")]

    def entries(self, game_id: str, start: int, stop: int) -> list[Entry]:
        return list(
            map(_unpack, self._redis.call("LRANGE", keys.of("log", game_id), start, stop - 1))
        )

    def search(self, game_id: str, counter: Counter, after: int, until: int) -> list[Entry]:
        log, offset = keys.of("log", game_id), _COUNTER_OFFSETS[counter]
        return list(map(_unpack, _SEARCH.run(self._redis, [log], offset, after, until)))

    def checkpoint(self, game_id: str, action: int) -> bytes | None:
        return self._field("game", game_id, f"checkpoint:{action}")

    def receipt(self, game_id: str, key: str) -> bytes | None:
        return self._field("receipts", game_id, key)

    def receipts(self, game_id: str) -> dict[str, bytes]:
        found = self._redis.call("HGETALL", keys.of("receipts", game_id))
        return {key.decode(): receipt for key, receipt in zip(found[::2], found[1::2], strict=True)}

    def game_of(self, origin: str) -> str | None:
        game_id = self._redis.call("GET", keys.of("origin", origin))
        return game_id.decode() if game_id else None

    def ids(self) -> Iterator[str]:
        return (key.rpartition(":")[2] for key in self._redis.scan(keys.in_shard("?", "game:*")))

    def listed(self, indexes: Sequence[str], before: str | None, limit: int) -> list[str]:
        names = [keys.index(shard, index) for shard in SHARDS for index in indexes]
        return self._redis.merge(names, before, limit)
