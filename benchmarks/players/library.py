"""The Python library beside catanatron, the fastest engine of a like game, by CPU time.

catanatron is installed apart, as its environment needs an older Gymnasium.
"""

import json
import random
import sys
import time
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import median

import numpy as np

import passgo
from benchmarks.rig import Row
from passgo import learn
from tests.support.processes import ROOT, run

SECONDS, RUNS = 1, 5
_PEER = ROOT / ".tools/catanatron"


def _rate(work) -> float:
    """`work` does a little, and returns how many units that was."""
    began, count = time.process_time(), 0
    while (spent := time.process_time() - began) < SECONDS:
        count += work()
    return count / spent


def _ours() -> dict[str, float]:
    rng, solo = random.Random(1), learn.solo(opponents=["random"])

    def random_steps(game: passgo.Game, most: int) -> int:
        for count in range(most):
            if game.finished:
                return count
            player = game.attention[0]
            game.apply(player, rng.choice(game.legal_actions(player)))
        return most

    def episode() -> int:
        solo.reset(seed=rng.getrandbits(32))
        for count in range(1, 1_000):
            if solo.step(rng.choice(np.flatnonzero(solo.action_masks())))[2]:
                return count
        return count

    random_steps(middle := passgo.Game(seed=1), 300)
    return {
        "steps": _rate(lambda: random_steps(passgo.Game(seed=rng.getrandbits(32)), 1_000)),
        "copies": _rate(lambda: sum(1 for _ in range(100) if middle.copy())),
        "solo": _rate(episode),
    }


async def library() -> AsyncIterator[Row]:
    if not _PEER.exists():
        run(sys.executable, "-m", "venv", _PEER)
        run(_PEER / "bin/pip", "install", "catanatron==3.2.1", "catanatron-gym==4.0.0")
    peer = _PEER / "bin/python", Path(__file__).parents[1] / "peer/catan.py", SECONDS
    runs = [(_ours(), json.loads(run(*peer).splitlines()[-1])) for _ in range(RUNS)]
    for name, measure in (
        ("steps", "Random legal steps"),
        ("copies", "Copies of a game in mid-play"),
        ("solo", "Steps of `solo` against one `random`, with observation and mask"),
    ):
        rate, ratio = (
            median(each)
            for each in zip(*((a[name], a[name] / b[name]) for a, b in runs), strict=True)
        )
        yield Row(f"{measure}, a second", f"{rate:,.0f}: {ratio:.2f} times catanatron's")
