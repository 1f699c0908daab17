"""How `expert` buys, bids, builds and raises money: it tries each out, and compares its chances."""

from collections.abc import Iterator

from service.engine.classic.position import AuctionStep, ClassicPlayer, ClassicPosition
from service.engine.classic.rules import ClassicAction
from service.engine.classic.rules.auctions import Bid, Pass
from service.engine.classic.rules.buildings import Build, SellBuilding, SellGroup
from service.engine.classic.rules.deeds import Buy, Decline
from service.engine.classic.rules.mortgages import KeepMortgage, Mortgage, Unmortgage
from service.engine.core import legality
from service.policies.expert.estate import MORTGAGED, Odds
from service.policies.expert.scene import Scene
from service.rulesets.types import CASTLE

Wishes = Iterator[ClassicAction]

_CLEARLY_BETTER = 1.00001
_PLAN_LENGTHS = (1, 2, 3, 5, 8, 12)


def _means(scene: Scene, player: str) -> float:
    return scene.cash[player] + scene.estate(player).loans


def _cheapest_loan(scene: Scene, me: str) -> int | None:
    """The loose deed that earns least for what can be borrowed on it."""
    spaces, visits, estate = scene.board.spaces, scene.board.derived(Odds).visits, scene.estate(me)
    earnings = {
        s: visits[s] * estate.rents[s] / spaces[s].mortgage_value
        for s in estate.loose
        if spaces[s].mortgage_value
    }
    return min(earnings, key=earnings.__getitem__, default=None)


def _funding(scene: Scene, me: ClassicPlayer, price: int) -> Wishes:
    loan = _cheapest_loan(scene, me.id) if me.cash < price else None
    if loan is not None:
        yield Mortgage(loan)


def _can_raise(scene: Scene, me: ClassicPlayer, price: int) -> bool:
    return me.cash + scene.estate(me.id).loans >= price


def _if_sold_to_a_rival(scene: Scene, me: str, rivals: list[str], space: int, price: int) -> float:
    """The keenest of those who can pay is taken to get it."""
    sales = [
        (sold.chances[rival] - scene.chances[rival], sold.chances[me])
        for rival in rivals
        if _means(scene, rival) >= price
        for sold in [scene.with_deed(rival, space, 0, price)]
    ]
    return max(sales)[1] if sales else scene.chances[me]


def _rival_bidders(position: ClassicPosition, me: ClassicPlayer) -> list[str]:
    rivals = () if position.options.no_auctions else position.opponents(me)
    return [each.id for each in rivals if position.may_buy(each)]


