"""Making sure that a move ends, though a card may lead to another card.

A deck is never reshuffled, so its cards all come round. If one of them always ends the move, the
others can prolong it only once each. So a move can go on for ever only among decks that have no
such card.
"""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from service import lanes
from service.rulesets.board import Board
from service.rulesets.definition import CardEffect
from service.rulesets.types import EffectType
from service.rulesets.validation import Fault

_LONGEST_CHAIN = 100


def endless_chains(board: Board) -> Iterator[Fault]:
    onward: dict[int, set[int]] = {}
    prolonging = 0
    for deck, cards in board.decks.items():
        lanes.give_way()
        spaces = [space.number for space in board.spaces if space.deck == deck]
        drawn = [card for card in cards.values() if card.effect.type is not EffectType.JAIL_FREE]
        leading = [
            card
            for card in drawn
            if any(_next_draw(board, space, card.effect) is not None for space in spaces)
        ]
        if len(leading) < len(drawn):
            prolonging += sum(card.copies for card in leading)
        else:
            for space in spaces:
                targets = (_next_draw(board, space, card.effect) for card in drawn)
                onward[space] = {target for target in targets if target is not None}

    run: dict[int, int] = {}
    try:
        for space in TopologicalSorter(onward).static_order():
            run[space] = 1 + max(map(run.__getitem__, onward.get(space, ())), default=0)
    except CycleError as error:
        for deck in sorted({board.spaces[space].deck for space in error.args[1]}):
            why = "give it a card that never leads to another"
            yield (
                ("decks", deck, "cards"),
                f"The cards of {deck} can lead to cards for ever: {why}.",
            )
        return
    if (prolonging + 1) * max(run.values(), default=1) > _LONGEST_CHAIN:
        yield ("decks",), f"Cards can lead to over {_LONGEST_CHAIN} cards in one move."


def _next_draw(board: Board, space: int, effect: CardEffect) -> int | None:
    """The space on which this card, drawn on `space`, may make its player draw again."""
    if effect.type is EffectType.FREE_BOOTH:
        return space  # J11
    target = (space - effect.steps) % board.size if effect.steps else effect.space
    return target if target is not None and board.spaces[target].deck else None
