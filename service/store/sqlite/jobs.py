"""Queues of jobs in SQLite."""

from sqlite3 import Connection

from service.store.ports import Job, Jobs
from service.store.sqlite.database import Database, first
from service.store.sqlite.games import head_of

_THE_JOB = "WHERE queue = ? AND game_id = ?"


def _is_still_leased(db: Connection, leased: Job) -> bool:
    name = leased.queue, leased.game_id
    data = first(db, f"SELECT data FROM jobs {_THE_JOB} AND due = ?", *name, leased.due)
    if data not in (None, leased.data):
        db.execute(f"UPDATE jobs SET due = 0 {_THE_JOB}", name)
    return bool(data == leased.data)


class SqliteJobs(Jobs):
    def __init__(self, db: Database) -> None:
        self._db = db

    def due(self, queue: str, now: int, limit: int) -> list[str]:
        query = "SELECT game_id FROM jobs WHERE queue = ? AND due <= ? ORDER BY due LIMIT ?"
        return [game_id for (game_id,) in self._db.rows(query, queue, now, limit)]

    def count(self, queue: str) -> int:
        return int(self._db.value("SELECT count(*) FROM jobs WHERE queue = ?", queue))

    def get(self, queue: str, game_id: str) -> Job | None:
        rows = self._db.rows(f"SELECT * FROM jobs {_THE_JOB}", queue, game_id)
        return Job(*rows[0]) if rows else None

    def lease(self, queue: str, game_id: str, now: int, until: int) -> Job | None:
        def take(db: Connection) -> Job | None:
            data = first(db, f"SELECT data FROM jobs {_THE_JOB} AND due <= ?", queue, game_id, now)
            if data is None:
                return None
            db.execute(f"UPDATE jobs SET due = ? {_THE_JOB}", (until, queue, game_id))
            return Job(queue, game_id, until, data)

        return self._db.write(take)

    def update(self, leased: Job, due: int, data: bytes) -> bool:
        def change(db: Connection) -> bool:
            if is_held := _is_still_leased(db, leased):
                values = due, data, leased.queue, leased.game_id
                db.execute(f"UPDATE jobs SET due = ?, data = ? {_THE_JOB}", values)
            return is_held

        return self._db.write(change)

    def finish(self, leased: Job, head: str | None) -> bool:
        def remove(db: Connection) -> bool:
            if is_done := _is_still_leased(db, leased) and head_of(db, leased.game_id) == head:
                db.execute(f"DELETE FROM jobs {_THE_JOB}", (leased.queue, leased.game_id))
            return is_done

        return self._db.write(remove)
