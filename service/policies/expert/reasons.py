"""What `expert` advises, and why. The judgement that chooses a move also gives its reason.

Each kind of ground has a test of its truth.
"""

from collections.abc import Iterator
from enum import Enum
from operator import mul
from typing import NamedTuple

from service.engine.core.rulebook import AnyAction
from service.policies.expert import judgement
from service.policies.expert.estate import MORTGAGED
from service.policies.expert.scene import Scene
from service.policies.expert.weights import WEIGHTS
from service.shapes import message


class Kind(Enum):
    """Each is its sentence, in words that a beginner can learn from."""

    # A hint begins with one of these.
    BETTER = message(
        "Your chance of winning is about {number}% this way, and {other_number}% with “{choice}”."
    )
    CLOSE = message(
        "It is a close call: your chance of winning is about {number}% this way, "
        "and about the same with “{choice}”."
    )
    RATHER = message("This is better than “{choice}”.")
    PAYS_FOR = message("The loan of {amount} goes towards “{choice}”.")
    NO_CHOICE = message("No other move would help you just now.")

    # What differs most between two forecasts.
    MORE_CASH = message("It leaves you {amount} more in cash.")
    SAFER = message("It leaves you better able to pay the rents that lie just ahead.")
    RICHER = message("It leaves you {amount} richer, with deeds and buildings at their prices.")
    MORE_RENT = message("You should collect more rent in the rounds to come.")
    WHOLE_COLOUR = message("With {space} you have a whole colour, which is what building takes.")
    PART_OF_COLOUR = message("With {space} you have a share of its colour, to complete or trade.")
    RIVALS_COLOUR = message("The other way, {player} could have the whole colour of {space}.")
    RIVALS_CHANCE = message("It holds {player}'s chance to {number}%, and not {other_number}%.")

    # Facts, and rules of thumb.
    PLAN = message("It begins a plan to spend {amount} on the colour of {space}.")
    CHANGES_RENT = message("It takes the rent of {space} from {amount} to {other_amount}.")
    IDLE_CASH = message("You have {amount} in cash, and cash earns no rent.")
    ROLL_FIRST = message("Roll first: this roll could cost you {amount}.")
    CANNOT_RAISE = message("You would need {amount}, and you have {other_amount}.")
    RIVALS_CANNOT_PAY = message(
        "No rival can raise more than {amount} without breaking up a colour, "
        "so at auction you should get it for less than its {other_amount}."
    )
    UNDER_LOAN = message("The bank would lend you {amount} on {space}, so this bid risks nothing.")
    UNDER_PRICE = message("It is no more than the {amount} that {space} costs at the bank.")
    WORTH_A_TURN = message(
        "A turn on the board is worth about {amount} to you, more than it risks in rent."
    )
    JAIL_IS_SAFER = message(
        "A turn on the board would cost you about {amount} more than it brings, "
        "and you pay no rent in jail."
    )
    FINE_TOO_DEAR = message("A turn on the board is not worth the {amount} fine to you.")
    LAST_TRY = message("Without a double you pay the {amount} fine anyway, and a double saves it.")
    CARD_SAVES_FINE = message(
        "Another miss would cost you the {amount} fine, and the card is free."
    )
    SHORTFALL = message("You are {amount} short of your debt, and this raises {other_amount}.")
    CHEAPEST_LOAN = message("Of your spare deeds, {space} earns least for what it raises.")
    LEAST_HARM = message("For what it raises, it does your chance the least harm.")
    CANNOT_PAY = message(
        "You owe {amount}, "
        "and selling and mortgaging everything would give you only {other_amount}."
    )
    CLAIM = message("{player} owes you {amount}, and you lose it unless you ask in time.")
    RIVAL_GAINS = message(
        "The trade would help {player} more than you: their chance would rise "
        "from {number}% to {other_number}%."
    )
    HOLD_OUT = message("You would gain too little for what you give, so hold out for more.")
    WITH_MORTGAGE = message(
        "That allows for the mortgage on {space}, which costs {amount} to lift."
    )
    FOR_SALE = message("{space} is for sale, at {amount}.")
    COSTS = message("{space} would cost you {amount}.")
    BRINGS = message("{space} brings you {amount}.")
    TICKET = message("Each ticket to {space} will bring you {amount}.")


class Ground(NamedTuple):
    kind: Kind
    amount: int = 0
    other_amount: int = 0
    space: int = 0
    player: str | None = None
    number: int = 0
    """A percentage."""
    other_number: int = 0
    choice: AnyAction | None = None


class Comparison(NamedTuple):
    """What would follow from the advice, and from the best other choice."""

    advised: Scene
    other: AnyAction
    instead: Scene


class Advice(NamedTuple):
    action: AnyAction
    grounds: tuple[Ground, ...] = (Ground(Kind.NO_CHOICE),)
    comparison: Comparison | None = None
    """Its grounds are worked out only for a hint. They come first."""
    purpose: "Advice | None" = None
    """For a loan: what it is to pay for, whose grounds follow."""

    def all_grounds(self, me: str) -> list[Ground]:
        compared = list(_compare(me, self.comparison)) if self.comparison else []
        return [*compared, *self.grounds, *(self.purpose.all_grounds(me) if self.purpose else ())]


