"""Where rolls end in the long run, worked out from the board alone as a Markov chain.

The player leaves jail at once. With the speed die they move by the dice's total, as the clock
would, and `onward` takes them no further.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from operator import mul
from typing import NamedTuple

from service import lanes
from service.engine.facts.vocabulary import SPEED_DIE_FACES
from service.rulesets.board import Board
from service.rulesets.definition import CardEffect
from service.rulesets.types import EffectType, Rules, SpaceType

JAILED = -1
"""In place of the jail's space, for a player who is sent there: that ends their turn."""
Chances = dict[int, float]

_FACES = range(1, 7)
_NEGLIGIBLE = 1e-10
_MOST_TURNS = 1_000


class Landings:
    def __init__(self, board: Board, *, speed_die: bool = False) -> None:
        self.rests = _rests(board)
        """For each space: where a mover that reaches it comes to rest."""
        rolls = list(rolls_of(board, speed_die))
        self.mean_roll = sum(total for total, _ in rolls) / len(rolls)
        turns = _turns(board, self.rests, rolls)
        self.next_turn = [[each.get(s, 0.0) for s in range(board.size)] for each, _ in turns]
        """For each space: how often a turn that begins there has a roll end on each space."""
        starts = _settled([[ends.get(s, 0.0) for s in range(board.size)] for _, ends in turns])
        # In Junior a railroad's visitor rolls again, so not every one of those starts a turn.
        ending_a_turn = 1 - sum(starts[space] for space in board.of_type(SpaceType.RAILROAD))
        starts = [share / ending_a_turn for share in starts]
        self._rolls, self._starts = rolls, starts
        self.visits = [sum(map(mul, starts, each)) for each in zip(*self.next_turn, strict=True)]
        """For each space: how many of a turn's rolls end there, on average."""

    def arrivals(self, board: Board) -> Iterator["Arrival"]:
        """Every way in which a turn brings its mover to a space, for what depends on the way."""
        reached = defaultdict[tuple[int, int], float](float)
        rolling = dict(enumerate(self._starts))
        for is_third in False, False, True:
            doubles = []
            for (total, is_double), count in Counter(self._rolls).items():
                for start, share in (
                    () if is_double and is_third and board.jail else rolling.items()
                ):
                    space, chance = (start + total) % board.size, share * count / len(self._rolls)
                    reached[space, total] += chance
                    doubles += [(chance, self.rests[space])] * is_double
            rolling = {space: p for space, p in _mixed(doubles).items() if space != JAILED}
        yield from (Arrival(space, total, None, p) for (space, total), p in reached.items())
        while earlier := {place: p for place, p in reached.items() if p > _NEGLIGIBLE}:
            reached = defaultdict(float)
            for (space, total), share in earlier.items():
                lanes.give_way()
                for chance, effect in effects_on(board, space):
                    if effect and (steps := board.steps_of(effect, space)) is not None:
                        reached[onward := (space + steps) % board.size, total] += share * chance
                        yield Arrival(onward, total, effect, share * chance)


class Arrival(NamedTuple):
    space: int
    roll: int
    sent_by: CardEffect | None
    chance: float
    """How often it happens in a turn, on average."""


def _mixed(parts: Iterable[tuple[float, Chances]]) -> Chances:
    lanes.give_way()
    mixed: Chances = defaultdict(float)
    for weight, chances in parts:
        for outcome, chance in chances.items():
            mixed[outcome] += weight * chance
    return dict(mixed)


def _rests(board: Board) -> list[Chances]:
    """Cards and spaces can lead on to others. Each pass follows chains twice as long."""
    size = board.size  # A mover that is still to resolve space `s` is at `size + s`.
    leads = {size + space: _leads(board, space) for space in range(size)}
    while any(to >= size and p > _NEGLIGIBLE for each in leads.values() for to, p in each.items()):
        leads = {
            start: _mixed((p, leads.get(to, {to: 1.0})) for to, p in each.items())
            for start, each in leads.items()
        }
    return [{to: p for to, p in each.items() if to < size} for each in leads.values()]


