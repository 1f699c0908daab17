"""Where movers land, and what a turn brings apart from rent, worked out from the board alone."""

from collections import Counter
from statistics import median

from service.rulesets.board import Board
from service.rulesets.definition import CardEffect
from service.rulesets.types import NEAREST, EffectType, Rules, SpaceType

_TWO_DICE = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}
_ONE_DIE = dict.fromkeys(range(1, 7), 1 / 6)
_ROLLS_IN_A_TURN = 1 + 1 / 6 + 1 / 36
SWEET_SPOT = 3
"""On most boards the rent rises fastest up to the third cottage."""
_CARDS_IN_A_ROW = 3
_SETTLING_ROLLS = 30


class Odds:
    def __init__(self, board: Board) -> None:
        is_classic = board.rules is Rules.CLASSIC
        dice, rolls = (_TWO_DICE, _ROLLS_IN_A_TURN) if is_classic else (_ONE_DIE, 1.0)
        ends = _ends(board)
        after_roll: list[Counter[int]] = [Counter() for _ in board.spaces]
        for start, reached in enumerate(after_roll):
            for total, chance in dice.items():
                for end, share in ends[(start + total) % board.size].items():
                    reached[end] += chance * share  # type: ignore[assignment]
        shares = [1 / board.size] * board.size
        for _ in range(_SETTLING_ROLLS):
            before, shares = shares, [0.0] * board.size
            for weight, reached in zip(before, after_roll, strict=True):
                for end, chance in reached.items():
                    shares[end] += weight * chance

        self.visits = [rolls * share for share in shares]
        """For each space: how often a turn lands there, in the long run."""
        self.next_turn = [
            [reached[end] + (rolls - 1) * shares[end] for end in range(board.size)]
            for reached in after_roll
        ]
        """The same for the next turn, by where the mover stands."""
        laps = rolls * sum(total * chance for total, chance in dice.items()) / board.size
        taxes = (space for space in board.spaces if space.type is SpaceType.TAX)
        self.income = laps * board.spaces[0].amount
        self.income -= sum(self.visits[space.number] * space.amount for space in taxes)
        self.built_rent = {
            group: sum(
                self.visits[s] * board.spaces[s].rents[SWEET_SPOT]
                for s in group
                if board.spaces[s].building_price
            )
            for group in board.groups.values()
        }
        """What each colour group takes from one rival's turn, once it is well built."""
        sites = sum(space.price for space in board.spaces if space.building_price)
        self.payback = sites / (sum(self.built_rent.values()) or 1)
        """How many such turns bring back the prices of the sites."""
        self.middle_price = median([board.spaces[space].price for space in board.group_of] or [1])


def _ends(board: Board) -> list[dict[int, float]]:
    """For each space: where a mover that reaches it comes to rest."""
    ends: list[dict[int, float]] = [{space.number: 1.0} for space in board.spaces]
    for space in board.of_type(SpaceType.GO_TO_JAIL):
        ends[space] = {board.jail or 0: 1.0}
    leads = {space: _leads(board, space) for space in board.of_type(SpaceType.CARD)}
    for _ in range(_CARDS_IN_A_ROW):
        before = list(ends)
        for space, targets in leads.items():
            rest: dict[int, float] = {}
            for target, chance in targets.items():
                for end, share in ({space: 1.0} if target == space else before[target]).items():
                    rest[end] = rest.get(end, 0) + chance * share
            ends[space] = rest
    return ends


def _leads(board: Board, space: int) -> dict[int, float]:
    cards = board.decks[board.spaces[space].deck].values()
    copies: Counter[int] = Counter()
    for card in cards:
        copies[_target(board, space, card.effect)] += card.copies
    return {target: count / copies.total() for target, count in copies.items()}


def _target(board: Board, space: int, effect: CardEffect) -> int:
    match effect.type:
        case EffectType.ADVANCE:
            return effect.space or 0
        case EffectType.BACK:
            return (space - (effect.steps or 0)) % board.size
        case EffectType.GO_TO_JAIL:
            return board.jail or 0
        case EffectType.NEAREST_TRANSPORT | EffectType.NEAREST_POWER:
            return board.next_of(board.of_type(NEAREST[effect.type]), space)
    return space