Wishes = Iterator[Advice]
"""Best first. The first whose action is legal is taken."""


def judged(action: AnyAction, advised: Scene, other: AnyAction, instead: Scene) -> Advice:
    return Advice(action, (), Comparison(advised, other, instead))


def by_rule(action: AnyAction, other: AnyAction, *grounds: Ground) -> Advice:
    return Advice(action, (Ground(Kind.RATHER, choice=other), *grounds))


def also(advice: Advice, *grounds: Ground) -> Advice:
    return advice._replace(grounds=(*advice.grounds, *grounds))


def percent(chance: float) -> int:
    return round(100 * chance)


def chances_against(other: AnyAction, chance: float, other_chance: float) -> Ground:
    kind = Kind.BETTER if chance - other_chance >= 0.01 else Kind.CLOSE
    return Ground(kind, number=percent(chance), other_number=percent(other_chance), choice=other)


_TERMS = 2


def _compare(me: str, comparison: Comparison) -> Iterator[Ground]:
    advised, other, instead = comparison
    yield chances_against(other, advised.chances[me], instead.chances[me])
    ours, theirs = advised.settled, instead.settled
    if me in ours.cash and ours.cash.keys() == theirs.cash.keys():
        terms = sorted(_terms(me, ours, theirs), key=lambda term: -term[0])
        yield from (ground for lead, ground in terms[:_TERMS] if lead > 0)


def _strengths(scene: Scene) -> dict[str, judgement.Signs]:
    signs = judgement.signs(scene.odds, scene.outlooks)
    weighted = (judgement.Signs(*map(mul, each, WEIGHTS.signs)) for each in signs)
    return dict(zip(scene.cash, weighted, strict=True))


def _terms(me: str, ours: Scene, theirs: Scene) -> Iterator[tuple[float, Ground]]:
    """Each fact that is better this way, with how much strength its signs add."""
    with_it, without = _strengths(ours), _strengths(theirs)
    lead = judgement.Signs(*(a - b for a, b in zip(with_it[me], without[me], strict=True)))
    outlook, other = (each.outlooks[list(each.cash).index(me)] for each in (ours, theirs))
    more_cash = round(ours.cash[me] - theirs.cash[me])
    more_deeds = round(outlook.estate.worth - other.estate.worth)
    if more_cash > 0:
        yield lead.means + max(lead.worth, 0), Ground(Kind.MORE_CASH, more_cash)
    elif more_cash + more_deeds > 0:
        gain = lead.worth + lead.worth_share + lead.deeds_share
        yield gain, Ground(Kind.RICHER, more_cash + more_deeds)
    if outlook.danger < other.danger:
        yield lead.danger, Ground(Kind.SAFER)
    from_rent = lead.rent_now + lead.rent_soon + lead.rent_later
    rent, other_rent = (e.estate.loose_rent + e.estate.group_rent for e in (outlook, other))
    if rent >= other_rent and sum(outlook.rents) > sum(other.rents):
        yield from_rent, Ground(Kind.MORE_RENT)
    if (space := _only_whole_in(ours, theirs, me)) is not None:
        yield max(from_rent, 0) + lead.potential, Ground(Kind.WHOLE_COLOUR, space=space)
    elif gained := _sites_only_in(ours, theirs, me):
        gain = lead.nearly_whole + lead.held_up + lead.holding_up + lead.scattered
        yield gain, Ground(Kind.PART_OF_COLOUR, space=gained[0])
    if rivals := [player for player in ours.cash if player != me]:
        rival = max(rivals, key=lambda player: sum(without[player]) - sum(with_it[player]))
        share = theirs.chances[rival] / (1 - theirs.chances[me] or 1)
        held_back = share * (sum(without[rival]) - sum(with_it[rival]))
        now, otherwise = percent(ours.chances[rival]), percent(theirs.chances[rival])
        if (space := _only_whole_in(theirs, ours, rival)) is not None:
            yield held_back, Ground(Kind.RIVALS_COLOUR, space=space, player=rival)
        elif now < otherwise:
            yield held_back, Ground(Kind.RIVALS_CHANCE, 0, 0, 0, rival, now, otherwise)


def _sites_only_in(scene: Scene, other: Scene, player: str) -> list[int]:
    gained = sorted(scene.holdings[player].keys() - other.holdings[player].keys())
    return [space for space in gained if scene.board.spaces[space].building_price]


def _only_whole_in(scene: Scene, other: Scene, player: str) -> int | None:
    sites = _sites_only_in(scene, other, player)
    return next((space for space in sites if scene.has_whole(player, space)), None)


def mortgages_among(scene: Scene, owner: str, spaces: tuple[int, ...]) -> Iterator[Ground]:
    for space in [each for each in spaces if scene.holdings[owner][each] == MORTGAGED][:3]:
        yield Ground(Kind.WITH_MORTGAGE, scene.board.spaces[space].unmortgage_cost, space=space)
