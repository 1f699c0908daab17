"""The three ways in which a game begins: as usual, as a sandbox, or from another's position."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from service.engine.core.rulebook import AnyRulebook
from service.engine.core.setup import DeckSetup, GameSetup, lay_out
from service.engine.core.table import Table
from service.engine.facts.events import Happening, Reason
from service.engine.facts.refusals import InvalidError
from service.engine.facts.vocabulary import BANK, POT


def start(
    rules: AnyRulebook,
    table: Table[Any],
    entropy: Sequence[str] = (),
    setup: GameSetup | None = None,
) -> None:
    """Begin a game whose players are seated. An impossible setup raises `InvalidError`."""
    game = table.game
    table.luck.mix(entropy)
    table.tell(Happening.GAME_STARTED, "The game has started.")
    if setup is None:
        game.starter = _roll_for_first(table, rules.edition.dice)
    else:
        lay_out(game, setup, len(rules.edition.spaces))
        rules.arrange(game, setup)
        table.luck.loaded_dice = list(setup.dice)
        _tell_differences(rules, table)
    _shuffle(rules, table, setup.decks if setup else ())
    game.round = game.decision = 1
    table.start_turn(game.starter)
    rules.open_turn(game)


def resume(rules: AnyRulebook, table: Table[Any]) -> None:
    """Begin a game from a position that is under way, with luck of its own."""
    table.luck.mix(())
    table.tell(Happening.GAME_STARTED, "The game has started from another game's position.")
    _tell_differences(rules, table)
    _shuffle(rules, table, ())


def _roll_for_first(table: Table[Any], dice: int) -> int:
    players = table.game.players
    seats = list(range(len(players)))
    while len(seats) > 1:
        totals = {seat: sum(table.roll(players[seat], dice, Reason.OPENING)) for seat in seats}
        seats = [seat for seat in seats if totals[seat] == max(totals.values())]
    return seats[0]


def _tell_differences(rules: AnyRulebook, table: Table[Any]) -> None:
    """Reach the position again from the usual start, so that the ledger folds."""
    game = table.game
    what = "to set the table"
    for player in game.players:
        extra, player.cash = player.cash - game.options.starting_cash, game.options.starting_cash
        payer, payee = (BANK, player.id) if extra > 0 else (player.id, BANK)
        table.pay(payer, payee, abs(extra), Reason.SETUP, what)
        place, player.position = player.position, 0
        if place:
            table.move(player, rules.edition.spaces[place], place, Reason.SETUP)
    pot, game.pot = game.pot, 0
    table.pay(BANK, POT, pot, Reason.SETUP, what)


def _shuffle(rules: AnyRulebook, table: Table[Any], stacked: Sequence[DeckSetup]) -> None:
    decks = {
        deck.id: Counter({card.id: card.copies for card in deck.cards})
        for deck in rules.edition.decks
    }
    for deck, card in rules.held_cards(table.game):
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
