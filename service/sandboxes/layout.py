"""Laying out a setup. One that play could not reach raises `InvalidError`."""

from collections import Counter
from typing import Any

from service.engine.classic.position import ClassicPosition
from service.engine.core import opening
from service.engine.core.play import Play
from service.engine.core.position import AnyPosition
from service.engine.core.rulebook import AnyRulebook
from service.engine.junior.position import JuniorPosition
from service.rulesets.types import SpaceType
from service.sandboxes import classic
from service.sandboxes.setup import DeckSetup, GameSetup, seated
from service.shapes.errors import InvalidError, raise_any, repeats

_SEND_AWAY = (SpaceType.GO_TO_JAIL, SpaceType.GO_TO_REST_ROOMS)


def start(rules: AnyRulebook, play: Play[Any], setup: GameSetup) -> None:
    position = play.position
    raise_any(repeats("setup.players", "id", (wanted.id for wanted in setup.players)))
    raise_any(repeats("setup.decks", "id", (deck.id for deck in setup.decks)))
    raise_any(repeats("setup.properties", "space", (held.space for held in setup.properties)))
    _place_players(position, setup)
    position.pot = setup.pot
    if isinstance(position, ClassicPosition):
        classic.arrange(position, setup)
    else:
        _arrange_junior(position, setup)
    decks = opening.cards_in_decks(rules, position)
    for index, wanted in enumerate(setup.decks):
        _check_stacked(wanted, decks, f"setup.decks[{index}]")
    opening.start_as_laid_out(rules, play, setup.dice, {d.id: d.top for d in setup.decks})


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


def _arrange_junior(position: JuniorPosition, setup: GameSetup) -> None:
    for index, wanted in enumerate(setup.players):
        field = f"setup.players[{index}]"
        _classic_only(wanted, field, "in_jail", "jail_turns", "jail_cards")
        if wanted.cash == 0:
            raise InvalidError(f"{field}.cash", "The game would be over: give them 1 or more.")
    for index, held in enumerate(setup.properties):
        field = f"setup.properties[{index}]"
        _classic_only(held, field, "buildings", "mortgaged")
        owner = seated(position, held.owner, f"{field}.owner")
        if held.space not in position.board.group_of:
            raise InvalidError(f"{field}.space", f"Space {held.space} is not an amusement.")
        if not position.booths_left(owner):
            raise InvalidError(f"{field}.owner", f"{owner.id} has no booth left.")
        position.booths[held.space] = owner.id


def _classic_only(given: object, field: str, *names: str) -> None:
    for name in names:
        if getattr(given, name):
            raise InvalidError(f"{field}.{name}", f"Junior has no {name}.")