def chance_with_choice(
    position: ClassicPosition, scene: Scene, me: ClassicPlayer, space: int
) -> float:
    """Of winning, for a player who may buy this deed or leave it."""
    price = position.board.spaces[space].price
    left = _if_sold_to_a_rival(scene, me.id, _rival_bidders(position, me), space, price * 4 // 5)
    bought = scene.with_deed(me.id, space, 0, price).chances[me.id]
    return max(left, bought) if _means(scene, me.id) >= price else left


def buy(position: ClassicPosition, scene: Scene, me: ClassicPlayer, space: int) -> Wishes:
    price = position.board.spaces[space].price
    rivals = _rival_bidders(position, me)
    best_bid = max((_means(scene, rival) for rival in rivals), default=0)
    is_auctioned = not position.options.no_auctions
    if is_auctioned and best_bid + position.bid_step < min(price * 0.8, me.cash):
        yield Decline()
    otherwise = _if_sold_to_a_rival(scene, me.id, rivals, space, price * 4 // 5)
    if (
        _can_raise(scene, me, price)
        and scene.with_deed(me.id, space, 0, price).chances[me.id] > otherwise
    ):
        yield Buy()
        yield from _funding(scene, me, price)
    yield Decline()


def bid(position: ClassicPosition, scene: Scene, me: ClassicPlayer, auction: AuctionStep) -> Wishes:
    space, high = auction.space, auction.high_bid
    price = position.board.spaces[space].price
    rivals = [each.id for each in position.opponents(me) if auction.has_bidder(each)]
    otherwise = _if_sold_to_a_rival(scene, me.id, rivals, space, high)
    # Steps that a person can follow: large at first, then smaller.
    is_contested = any(_means(scene, rival) > high + position.bid_step for rival in rivals)
    steps = (
        (max(price // 8, high // 8, 1), max(price // 40, high // 40, 1)) if is_contested else (1,)
    )
    for amount in dict.fromkeys(high + max(step, position.bid_step) for step in steps):
        bought = scene.with_deed(me.id, space, 0, amount)
        if _can_raise(scene, me, amount) and bought.chances[me.id] > otherwise:
            yield Bid(space, amount)
            yield from _funding(scene, me, amount)
    yield Pass(space)


def mortgage_choice(scene: Scene, me: ClassicPlayer, space: int) -> Wishes:
    deed = scene.board.spaces[space]
    lifted = scene.with_deed(me.id, space, 0, deed.unmortgage_cost)
    if lifted.chances[me.id] > scene.pay(me.id, deed.interest).chances[me.id]:
        yield Unmortgage(space)
    yield KeepMortgage(space)


def raise_money(position: ClassicPosition, scene: Scene, me: ClassicPlayer) -> Wishes:
    """Loose deeds go first: a mortgage can be lifted for a tenth, and a building sells for half."""
    if (loan := _cheapest_loan(scene, me.id)) is not None:
        yield Mortgage(loan)
    ways: list[tuple[float, ClassicAction]] = []
    for space, built in sorted(scene.holdings[me.id].items()):
        deed = scene.board.spaces[space]
        action: ClassicAction = SellBuilding(space) if built > 0 else Mortgage(space)
        if legality.check(position, me, action) is None:
            raised = deed.building_refund if built else deed.mortgage_value
            left = scene.levels.below(built) if built else MORTGAGED
            after = scene.with_deed(me.id, space, left, -raised)
            loss = (scene.chances[me.id] - after.chances[me.id]) / max(raised, 1)
            ways.append((loss, action))
    yield from (action for _, action in sorted(ways, key=lambda way: way[0]))
    for space in position.deeds_of(me):
        yield SellGroup(space)


def improve(scene: Scene, me: ClassicPlayer) -> Wishes:
    """The first step of the best plan, if any is better than keeping the cash."""
    board, held = scene.board, scene.holdings[me.id]
    best, first = scene.chances[me.id] * _CLEARLY_BETTER, None
    for group in dict.fromkeys(board.group_of[space] for space in sorted(held)):
        if board.spaces[group[0]].building_price and all(space in held for space in group):
            for opening, after in _plans(scene, me, group):
                if after.chances[me.id] > best:
                    best, first = after.chances[me.id], opening
    if first:
        yield first
        if (loan := _cheapest_loan(scene, me.id)) is not None:
            yield Mortgage(loan)
        return
    mortgaged = [space for space in sorted(held) if held[space] == MORTGAGED]
    affordable = [space for space in mortgaged if board.spaces[space].unmortgage_cost <= me.cash]
    affordable.sort(key=lambda s: -sum(other in held for other in board.group_of[s]))
    for space in affordable[:2]:
        if (
            scene.with_deed(me.id, space, 0, board.spaces[space].unmortgage_cost).chances[me.id]
            > best
        ):
            yield Unmortgage(space)


def _plans(
    scene: Scene, me: ClassicPlayer, group: tuple[int, ...]
) -> Iterator[tuple[ClassicAction, Scene]]:
    """Ever longer runs of lifting and even building on one group, each with its first step."""
    spaces, visits = scene.board.spaces, scene.board.derived(Odds).visits
    opening: ClassicAction | None = None
    funds, length = me.cash + scene.estate(me.id).loans, 0
    while length < _PLAN_LENGTHS[-1]:
        held = scene.holdings[me.id]
        space = min(group, key=lambda s: (held[s], -visits[s] * spaces[s].rents[CASTLE]))
        if held[space] == CASTLE:
            break
        site = spaces[space]
        state = 0 if held[space] == MORTGAGED else scene.levels.above(held[space])
        cost = site.building_price if state else site.unmortgage_cost
        stock = scene.castles if state == CASTLE else scene.cottages
        if cost > funds or (state and not stock):
            break
        opening = opening or (Build(space) if state else Unmortgage(space))
        scene, funds, length = scene.with_deed(me.id, space, state, cost), funds - cost, length + 1
        if length in _PLAN_LENGTHS:
            yield opening, scene
    if opening and length not in _PLAN_LENGTHS:
        yield opening, scene
