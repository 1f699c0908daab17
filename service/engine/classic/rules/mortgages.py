"""D23 and D24: mortgages."""

from service.engine.classic.board import BOARD
from service.engine.classic.position import (
    ClassicAction,
    ClassicPlayer,
    ClassicPosition,
    ClassicTable,
    check_between_rolls,
    check_may_raise,
)
from service.engine.classic.rules.deeds import check_no_buildings, check_owner
from service.engine.classic.steps import MortgageStep, PayStep
from service.engine.core.actions import ActionType, check_awaited, check_cash
from service.engine.facts.events import EventType, Reason
from service.engine.facts.refusals import Refusal, RefusalCode
from service.engine.facts.vocabulary import BANK, Phase


def interest_on(space: int) -> int:
    return BOARD[space].unmortgage_cost - BOARD[space].mortgage_value


def _check_choice(position: ClassicPosition, player: ClassicPlayer, space: int) -> Refusal | None:
    if refusal := check_awaited(position, player, Phase.MORTGAGE_CHOICE):
        return refusal
    received = position.top(MortgageStep).space
    if space != received:
        return Refusal(RefusalCode.WRONG_SPACE, f"First decide about {BOARD[received].name}.")
    return None


class Mortgage(ClassicAction, frozen=True):
    action_type = ActionType.MORTGAGE
    answers = Phase.DEBT

    space: int

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := check_may_raise(position, player) or check_owner(
            position, player, self.space
        ):
            return refusal
        if position.deeds[self.space].mortgaged:
            return Refusal(
                RefusalCode.ALREADY_MORTGAGED, f"{BOARD[self.space].name} is already mortgaged."
            )
        return check_no_buildings(position, self.space)

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        deed = BOARD[self.space]
        table.position.deeds[self.space].mortgaged = True
        text = f"{player.name} mortgaged {deed.name}."
        table.tell(EventType.MORTGAGED, text, player=player.id, space=self.space)
        what = "for the mortgage"
        table.pay(BANK, player.id, deed.mortgage_value, Reason.MORTGAGE, what, self.space)

    def label(self, position: ClassicPosition, player: ClassicPlayer) -> str:
        return f"Mortgage {BOARD[self.space].name}"

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return BOARD[self.space].mortgage_value


class Unmortgage(ClassicAction, frozen=True):
    action_type = ActionType.UNMORTGAGE
    answers = Phase.MORTGAGE_CHOICE

    space: int

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if position.phase is self.answers:
            refusal = _check_choice(position, player, self.space)
        else:
            refusal = check_between_rolls(position, player) or check_owner(
                position, player, self.space
            )
        if refusal:
            return refusal
        deed = BOARD[self.space]
        if not position.deeds[self.space].mortgaged:
            return Refusal(RefusalCode.NOT_MORTGAGED, f"{deed.name} is not mortgaged.")
        return check_cash(player, deed.unmortgage_cost, "Lifting the mortgage")

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        position, deed = table.position, BOARD[self.space]
        if position.phase is self.answers:
            position.steps.pop()
        what = "to lift a mortgage"
        table.pay(player.id, BANK, deed.unmortgage_cost, Reason.MORTGAGE, what, self.space)
        position.deeds[self.space].mortgaged = False
        text = f"{player.name} lifted the mortgage on {deed.name}."
        table.tell(EventType.UNMORTGAGED, text, player=player.id, space=self.space)

    def label(self, position: ClassicPosition, player: ClassicPlayer) -> str:
        return f"Lift the mortgage on {BOARD[self.space].name}"

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return -BOARD[self.space].unmortgage_cost


class KeepMortgage(ClassicAction, frozen=True):
    action_type = ActionType.KEEP_MORTGAGE
    answers = Phase.MORTGAGE_CHOICE

    space: int

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        return _check_choice(position, player, self.space)

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        name = BOARD[self.space].name
        text = f"{player.name} left {name} mortgaged."
        table.tell(EventType.MORTGAGE_KEPT, text, player=player.id, space=self.space)
        what = f"in interest on {name}"
        table.position.steps[-1] = PayStep(
            player.id, BANK, interest_on(self.space), Reason.INTEREST, what, self.space
        )

    def label(self, position: ClassicPosition, player: ClassicPlayer) -> str:
        return f"Leave {BOARD[self.space].name} mortgaged"

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return -interest_on(self.space)
