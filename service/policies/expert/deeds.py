"""How `expert` buys, bids and raises money: it tries each out, and compares its chances."""

from collections.abc import Container

from service.engine.classic.position import AuctionStep, ClassicPlayer, ClassicPosition
from service.engine.classic.rules import ClassicAction
from service.engine.classic.rules.auctions import Bid, Pass
from service.engine.classic.rules.buildings import SellBuilding, SellGroup
from service.engine.classic.rules.debts import DeclareBankruptcy
from service.engine.classic.rules.deeds import Buy, Decline
from service.engine.classic.rules.mortgages import KeepMortgage, Mortgage, Unmortgage
from service.engine.core import legality
from service.policies.expert.estate import MORTGAGED
from service.policies.expert.reasons import Advice, Ground, Kind, Wishes, by_rule, judged
from service.policies.expert.scene import Scene

_LIKELY_BID = 0.8
"""The share of its price for which a deed is taken to go at auction."""


def _means(scene: Scene, player: str) -> float:
    return scene.cash[player] + scene.estate(player).loans


def _cheapest_loans(scene: Scene, me: str) -> list[int]:
    """The loose deeds. Those that earn least for what can be borrowed on them come first."""
    spaces, visits, estate = scene.board.spaces, scene.odds.visits, scene.estate(me)
    loose = [space for space in estate.loose if spaces[space].mortgage_value]
    return sorted(loose, key=lambda s: visits[s] * estate.rents[s] / spaces[s].mortgage_value)


def loans_for(purpose: Advice, scene: Scene, me: str, spared: Container[int] = ()) -> Wishes:
    for space in _cheapest_loans(scene, me):
        if space not in spared:
            loan = scene.board.spaces[space].mortgage_value
            ground = Ground(Kind.PAYS_FOR, loan, choice=purpose.action)
            yield Advice(Mortgage(space), (ground,), purpose=purpose)


def _if_sold_to_a_rival(scene: Scene, rivals: list[str], space: int, price: int) -> Scene:
    """The keenest of those who can pay is taken to get it."""
    able = [rival for rival in rivals if _means(scene, rival) >= price]
    sales = {rival: scene.with_deed(rival, space, 0, price) for rival in able}
    keenest = max(able, key=lambda r: sales[r].chances[r] - scene.chances[r], default=None)
    return sales[keenest] if keenest else scene


def _if_declined(position: ClassicPosition, scene: Scene, me: ClassicPlayer, space: int) -> Scene:
    price = int(position.board.spaces[space].price * _LIKELY_BID)
    return _if_sold_to_a_rival(scene, _rival_bidders(position, me), space, price)


def _rival_bidders(position: ClassicPosition, me: ClassicPlayer) -> list[str]:
    rivals = () if position.options.no_auctions else position.opponents(me)
    return [each.id for each in rivals if position.may_buy(each)]


def chance_with_choice(
    position: ClassicPosition, scene: Scene, me: ClassicPlayer, space: int
) -> float:
    """Of winning, for a player who may buy this deed or leave it."""
    price = position.board.spaces[space].price
    left = _if_declined(position, scene, me, space).chances[me.id]
    bought = scene.with_deed(me.id, space, 0, price).chances[me.id]
    return max(left, bought) if _means(scene, me.id) >= price else left


def buy(position: ClassicPosition, scene: Scene, me: ClassicPlayer, space: int) -> Wishes:
    price, rivals = position.board.spaces[space].price, _rival_bidders(position, me)
    best_bid = int(max((_means(scene, rival) for rival in rivals), default=0))
    is_auctioned = not position.options.no_auctions
    if is_auctioned and best_bid + position.bid_step < min(price * _LIKELY_BID, me.cash):
        yield by_rule(Decline(), Buy(), Ground(Kind.RIVALS_CANNOT_PAY, max(best_bid, 0), price))
    if me.cash + scene.estate(me.id).loans >= price:
        bought = scene.with_deed(me.id, space, 0, price)
        left = _if_declined(position, scene, me, space)
        if bought.chances[me.id] <= left.chances[me.id]:
            yield judged(Decline(), left, Buy(), bought)
        yield (buying := judged(Buy(), bought, Decline(), left))
        yield from loans_for(buying, scene, me.id) if me.cash < price else ()
    yield by_rule(Decline(), Buy(), Ground(Kind.CANNOT_RAISE, price, me.cash))


