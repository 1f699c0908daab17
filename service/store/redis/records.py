"""Records and rankings in Redis. Each shard has its own part of every ranking."""

from collections.abc import Iterable, Iterator, Sequence

from service.store.ports import SHARDS, USERS, Records, Score, Swap
from service.store.redis import keys
from service.store.redis.client.connection import RedisConnection, Script, ScriptCall

_SWAP, _TAKE_AWAY = Script("swap"), Script("swap", even_if_full=True)
_DIGITS, _ZERO = 9, 100_000_000


def _member(points: int, user: str) -> str:
    """It sorts by its letters as it would by its points, so a page can begin among equals."""
    return f"{_ZERO + points:0{_DIGITS}}{user}"


class RedisRecords(Records):
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def swap(self, swap: Swap) -> bool:
        shard, old, new = swap.user[0], swap.old_scores.items(), swap.scores.items()
        call = ScriptCall(self._redis, shard)

        def record(name: str) -> str:
            return call.key(keys.of("record", name))

        def members(places: Iterable[tuple[str, Score]]) -> dict[str, str]:
            return {call.key(keys.ranking(shard, name)): _member(*score) for name, score in places}

        answer = call.run(
            _TAKE_AWAY if swap.takes_away else _SWAP,
            user=swap.user,
            queue=call.key(keys.in_shard(shard, USERS)),
            due=str(swap.due) if swap.due else None,
            expected={record(name): call.data(data or b"") for name, data in swap.expected.items()},
            records={record(each.name): call.data(each.data) for each in swap.records},
            expiries={record(each.name): str(each.until) for each in swap.records if each.until},
            removed=list(map(record, swap.removed)),
            left=members(old - new),
            joined=members(new - old),
            jobs=list(map(call.job, swap.jobs)),
            channels=call.channels(swap.topics),
        )
        return bool(answer)

    def get(self, names: Sequence[str]) -> list[bytes | None]:
        return self._redis.call_many([("GET", keys.of("record", name)) for name in names])

    def names(self) -> Iterator[str]:
        return (key.split(":", 3)[3] for key in self._redis.scan(keys.in_shard("?", "record:*")))

    def ranked(
        self, ranking: str, start: Score | None, limit: int, *, upward: bool = False
    ) -> list[Score]:
        parts = [keys.ranking(shard, ranking) for shard in SHARDS]
        found = self._redis.merge(parts, _member(*start) if start else None, limit, upward=upward)
        return [Score(int(member[:_DIGITS]) - _ZERO, member[_DIGITS:]) for member in found]

    def count_above(self, ranking: str, points: int) -> int:
        least = f"[{_member(points + 1, '')}"
        commands = [("ZLEXCOUNT", keys.ranking(shard, ranking), least, "+") for shard in SHARDS]
        return sum(self._redis.call_many(commands))
