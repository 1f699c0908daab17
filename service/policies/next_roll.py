"""What the next roll can bring or cost, for a bot that looks one roll ahead."""

from collections.abc import Iterator

from msgspec.structs import replace

from service import lanes
from service.engine.classic.position import ClassicPlayer, ClassicPosition
from service.engine.classic.rules import landing, rent, speed_die
from service.engine.facts.vocabulary import BANK
from service.policies.landings import effects_on, rolls_of
from service.rulesets.definition import CardEffect

_HIGHEST_ROLL = 12


def salary_earned(position: ClassicPosition, me: ClassicPlayer, space: int) -> float:
    """Every step towards Go counts for its share of a salary."""
    board, usual = position.board, landing.salary(position, me, 1)
    bonus = landing.salary(position, me, space) - usual
    return usual * board.distance(me.space, space) / board.size + bonus


def most_at_risk(position: ClassicPosition, me: ClassicPlayer) -> int:
    """The most that the next roll can ask of the player, as a rent, a tax or a deed's price."""
    board, costs = position.board, [0]
    for space, total, sent_by in _stops(position, me):
        if space in board.group_of and space not in position.deeds:
            costs.append(board.spaces[space].price)
        else:
            roll = _HIGHEST_ROLL if rent.needs_new_roll(sent_by) else total
            costs.append(bill(position, me, space, roll, sent_by)[1])
    return max(costs)


def _stops(
    position: ClassicPosition, me: ClassicPlayer
) -> Iterator[tuple[int, int, CardEffect | None]]:
    """Each space that the next roll can lead to, with the total and any effect that sends there."""
    board, followed = position.board, set()
    totals = {total for total, _ in rolls_of(board, speed_die.is_rolled(position, me))}
    # The highest total comes off first. It costs most, so no space need be followed twice.
    pending: list[tuple[int, int, CardEffect | None]] = [
        ((me.space + total) % board.size, total, None) for total in sorted(totals)
    ]
    while pending:
        lanes.give_way()
        space, total, _ = stop = pending.pop()
        yield stop
        for _, effect in () if space in followed else effects_on(board, space):
            if effect and (steps := board.steps_of(effect, space)) is not None:
                pending.append(((space + steps) % board.size, total, effect))
        followed.add(space)


def bill(
    position: ClassicPosition,
    me: ClassicPlayer,
    space: int,
    roll: int,
    sent_by: CardEffect | None = None,
) -> tuple[str, int]:
    """The owner whom the player would pay there, or else the bank; and what it costs in all.

    Below zero is a gain.
    """
    if space < me.space:  # The salary comes first, and counts towards a tax.
        me = replace(me, cash=me.cash + landing.salary(position, me, space))
    payments = landing.arrival(position, me, space, roll, sent_by)
    cost = sum(each.amount * ((each.payer == me.id) - (each.payee == me.id)) for each in payments)
    return position.deeds[space].owner if space in position.deeds else BANK, cost
