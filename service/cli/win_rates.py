"""A win rate, with how far chance could have moved it."""

import math

_Z = 1.96


def wilson_interval(wins: float, games: int) -> tuple[float, float]:
    """Of 95%."""
    if not games:
        return 0.0, 1.0
    middle, scale = wins + _Z**2 / 2, games + _Z**2
    margin = _Z * math.sqrt(max(wins * (games - wins), 0) / games + _Z**2 / 4)
    return max((middle - margin) / scale, 0.0), min((middle + margin) / scale, 1.0)


def win_rate(wins: float, games: int) -> dict[str, float]:
    low, high = wilson_interval(wins, games)
    return {
        "games": games,
        "wins": round(wins, 2),
        "win_rate": round(wins / (games or 1), 4),
        "low": round(low, 4),
        "high": round(high, 4),
    }
