"""From the forecast to each player's chance of winning.

A player's strength is a weighted sum of the signs below, most of them shares of the table's total,
so that they mean the same on any board. The weights come from simulated games.
"""

import math
from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from service.policies.expert.estate import Odds
from service.policies.expert.forecast import ROUNDS, Outlook


class Signs(NamedTuple):
    means: float
    danger: float
    worth: float
    worth_share: float
    deeds_share: float
    rent_now: float
    rent_soon: float
    rent_later: float
    potential: float
    # What the parts of colour groups could earn, by where the rest of each group is.
    nearly_whole: float
    held_up: float
    holding_up: float
    scattered: float


def signs(odds: Odds, outlooks: Sequence[Outlook]) -> list[Signs]:
    unit, players = odds.middle_price, len(outlooks)
    floor = max(odds.income, unit / 10) / (players - 1 or 1)
    soon = min(len(outlooks[0].rents) - 1, 1)
    now_total, soon_total, later_total = (
        2 * floor + sum([each.rents[period] for each in outlooks]) for period in (0, soon, -1)
    )
    potential_total = 4 * floor + sum([each.estate.potential for each in outlooks])
    worth_total = unit + sum([abs(each.liquid_worth) for each in outlooks])
    deeds_total = unit + sum([each.estate.printed for each in outlooks])
    holders: dict[tuple[int, ...], list[int]] = {}
    for each in outlooks:
        for group, (held, _) in each.estate.begun.items():
            holders.setdefault(group, []).append(held)
    found = []
    for each in outlooks:
        parts = [0.0] * 4
        for group, (held, promise) in each.estate.begun.items():
            parts[_kind_of_part(len(group), held, holders[group])] += promise / (
                later_total + promise
            )
        means = max(each.means, 0)
        found.append(
            Signs(
                math.asinh(each.means / unit),
                each.danger / (each.danger + means + each.estate.buildings / 2 + unit),
                math.asinh(each.liquid_worth / (4 * unit)),
                each.liquid_worth / worth_total,
                each.estate.printed / deeds_total,
                each.rents[0] / now_total,
                each.rents[soon] / soon_total,
                each.rents[-1] / later_total,
                each.estate.potential / potential_total,
                *parts,
            )
        )
    return found


def _kind_of_part(size: int, held: int, holders: list[int]) -> int:
    if len(holders) == 1:
        return 0 if held == size - 1 else 3
    if len(holders) == 2 and sum(holders) == size:
        return 1 if 2 * held >= size else 2
    return 3


def chances(
    odds: Odds,
    outlooks: Sequence[Outlook],
    rounds_left: float,
    weights: Sequence[float],
    luck: float,
) -> list[float]:
    strengths = [sum(map(mul, each, weights)) for each in signs(odds, outlooks)]
    # As the round limit comes near, net worth takes over.
    if (far := rounds_left / (2 * ROUNDS)) < 1:
        swing = luck * odds.middle_price + 2 * sum([each.rents[-1] for each in outlooks])
        spread = swing * math.sqrt(max(rounds_left, 0.001))
        beyond = len(outlooks) * max(rounds_left - 1 - ROUNDS, 0)
        strengths = [
            far * strength + (1 - far) * (each.net_worth + beyond * each.rents[-1]) / spread
            for strength, each in zip(strengths, outlooks, strict=True)
        ]
    return shares(strengths)


def shares(strengths: Sequence[float]) -> list[float]:
    best = max(strengths)
    weights = [math.exp(max(strength - best, -60)) for strength in strengths]
    total = sum(weights)
    return [weight / total for weight in weights]
