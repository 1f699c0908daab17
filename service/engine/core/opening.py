"""The three ways in which a game begins: as usual, as a sandbox, or from another's position."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from service.engine.core.position import AnyPosition
from service.engine.core.rulebook import AnyRulebook
from service.engine.core.table import Table
from service.engine.facts.event_types import Reason
from service.engine.facts.events import GameStarted, Paid
from service.engine.facts.vocabulary import BANK, POT


def start(rules: AnyRulebook, table: Table[Any], entropy: Sequence[str] = ()) -> None:
    """Begin a game whose players are seated."""
    table.luck.mix(entropy)
    table.tell(GameStarted())
    table.position.starter = _roll_for_first(table, rules.dice)
    _shuffle(rules, table, {})
    _first_turn(rules, table)


def start_as_laid_out(
    rules: AnyRulebook, table: Table[Any], dice: Sequence[int], tops: Mapping[str, Sequence[str]]
) -> None:
    """Begin a sandbox, with these dice to come and these cards on top of the decks."""
    table.luck.mix(())
    table.luck.loaded_dice = list(dice)
    table.tell(GameStarted())
    _tell_differences(table)
    _shuffle(rules, table, tops)
    _first_turn(rules, table)


def resume(rules: AnyRulebook, table: Table[Any]) -> None:
    """Begin a game from a position that is under way, with luck of its own."""
    table.luck.mix(())
    table.tell(GameStarted(forked=True))
    _tell_differences(table)
    _shuffle(rules, table, {})


def cards_in_decks(rules: AnyRulebook, position: AnyPosition) -> dict[str, Counter[str]]:
    """Each deck's cards, without those that players hold."""
    decks = {
        deck: Counter({card_id: card.copies for card_id, card in cards.items()})
        for deck, cards in position.board.decks.items()
    }
    for deck, card_id in rules.held_cards(position):
        decks[deck][card_id] -= 1
    return decks


def _roll_for_first(table: Table[Any], dice: int) -> int:
    players = table.position.players
    seats = list(range(len(players)))
    while len(seats) > 1:
        totals = {seat: sum(table.roll(players[seat], dice, Reason.OPENING)) for seat in seats}
        seats = [seat for seat in seats if totals[seat] == max(totals.values())]
    return seats[0]


def _tell_differences(table: Table[Any]) -> None:
    """Reach the position again from the usual start, so that the events add up to it."""
    position = table.position
    usual = position.options.starting_cash
    for player in position.players:
        extra, player.cash = player.cash - usual, usual
        table.adjust(player.id, extra, Reason.SETUP)
        space, player.space = player.space, 0
        if space:
            table.move(player, space, space, Reason.SETUP)
    pot, position.pot = position.pot, 0
    table.pay(Paid(BANK, POT, pot, Reason.SETUP))


def _shuffle(rules: AnyRulebook, table: Table[Any], tops: Mapping[str, Sequence[str]]) -> None:
    for deck, cards in cards_in_decks(rules, table.position).items():
        table.luck.shuffle(deck, cards.elements(), tops.get(deck, ()))


def _first_turn(rules: AnyRulebook, table: Table[Any]) -> None:
    position = table.position
    position.round = 1
    table.start_turn(position.starter)
    rules.open_turn(position)
    position.open_decision()
