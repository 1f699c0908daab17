"""Tunes how `expert` plays: python -m benchmarks.players.tuning GENERATIONS

Each generation plays pairs of games from one seed, with the weights nudged one way and the
opposite way, and moves them towards what won. It prints them, for `weights.py`. Its seeds are apart
from those that the benchmark reports on, and it plays only on `disney` and `harbour`.
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.players.strength import play
from service.policies.expert.weights import WEIGHTS

_PAIRS, _RATE = 400, 10
_NUDGES = {
    "reserve": 1.0,
    "shortfall": 0.35,
    "group_premium": 0.2,
    "cushion": 0.25,
    "share_offered": 0.15,
}
_SIGN_NUDGES = (0.15, 1.0, 0.25, 0.5, 0.5, 0.4, 0.5, 0.5, 0.4, 0.25, 0.2, 0.2, 0.08)
_SIZES = [*_NUDGES.values(), *_SIGN_NUDGES]


def _use(values: list[float]) -> None:
    for name, value in zip(_NUDGES, values, strict=False):
        setattr(WEIGHTS, name, max(value, 0))
    WEIGHTS.signs = tuple(values[len(_NUDGES) :])


def _pair(values: list[float], number: int) -> tuple[list[int], int, int]:
    """The directions of the nudges, and whether each of the two games was won."""
    ways = random.Random(number).choices([-1, 1], k=len(values))
    won = []
    for sign in 1, -1:
        _use([v + sign * way * size for v, way, size in zip(values, ways, _SIZES, strict=True)])
        board = ("disney", "harbour")[number // 4 % 2]
        position, seat = play(board, ["expert", "steady", "steady", "steady"], "tuning", number)
        won.append(int(seat in position.result.winners))
    return ways, *won


def tune(generations: int) -> None:
    values = [*(getattr(WEIGHTS, name) for name in _NUDGES), *WEIGHTS.signs]
    with ProcessPoolExecutor() as pool:
        for generation in range(generations):
            numbers = range(generation * _PAIRS, (generation + 1) * _PAIRS)
            pairs = list(pool.map(partial(_pair, values), numbers, chunksize=4))
            for index, size in enumerate(_SIZES):
                slope = sum(ways[index] * (up - down) for ways, up, down in pairs) / (2 * _PAIRS)
                values[index] = round(values[index] + _RATE * slope * size, 3)
            _use(values)
            won = sum(up + down for _, up, down in pairs) / (2 * _PAIRS)
            print(f"{won:.1%} won. Next: {WEIGHTS}", flush=True)


if __name__ == "__main__":
    tune(int(sys.argv[1]))
