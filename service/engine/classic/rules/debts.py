"""D28 to D32: debts, bankruptcy and resigning."""

from service.engine.classic.position import Disney, DisneyAction, DisneyPlayer, DisneyTable
from service.engine.classic.rules import buildings, deeds, jail, rent
from service.engine.classic.steps import PayStep
from service.engine.core.actions import Verb, check_awaited
from service.engine.facts.events import Happening, Reason
from service.engine.facts.refusals import Refusal, Why
from service.engine.facts.vocabulary import BANK, POT, Ending, Phase


def collect(table: DisneyTable, bill: PayStep) -> bool:
    """Make the payment on top of the stack if the cash is there. False while it is a debt."""
    game = table.game
    debtor, creditor = game.player(bill.player), game.find(bill.creditor)
    if creditor and creditor.out:
        cancel(table)
        return True
    if debtor.cash >= bill.amount:
        game.steps.pop()
        table.pay(debtor.id, bill.creditor, bill.amount, bill.reason, bill.what, bill.space)
        return True
    if not bill.announced:
        bill.announced = True
        owed = f"${bill.amount:,} to {game.name_of(bill.creditor)} {bill.what}"
        _tell(table, Happening.DEBT_OPENED, f"{debtor.name} owes {owed}.", bill)
    return False


def cancel(table: DisneyTable) -> None:
    """Drop the payment on top of the stack."""
    game = table.game
    bill = game.top(PayStep)
    game.steps.pop()
    if bill.announced:
        text = f"{game.name_of(bill.player)} no longer owes ${bill.amount:,}."
        _tell(table, Happening.DEBT_CANCELLED, text, bill)


def _tell(table: DisneyTable, happening: Happening, text: str, bill: PayStep) -> None:
    table.tell(
        happening,
        text,
        payer=bill.player,
        payee=bill.creditor,
        amount=bill.amount,
        reason=bill.reason,
        space=bill.space,
    )


class DeclareBankruptcy(DisneyAction, frozen=True):
    verb = Verb.DECLARE_BANKRUPTCY
    answers = Phase.DEBT

    def check(self, game: Disney, player: DisneyPlayer) -> Refusal | None:
        if refusal := check_awaited(game, player, self.answers):
            return refusal
        owed = game.top(PayStep).amount
        if game.raisable(player) >= owed:
            detail = f"You can still pay the ${owed:,} by mortgaging deeds or selling buildings."
            return Refusal(Why.ABLE_TO_PAY, detail)
        return None

    def apply(self, table: DisneyTable, player: DisneyPlayer) -> None:
        _go_bankrupt(table, player)

    def label(self, game: Disney, player: DisneyPlayer) -> str:
        return "Declare bankruptcy"


class Resign(DisneyAction, frozen=True):
    verb = Verb.RESIGN

    def check(self, game: Disney, player: DisneyPlayer) -> Refusal | None:
        return None

    def apply(self, table: DisneyTable, player: DisneyPlayer) -> None:
        table.tell(Happening.RESIGNED, f"{player.name} resigned.", player=player.id)
        _go_bankrupt(table, player)


def _go_bankrupt(table: DisneyTable, player: DisneyPlayer) -> None:
    """Hand the estate over. The leaver's steps are dropped as they come up."""
    game = table.game
    debt = game.debt
    heir = debt.creditor if debt and debt.awaits(player) and debt.creditor != POT else BANK
    table.put_out(player)
    player.in_jail, player.jail_turns = False, 0
    text = f"{player.name} is bankrupt, and everything goes to {game.name_of(heir)}."
    table.tell(Happening.WENT_BANKRUPT, text, player=player.id, to=heir)

    estate = game.deeds_of(player)
    for space in estate:
        buildings.take_down(table, player, space, 0, paid=heir != BANK)
    table.pay(player.id, heir, player.cash, Reason.BANKRUPTCY, "on leaving the game")
    for deck in list(player.jail_cards):
        jail.hand_over_card(table, player, deck, heir, Reason.BANKRUPTCY)
    deeds.hand_over(table, ((space, heir) for space in estate), Reason.BANKRUPTCY)
    rent.lapse(table, (claim for claim in game.claims if player.id in (claim.owner, claim.payer)))

    if len(game.still_in()) == 1:
        table.finish(Ending.LAST_PLAYER)
