"""A classic position as clients see it."""

from service.engine.classic.position import ClassicPosition
from service.engine.classic.rules import rent
from service.engine.classic.rules.trade_checks import trade_partners
from service.engine.classic.steps import AuctionStep
from service.engine.facts import views
from service.engine.facts.views import GamePlayer, OwnedProperty, PositionView
from service.rulesets.types import CASTLE


def describe(position: ClassicPosition, players: list[GamePlayer]) -> PositionView:
    for view, player in zip(players, position.players, strict=True):
        view.in_jail = player.in_jail
        view.jail_turns = player.jail_turns
        view.jail_cards = player.jail_cards
        view.lapped = player.lapped if position.counts_laps else None
        view.trade_partners = trade_partners(position, player)
    return PositionView(
        players=players,
        properties=[_property(position, space) for space in sorted(position.deeds)],
        auction=_auction(position),
        debt=_debt(position),
        trades=[
            views.Trade(o.id, o.player, o.to, o.give, o.receive, o.settles_debt)
            for o in position.offers
        ],
        rent_claims=position.claims,
        bank=views.Bank(position.cottages_left, position.castles_left),
        building_levels=list(position.levels) if position.options.quick_castles else None,
        pot=position.pot if position.options.free_parking_jackpot else None,
        tinker_bell_space=position.tinker_bell if position.options.tinker_bell else None,
    )


def _property(position: ClassicPosition, space: int) -> OwnedProperty:
    deed, rate = position.deeds[space], rent.rate(position, space)
    printed = position.board.spaces[space]
    by_dice = rate and printed.rent_multipliers
    has_room = printed.building_price and deed.buildings < CASTLE
    return OwnedProperty(
        space,
        deed.owner,
        rent=None if by_dice else rate,
        rent_multiplier=rate if by_dice else None,
        buildings=deed.buildings,
        mortgaged=deed.mortgaged,
        tradable=not position.group_has_buildings(space),
        next_rent=printed.rents[position.levels.above(deed.buildings)] if has_room else None,
    )


def _auction(position: ClassicPosition) -> views.GameAuction | None:
    if position.steps and isinstance(step := position.steps[-1], AuctionStep):
        return views.GameAuction(step.space, step.passed, step.high_bid or None, step.high_bidder)
    return None


def _debt(position: ClassicPosition) -> views.Debt | None:
    if debt := position.debt:
        shortfall = debt.amount - position.player(debt.player).cash
        return views.Debt(debt.player, debt.creditor, debt.amount, shortfall)
    return None
