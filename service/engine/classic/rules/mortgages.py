"""D23 and D24: mortgages."""

from collections.abc import Iterable
from typing import Self

from service.engine.classic.position import ClassicPlayer, ClassicPosition, MortgageStep, PayStep
from service.engine.classic.rules import (
    ClassicAction,
    ClassicPlay,
    check_between_rolls,
    check_may_raise,
)
from service.engine.classic.rules.deeds import check_no_buildings, check_owner
from service.engine.core.rulebook import check_awaited
from service.engine.facts.events import Event, Paid
from service.engine.facts.refusals import Refusal
from service.engine.facts.vocabulary import BANK, ActionType, Phase, Reason
from service.shapes import message


class Mortgaged(Event):
    """`player` mortgaged `space`."""

    sentence = message("{player} mortgaged {space}.")

    player: str
    space: int


class Unmortgaged(Event):
    """`player` lifted the mortgage on `space`."""

    sentence = message("{player} lifted the mortgage on {space}.")

    player: str
    space: int


class MortgageKept(Event):
    """`player` chose to leave `space` mortgaged."""

    sentence = message("{player} left {space} mortgaged.")

    player: str
    space: int


class AlreadyMortgaged(Refusal):
    """The deed is mortgaged."""

    code = "already_mortgaged"
    sentence = message("{space} is already mortgaged.")

    space: int


class NotMortgaged(Refusal):
    """The deed is not mortgaged."""

    code = "not_mortgaged"
    sentence = message("{space} is not mortgaged.")

    space: int


class CannotAffordToLift(Refusal):
    code = "not_enough_cash"
    sentence = message("Lifting the mortgage costs {cost}, and you have {cash}.")

    cost: int
    cash: int


class OtherMortgageFirst(Refusal):
    code = "wrong_space"
    sentence = message("First decide about {space}.")

    space: int


def _check_choice(position: ClassicPosition, player: ClassicPlayer, space: int) -> Refusal | None:
    if refusal := check_awaited(position, player, Phase.MORTGAGE_CHOICE):
        return refusal
    received = position.top(MortgageStep).space
    return None if space == received else OtherMortgageFirst(received)


def _deeds_of(position: ClassicPosition, player: ClassicPlayer, *, mortgaged: bool) -> list[int]:
    owner, deeds = player.id, position.deeds.items()
    return sorted([s for s, deed in deeds if deed.owner == owner and deed.mortgaged is mortgaged])


class Mortgage(ClassicAction, frozen=True):
    type = ActionType.MORTGAGE
    answers = Phase.DEBT
    is_also_unawaited = True
    label = message("Mortgage {space}")
    verbs = message("mortgage, borrow on")

    space: int

    @classmethod
    def choices(cls, position: ClassicPosition, player: ClassicPlayer) -> Iterable[Self]:
        return map(cls, _deeds_of(position, player, mortgaged=False))

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        refusal = check_may_raise(position, player) or check_owner(position, player, self.space)
        if refusal:
            return refusal
        if position.deeds[self.space].mortgaged:
            return AlreadyMortgaged(self.space)
        return check_no_buildings(position, self.space)

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        loan = self.cash_change(play.position, player)
        play.position.deeds[self.space].mortgaged = True
        play.tell(Mortgaged(player.id, self.space))
        play.pay(Paid(BANK, player.id, loan, Reason.MORTGAGE, self.space))

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return position.board.spaces[self.space].mortgage_value


class Unmortgage(ClassicAction, frozen=True):
    type = ActionType.UNMORTGAGE
    answers = Phase.MORTGAGE_CHOICE
    is_also_unawaited = True
    label = message("Lift the mortgage on {space}")
    verbs = message("lift, unmortgage")

    space: int

    @classmethod
    def choices(cls, position: ClassicPosition, player: ClassicPlayer) -> Iterable[Self]:
        spaces, mortgaged = position.board.spaces, _deeds_of(position, player, mortgaged=True)
        return [cls(space) for space in mortgaged if spaces[space].unmortgage_cost <= player.cash]

    @classmethod
    def buttons(cls, position: ClassicPosition, player: ClassicPlayer) -> Iterable[Self]:
        return map(cls, _deeds_of(position, player, mortgaged=True))

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if position.phase is self.answers:
            refusal = _check_choice(position, player, self.space)
        else:
            refusal = check_between_rolls(position) or check_owner(position, player, self.space)
        if refusal:
            return refusal
        if not position.deeds[self.space].mortgaged:
            return NotMortgaged(self.space)
        cost = position.board.spaces[self.space].unmortgage_cost
        return CannotAffordToLift(cost, player.cash) if player.cash < cost else None

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        position = play.position
        if position.phase is self.answers:
            position.steps.pop()
        cost = -self.cash_change(position, player)
        play.pay(Paid(player.id, BANK, cost, Reason.MORTGAGE, self.space))
        position.deeds[self.space].mortgaged = False
        play.tell(Unmortgaged(player.id, self.space))

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return -position.board.spaces[self.space].unmortgage_cost


class KeepMortgage(ClassicAction, frozen=True):
    type = ActionType.KEEP_MORTGAGE
    answers = Phase.MORTGAGE_CHOICE
    label = message("Leave {space} mortgaged")
    verbs = message("keep, keep mortgage")

    space: int

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        return _check_choice(position, player, self.space)

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        interest = -self.cash_change(play.position, player)
        play.tell(MortgageKept(player.id, self.space))
        play.position.steps[-1] = PayStep(player.id, BANK, interest, Reason.INTEREST, self.space)

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return -position.board.spaces[self.space].interest
