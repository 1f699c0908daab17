"""The classic rules, put together."""

import importlib
import inspect
import pkgutil
from collections import Counter
from typing import get_args

from service.engine.classic import flow, rules, view
from service.engine.classic.position import ClassicPlayer, ClassicPosition
from service.engine.classic.rules import ClassicAction, ClassicPlay
from service.engine.classic.steps import ClassicStep
from service.engine.core.actions import Action
from service.engine.core.rulebook import Rulebook, by_type
from service.engine.core.undo import Undo
from service.engine.facts.views import RentClaim

from .rules import (
    deeds,
    landing,
    rent,
    turn,
)


def _actions() -> list[type[ClassicAction]]:
    """Every class with a `type` in a module of `rules/`."""
    found = []
    for module in pkgutil.iter_modules(rules.__path__, f"{rules.__name__}."):
        classes = inspect.getmembers(importlib.import_module(module.name), inspect.isclass)
        found += [each for _, each in classes if issubclass(each, Action) and "type" in vars(each)]
    return [*found, Undo]


def _held_cards(position: ClassicPosition) -> list[tuple[str, str]]:
    held = Counter(deck for player in position.players for deck in player.jail_cards)
    return [(deck, card) for deck in held for card in position.board.jail_cards[deck][: held[deck]]]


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
    revision=2,
    dice=2,
    position_type=ClassicPosition,
    player_type=ClassicPlayer,
    actions=by_type(_actions(), set(get_args(ClassicStep)) - flow.CARRIED_OUT.keys()),
    prepare=_prepare,
    open_turn=turn.open_turn,
    proceed=flow.proceed,
    describe=view.describe,
    players_to_answer=_players_to_answer,
    held_cards=_held_cards,
    claims_at_stake=_claims_at_stake,
)
