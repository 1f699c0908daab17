"""What arriving on a space brings or costs at once, for a bot that looks one roll ahead."""

from collections import Counter

from service.engine.classic.position import ClassicPlayer, ClassicPosition
from service.engine.classic.rules import landing, rent
from service.engine.facts.vocabulary import BANK
from service.policies.landings import rolls_of
from service.rulesets.types import EffectType, SpaceType


def salary_earned(position: ClassicPosition, me: ClassicPlayer, space: int) -> float:
    """Every step towards Go counts for its share of a salary."""
    board = position.board
    laps = board.distance(me.space, space) / board.size
    return board.spaces[0].amount * (laps + (space == 0 and bool(position.options.double_go)))


def within_reach(position: ClassicPosition, me: ClassicPlayer) -> dict[int, float]:
    """The chance of each total that the player's next roll can have."""
    has_third = bool(position.options.speed_die and me.lapped)
    totals = Counter(total for total, _ in rolls_of(position.board, has_third))
    return {total: count / totals.total() for total, count in sorted(totals.items())}


def most_at_risk(position: ClassicPosition, me: ClassicPlayer) -> int:
    """The most that the next roll can ask of the player, as a rent, a tax or a deed's price."""
    board, costs = position.board, [0]
    for total in within_reach(position, me):
        space = (me.space + total) % board.size
        is_for_sale = space in board.group_of and space not in position.deeds
        costs.append(
            board.spaces[space].price if is_for_sale else bill(position, me, space, total)[1]
        )
    return max(costs)


def bill(position: ClassicPosition, me: ClassicPlayer, space: int, roll: int) -> tuple[str, int]:
    """Whom the player would pay for resting there, and how much. Below zero is a gain."""
    printed, deed = position.board.spaces[space], position.deeds.get(space)
    if deed and deed.owner != me.id:
        times = roll if printed.rent_multipliers else 1
        is_spared = position.options.tinker_bell and position.tinker_bell == space
        return deed.owner, 0 if is_spared else rent.rate(position, space) * times
    if printed.type is SpaceType.TAX:
        return BANK, landing.tax(position, me, printed)
    if printed.type is SpaceType.FREE_PARKING:
        return BANK, -position.pot
    if effect := printed.effect:
        rivals = len(position.opponents(me))
        times = {
            EffectType.PAY: 1,
            EffectType.COLLECT: -1,
            EffectType.PAY_EACH: rivals,
            EffectType.COLLECT_EACH: -rivals,
        }.get(effect.type, 0)
        if effect.type is EffectType.REPAIRS:
            return BANK, landing.repairs(position, me, effect)
        return BANK, times * (effect.amount or 0)
    return BANK, 0
