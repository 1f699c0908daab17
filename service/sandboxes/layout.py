"""Laying out a setup. One that play could not reach raises `InvalidError`."""

from collections import Counter
from typing import Any

from service.engine.classic.position import ClassicPosition
from service.engine.core import opening
from service.engine.core.position import AnyPosition
from service.engine.core.rulebook import AnyRulebook
from service.engine.core.table import Table
from service.rulesets.types import SpaceType
from service.sandboxes import classic, junior
from service.sandboxes.setup import DeckSetup, GameSetup, seated
from service.shapes.errors import InvalidError, raise_any, repeats

_SEND_AWAY = (SpaceType.GO_TO_JAIL, SpaceType.GO_TO_REST_ROOMS)


def start(rules: AnyRulebook, table: Table[Any], setup: GameSetup) -> None:
    position = table.position
    raise_any(repeats("setup.players", "id", (wanted.id for wanted in setup.players)))
    raise_any(repeats("setup.decks", "id", (deck.id for deck in setup.decks)))
    raise_any(repeats("setup.properties", "space", (held.space for held in setup.properties)))
    _place_players(position, setup)
    position.pot = setup.pot
    if isinstance(position, ClassicPosition):
        classic.arrange(position, setup)
    else:
        junior.arrange(position, setup)
    decks = opening.cards_in_decks(rules, position)
    for index, wanted in enumerate(setup.decks):
        _check_stacked(wanted, decks, f"setup.decks[{index}]")
    opening.start_as_laid_out(rules, table, setup.dice, {d.id: d.top for d in setup.decks})


def _place_players(position: AnyPosition, setup: GameSetup) -> None:
    spaces = position.board.spaces
    for index, wanted in enumerate(setup.players):
        field = f"setup.players[{index}]"
        player = seated(position, wanted.id, f"{field}.id")
        if wanted.cash is not None:
            player.cash = wanted.cash
        if (space := wanted.position) is not None:
            if space >= len(spaces):
                message = f"The spaces are numbered from 0 to {len(spaces) - 1}."
                raise InvalidError(f"{field}.position", message)
            if spaces[space].type in _SEND_AWAY:
                name = position.board.definition.spaces[space].name
                raise InvalidError(f"{field}.position", f"Nobody stays on {name}.")
            player.space = space
    if setup.first:
        position.starter = position.players.index(seated(position, setup.first, "setup.first"))


def _check_stacked(wanted: DeckSetup, decks: dict[str, Counter[str]], field: str) -> None:
    if wanted.id not in decks:
        message = f"There is no deck {wanted.id}. The decks are {', '.join(decks) or 'none'}."
        raise InvalidError(f"{field}.id", message)
    cards = decks[wanted.id]
    for card, count in Counter(wanted.top).items():
        if card not in cards:
            message = f"{wanted.id} has no card {card}. Its cards are {', '.join(cards)}."
            raise InvalidError(f"{field}.top", message)
        if count > cards[card]:
            message = f"A card cannot be in two places: {wanted.id} has {cards[card]} {card} left."
            raise InvalidError(f"{field}.top", message)
