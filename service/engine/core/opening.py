"""The three ways in which a game begins: as usual, as a sandbox, or from another's position."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from service.engine.core.play import Play
from service.engine.core.position import AnyPosition
from service.engine.core.rulebook import AnyRulebook
from service.engine.facts.events import GameStarted, Paid
from service.engine.facts.vocabulary import BANK, POT, Reason


def start(rules: AnyRulebook, play: Play[Any], entropy: Sequence[str] = ()) -> None:
    """Begin a game whose players are seated."""
    play.luck.mix(entropy)
    play.tell(GameStarted())
    play.position.starter = _roll_for_first(play, rules.dice)
    _shuffle(rules, play, {})
    _first_turn(rules, play)


def start_as_laid_out(
    rules: AnyRulebook, play: Play[Any], tops: Mapping[str, Sequence[str]]
) -> None:
    """Begin a sandbox, with these cards on top of the decks."""
    play.luck.mix(())
    play.tell(GameStarted())
    _tell_differences(play)
    _shuffle(rules, play, tops)
    _first_turn(rules, play)


def resume(rules: AnyRulebook, play: Play[Any]) -> None:
    """Begin a game from a position that is under way, with luck of its own."""
    play.luck.mix(())
    play.tell(GameStarted(forked=True))
    _tell_differences(play)
    _shuffle(rules, play, {})


def cards_in_decks(rules: AnyRulebook, position: AnyPosition) -> dict[str, Counter[str]]:
    """Each deck's cards, without those that players hold."""
    held = rules.held_cards(position)
    return {deck: position.board.cards_in(deck, held) for deck in position.board.decks}


def _roll_for_first(play: Play[Any], dice: int) -> int:
    players = play.position.players
    seats = list(range(len(players)))
    while len(seats) > 1:
        totals = {seat: sum(play.roll(players[seat], dice, Reason.OPENING)) for seat in seats}
        seats = [seat for seat in seats if totals[seat] == max(totals.values())]
    return seats[0]


def _tell_differences(play: Play[Any]) -> None:
    """Reach the position again from the usual start, so that the events add up to it."""
    position = play.position
    usual = position.options.starting_cash
    for player in position.players:
        extra, player.cash = player.cash - usual, usual
        play.adjust(player.id, extra, Reason.SETUP)
        space, player.space = player.space, 0
        if space:
            play.move(player, space, space, Reason.SETUP)
    pot, position.pot = position.pot, 0
    play.pay(Paid(BANK, POT, pot, Reason.SETUP))


def _shuffle(rules: AnyRulebook, play: Play[Any], tops: Mapping[str, Sequence[str]]) -> None:
    for deck, cards in cards_in_decks(rules, play.position).items():
        play.luck.shuffle(deck, cards.elements(), tops.get(deck, ()))


def _first_turn(rules: AnyRulebook, play: Play[Any]) -> None:
    position = play.position
    rules.prepare(play)
    position.round = 1
    play.start_turn(position.starter)
    rules.open_turn(position)
    position.open_decision()
