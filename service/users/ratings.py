"""Ratings, by OpenSkill. A rating is its mean, mu, in whole points; sigma is its uncertainty."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

FIRST_RATING, FIRST_SIGMA = 1_000, 25 / 3
LEAST_SIGMA = 1.5
"""So that a rating never stops following its player."""
_POINTS = 20
"""For each unit of mu."""

# Plackett-Luce, the usual model, can give a third place as much as two who share the win.
_MODEL = BradleyTerryFull()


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
