"""The three ways in which a game begins: as usual, as a sandbox, or from another's position."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from service.engine.core.rulebook import AnyRulebook
from service.engine.core.setup import DeckSetup, GameSetup, lay_out
from service.engine.core.table import Table
from service.engine.facts.events import EventType, Reason
from service.engine.facts.refusals import InvalidError
from service.engine.facts.vocabulary import BANK, POT


def start(
    rules: AnyRulebook,
    table: Table[Any],
    entropy: Sequence[str] = (),
    setup: GameSetup | None = None,
) -> None:
    """Begin a game whose players are seated. An impossible setup raises `InvalidError`."""
    position = table.position
    table.luck.mix(entropy)
    table.tell(EventType.GAME_STARTED, "The game has started.")
    if setup is None:
        position.starter = _roll_for_first(table, rules.edition.dice)
    else:
        lay_out(position, setup, len(rules.edition.spaces))
        rules.arrange(position, setup)
        table.luck.loaded_dice = list(setup.dice)
        _tell_differences(rules, table)
    _shuffle(rules, table, setup.decks if setup else ())
    position.round = position.decision = 1
    table.start_turn(position.starter)
    rules.open_turn(position)


def resume(rules: AnyRulebook, table: Table[Any]) -> None:
    """Begin a game from a position that is under way, with luck of its own."""
    table.luck.mix(())
    table.tell(EventType.GAME_STARTED, "The game has started from another game's position.")
    _tell_differences(rules, table)
    _shuffle(rules, table, ())


def _roll_for_first(table: Table[Any], dice: int) -> int:
    players = table.position.players
    seats = list(range(len(players)))
    while len(seats) > 1:
        totals = {seat: sum(table.roll(players[seat], dice, Reason.OPENING)) for seat in seats}
        seats = [seat for seat in seats if totals[seat] == max(totals.values())]
    return seats[0]


def _tell_differences(rules: AnyRulebook, table: Table[Any]) -> None:
    """Reach the position again from the usual start, so that the ledger folds."""
    position = table.position
    what = "to set the table"
    for player in position.players:
        extra, player.cash = (
            player.cash - position.options.starting_cash,
            position.options.starting_cash,
        )
        payer, payee = (BANK, player.id) if extra > 0 else (player.id, BANK)
        table.pay(payer, payee, abs(extra), Reason.SETUP, what)
        place, player.position = player.position, 0
        if place:
            table.move(player, rules.edition.spaces[place], place, Reason.SETUP)
    pot, position.pot = position.pot, 0
    table.pay(BANK, POT, pot, Reason.SETUP, what)


def _shuffle(rules: AnyRulebook, table: Table[Any], stacked: Sequence[DeckSetup]) -> None:
    decks = {
        deck.id: Counter({card.id: card.copies for card in deck.cards})
        for deck in rules.edition.decks
    }
    for deck, card in rules.held_cards(table.position):
        decks[deck][card] -= 1
    for index, wanted in enumerate(stacked):
        _check_stacked(wanted, decks, f"setup.decks[{index}]")
    tops = {wanted.id: wanted.top for wanted in stacked}
    for deck, cards in decks.items():
        table.luck.shuffle(deck, cards.elements(), tops.get(deck, ()))


def _check_stacked(wanted: DeckSetup, decks: dict[str, Counter[str]], field: str) -> None:
    if wanted.id not in decks:
        raise InvalidError(
            f"{field}.id", f"There is no deck {wanted.id}. The decks are {', '.join(decks)}."
        )
    cards = decks[wanted.id]
    for card, count in Counter(wanted.top).items():
        if card not in cards:
            message = f"{wanted.id} has no card {card}. Its cards are {', '.join(cards)}."
            raise InvalidError(f"{field}.top", message)
        if count > cards[card]:
            message = f"A card cannot be in two places: {wanted.id} has {cards[card]} {card} left."
            raise InvalidError(f"{field}.top", message)
