"""Seeded random definitions. Each is refused with a field and a reason, or plays to the end.

python -m tests.rulesets.random_boards MINUTES    tries them for that long
"""

import random
import sys
import time
from collections import Counter

from service.design import odds
from service.rulesets.compiler import compile_definition
from service.rulesets.definition import RulesetDefinition
from service.rulesets.types import EFFECT_TYPES, SPACE_TYPES, Rules, SpaceType
from service.shapes.errors import InvalidError
from service.shapes.schemas import load
from service.text.ruleset.view import describe
from tests.engine.conformance import Trial
from tests.support.bench import LANGUAGES

_NEEDS = {
    "go_to_jail": "jail",
    "go_to_rest_rooms": "rest_rooms",
    "nearest_transport": "transport",
    "nearest_power": "power",
}


class _Maker:
    def __init__(self, seed):
        self.rng = rng = random.Random(f"board {seed}")
        self.rules = rng.choice([Rules.CLASSIC, Rules.CLASSIC, Rules.JUNIOR])
        self.size = 4 * rng.randint(4, 15)
        self.scale = rng.choice([1, 5, 100, 400, 50_000])
        self.decks = [f"d{n}" for n in range(rng.choice([0, 1, 1, 2, 5]))]
        self.spaces, self.groups = [], []

    def slips(self):
        """Now and then it gets something wrong."""
        return self.rng.random() < 0.004

    def money(self, least=0):
        return self.rng.choice([least, *(self.rng.randint(least, self.scale) for _ in range(5))])

    def value(self, name, space_type=None, count=1):
        rng = self.rng
        if name in ("rents", "rent_multipliers"):
            length = (6 if space_type is SpaceType.SITE else count) - self.slips()
            return [self.money(0 if name == "rents" else 1) for _ in range(length)]
        return {
            "space": lambda: rng.randrange(self.size + self.slips()),
            "steps": lambda: rng.randint(1, self.size - 1),
            "deck": lambda: rng.choice(self.decks or ["none"]),
            "group": lambda: self.groups[-1] if space_type else rng.choice(self.groups or ["none"]),
            "percent": lambda: rng.randint(1, 100) if self.rules is Rules.CLASSIC else None,
            "multiplier": lambda: rng.randint(1, 5),
            "effect": lambda: self.effect(rng.choice(self.possible_effects())),
            "price": lambda: self.money(1),
            "building_price": lambda: self.money(1),
        }.get(name, self.money)()

    def has(self, wanted):
        return wanted is None or any(space["type"] == wanted for space in self.spaces)

    def add_spaces(self, space_type):
        room = self.size - 1 - len(self.spaces)
        count, is_colour = 1, space_type in (SpaceType.SITE, SpaceType.AMUSEMENT)
        if "group" in space_type.takes:
            count = min(self.rng.randint(2, 4) if is_colour else self.rng.randint(1, 7), room)
        is_wrong = (
            (is_colour and count < 2)
            or not self.has(_NEEDS.get(space_type))
            or (space_type in ("jail", "rest_rooms") and self.has(space_type))
            or (space_type is SpaceType.CARD and not self.decks)
        )
        if is_wrong and not self.slips():
            return
        if "group" in space_type.takes:
            self.groups.append(f"g{len(self.groups)}")
        for _ in range(count):
            fields = {name: self.value(name, space_type, count) for name in space_type.takes}
            if fields.get("percent"):
                fields.pop(self.rng.choice(["percent", "amount", None]), None)
            if fields.get("effect") == {"type": "jail_free"} and not self.slips():
                return
            self.spaces.append({"type": str(space_type), **fields})

    def effect(self, effect_type):
        return {"type": str(effect_type)} | {name: self.value(name) for name in effect_type.takes}

    def possible_effects(self):
        return [
            effect
            for effect in EFFECT_TYPES[self.rules]
            if self.slips()
            or (self.has(_NEEDS.get(effect)) and (self.groups or "group" not in effect.takes))
        ]

    def deck(self, deck_id):
        rng, possible = self.rng, self.possible_effects()
        chosen = rng.choices(
            rng.sample(possible, rng.randint(1, len(possible))), k=rng.randint(1, 9)
        )
        cards = [
            {
                "id": f"c{number}",
                "copies": rng.randint(1, 3),
                "effect": self.effect(effect),
                "text": rng.choice([None, "Go to {space} for {amount}, {or} {0} }{."]),
            }
            for number, effect in enumerate(chosen)
        ]
        return {"id": deck_id, "name": deck_id, "cards": cards}

    def definition(self):
        rng, types = self.rng, SPACE_TYPES[self.rules][1:]
        weights = [rng.choice([0.01, 0.01, 1, 1, 6]) for _ in types]
        while len(self.spaces) < self.size - 1:
            self.add_spaces(*rng.choices(types, weights))
        rng.shuffle(self.spaces)
        spaces = [{"type": "go", "amount": self.money()}, *self.spaces]
        made = {
            "rules": str(self.rules),
            "name": "Odd {name}",
            "money_unit": rng.choice([None, 0.01, 10_000]),
            "movers": [{"id": f"m{n}", "name": f"M{n}"} for n in range(rng.randint(2, 8))],
            "groups": [{"id": group, "name": group} for group in self.groups],
            "spaces": [{"space": n, "name": f"S{{{n}}}"} | each for n, each in enumerate(spaces)],
            "decks": list(map(self.deck, self.decks)),
        }
        if self.rules is Rules.CLASSIC:
            made["fine"] = self.money()
            made["bank"] = {
                "cottages": rng.choice([0, 3, 32, 200]),
                "castles": rng.choice([0, 1, 12]),
            }
            made["options"] = {"tinker_bell": False} if self.groups and rng.random() < 0.5 else {}
        return made


def random_definition(seed):
    return _Maker(seed).definition()


def try_board(seed):
    """Returns what came of it."""
    try:
        board = compile_definition(load(RulesetDefinition, random_definition(seed)))
    except InvalidError as error:
        errors = error.errors
    else:
        assert describe(LANGUAGES.wording(board, "de"), LANGUAGES).spaces
        shares = [
            each.share for each in odds.describe(LANGUAGES.wording(board), board.options).spaces
        ]
        assert abs(sum(shares) - 1) < 1e-4
        Trial(board, seed, late=seed % 2 == 1).play()
        return f"played {board.rules}"
    assert all(error.field and error.message.endswith(".") for error in errors)
    return f"refused {errors[0].field.partition('[')[0]}"


def soak(minutes):
    outcomes, stop = Counter(), time.monotonic() + 60 * minutes
    while time.monotonic() < stop:
        seed = 1000 + outcomes.total()
        try:
            outcomes[try_board(seed)] += 1
        except Exception as error:
            error.add_note(f"in try_board({seed})")
            raise
    print(f"{outcomes.total():,} definitions: {dict(outcomes)}")


if __name__ == "__main__":
    soak(float(sys.argv[1]))
