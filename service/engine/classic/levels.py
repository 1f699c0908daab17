"""D20 and V2: the levels by which a site goes from bare to its castle."""

from service.rulesets.options import GameOptions
from service.rulesets.types import CASTLE


class Levels(tuple[int, ...]):
    """The values that a site's `buildings` can have. A level's index is how many were paid for."""

    def above(self, buildings: int) -> int:
        return self[self.index(buildings) + 1]

    def below(self, buildings: int) -> int:
        return self[self.index(buildings) - 1]


_USUAL, _QUICK = Levels((0, 1, 2, 3, 4, CASTLE)), Levels((0, 1, 2, 3, CASTLE))


def levels_of(options: GameOptions) -> Levels:
    return _QUICK if options.quick_castles else _USUAL
