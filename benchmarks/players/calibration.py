"""How true the chances of winning are, and fitting them.

    python -m benchmarks.players.calibration GAMES

That prints the weights for `weights.py`. It fits on other seeds than the benchmark reports on.
"""

import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from typing import Any

from benchmarks.players.strength import play
from service.policies.expert import advisor, judgement
from service.policies.expert.scene import Scene
from service.policies.expert.weights import WEIGHTS

TABLES = (
    ["steady"] * 4,
    ["expert", "steady", "steady", "steady"],
    ["steady"] * 3,
    ["steady"] * 4,
    ["steady"] * 5,
    ["steady"] * 2,
    ["expert", "expert", "steady"],
)
_TURNS_APART, _LAST_ROUND = 7, 150

Look = Callable[[Any], Any]


def _watch(look: Look, boards: tuple[str, ...], seed: str, options: dict, number: int) -> list:
    """What `look` makes of every seventh turn, each with the winners' shares."""
    seen, turns = [], set()

    def watch(position: Any) -> None:
        turn = position.round, position.turn
        if position.phase == "roll" and turn not in turns and position.round <= _LAST_ROUND:
            turns.add(turn)
            if (len(turns) + number) % _TURNS_APART == 0:
                seen.append((look(position), [player.id for player in position.still_in()]))

    board = boards[number % len(boards)]
    table = TABLES[number % len(TABLES)][: 4 if board == "junior" else None]
    winners = play(board, table, seed, number, watch, **options)[0].result.winners
    return [(found, [(p in winners) / len(winners) for p in players]) for found, players in seen]


def sample(look: Look, boards: tuple[str, ...], games: int, seed: str, **options: int) -> list:
    with ProcessPoolExecutor() as pool:
        played = pool.map(partial(_watch, look, boards, seed, options), range(games), chunksize=10)
        return [each for game in played for each in game]


def _guesses(position: Any) -> tuple[list[float], list[float]]:
    ours, players = advisor.chances(position), position.still_in()
    worths = [position.net_worth(player) for player in players]
    return [ours[player.id] for player in players], [each / (sum(worths) or 1) for each in worths]


def measure(boards: tuple[str, ...], games: int, seed: str, **options: int) -> tuple[float, float]:
    """The widest gap in any tenth between the chance and what happened; and how far the Brier
    score is below that of shares of net worth."""
    rows = [
        row
        for guesses, won in sample(_guesses, boards, games, seed, **options)
        for row in zip(*guesses, won, strict=True)
    ]
    tenths = ([row for row in rows if min(int(row[0] * 10), 9) == tenth] for tenth in range(10))
    gap = max(abs(sum(ours - won for ours, _, won in each)) / len(each) for each in tenths if each)
    ours, plain = (sum((row[column] - row[2]) ** 2 for row in rows) for column in (0, 1))
    return gap, 1 - ours / plain


def _signs(position: Any) -> list[judgement.Signs]:
    return judgement.signs((scene := Scene.of(position)).odds, scene.outlooks)


def fit_classic(games: int) -> tuple[float, ...]:
    """A conditional logit, by Newton's method."""
    import numpy as np

    samples = sample(_signs, ("disney", "harbour"), games, "fitting")
    signs = np.zeros((len(samples), max(len(won) for _, won in samples), len(WEIGHTS.signs)))
    absent, wins = np.full(signs.shape[:2], -np.inf), np.zeros(signs.shape[:2])
    for row, (players, won) in enumerate(samples):
        signs[row, : len(won)], absent[row, : len(won)], wins[row, : len(won)] = players, 0, won
    # Shrinking keeps signs that go together from getting large weights that cancel out.
    weights, shrinking = np.zeros(signs.shape[2]), len(samples) / 4_000
    for _ in range(12):
        odds = np.exp(signs @ weights + absent)
        chances = odds / odds.sum(axis=1, keepdims=True)
        spread = signs - np.einsum("gp,gps->gs", chances, signs)[:, None]
        curvature = np.einsum("gp,gps,gpt->st", chances, spread, spread, optimize=True)
        slope = np.einsum("gp,gps->s", wins - chances, signs) - shrinking * weights
        weights += np.linalg.solve(curvature + shrinking * np.eye(len(weights)), slope)
    return tuple(weights.round(2).tolist())


def search(
    boards: tuple[str, ...], games: int, grid: dict[str, list[float]], **options: int
) -> dict:
    """The values on the grid that give the best Brier score."""
    scores = {}
    for values in product(*grid.values()):
        vars(WEIGHTS).update(zip(grid, values, strict=True))
        scores[values] = measure(boards, games, "fitting", **options)[1]
    return dict(zip(grid, max(scores, key=scores.__getitem__), strict=True))


if __name__ == "__main__":
    count = int(sys.argv[1])
    WEIGHTS.signs_for_chances = fit_classic(count)
    print({"signs_for_chances": WEIGHTS.signs_for_chances})
    print(
        search(("junior",), count, {"junior_turns": [1.7, 2.5], "junior_spread": [1.4, 1.75, 2.2]})
    )
    classic = "disney", "harbour"
    print(search(classic, count // 4, {"luck_for_chances": [0.2, 0.3, 0.5]}, max_rounds=25))
    print(search(classic, count // 4, {"sureness_with_windfalls": [0.7, 0.8, 1]}, speed_die=True))