def bid(position: ClassicPosition, scene: Scene, me: ClassicPlayer, auction: AuctionStep) -> Wishes:
    space, high, leaving = auction.space, auction.high_bid, Pass(auction.space)
    deed, lowest = position.board.spaces[space], Bid(space, high + position.bid_step)
    rivals = [each.id for each in position.opponents(me) if auction.has_bidder(each)]
    lost = _if_sold_to_a_rival(scene, rivals, space, high)
    # Steps that a person can follow: large at first, then smaller.
    is_contested = any(_means(scene, rival) > lowest.amount for rival in rivals)
    steps = [max(deed.price, high) // share if is_contested else 1 for share in (8, 40)]
    amounts = list(dict.fromkeys(high + max(step, position.bid_step) for step in steps))
    completes = scene.with_deed(me.id, space, 0, 0).has_whole(me.id, space)

    def is_worth(amount: int) -> bool:
        return scene.with_deed(me.id, space, 0, amount).chances[me.id] > lost.chances[me.id]

    for amount in amounts:
        # A loan would be wasted if it were then outbid, so it takes one only when it can go far.
        most = amount if amount <= me.cash else max(amount, deed.price) * 5 // 4
        may_borrow = (completes or not is_contested) and most <= me.cash + scene.estate(me.id).loans
        if (amount <= me.cash or may_borrow) and is_worth(amount) and is_worth(most):
            won = scene.with_deed(me.id, space, 0, amount)
            yield (bidding := judged(Bid(space, amount), won, leaving, lost))
            yield from loans_for(bidding, scene, me.id) if amount > me.cash else ()
    # A forecast is too rough to be trusted against a plain bargain.
    is_rich = me.cash - deed.price >= scene.dearest_rent(me.id)
    for amount in *amounts, lowest.amount:
        if amount <= deed.mortgage_value:
            ground = Ground(Kind.UNDER_LOAN, deed.mortgage_value, space=space)
            yield by_rule(Bid(space, amount), leaving, ground)
        elif amount <= deed.price and completes and (is_rich or amount <= me.cash // 2):
            grounds = (
                Ground(Kind.WHOLE_COLOUR, space=space),
                Ground(Kind.UNDER_PRICE, deed.price, space=space),
            )
            yield by_rule(Bid(space, amount), leaving, *grounds)
    if lowest.amount > me.cash:
        yield by_rule(leaving, lowest, Ground(Kind.CANNOT_RAISE, lowest.amount, me.cash))
    for other in lowest, Bid(space, amounts[-1]):
        if not is_worth(other.amount):
            yield judged(leaving, lost, other, scene.with_deed(me.id, space, 0, other.amount))
    yield judged(lowest, scene.with_deed(me.id, space, 0, lowest.amount), leaving, lost)
    yield Advice(leaving)


def mortgage_choice(scene: Scene, me: ClassicPlayer, space: int) -> Wishes:
    deed = scene.board.spaces[space]
    lift, lifted = Unmortgage(space), scene.with_deed(me.id, space, 0, deed.unmortgage_cost)
    keep, kept = KeepMortgage(space), scene.pay(me.id, deed.interest)
    if lifted.chances[me.id] <= kept.chances[me.id]:
        yield judged(keep, kept, lift, lifted)
    yield judged(lift, lifted, keep, kept)
    yield by_rule(keep, lift, Ground(Kind.CANNOT_RAISE, deed.unmortgage_cost, me.cash))


def raise_money(position: ClassicPosition, scene: Scene, me: ClassicPlayer, owed: int) -> Wishes:
    """Loose deeds go first: a mortgage can be lifted for a tenth, and a building sells for half."""
    yield Advice(DeclareBankruptcy(), (Ground(Kind.CANNOT_PAY, owed, position.raisable(me)),))
    ways: list[tuple[ClassicAction, Ground]] = [
        (Mortgage(space), Ground(Kind.CHEAPEST_LOAN, space=space))
        for space in _cheapest_loans(scene, me.id)
    ]
    if len(ways) < 2:
        ways += ((way, Ground(Kind.LEAST_HARM)) for way in _by_harm(position, scene, me))
    for way, ground in ways:
        short = Ground(Kind.SHORTFALL, owed - me.cash, way.cash_change(position, me) or 0)
        other = next((each for each, _ in ways if each != way), None)
        yield by_rule(way, other, short, ground) if other else Advice(way, (short,))
    for sale in map(SellGroup, position.built_on_by(me)):
        raised = sale.cash_change(position, me)
        yield Advice(sale, (Ground(Kind.SHORTFALL, owed - me.cash, raised),))


def _by_harm(position: ClassicPosition, scene: Scene, me: ClassicPlayer) -> list[ClassicAction]:
    """The ways to raise money. Those that cost least chance for what they raise come first."""
    harms: dict[ClassicAction, float] = {}
    for space, built in sorted(scene.holdings[me.id].items()):
        action: ClassicAction = SellBuilding(space) if built > 0 else Mortgage(space)
        if legality.check(position, me, action) is None:
            raised = action.cash_change(position, me) or 0
            left = scene.levels.below(built) if built else MORTGAGED
            after = scene.with_deed(me.id, space, left, -raised)
            harms[action] = (scene.chances[me.id] - after.chances[me.id]) / max(raised, 1)
    return sorted(harms, key=harms.__getitem__)
