"""Queues of jobs in SQLite. The column `game_id` has a job's subject."""

from collections.abc import Iterator, Sequence
from sqlite3 import Connection

from service.store.ports import Job, Jobs
from service.store.sqlite.database import Database, first
from service.store.sqlite.games import head_of

_THE_JOB = "WHERE queue = ? AND game_id = ?"


def _is_still_leased(db: Connection, leased: Job) -> bool:
    name = leased.queue, leased.subject
    data = first(db, f"SELECT data FROM jobs {_THE_JOB} AND due = ?", *name, leased.due)
    if data not in (None, leased.data):
        db.execute(f"UPDATE jobs SET due = 0 {_THE_JOB}", name)
    return bool(data == leased.data)


class SqliteJobs(Jobs):
    def __init__(self, db: Database) -> None:
        self._db = db

    def due(self, queue: str, now: int, limit: int) -> list[str]:
        query = "SELECT game_id FROM jobs WHERE queue = ? AND due <= ? ORDER BY due LIMIT ?"
        return [subject for (subject,) in self._db.rows(query, queue, now, limit)]

    def put(self, jobs: Sequence[Job]) -> None:
        rows = [(job.queue, job.subject, job.due) for job in jobs]
        self._db.write(lambda db: db.executemany("REPLACE INTO jobs VALUES (?, ?, ?, x'')", rows))

    def count(self, queue: str) -> int:
        return int(self._db.value("SELECT count(*) FROM jobs WHERE queue = ?", queue))

    def get(self, queue: str, subject: str) -> Job | None:
        rows = self._db.rows(f"SELECT * FROM jobs {_THE_JOB}", queue, subject)
        return Job(*rows[0]) if rows else None

    def data(self, queue: str) -> Iterator[tuple[str, bytes]]:
        return iter(self._db.rows("SELECT game_id, data FROM jobs WHERE queue = ?", queue))

    def lease(self, queue: str, subject: str, now: int, until: int) -> Job | None:
        def take(db: Connection) -> Job | None:
            data = first(db, f"SELECT data FROM jobs {_THE_JOB} AND due <= ?", queue, subject, now)
            if data is None:
                return None
            db.execute(f"UPDATE jobs SET due = ? {_THE_JOB}", (until, queue, subject))
            return Job(queue, subject, until, data)

        return self._db.write(take)

    def update(self, leased: Job, due: int, data: bytes) -> bool:
        def change(db: Connection) -> bool:
            if is_held := _is_still_leased(db, leased):
                values = due, data, leased.queue, leased.subject
                db.execute(f"UPDATE jobs SET due = ?, data = ? {_THE_JOB}", values)
            return is_held

        return self._db.write(change)

    def finish(self, leased: Job, head: str | None) -> bool:
        def remove(db: Connection) -> bool:
            if is_done := _is_still_leased(db, leased) and head_of(db, leased.subject) == head:
                db.execute(f"DELETE FROM jobs {_THE_JOB}", (leased.queue, leased.subject))
            return is_done

        return self._db.write(remove) if head else self._db.erase(remove)

    def remove(self, queue: str, subject: str) -> None:
        self._db.change(f"DELETE FROM jobs {_THE_JOB}", queue, subject)
