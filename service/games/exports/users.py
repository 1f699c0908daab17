"""Users in an export, with their reports, and the results that they have yet to be given."""

from collections.abc import Callable, Iterator

from service.games import outbox, reports
from service.games.exports.lines import (
    Checked,
    StoredJob,
    StoredReport,
    StoredSanctions,
    StoredUser,
)
from service.games.model import Game
from service.games.rated import results_of_game
from service.store.ports import Job, Record, Swap
from service.users import moderation, ratings
from service.users.directory import Users, read
from service.users.model import USER_FORMAT, USER_ID, User


class ConflictError(Exception):
    pass


def lines_of(users: Users, complain: Callable[[str], None]) -> Iterator[Checked]:
    """The jobs are read before the users, so a game that had ended has its job or is counted."""
    store, sanctions = users.store, {}
    queues = [outbox.queue_of(app.id) for app in users.apps.values() if app.webhook_url]
    jobs = [
        Job(queue, subject, users.now(), data)
        for queue in (ratings.QUEUE, *queues)
        for subject, data in store.jobs.data(queue)
        if queue == ratings.QUEUE or outbox.read_cursor(data).deleted_at
    ]
    for name in sorted(set(store.records.names())):
        if name.endswith(".sanction") and (data := store.records.get([name])[0]):
            sanctions[name] = data.decode()
        elif name.endswith(reports.SUFFIX) and (data := store.records.get([name])[0]):
            yield StoredReport(report=reports.read(data))
        elif name.endswith(".user") and (data := store.records.get([name])[0]):
            try:
                yield StoredUser(user=read(data))
            except ValueError as error:
                complain(f"User {name.partition('.')[0]} was left out: {error}")
    if keys := [key.decode() for key in moderation.hash_keys(users)]:
        yield StoredSanctions(keys=keys, sanctions=sanctions)
    yield from (StoredJob(job=job) for job in jobs)


class UserImporter:
    """It overwrites nothing."""

    def __init__(self, users: Users) -> None:
        self._users, self._began_at = users, users.now()
        self.imported: dict[str, dict[str, int]] = {}
        """By each user's id: how many rated games of each rule set the export had for them."""

    def store(self, line: StoredUser | StoredSanctions | StoredReport | StoredJob) -> None:
        match line:
            case StoredUser():
                self._store_user(line.user)
            case StoredSanctions():
                moderation.add_hash_keys(self._users, [key.encode() for key in line.keys])
                for name, sanction in line.sanctions.items():
                    records = [Record(name, sanction.encode())]
                    self._users.store.records.swap(Swap(user=name, expected={}, records=records))
            case StoredReport():
                reports.keep(self._users.store.records, line.report)
            case StoredJob():
                self._store_job(line.job)

    def _store_user(self, user: User) -> None:
        if user.format > USER_FORMAT or not USER_ID.fullmatch(user.id):
            raise ValueError("it is not a user that this release can read")
        self._users.save(self._renewed(user), None)
        stored = self._users.load(user.id)
        if not stored or self._renewed(read(stored)) != user:
            raise ConflictError(f"The store already has user {user.id}, or their external_id.")
        self.imported[user.id] = {
            id: s.rated_games for id, s in user.stats.items() if s.rated_games
        }

    def _renewed(self, user: User) -> User:
        """However old the export, the user and their sessions have a whole lifetime ahead."""
        user.format, user.seen_at = USER_FORMAT, self._began_at
        for session in user.sessions.values():
            session.used_at = self._began_at
        return user

    def uncounted(self, game: Game, export_began_at: int) -> list[Job]:
        """The job for a game that ended after its users were exported, if it did."""
        if not (export_began_at and game.position.result):
            return []

        def lacks(user_id: str) -> bool:
            if user_id not in self.imported:
                return False
            if not game.rated:  # The job itself passes over a user who has it already.
                return game.finished_at >= export_began_at
            [seat] = (seat for seat in game.seats.values() if seat.user == user_id)
            return self.imported[user_id].get(game.board.id, 0) < seat.rated_games

        found = results_of_game(game)
        found.users = [each for each in found.users if lacks(each.user)]
        return [found.job(game.id, game.finished_at)] if found.users else []

    def _store_job(self, job: Job) -> None:
        if job.queue == ratings.QUEUE:
            # A user who was in the store already may have been given this result long ago.
            found = ratings.read(job.data)
            found.users = [each for each in found.users if each.user in self.imported]
            job = found.job(job.subject, job.due)
        self._users.store.records.swap(Swap(user=f"{job.subject}.job", expected={}, jobs=[job]))
