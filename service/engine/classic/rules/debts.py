"""D28 to D32: debts, bankruptcy and resigning."""

from service.engine.classic.position import (
    ClassicAction,
    ClassicPlayer,
    ClassicPosition,
    ClassicTable,
)
from service.engine.classic.rules import buildings, deeds, jail, rent
from service.engine.classic.steps import PayStep
from service.engine.core.actions import ActionType, check_awaited
from service.engine.facts.events import EventType, Reason
from service.engine.facts.refusals import Refusal, RefusalCode
from service.engine.facts.vocabulary import BANK, POT, Ending, Phase


def collect(table: ClassicTable, bill: PayStep) -> bool:
    """Make the payment on top of the stack if the cash is there. False while it is a debt."""
    position = table.position
    debtor, creditor = position.player(bill.player), position.find(bill.creditor)
    if creditor and creditor.out:
        cancel(table)
        return True
    if debtor.cash >= bill.amount:
        position.steps.pop()
        table.pay(debtor.id, bill.creditor, bill.amount, bill.reason, bill.what, bill.space)
        return True
    if not bill.announced:
        bill.announced = True
        owed = f"${bill.amount:,} to {position.name_of(bill.creditor)} {bill.what}"
        _tell(table, EventType.DEBT_OPENED, f"{debtor.name} owes {owed}.", bill)
    return False


def cancel(table: ClassicTable) -> None:
    """Drop the payment on top of the stack."""
    position = table.position
    bill = position.top(PayStep)
    position.steps.pop()
    if bill.announced:
        text = f"{position.name_of(bill.player)} no longer owes ${bill.amount:,}."
        _tell(table, EventType.DEBT_CANCELLED, text, bill)


def _tell(table: ClassicTable, event_type: EventType, text: str, bill: PayStep) -> None:
    table.tell(
        event_type,
        text,
        payer=bill.player,
        payee=bill.creditor,
        amount=bill.amount,
        reason=bill.reason,
        space=bill.space,
    )


class DeclareBankruptcy(ClassicAction, frozen=True):
    action_type = ActionType.DECLARE_BANKRUPTCY
    answers = Phase.DEBT

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := check_awaited(position, player, self.answers):
            return refusal
        owed = position.top(PayStep).amount
        if position.raisable(player) >= owed:
            detail = f"You can still pay the ${owed:,} by mortgaging deeds or selling buildings."
            return Refusal(RefusalCode.ABLE_TO_PAY, detail)
        return None

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        _go_bankrupt(table, player)

    def label(self, position: ClassicPosition, player: ClassicPlayer) -> str:
        return "Declare bankruptcy"


class Resign(ClassicAction, frozen=True):
    action_type = ActionType.RESIGN

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        return None

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        table.tell(EventType.RESIGNED, f"{player.name} resigned.", player=player.id)
        _go_bankrupt(table, player)


def _go_bankrupt(table: ClassicTable, player: ClassicPlayer) -> None:
    """Hand the estate over. The leaver's steps are dropped as they come up."""
    position = table.position
    debt = position.debt
    heir = debt.creditor if debt and debt.awaits(player) and debt.creditor != POT else BANK
    table.put_out(player)
    player.in_jail, player.jail_turns = False, 0
    text = f"{player.name} is bankrupt, and everything goes to {position.name_of(heir)}."
    table.tell(EventType.WENT_BANKRUPT, text, player=player.id, to=heir)

    estate = position.deeds_of(player)
    for space in estate:
        buildings.take_down(table, player, space, 0, paid=heir != BANK)
    table.pay(player.id, heir, player.cash, Reason.BANKRUPTCY, "on leaving the game")
    for deck in list(player.jail_cards):
        jail.hand_over_card(table, player, deck, heir, Reason.BANKRUPTCY)
    deeds.hand_over(table, ((space, heir) for space in estate), Reason.BANKRUPTCY)
    rent.lapse(
        table, (claim for claim in position.claims if player.id in (claim.owner, claim.payer))
    )

    if len(position.still_in()) == 1:
        table.finish(Ending.LAST_PLAYER)
