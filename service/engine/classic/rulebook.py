"""The classic rules, put together: what clients see, and what happens by itself."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable
from typing import Any, get_args

from service.engine.classic import rules
from service.engine.classic.position import (
    AuctionStep,
    ClassicPlayer,
    ClassicPosition,
    ClassicStep,
    OnwardStep,
    PayStep,
    ReleaseStep,
)
from service.engine.classic.rules import (
    ClassicAction,
    ClassicPlay,
    auctions,
    debts,
    deeds,
    landing,
    rent,
    speed_die,
    trades,
    turn,
)
from service.engine.classic.rules.trade_checks import trade_partners
from service.engine.core.position import PlayerStep, Step
from service.engine.core.rulebook import Action, Rulebook, by_type
from service.engine.core.undo import Undo
from service.engine.facts import views
from service.engine.facts.views import GamePlayer, OwnedProperty, PositionView, RentClaim
from service.rulesets.types import CASTLE


def _describe(position: ClassicPosition, players: list[GamePlayer]) -> PositionView:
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
    next_level = position.levels.above(deed.buildings) if has_room else 0
    return OwnedProperty(
        space,
        deed.owner,
        rent=None if by_dice else rate,
        rent_multiplier=rate if by_dice else None,
        buildings=deed.buildings,
        mortgaged=deed.mortgaged,
        tradable=not position.group_has_buildings(space),
        next_rent=rent.rate_with(position, space, next_level) if has_room else None,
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


def proceed(play: ClassicPlay) -> None:
    position = play.position
    while not position.result and _advance(play):
        pass
    if position.result:
        position.offers.clear()
        position.claims.clear()
    elif position.offers:
        trades.lapse_outdated(play)


def _advance(play: ClassicPlay) -> bool:
    """Deal with the top step. False if it has to wait for somebody."""
    position = play.position
    if not position.steps:
        if play.pass_turn():
            turn.open_turn(position)
        return False
    step = position.steps[-1]
    if isinstance(step, PlayerStep) and position.player(step.player).out:
        position.steps.pop()
        return True
    return type(step) in CARRIED_OUT and CARRIED_OUT[type(step)](play, step)


def _collect(play: ClassicPlay, bill: PayStep) -> bool:
    is_gone = debts.collect(play, bill)
    if is_gone and bill.announced:
        trades.lapse_settlements(play)
    return is_gone


CARRIED_OUT: dict[type[Step], Callable[[ClassicPlay, Any], bool]] = {
    AuctionStep: auctions.run,
    PayStep: _collect,
    ReleaseStep: turn.leave_jail_and_move,
    OnwardStep: speed_die.go_onward,
}
"""The steps that need nobody, or not always. Each function says whether its step is done."""


def _actions() -> list[type[ClassicAction]]:
    """Every class with a `type` in a module of `rules/`."""
    found = []
    for module in pkgutil.iter_modules(rules.__path__, f"{rules.__name__}."):
        classes = inspect.getmembers(importlib.import_module(module.name), inspect.isclass)
        found += [each for _, each in classes if issubclass(each, Action) and "type" in vars(each)]
    return [*found, Undo]


def _held_cards(position: ClassicPosition) -> list[tuple[str, str]]:
    held, cards = (
        [deck for p in position.players for deck in p.jail_cards],
        position.board.jail_cards,
    )
    return (
        [(deck, card) for deck in cards for card in cards[deck][: held.count(deck)]] if held else []
    )


def _prepare(play: ClassicPlay) -> None:
    deeds.deal(play)
    landing.fill_pot(play)


def _claims_at_stake(
    position: ClassicPosition, player: ClassicPlayer, action: ClassicAction
) -> list[RentClaim]:
    if isinstance(action, turn.EndTurn) and position.round == position.final_round:
        return position.claims  # It may end the game.
    return rent.lapsed_by_roll(position, player) if isinstance(action, turn.Roll) else []


def _players_to_answer(position: ClassicPosition) -> list[str]:
    claims = position.claims if position.between_rolls else ()
    return [offer.to for offer in position.offers] + [claim.owner for claim in claims]


CLASSIC = Rulebook[ClassicPosition, ClassicPlayer](
    dice=2,
    position_type=ClassicPosition,
    player_type=ClassicPlayer,
    actions=by_type(_actions(), set(get_args(ClassicStep)) - CARRIED_OUT.keys()),
    prepare=_prepare,
    open_turn=turn.open_turn,
    proceed=proceed,
    describe=_describe,
    players_to_answer=_players_to_answer,
    held_cards=_held_cards,
    claims_at_stake=_claims_at_stake,
)
