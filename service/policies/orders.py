"""Standing orders: what a person has told the server to do for them. Like a bot's, each order is a
wish, and the referee says whether it may be carried out."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Annotated, Any

from msgspec import Meta

from service.engine.classic.position import ClassicAction, ClassicPlayer, ClassicPosition
from service.engine.classic.rules.auctions import Bid, Pass
from service.engine.classic.rules.buildings import Build
from service.engine.classic.rules.deeds import Buy, Decline
from service.engine.classic.rules.mortgages import KeepMortgage, Unmortgage
from service.engine.classic.rules.rent import ClaimRent
from service.engine.classic.rules.turn import EndTurn, Roll
from service.engine.classic.steps import AuctionStep, BuyStep, EndTurnStep, MortgageStep, PayStep
from service.engine.core import legality
from service.engine.core.actions import AnyAction
from service.engine.core.position import AnyPosition, Player, RollStep
from service.engine.junior import turn as junior_turn
from service.engine.junior.position import BoothStep
from service.policies.bots import Move
from service.policies.memory import Memory
from service.policies.steady import wishes as steady
from service.rulesets.definition import MAX_SPACES
from service.shapes import Count, FrozenShape

Reserve = Annotated[int, Meta(ge=1, le=1_000_000_000)]


class MaxBid(FrozenShape, frozen=True):
    """The most to bid for one deed."""

    space: Annotated[Count, "The deed."]
    amount: Annotated[Count, "The limit. With 0 the seat passes."]


class Orders(FrozenShape, frozen=True):
    """What the server does for a seat. With no order for a decision, the game waits as ever."""

    end_turn: Annotated[bool, "End the turn once the rolling is done."] = False
    claim_rent: Annotated[bool, "Ask for rent."] = False
    roll_turns: Annotated[
        int,
        "Roll for this many more of the seat's turns, counting down, and make Junior's booth "
        "choices in them. In jail it tries for a double.",
        Meta(ge=0, le=50),
    ] = 0
    buy_reserve: Annotated[
        Reserve | None, "Buy a deed that leaves at least this much cash, and decline another."
    ] = None
    bid_percent: Annotated[
        Annotated[int, Meta(ge=1, le=1_000)] | None,
        "Bid as little as it takes, up to this share of the price and within cash; then pass.",
    ] = None
    max_bids: Annotated[
        tuple[MaxBid, ...],
        "Limits for single deeds, in place of `bid_percent`.",
        Meta(max_length=MAX_SPACES),
    ] = ()
    build_reserve: Annotated[
        Reserve | None, "Lift whole groups' mortgages and build, evenly, with the cash above this."
    ] = None
    raise_money: Annotated[
        bool,
        "Meet a debt that can be met, where it hurts least, and keep the mortgage of a deed "
        "received. It never declares bankruptcy.",
    ] = False


def next_reply(position: AnyPosition, orders: Mapping[str, Orders]) -> Move | None:
    """A claim for rent, or building. The game does not wait for these."""
    if isinstance(position, ClassicPosition) and position.between_rolls:
        for player in position.still_in():
            if (own := orders.get(player.id)) and (own.claim_rent or own.build_reserve):
                if wish := legality.first_allowed(
                    position, player, _side_actions(position, player, own)
                ):
                    return player, wish
    return None


def next_move(
    position: AnyPosition, orders: Mapping[str, Orders], rolling: Collection[str]
) -> Move | None:
    """`rolling` are the seats whose current turn `roll_turns` has already been counted for."""
    if isinstance(position, ClassicPosition) and isinstance(position.steps[-1], AuctionStep):
        return _bid(position, position.steps[-1], orders)
    [player] = position.awaited()
    own = orders.get(player.id)
    wishes = (
        _answers(position, player, own, own.roll_turns > 0 or player.id in rolling) if own else ()
    )
    wish = legality.first_allowed(position, player, wishes)
    return (player, wish) if wish else None


def _answers(position: Any, player: Any, orders: Orders, rolls: bool) -> Iterable[AnyAction]:
    match position.steps[-1]:
        case RollStep() if rolls:
            return [Roll() if isinstance(position, ClassicPosition) else junior_turn.Roll()]
        case BoothStep() if rolls:
            return steady.booth_moves(position, player, Memory())
        case EndTurnStep() if orders.end_turn:
            return [EndTurn()]
        case BuyStep(space=space) if orders.buy_reserve:
            left = player.cash - position.board.spaces[space].price
            return [Buy() if left >= orders.buy_reserve else Decline()]
        case MortgageStep(space=space) if orders.raise_money:
            return [KeepMortgage(space)]
        case PayStep(amount=owed) if orders.raise_money and position.raisable(player) >= owed:
            return steady.raise_money(position, player)
    return ()


def _side_actions(
    position: ClassicPosition, me: ClassicPlayer, orders: Orders
) -> Iterator[ClassicAction]:
    if orders.claim_rent:
        yield from (ClaimRent(claim.id) for claim in position.claims if claim.owner == me.id)
    owed = position.rent_owed_by(me.id)
    if orders.build_reserve and (spare := me.cash - owed - orders.build_reserve) > 0:
        spaces, deeds = position.board.spaces, position.deeds
        whole = [space for space in position.deeds_of(me) if position.has_whole_group(space)]
        for space in whole:
            if deeds[space].mortgaged and spaces[space].unmortgage_cost <= spare:
                yield Unmortgage(space)
        sites = [space for space in whole if 0 < spaces[space].building_price <= spare]
        sites.sort(key=lambda space: (deeds[space].buildings, -spaces[space].price))
        yield from map(Build, sites)


def _bid(
    position: ClassicPosition, auction: AuctionStep, orders: Mapping[str, Orders]
) -> Move | None:
    """The highest limit speaks first, and goes just past the next: as if they had bid by turns."""
    limits = {
        player.id: min(limit, player.cash)
        for player in position.still_in()
        if player.id in orders and player.id not in auction.passed
        if (limit := _limit(position, orders[player.id], auction.space)) is not None
    }
    bidders: list[Player] = [player for player in position.awaited() if player.id in limits]
    if not bidders:
        return None
    bidder = max(bidders, key=lambda player: limits[player.id])
    own = limits.pop(bidder.id)
    if own <= auction.high_bid:
        return bidder, Pass(auction.space)
    return bidder, Bid(auction.space, min(own, max([auction.high_bid, *limits.values()]) + 1))


def _limit(position: ClassicPosition, orders: Orders, space: int) -> int | None:
    for limit in orders.max_bids:
        if limit.space == space:
            return limit.amount
    percent = orders.bid_percent
    return percent and position.board.spaces[space].price * percent // 100
