"""Boards of many shapes for the tuner, each drawn from a number, with prices as a designer's."""

import random
from typing import Any

_RENT_STEPS = (1, 4.5, 12, 27, 37, 47)
_CARDS = [
    {"type": "advance", "space": 0},
    {"type": "go_to_jail"},
    {"type": "jail_free"},
    {"type": "collect", "amount": 50},
    {"type": "collect", "amount": 100},
    {"type": "pay", "amount": 50},
    {"type": "repairs", "amount": 20, "per_castle": 80},
]


def town(number: int) -> dict[str, Any]:
    """A definition with 16 to 32 spaces. The built-in boards stand for the larger ones."""
    draw = random.Random(number)
    side = draw.choice([4, 4, 5, 6, 7, 8])
    cheapest, dearest, steepness = 60, draw.uniform(220, 400), draw.uniform(0.75, 1.25)
    corners = [
        {"type": "go", "amount": round(side * draw.uniform(16, 28))},
        {"type": "jail"},
        {"type": "free_parking"},
        {"type": "go_to_jail"},
    ]
    spaces: list[dict[str, Any]] = []
    for edge, corner in enumerate(corners):
        sizes = {4: [2], 5: [draw.choice([2, 3])], 6: [3], 7: [2, 2], 8: [2, 3]}[side]
        groups = [f"g{edge}{index}" for index, size in enumerate(sizes) for _ in range(size)]
        others = [
            {"type": "card", "deck": "luck"},
            {"type": "transport", "group": "lines", "price": 160},
        ]
        row = [{"type": "site", "group": group} for group in groups]
        for index in range(side - 1 - len(row)):
            row.insert(draw.randrange(len(row) + 1), others[(edge + index) % 2])
        spaces += corner, *row
    lines = sum(space["type"] == "transport" for space in spaces)
    for place, space in enumerate(spaces):
        space |= {"space": place, "name": f"Space {place}"}
        if space["type"] == "transport":
            space["rents"] = [25 * 2**held for held in range(lines)]
        elif space["type"] == "site":
            price = round(cheapest + (dearest - cheapest) * place / len(spaces))
            space["price"], space["building_price"] = price, 40 * (1 + place // side)
            space["rents"] = [round(price / 11 * step * steepness) for step in _RENT_STEPS]
    names = dict.fromkeys(space["group"] for space in spaces if "group" in space)
    cards = [{"id": f"c{index}", "effect": effect} for index, effect in enumerate(_CARDS)]
    return {
        "rules": "classic",
        "name": f"Town {number}",
        "options": {"starting_cash": round(side * draw.uniform(100, 200))},
        "bank": {"cottages": 4 * side, "castles": side},
        "fine": 40,
        "movers": [{"id": f"m{seat}", "name": f"Mover {seat}"} for seat in range(4)],
        "groups": [{"id": name, "name": name} for name in names],
        "spaces": spaces,
        "decks": [{"id": "luck", "name": "Luck", "cards": cards}],
    }
