"""What the next roll can bring or cost, for a bot that looks one roll ahead."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from service.engine.classic.position import ClassicPlayer, ClassicPosition
from service.engine.classic.rules import landing
from service.engine.facts.vocabulary import BANK
from service.policies.landings import JAILED, Chances, rolls_of


def salary_earned(position: ClassicPosition, me: ClassicPlayer, space: int) -> float:
    """Every step towards Go counts for its share of a salary."""
    board, usual = position.board, landing.salary(position, me, 1)
    bonus = landing.salary(position, me, space) - usual
    return usual * board.distance(me.space, space) / board.size + bonus


def within_reach(position: ClassicPosition, me: ClassicPlayer) -> dict[int, float]:
    """The chance of each total that the player's next roll can have."""
    has_third = bool(position.options.speed_die and me.lapped)
    totals = Counter(total for total, _ in rolls_of(position.board, has_third))
    return {total: count / totals.total() for total, count in sorted(totals.items())}


def most_at_risk(position: ClassicPosition, me: ClassicPlayer, rests: Sequence[Chances]) -> int:
    """The most that the next roll can ask of the player, as a rent, a tax or a deed's price.

    `rests` says where the cards and the spaces may then send them.
    """
    board, costs = position.board, [0]
    for total in within_reach(position, me):
        for space in rests[(me.space + total) % board.size].keys() - {JAILED}:
            is_for_sale = space in board.group_of and space not in position.deeds
            price = board.spaces[space].price
            costs.append(price if is_for_sale else bill(position, me, space, total)[1])
    return max(costs)


def bill(position: ClassicPosition, me: ClassicPlayer, space: int, roll: int) -> tuple[str, int]:
    """The owner whom the player would pay there, or else the bank; and what it costs in all.

    Below zero is a gain.
    """
    if space < me.space:  # The salary comes first, and counts towards a tax.
        me = replace(me, cash=me.cash + landing.salary(position, me, space))
    payments = landing.arrival(position, me, space, roll)
    cost = sum(each.amount * ((each.payer == me.id) - (each.payee == me.id)) for each in payments)
    return position.deeds[space].owner if space in position.deeds else BANK, cost
