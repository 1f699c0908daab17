"""Games and their indexes, in Redis."""

import struct
from collections.abc import Iterator, Sequence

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
from service.store.redis.client.connection import RedisConnection, Script, ScriptCall

_HEADER = struct.Struct(">8sII")
_COUNTER_OFFSETS = {"last_action": 8, "last_event": 12}
_COMMIT, _DELETE, _SEARCH, _REMEMBER = map(Script, ("commit", "delete", "search", "remember"))
_TORN = -1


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
        game_id, shard, indexes = commit.game_id, commit.game_id[0], commit.listing.indexes
        call = ScriptCall(self._redis, shard)
        joined = indexes if commit.is_upgrade else indexes - commit.old_indexes
        documents = [commit.document] if commit.document else []
        answer = call.run(
            _COMMIT,
            id=game_id,
            game=call.key(keys.of("game", game_id)),
            log=call.key(keys.of("log", game_id)),
            receipts_key=call.key(keys.of("receipts", game_id)),
            clocks=call.key(keys.in_shard(shard, CLOCKS)),
            parent=commit.parent or "",
            parent_entries=str(commit.parent_entries),
            head=commit.entries[-1].commit,
            unless_receipt=commit.unless_receipt,
            unless_exists=commit.unless_indexed
            and call.key(keys.index(shard, commit.unless_indexed)),
            origins=[call.key(keys.of("origin", origin)) for origin in commit.origins],
            snapshot=call.data(commit.snapshot),
            entries=[call.data(_pack(entry)) for entry in commit.entries],
            rewritten={place: call.data(_pack(each)) for place, each in commit.rewritten.items()},
            checkpoints={action: call.data(each) for action, each in commit.checkpoints.items()},
            is_upgrade=commit.is_upgrade,
            receipts={key: call.data(receipt) for key, receipt in commit.receipts.items()},
            receipts_until=str(commit.receipts_until),
            due=str(commit.due) if commit.due else None,
            jobs=list(map(call.job, commit.jobs)),
            documents={
                call.key(keys.document(shard, name)): call.data(data) for name, data in documents
            },
            place=commit.listing.place,
            left=[call.key(keys.index(shard, name)) for name in commit.old_indexes - indexes],
            joined=[call.key(keys.index(shard, name)) for name in joined],
            channels=[*call.channels(commit.topics), keys.channel(game_id)],
        )
        if answer == _TORN:
            raise TornLogError
        return bool(answer)

    def delete(self, removal: Removal) -> bool:
        game_id, shard, listing = removal.game_id, removal.game_id[0], removal.listing
        call = ScriptCall(self._redis, shard)
        own = [keys.of(kind, game_id) for kind in ("game", "log", "receipts")]
        own += (keys.of("origin", origin) for origin in removal.origins)
        answer = call.run(
            _DELETE,
            id=game_id,
            game=own[0],
            commit=removal.commit,
            own=list(map(call.key, own)),
            queues=[call.key(keys.in_shard(shard, each)) for each in (CLOCKS, AGES, UNSPARED_AGES)],
            jobs=list(map(call.job, removal.jobs)),
            place=listing.place,
            indexes=[call.key(keys.index(shard, name)) for name in listing.indexes],
            documents={
                call.key(keys.document(shard, name)): call.key(keys.index(shard, name))
                for name in filter(None, [removal.document])
            },
            channels=[*call.channels(removal.topics), keys.channel(game_id)],
        )
        return bool(answer)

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
        return {key.decode(): receipt for key, receipt in found.items()}

    def game_of(self, origin: str) -> str | None:
        game_id = self._redis.call("GET", keys.of("origin", origin))
        return game_id.decode() if game_id else None

    def ids(self) -> Iterator[str]:
        return (key.rpartition(":")[2] for key in self._redis.scan(keys.in_shard("?", "game:*")))

    def listed(self, indexes: Sequence[str], before: str | None, limit: int) -> list[str]:
        names = [keys.index(shard, index) for shard in SHARDS for index in indexes]
        return self._redis.merge(names, before, limit)

    def count(self, index: str) -> int:
        commands = [("ZCOUNT", keys.index(shard, index), "-inf", "+inf") for shard in SHARDS]
        return sum(self._redis.call_many(commands))
