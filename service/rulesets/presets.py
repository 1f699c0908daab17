"""Presets: a few named mixes of options, so that nobody has to face twenty switches."""

from typing import Any, NamedTuple

from service.rulesets.board import Board
from service.rulesets.options import GameOptions
from service.rulesets.types import Rules
from service.shapes import annotations_of, message

_ANNOTATIONS = annotations_of(GameOptions)


class Preset(NamedTuple):
    name: str
    description: str
    options: dict[str, Any]


def presets_of(board: Board) -> dict[str, Preset]:
    """By id. Their sums follow the board's own."""
    if board.rules is not Rules.CLASSIC:
        return {}
    house_rules = "free_parking_jackpot", "double_go", "no_rent_in_jail", "lap_before_buying"
    bonus = _within_limits("snake_eyes_bonus", board.spaces[0].amount * 5 // 2)
    cash = _within_limits("starting_cash", board.options.starting_cash * 5 // 3)
    return {
        "short": Preset(
            message("Short game"),
            message(
                "Everybody is dealt three deeds, building is quicker, "
                "and the game ends at the first bankruptcy."
            ),
            {"dealt_deeds": 3, "quick_castles": True, "end_after_bankruptcies": 1},
        ),
        "one_hour": Preset(
            message("One hour"),
            message("Everybody is dealt two deeds to pay for, and after an hour the richest wins."),
            {"dealt_deeds": 2, "pay_for_dealt_deeds": True, "max_minutes": 60},
        ),
        "speed": Preset(
            message("Speed die"),
            message("Everybody starts with more cash, and a third die moves them on faster."),
            {"speed_die": True} | cash,
        ),
        "family": Preset(
            message("Family rules"),
            message(
                "Five house rules: a jackpot, a double salary, no rent in jail, "
                "a lap before buying, and a bonus for two ones."
            ),
            dict.fromkeys(house_rules, True) | bonus,
        ),
    }


def _within_limits(option: str, amount: int) -> dict[str, Any]:
    return {option: min(amount, _ANNOTATIONS[option].meta("le"))} if amount else {}
