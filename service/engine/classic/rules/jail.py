"""D17 and D18: going to jail, the ways out before rolling, and the cards that open it."""

from collections import Counter
from collections.abc import Iterable
from typing import Self

from service.engine.classic.position import ClassicPlayer, ClassicPosition
from service.engine.classic.rules import ClassicAction, ClassicPlay
from service.engine.core.actions import Label, check_awaited
from service.engine.core.position import RollStep
from service.engine.facts import events, refusals
from service.engine.facts.action_types import ActionType
from service.engine.facts.event_types import Reason
from service.engine.facts.refusals import Refusal
from service.engine.facts.vocabulary import BANK, Phase
from service.shapes import message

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
    play.tell(events.Jailed(player.id, reason))


def release(
    play: ClassicPlay, player: ClassicPlayer, reason: Reason, *, forced: bool = False
) -> None:
    player.in_jail, player.jail_turns = False, 0
    play.tell(events.LeftJail(player.id, reason, forced))


def hand_over_card(
    play: ClassicPlay, holder: ClassicPlayer, deck: str, to: str, reason: Reason
) -> None:
    position = play.position
    holder.jail_cards.remove(deck)
    if to == BANK:
        # A deck's jail cards all do the same, so any that is out of it will do.
        missing = Counter(position.board.jail_cards[deck]) - Counter(play.luck.decks[deck])
        play.luck.put_under(deck, next(iter(missing)))
    else:
        position.player(to).jail_cards.append(deck)
    play.tell(events.JailCardTransferred(holder.id, to, deck, reason))


def _check_jailed(position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
    return check_awaited(position, player, Phase.ROLL) if player.in_jail else refusals.NotInJail()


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
        return refusals.CannotAffordFine(fine, player.cash) if player.cash < fine else None

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        position = play.position
        play.pay(events.Paid(player.id, position.collector, position.board.fine, Reason.FINE))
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
        return None if player.jail_cards else refusals.NoJailCard()

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        hand_over_card(play, player, player.jail_cards[0], BANK, Reason.CARD)
        _start_ordinary_turn(play, player, Reason.CARD)
