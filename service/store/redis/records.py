"""Records and rankings in Redis. Each shard has its own part of every ranking."""

from collections.abc import Iterator, Sequence

from service.store.ports import SHARDS, USERS, Records, Score, Swap
from service.store.redis import keys
from service.store.redis.client.connection import RedisConnection, Script

_SWAP, _TAKE_AWAY = Script("swap"), Script("swap", even_if_full=True)
_DIGITS, _ZERO = 9, 100_000_000


def _member(points: int, user: str) -> str:
    """It sorts by its letters as it would by its points, so a page can begin among equals."""
    return f"{_ZERO + points:0{_DIGITS}}{user}"


class RedisRecords(Records):
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def swap(self, swap: Swap) -> bool:
        """The script reads its keys and its arguments in the order in which they are added here."""
        shard = swap.user[0]
        names = [keys.in_shard(shard, USERS), *(keys.of("record", name) for name in swap.expected)]
        args: list[object] = [swap.user, swap.due or "", self._redis.publish]
        args += len(swap.expected), *(data or "" for data in swap.expected.values())
        args.append(len(swap.records))
        for record in swap.records:
            names.append(keys.of("record", record.name))
            args += record.data, record.until or ""
        names += (keys.of("record", name) for name in swap.removed)
        args.append(len(swap.removed))
        old, new = swap.old_scores.items(), swap.scores.items()
        for places in old - new, new - old:
            names += (keys.ranking(shard, ranking) for ranking, _ in places)
            args += len(places), *(_member(*score) for _, score in places)
        args.append(len(swap.jobs))
        for job in swap.jobs:
            names += keys.queue(shard, job.queue)
            args += job.subject, job.due, job.data
        args += len(swap.topics), *(self._redis.channel(shard, each) for each in swap.topics)
        return bool((_TAKE_AWAY if swap.takes_away else _SWAP).run(self._redis, names, *args))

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
