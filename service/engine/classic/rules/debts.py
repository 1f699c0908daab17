"""D28 to D32: debts, bankruptcy and resigning."""

from service.engine.classic.position import (
    ClassicAction,
    ClassicPlayer,
    ClassicPosition,
    ClassicTable,
)
from service.engine.classic.rules import buildings, deeds, jail, rent
from service.engine.classic.steps import PayStep
from service.engine.core.actions import check_awaited
from service.engine.facts import events, refusals
from service.engine.facts.action_types import ActionType
from service.engine.facts.event_types import Reason
from service.engine.facts.refusals import Refusal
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
        # A voluntary fine is paid at once, so a fine here is the forced one of D19.
        table.pay(events.Paid(*_payment_fields(bill), forced=bill.reason is Reason.FINE))
        return True
    if not bill.announced:
        bill.announced = True
        table.tell(events.DebtOpened(*_payment_fields(bill)))
    return False


def cancel(table: ClassicTable) -> None:
    """Drop the payment on top of the stack."""
    bill = table.position.top(PayStep)
    table.position.steps.pop()
    if bill.announced:
        table.tell(events.DebtCancelled(*_payment_fields(bill)))


def _payment_fields(bill: PayStep) -> tuple[str, str, int, Reason, int | None]:
    return bill.player, bill.creditor, bill.amount, bill.reason, bill.space


class DeclareBankruptcy(ClassicAction, frozen=True):
    type = ActionType.DECLARE_BANKRUPTCY
    answers = Phase.DEBT

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := check_awaited(position, player, self.answers):
            return refusal
        owed = position.top(PayStep).amount
        return refusals.AbleToPay(owed) if position.raisable(player) >= owed else None

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        _go_bankrupt(table, player)


class Resign(ClassicAction, frozen=True):
    type = ActionType.RESIGN

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        return None

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        table.tell(events.Resigned(player.id))
        _go_bankrupt(table, player)


def _go_bankrupt(table: ClassicTable, player: ClassicPlayer) -> None:
    """Hand the estate over. The leaver's steps are dropped as they come up."""
    position = table.position
    debt = position.debt
    heir = debt.creditor if debt and debt.awaits(player) and debt.creditor != POT else BANK
    table.put_out(player)
    player.in_jail, player.jail_turns = False, 0
    table.tell(events.WentBankrupt(player.id, heir))

    estate = position.deeds_of(player)
    for space in estate:
        buildings.take_down(table, player, space, 0, paid=heir != BANK)
    table.pay(events.Paid(player.id, heir, player.cash, Reason.BANKRUPTCY))
    for deck in list(player.jail_cards):
        jail.hand_over_card(table, player, deck, heir, Reason.BANKRUPTCY)
    deeds.hand_over(table, ((space, heir) for space in estate), Reason.BANKRUPTCY)
    rent.lapse(table, [each for each in position.claims if player.id in (each.owner, each.payer)])

    if len(position.still_in()) == 1:
        table.finish(Ending.LAST_PLAYER)
