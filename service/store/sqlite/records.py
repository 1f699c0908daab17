"""Records and rankings in SQLite."""

import json
from collections.abc import Iterator, Sequence
from sqlite3 import Connection

from service.store.ports import USERS, Records, Score, Swap
from service.store.sqlite.database import Database, first
from service.store.sqlite.games import announce
from service.timing import now

_LIVE = "coalesce(expires_at > ?, TRUE)"


def _swap(db: Connection, swap: Swap) -> bool:
    for name, data in swap.expected.items():
        if first(db, f"SELECT data FROM records WHERE name = ? AND {_LIVE}", name, now()) != data:
            return False
    db.executemany("REPLACE INTO records VALUES (?, ?, ?)", swap.records)
    db.executemany("DELETE FROM records WHERE name = ?", [(name,) for name in swap.removed])
    old, new = swap.old_scores.items(), swap.scores.items()
    for ranking, (points, user) in old - new:
        place = ranking, points
        db.execute("DELETE FROM scores WHERE (ranking, points, user) = (?, ?, ?)", (*place, user))
        db.execute("UPDATE tallies SET users = users - 1 WHERE (ranking, points) = (?, ?)", place)
        db.execute("DELETE FROM tallies WHERE (ranking, points, users) = (?, ?, 0)", place)
    for ranking, (points, user) in new - old:
        place = ranking, points
        db.execute("INSERT INTO scores VALUES (?, ?, ?)", (*place, user))
        db.execute("INSERT OR IGNORE INTO tallies VALUES (?, ?, 0)", place)
        db.execute("UPDATE tallies SET users = users + 1 WHERE (ranking, points) = (?, ?)", place)
    for job in swap.jobs:
        row = job.queue, job.subject, job.due, job.data
        db.execute("INSERT OR IGNORE INTO jobs VALUES (?, ?, ?, ?)", row)
    if swap.due:
        db.execute("REPLACE INTO jobs VALUES (?, ?, ?, x'')", (USERS, swap.user, swap.due))
    else:
        db.execute("DELETE FROM jobs WHERE queue = ? AND game_id = ?", (USERS, swap.user))
    announce(db, swap.topics)
    return True


class SqliteRecords(Records):
    def __init__(self, db: Database) -> None:
        self._db = db

    def swap(self, swap: Swap) -> bool:
        write = self._db.erase if swap.takes_away else self._db.write
        return write(lambda db: _swap(db, swap))

    def get(self, names: Sequence[str]) -> list[bytes | None]:
        query = "SELECT name, data FROM records WHERE name IN (SELECT value FROM json_each(?))"
        found = dict(self._db.rows(f"{query} AND {_LIVE}", json.dumps(names), now()))
        return [found.get(name) for name in names]

    def names(self) -> Iterator[str]:
        return self._db.keys("records", "name")

    def ranked(
        self, ranking: str, start: Score | None, limit: int, *, upward: bool = False
    ) -> list[Score]:
        beyond, order = (">", "ASC") if upward else ("<", "DESC")
        query = f"""
            SELECT points, user FROM scores WHERE ranking = ?
            {f"AND (points, user) {beyond} (?, ?)" if start else ""}
            ORDER BY points {order}, user {order} LIMIT ?
        """
        return [Score(*row) for row in self._db.rows(query, ranking, *start or (), limit)]

    def count_above(self, ranking: str, points: int) -> int:
        query = "SELECT total(users) FROM tallies WHERE ranking = ? AND points > ?"
        return int(self._db.value(query, ranking, points))
