"""Standing orders: what a person has told the server to do for them. Like a bot's, each order is a
wish, and it is carried out only if it is legal."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Annotated, Any, Protocol

from msgspec import Meta

from service.engine.classic.position import (
    AuctionStep,
    BuyStep,
    ChooseMoveStep,
    ClassicPlayer,
    ClassicPosition,
    EndTurnStep,
    MortgageStep,
    PayStep,
)
from service.engine.classic.rules import ClassicAction
from service.engine.classic.rules.auctions import Bid, Pass
from service.engine.classic.rules.buildings import Build
from service.engine.classic.rules.deeds import Buy, Decline
from service.engine.classic.rules.mortgages import KeepMortgage, Unmortgage
from service.engine.classic.rules.rent import ClaimRent
from service.engine.classic.rules.turn import EndTurn
from service.engine.core import legality
from service.engine.core.position import AnyPosition, Player
from service.engine.core.rulebook import AnyAction
from service.engine.facts.vocabulary import Bot
from service.engine.junior.boardwalk import BoothStep
from service.engine.referee import clock_choice
from service.policies.steady import wishes as steady
from service.rulesets.definition import MAX_SPACES
from service.shapes import Count, FrozenShape

Reserve = Annotated[int, Meta(ge=1, le=1_000_000_000)]


class MaxBid(FrozenShape, frozen=True, forbid_unknown_fields=True):
    """The most to bid for one deed."""

    space: Annotated[Count, "The deed."]
    amount: Annotated[Count, "The limit. With 0 the seat passes."]


class Orders(FrozenShape, frozen=True, forbid_unknown_fields=True):
    """What the server does for a seat. With no order for a decision, the game waits as ever."""

    end_turn: Annotated[bool, "End the turn once the rolling is done."] = False
    claim_rent: Annotated[bool, "Ask for rent."] = False
    roll_turns: Annotated[
        int,
        "Roll for this many more of the seat's turns, counting down, and make the choices "
        "of Junior's booths and of the speed die in them. In jail it tries for a double.",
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
        Reserve | None,
        "Lift whole groups' mortgages and build, evenly, with the cash above this. A group that "
        "the player sells from or mortgages is left alone until orders are next set.",
    ] = None
    raise_money: Annotated[
        bool,
        "Meet a debt that can be met, where it hurts least, and keep the mortgage of a deed "
        "received. It never declares bankruptcy.",
    ] = False
    bid_reserve: Annotated[Reserve | None, "The cash that its bids leave alone."] = None


class _Seat(Protocol):
    bot: Bot | None
    orders: Orders | None
    rolls_in_round: int
    left_alone: tuple[str, ...]


class StandingOrders:
    """The policy of every seat that has orders. A seat's bot overrides its orders."""

    def __init__(self, seats: Mapping[str, _Seat]) -> None:
        self.seats = {
            player: seat for player, seat in seats.items() if seat.orders and not seat.bot
        }

    def decide(self, position: Any, player: Any, is_awaited: bool) -> AnyAction | None:
        seat, step = self.seats[player.id], position.steps[-1]
        assert seat.orders
        if not is_awaited:
            wishes: Iterable[AnyAction] = _side_actions(
                position, player, seat.orders, seat.left_alone
            )
        elif isinstance(step, AuctionStep):
            everybody = {each: seat.orders for each, seat in self.seats.items() if seat.orders}
            return _bid(position, player, step, everybody)
        else:
            rolls = seat.orders.roll_turns > 0 or seat.rolls_in_round == position.round
            wishes = _answers(position, player, seat.orders, rolls)
        return legality.first_allowed(position, player, wishes)


def _answers(position: Any, player: Any, orders: Orders, rolls: bool) -> Iterable[AnyAction]:
    match position.steps[-1]:
        case BoothStep() if rolls:
            return steady.booth_moves(position, player)
        case ChooseMoveStep() if rolls:
            return [steady.choose_move(position, player)]
        case EndTurnStep() if orders.end_turn:
            return [EndTurn()]
        case BuyStep(space=space) if orders.buy_reserve:
            left = player.cash - position.board.spaces[space].price
            return [Buy() if left >= orders.buy_reserve else Decline()]
        case MortgageStep(space=space) if orders.raise_money:
            return [KeepMortgage(space)]
        case PayStep(amount=owed) if orders.raise_money and position.raisable(player) >= owed:
            return steady.raise_money(position, player)
        case EndTurnStep() | BuyStep() | MortgageStep() | PayStep():
            return ()
    # The roll, and whatever else of a turn has no order of its own.
    return [clock_choice(position, player)] if rolls else ()


def _side_actions(
    position: AnyPosition, me: ClassicPlayer, orders: Orders, left_alone: Container[str]
) -> Iterator[ClassicAction]:
    if not (isinstance(position, ClassicPosition) and position.between_rolls):
        return
    if orders.claim_rent:
        yield from (ClaimRent(claim.id) for claim in position.claims if claim.owner == me.id)
    owed = position.rent_owed_by(me.id)
    if orders.build_reserve and (spare := me.cash - owed - orders.build_reserve) > 0:
        spaces, deeds = position.board.spaces, position.deeds
        owned = (space for space in position.deeds_of(me) if spaces[space].group not in left_alone)
        whole = list(filter(position.has_whole_group, owned))
        for space in whole:
            if deeds[space].mortgaged and spaces[space].unmortgage_cost <= spare:
                yield Unmortgage(space)
        sites = [space for space in whole if 0 < spaces[space].building_price <= spare]
        sites.sort(key=lambda space: (deeds[space].buildings, -spaces[space].price))
        yield from map(Build, sites)


def _bid(
    position: ClassicPosition, me: Player, auction: AuctionStep, orders: Mapping[str, Orders]
) -> ClassicAction | None:
    """The highest limit speaks first, and goes just past the next: as if they had bid by turns."""
    limits = {
        player.id: min(limit, player.cash - (orders[player.id].bid_reserve or 0))
        for player in position.still_in()
        if player.id in orders and auction.has_bidder(player)
        if (limit := _limit(position, orders[player.id], auction.space)) is not None
    }
    bidders = (player.id for player in position.awaited() if player.id in limits)
    if me.id != max(bidders, key=limits.__getitem__, default=None):
        return None
    own, high, step = limits.pop(me.id), auction.high_bid, position.bid_step
    if own < high + step:
        return Pass(auction.space)
    # The lowest bid that no rival's order can raise, or else the highest within the limit.
    steps = max([high, *limits.values()]) - high
    return Bid(auction.space, high + min(steps // step + 1, (own - high) // step) * step)


def _limit(position: ClassicPosition, orders: Orders, space: int) -> int | None:
    for limit in orders.max_bids:
        if limit.space == space:
            return limit.amount
    percent = orders.bid_percent
    return percent and position.board.spaces[space].price * percent // 100
