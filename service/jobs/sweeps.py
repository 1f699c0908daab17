"""The job of a user who is due: a sweep through their games, after a ban or an erasure.

A sweep is done at once, and again when no worker can still have their session in its cache. Every
step may be done twice, so after a crash it just begins again.
"""

import time
from contextlib import suppress
from functools import partial

import msgspec

from service import lanes
from service.games import codec, erasure, indexes, listing, outbox
from service.games.errors import NoSuchGameError
from service.games.model import Status
from service.games.repository import GameRepository
from service.games.rights import Caller
from service.games.views import AppGame
from service.jobs.webhooks import job_for_erasure
from service.shapes import message
from service.text.languages import Languages
from service.users import moderation
from service.users.directory import NoSuchUserError, read
from service.users.model import User

_LEASE = 4_000
"""While a worker sweeps, it keeps the job this far from being due, so that others leave it."""


class Sweeper:
    def __init__(self, repository: GameRepository, languages: Languages) -> None:
        self._repository, self._users, self._languages = repository, repository.users, languages

    def attend(self, user_id: str) -> int | None:
        """Do what is due. Returns when the user is next due."""
        users, began = self._users, self._users.now()
        lanes.work_for(user_id)
        if not (stored := users.load(user_id)):
            return None
        user = read(stored)
        is_due = 0 < user.sweep_at <= began
        user.sweep_at = began + _LEASE if is_due else user.sweep_at
        # If nothing is due, this puts the job right: before format 4, every guest had one.
        if not (users.save(user, stored) and is_due):
            return user.sweep_at or None
        with suppress(NoSuchUserError):  # Another worker has finished the erasure.
            self._sweep(user)
            return self._finish(user, began)
        return None

    def see_through(self, user_id: str) -> None:
        """Sweep until no sweep is left to do."""
        while (stored := self._users.load(user_id)) and (due := read(stored).sweep_at):
            time.sleep(max(due - self._users.now(), 0) / 1000)
            self.attend(user_id)

    def _sweep(self, user: User) -> None:
        unfinished = [
            *indexes.user_indexes(user, Status.PLAYING),
            *indexes.user_indexes(user, Status.LOBBY),
        ]
        for names in unfinished, indexes.visited_indexes(user):
            for game in listing.everything(self._repository, names):
                if not (self._renew(user).banned or user.erased):
                    return
                with suppress(NoSuchGameError):
                    self._repository.write(game.id, Caller(), partial(erasure.withdraw, user))
        if not user.erased:
            return
        names = indexes.user_indexes(user) + indexes.visited_indexes(user)
        for game in listing.everything(self._repository, names):
            self._renew(user)
            with suppress(NoSuchGameError):
                erasure.erase(self._repository, user, game.id, self._former(game.language))
        for ruleset_id in user.rulesets:
            self._repository.library.release(ruleset_id)
        moderation.remove_from_blocks(self._users, user.id)
        for app in self._users.apps.values():
            self._erase_from_webhooks(user, app.id)

    def _former(self, language: str | None) -> str:
        return self._languages.catalogue(language).pattern(message("Former player"))

    def _renew(self, user: User) -> User:
        """Keep the lease, and learn whether a ban has been lifted."""
        if (now := self._users.now()) > user.sweep_at - _LEASE // 2:
            renew = partial(_put_off, now + _LEASE)
            latest = self._users.change(user.id, renew, even_if_erased=True)
            user.sweep_at, user.banned = latest.sweep_at, latest.banned
        return user

    def _erase_from_webhooks(self, user: User, app: str) -> None:
        """The message about a deleted game has its own copy of the game's summary."""
        jobs, queue = self._users.store.jobs, outbox.queue_of(app)
        for game_id, data in jobs.data(queue):
            lanes.give_way()
            while b'"deleted"' in data and (job := jobs.get(queue, game_id)):
                cursor = outbox.read_cursor(job.data)
                summary = msgspec.json.decode(cursor.deleted, type=AppGame)
                name = self._former(summary.options.language)
                erasure.erase_from_summary(user, summary, app, cursor.host_user, name)
                cursor.deleted = codec.encode(summary).decode()
                cursor.host_user = "" if cursor.host_user == user.id else cursor.host_user
                if (data := codec.encode(cursor)) == job.data or jobs.update(job, job.due, data):
                    break

    def _finish(self, user: User, began: int) -> int | None:
        users = self._users
        if user.erased and began >= user.settled_at:
            is_told = users.app(user.app).user_webhooks
            users.remove(user.id, [job_for_erasure(user, users.now())] if is_told else [])
            return None

        def plan_next(latest: User) -> None:
            is_done = began >= latest.settled_at and not latest.erased
            latest.sweep_at = 0 if is_done else latest.settled_at
            latest.banned_by = "" if is_done else latest.banned_by

        return users.change(user.id, plan_next, even_if_erased=True).sweep_at or None


def _put_off(until: int, user: User) -> None:
    user.sweep_at = until
