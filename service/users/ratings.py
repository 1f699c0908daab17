"""Ratings, by OpenSkill; and counting a finished game in its users' statistics, exactly once.

A rating is OpenSkill's mean, mu, in whole points, and sigma is its uncertainty.

The commit that ends a game leaves a job. Each user is then changed together with a note of the
game's id, so the job can be done again after a crash, or by two workers at once.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec import Struct
from openskill.models import BradleyTerryFull

from service.hashes import digest
from service.shapes.errors import BusyError
from service.store.leases import Lease
from service.store.ports import Job
from service.timing import attempts
from service.users.directory import NoSuchUserError, Users
from service.users.model import FIRST_SIGMA, Stats, User

LEAST_SIGMA = 1.5
"""So that a rating never stops following its player."""
_POINTS = 20
"""For each unit of mu."""

# Plackett-Luce, the usual model, can give a third place as much as two who share the win.
Model = BradleyTerryFull
_MODEL = Model()


class Skill(NamedTuple):
    rating: int
    sigma: float


EXPERT = Skill(1_200, 2.0)


class Change(NamedTuple):
    points: int
    sigma_ratio: float


def rate(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Change]:
    teams = [[_MODEL.rating(skill.rating / _POINTS, skill.sigma)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=list(ranks))
    return [
        Change(round(after.mu * _POINTS - skill.rating), after.sigma / skill.sigma)
        for skill, [after] in zip(skills, rated, strict=True)
    ]


QUEUE = "results:due"
MAX_RULESETS = 100
_GAMES_NOTED = 50


class UserResult(Struct, omit_defaults=True):
    user: str
    won: bool = False
    abandoned: bool = False
    change: Change | None = None


class GameResults(Struct):
    ruleset: str
    users: list[UserResult]

    def job(self, game_id: str, due: int) -> Job:
        return Job(QUEUE, game_id, due, msgspec.json.encode(self))


read = msgspec.json.Decoder(GameResults).decode


@contextmanager
def holding_ratings(users: Users, user_ids: Iterable[str]) -> Iterator[None]:
    """While a rated game is rated and counted, no other game of these users is."""
    with ExitStack() as held:
        for user_id in sorted(user_ids):  # In one order, or two games could wait for each other.
            lease = Lease(users.store.records, digest("rating", user_id), users.now)
            if not any(lease.take() for _ in attempts()):
                raise BusyError
            held.callback(lease.give_up)
        yield


def count(users: Users, game_id: str) -> None:
    if job := users.store.jobs.get(QUEUE, game_id):
        results = read(job.data)
        for result in results.users:
            with suppress(NoSuchUserError):  # They have been erased.
                users.change(result.user, partial(_add, users, game_id, results.ruleset, result))
        users.store.jobs.remove(QUEUE, game_id)


def _add(users: Users, game_id: str, ruleset: str, result: UserResult, user: User) -> None:
    def is_waiting(game_id: str) -> bool:
        return users.store.jobs.get(QUEUE, game_id) is not None

    # A note is dropped only once its job has gone, so look for the job after reading the user.
    if game_id in user.counted or not is_waiting(game_id):
        return
    older, newer = user.counted[:-_GAMES_NOTED], user.counted[-_GAMES_NOTED:]
    user.counted = [*filter(is_waiting, older), *newer, game_id]
    if ruleset not in user.stats and len(user.stats) >= MAX_RULESETS:
        if unrated := [each for each, stats in user.stats.items() if not stats.rated_games]:
            del user.stats[min(unrated, key=lambda each: user.stats[each].played)]
    stats = user.stats.setdefault(ruleset, Stats())
    stats.played += 1
    stats.won += result.won
    stats.abandoned += result.abandoned
    if change := result.change:
        stats.rated_games += 1
        stats.rating += change.points
        sigma = min(stats.sigma * change.sigma_ratio, FIRST_SIGMA)
        stats.sigma = round(max(sigma, LEAST_SIGMA), 4)
