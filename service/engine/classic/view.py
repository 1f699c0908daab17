"""A Disney position as clients see it."""

from service.engine.classic.board import BOARD
from service.engine.classic.position import Disney
from service.engine.classic.rules import rent
from service.engine.classic.rules.trade_checks import trade_partners
from service.engine.classic.steps import AuctionStep
from service.engine.facts.views import (
    Bank,
    Debt,
    GameAuction,
    GamePlayer,
    OwnedProperty,
    Scene,
    Trade,
)
from service.rulesets.board import Kind
from service.rulesets.memo import Memo

_properties = Memo[list[OwnedProperty]](1_000)


def describe(game: Disney, players: list[GamePlayer]) -> Scene:
    for view, player in zip(players, game.players, strict=True):
        view.in_jail = player.in_jail
        view.jail_turns = player.jail_turns
        view.jail_cards = player.jail_cards
        view.trade_partners = trade_partners(game, player)
    return Scene(
        players=players,
        properties=_properties.get(
            game.deeds_key(), lambda: [_property(game, space) for space in sorted(game.deeds)]
        ),
        auction=_auction(game),
        debt=_debt(game),
        trades=[
            Trade(o.id, o.player, o.to, o.give, o.receive, o.settles_debt) for o in game.offers
        ],
        rent_claims=game.claims,
        bank=Bank(game.cottages, game.castles),
        pot=game.pot if game.options.free_parking_jackpot else None,
        tinker_bell_space=game.tinker_bell if game.options.tinker_bell else None,
    )


def _property(game: Disney, space: int) -> OwnedProperty:
    deed, rate = game.deeds[space], rent.rate(game, space)
    by_dice = rate and BOARD[space].type is Kind.POWER
    return OwnedProperty(
        space,
        deed.owner,
        rent=None if by_dice else rate,
        rent_multiplier=rate if by_dice else None,
        buildings=deed.buildings,
        mortgaged=deed.mortgaged,
        tradable=not game.group_has_buildings(space),
    )


def _auction(game: Disney) -> GameAuction | None:
    if game.steps and isinstance(step := game.steps[-1], AuctionStep):
        return GameAuction(step.space, step.passed, step.high_bid or None, step.high_bidder)
    return None


def _debt(game: Disney) -> Debt | None:
    if debt := game.debt:
        shortfall = debt.amount - game.player(debt.player).cash
        return Debt(debt.player, debt.creditor, debt.amount, shortfall)
    return None
