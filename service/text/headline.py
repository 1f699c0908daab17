"""What a game is waiting for, in one sentence."""

from service.engine.facts.views import PositionView, Turn
from service.rulesets.types import Building
from service.shapes import message
from service.text.wording import Wording


def round_of(wording: Wording, turn: Turn, max_rounds: int) -> str:
    """The usual limit is too far off to matter."""
    if turn.last_round:
        return wording.say("Round {round}, the last", round=turn.round)
    if max_rounds - turn.round > 200:
        return wording.say("Round {round}", round=turn.round)
    return wording.say("Round {round} of {last}", round=turn.round, last=max_rounds)


def headline(wording: Wording, view: PositionView, *, paused: bool) -> str:
    if paused:
        return wording.say("The game is paused.")
    names = {player.id: player.name for player in view.players}
    if view.result:
        winners = [names[winner] for winner in view.result.winners]
        return wording.say_plural(
            "{winners} won the game.",
            "{winners} share the win.",
            len(winners),
            winners=wording.catalogue.both(winners),
        )
    if view.turn is None:
        return wording.say("The game has not started yet.")
    subject = wording.board.spaces[view.turn.space or 0]
    english, player = view.turn.phase.headline, view.turn.waiting_for[0]
    amount, shortfall = (view.debt.amount, view.debt.shortfall) if view.debt else (subject.price, 0)
    if view.auction and view.auction.high_bidder:
        english = message("{space} is up for auction, and {player} has bid {amount}.")
        player, amount = view.auction.high_bidder, view.auction.high_bid or 0
    return wording.say(
        english,
        player=names[player],
        space=wording.spaces[subject.number],
        amount=wording.money(amount),
        shortfall=wording.money(shortfall),
        a_booth=wording.word(Building.BOOTH, "a"),
    )


def whereabouts(wording: Wording, space: int, *, in_jail: bool, is_out: bool) -> str:
    """To stand under a player's name."""
    if is_out:
        return wording.say("Out of the game")
    if space == wording.board.jail:
        return wording.say("In jail") if in_jail else wording.say("Just visiting")
    return wording.spaces[space]


def pot(wording: Wording, amount: int) -> str:
    return wording.say("In the pot: {amount}", amount=wording.money(amount))


def mortgaged(wording: Wording) -> str:
    return wording.say("mortgaged")
