"""Making sure that a move ends, though a card or an `effect` space may lead to another.

A deck is never reshuffled, so its cards all come round. If one of them always ends the move, the
others can prolong it only once each. So a move can go on for ever only among `effect` spaces, and
decks that have no such card.
"""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from service import lanes
from service.rulesets.board import Board
from service.rulesets.definition import CardEffect
from service.rulesets.faults import Fault
from service.rulesets.types import NEAREST, EffectType
from service.shapes import message

_LONGEST_CHAIN = 100


def endless_chains(board: Board) -> Iterator[Fault]:
    onward = {
        space.number: {target}
        for space in board.spaces
        if space.effect and (target := _leads_to(board, space.number, space.effect)) is not None
    }
    prolonging = 0
    for deck, cards in board.decks.items():
        lanes.give_way()
        spaces = [space.number for space in board.spaces if space.deck == deck]
        drawn = [card for card in cards.values() if card.effect.type is not EffectType.JAIL_FREE]
        leading = [
            card
            for card in drawn
            if any(_leads_to(board, space, card.effect) is not None for space in spaces)
        ]
        if len(leading) < len(drawn):
            prolonging += sum(card.copies for card in leading)
        else:
            for space in spaces:
                targets = (_leads_to(board, space, card.effect) for card in drawn)
                onward[space] = {target for target in targets if target is not None}

    run: dict[int, int] = {}
    try:
        for space in TopologicalSorter(onward).static_order():
            run[space] = 1 + max(map(run.__getitem__, onward.get(space, ())), default=0)
    except CycleError as error:
        loop = [board.spaces[space] for space in sorted(set(error.args[1]))]
        for deck in sorted({space.deck for space in loop if space.deck}):
            why = message("its cards can lead to cards for ever: give it one that ends the move.")
            yield Fault(("decks", deck, "cards"), why)
        for space in loop:
            if space.effect:
                why = message("a player who lands here can be sent round in a loop for ever.")
                yield Fault(("spaces", space.number, "effect"), why)
        return
    if (prolonging + 1) * max(run.values(), default=1) > _LONGEST_CHAIN:
        yield Fault(("decks",), message("cards can lead to over 100 cards in one move."))


def _leads_to(board: Board, start: int, effect: CardEffect) -> int | None:
    """The card or `effect` space on which this effect, met on `start`, may prolong the move."""
    if effect.type is EffectType.FREE_BOOTH:
        return start  # J11
    if effect.type in NEAREST or (steps := board.steps_of(effect, start)) is None:
        return None
    target = board.spaces[(start + steps) % board.size]
    return target.number if target.deck or target.effect else None