def _leads(board: Board, number: int) -> Chances:
    def outcome(effect: CardEffect | None) -> int:
        if effect and (steps := board.steps_of(effect, number)) is not None:
            return board.size + (number + steps) % board.size
        if effect and effect.type is EffectType.GO_TO_REST_ROOMS:
            return board.first(SpaceType.REST_ROOMS) or 0
        return JAILED if effect and effect.type is EffectType.GO_TO_JAIL else number

    return _mixed((chance, {outcome(effect): 1.0}) for chance, effect in effects_on(board, number))


def effects_on(board: Board, number: int) -> list[tuple[float, CardEffect | None]]:
    """What a space may do to whoever lands there, with the chance of each."""
    if deck := board.spaces[number].deck:
        cards = board.decks[deck].values()
        count = sum(card.copies for card in cards)
        return [(card.copies / count, card.effect) for card in cards]
    return [(1.0, board.effect_at(number))]


def rolls_of(board: Board, speed_die: bool) -> Iterator[tuple[int, bool]]:
    """Every way in which the dice can fall: the total, and whether it is a double."""
    if board.rules is Rules.JUNIOR:
        yield from ((face, False) for face in _FACES)
        return
    thirds = [face.pips for face in SPEED_DIE_FACES] if speed_die else [0]
    for first, second, third in product(_FACES, _FACES, thirds):
        yield first + second + third, first == second != third


def _turns(
    board: Board, rests: list[Chances], rolls: list[tuple[int, bool]]
) -> list[tuple[Chances, Chances]]:
    """For each space: where the rolls of a turn that begins there end, and where the turn does."""
    ways = {roll: rolls.count(roll) / len(rolls) for roll in rolls}
    spaces, jail = range(board.size), {board.jail or 0: 1.0}

    def after(start: int, *, doubles: bool) -> Chances:
        totals = ((total, p) for (total, is_double), p in ways.items() if is_double == doubles)
        return _mixed((p, rests[(start + total) % board.size]) for total, p in totals)

    def placed(chances: Chances) -> Chances:
        return _mixed((p, jail if to == JAILED else {to: 1.0}) for to, p in chances.items())

    plain = [placed(after(start, doubles=False)) for start in spaces]
    double = [after(start, doubles=True) for start in spaces]
    # Worked out backwards, from the third roll, at which a double leads to jail.
    third = [each if board.jail is None else {JAILED: sum(each.values())} for each in double]
    ends = [_mixed([(1, plain[s]), (1, placed(third[s]))]) for s in spaces]
    visits = ends
    for _ in "second", "first":
        visits = [
            _mixed([(1, plain[s]), (1, placed(double[s])), *_rolling_on(double[s], visits)])
            for s in spaces
        ]
        ends = [
            _mixed([(1, plain[s]), (double[s].get(JAILED, 0), jail), *_rolling_on(double[s], ends)])
            for s in spaces
        ]
    return list(zip(visits, ends, strict=True))


def _rolling_on(reached: Chances, rest: list[Chances]) -> list[tuple[float, Chances]]:
    return [(chance, rest[space]) for space, chance in reached.items() if space != JAILED]


def _settled(turn_ends: list[list[float]]) -> list[float]:
    """The share of turns that begin on each space. A part of each step stays put, or a board on
    which movers go round in a fixed cycle would never settle."""
    columns, shares = list(zip(*turn_ends, strict=True)), turn_ends[0]
    for _ in range(_MOST_TURNS):
        lanes.give_way()
        before = shares
        shares = [
            (share + 2 * sum(map(mul, before, column))) / 3
            for share, column in zip(before, columns, strict=True)
        ]
        if max(abs(now - then) for now, then in zip(shares, before, strict=True)) < _NEGLIGIBLE:
            break
    return shares
