"""D17 and D18: going to jail, the ways out before rolling, and the cards that open it."""

from collections import Counter
from collections.abc import Iterable
from typing import Self

from service.engine.classic.position import ClassicPlayer, ClassicPosition
from service.engine.classic.rules import ClassicAction, ClassicPlay
from service.engine.core.position import RollStep
from service.engine.core.rulebook import Label, check_awaited
from service.engine.facts.events import Event, Paid
from service.engine.facts.refusals import Refusal
from service.engine.facts.vocabulary import BANK, ActionType, Phase, Reason
from service.rulesets.board import Board
from service.shapes import message


class Jailed(Event):
    """`player` was locked up, for `reason`."""

    sentence = message("{player} is in jail.")

    player: str
    reason: Reason


class StayedInJail(Event):
    """`player` tried for a double and missed."""

    sentence = message("{player} rolled no double, and stays in jail.")

    player: str


class LeftJail(Event):
    """`player` is free, for `reason`."""

    player: str
    reason: Reason
    forced: bool = False

    def choose_sentence(self, board: Board) -> str:
        if self.reason is Reason.DOUBLE:
            return message("{player} rolled a double, and is out of jail.")
        if self.forced:
            return message("{player} must leave jail after a third miss.")
        return message("{player} is out of jail.")


class JailCardTransferred(Event):
    """The jail card of `deck` went from `player` to `to`, for `reason`."""

    is_final = True

    player: str
    to: str
    deck: str
    reason: Reason

    def choose_sentence(self, board: Board) -> str:
        if self.reason is Reason.CARD:
            return message("{player} used a jail card.")
        if self.to == BANK:
            return message("{player}'s jail card went back under its deck.")
        return message("A jail card went from {player} to {to}.")


class NotInJail(Refusal):
    """The player is not in jail."""

    code = "not_in_jail"
    sentence = message("You are not in jail.")


class CannotAffordFine(Refusal):
    code = "not_enough_cash"
    sentence = message("The fine is {cost}, and you have {cash}.")

    cost: int
    cash: int


class NoJailCard(Refusal):
    """A player does not hold that jail card."""

    code = "no_jail_card"
    sentence = message("You have no jail card.")


TRIES = 3
"""For a double. After the last, the fine must be paid."""


def is_last_try(player: ClassicPlayer) -> bool:
    return player.jail_turns == TRIES - 1


def lock_up(play: ClassicPlay, player: ClassicPlayer, reason: Reason) -> None:
    steps, jail = play.position.steps, play.position.board.jail
    assert jail is not None
    steps[:] = [step for step in steps if not isinstance(step, RollStep)]
    play.move(player, jail, None, reason)
    player.in_jail = True
    play.tell(Jailed(player.id, reason))


def release(
    play: ClassicPlay, player: ClassicPlayer, reason: Reason, *, forced: bool = False
) -> None:
    player.in_jail, player.jail_turns = False, 0
    play.tell(LeftJail(player.id, reason, forced))


def hand_over_card(
    play: ClassicPlay, holder: ClassicPlayer, deck: str, to: str, reason: Reason
) -> None:
    position = play.position
    holder.jail_cards.remove(deck)
    if to == BANK:
        # A deck's jail cards all do the same, so any that is out of it will do.
        missing = Counter(position.board.jail_cards[deck]) - Counter(play.luck.cards_in(deck))
        play.luck.put_under(deck, next(iter(missing)))
    else:
        position.player(to).jail_cards.append(deck)
    play.tell(JailCardTransferred(holder.id, to, deck, reason))


def _check_jailed(position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
    return check_awaited(position, player, Phase.ROLL) if player.in_jail else NotInJail()


def _start_ordinary_turn(play: ClassicPlay, player: ClassicPlayer, reason: Reason) -> None:
    release(play, player, reason)
    # The player has answered, so the roll that follows is a new decision.
    play.position.steps[-1] = RollStep(player.id)


class PayFine(ClassicAction, frozen=True):
    type = ActionType.PAY_FINE
    answers = Phase.ROLL
    label = message("Pay the {amount} fine")
    verbs = message("pay, pay fine")

    @classmethod
    def choices(cls, position: ClassicPosition, player: ClassicPlayer) -> Iterable[Self]:
        return [cls()] if player.in_jail else []

    def labelled(self, position: ClassicPosition, player: ClassicPlayer) -> Label:
        return Label(self.label, amount=position.board.fine)

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := _check_jailed(position, player):
            return refusal
        fine = position.board.fine
        return CannotAffordFine(fine, player.cash) if player.cash < fine else None

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        position = play.position
        play.pay(Paid(player.id, position.collector, position.board.fine, Reason.FINE))
        _start_ordinary_turn(play, player, Reason.FINE)

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return -position.board.fine


class UseJailCard(ClassicAction, frozen=True):
    type = ActionType.USE_JAIL_CARD
    answers = Phase.ROLL
    label = message("Use your jail card")
    verbs = message("use card, use jail card")

    @classmethod
    def choices(cls, position: ClassicPosition, player: ClassicPlayer) -> Iterable[Self]:
        return [cls()] if player.in_jail else []

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := _check_jailed(position, player):
            return refusal
        return None if player.jail_cards else NoJailCard()

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        hand_over_card(play, player, player.jail_cards[0], BANK, Reason.CARD)
        _start_ordinary_turn(play, player, Reason.CARD)
