"""D28 to D32: debts, bankruptcy and resigning."""

from service.engine.classic.position import ClassicPlayer, ClassicPosition, PayStep
from service.engine.classic.rules import ClassicAction, ClassicPlay, buildings, deeds, jail, rent
from service.engine.core.rulebook import check_awaited
from service.engine.facts import events
from service.engine.facts.events import Event, Paid
from service.engine.facts.refusals import Refusal
from service.engine.facts.vocabulary import BANK, POT, ActionType, Ending, Phase, Reason
from service.rulesets.board import Board
from service.shapes import message


class DebtOpened(Event):
    """`payer` owes `amount` to `payee` and lacks the cash."""

    payer: str
    payee: str
    amount: int
    reason: Reason
    space: int | None = None

    def choose_sentence(self, board: Board) -> str:
        if self.reason is Reason.CARD and self.payee not in (BANK, POT):
            return message("{payer} owes {payee} {amount}, as the card says, and is short of cash.")
        return self.reason.sentences.owed


class DebtCancelled(Event):
    """`payer` no longer owes `amount` to `payee`."""

    sentence = message("{payer} no longer owes {amount}.")

    payer: str
    payee: str
    amount: int
    reason: Reason
    space: int | None = None


class WentBankrupt(Event):
    """`player` is out, and what they had goes to `to`."""

    is_final = True

    player: str
    to: str

    def choose_sentence(self, board: Board) -> str:
        if self.to == BANK:
            return message("{player} is out of the game, and everything goes to the bank.")
        return message("{player} is bankrupt, and everything goes to {to}.")


class AbleToPay(Refusal):
    """The debtor can still raise the money."""

    code = "able_to_pay"
    sentence = message("You can still pay the {owed} by mortgaging deeds or selling buildings.")

    owed: int


def collect(play: ClassicPlay, bill: PayStep) -> bool:
    """Make the payment on top of the stack if the cash is there. False while it is a debt."""
    position = play.position
    debtor, creditor = position.player(bill.player), position.find(bill.creditor)
    if creditor and creditor.out:
        cancel(play)
        return True
    if debtor.cash >= bill.amount:
        position.steps.pop()
        # A voluntary fine is paid at once, so a fine here is the forced one of D19.
        play.pay(Paid(*_payment_fields(bill), forced=bill.reason is Reason.FINE))
        return True
    if not bill.announced:
        bill.announced = True
        play.tell(DebtOpened(*_payment_fields(bill)))
    return False


def cancel(play: ClassicPlay) -> None:
    """Drop the payment on top of the stack."""
    bill = play.position.top(PayStep)
    play.position.steps.pop()
    if bill.announced:
        play.tell(DebtCancelled(*_payment_fields(bill)))


def _payment_fields(bill: PayStep) -> tuple[str, str, int, Reason, int | None]:
    return bill.player, bill.creditor, bill.amount, bill.reason, bill.space


class DeclareBankruptcy(ClassicAction, frozen=True):
    type = ActionType.DECLARE_BANKRUPTCY
    answers = Phase.DEBT
    label = message("Declare bankruptcy")
    verbs = message("bankrupt, go bankrupt")

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := check_awaited(position, player, self.answers):
            return refusal
        owed = position.top(PayStep).amount
        return AbleToPay(owed) if position.raisable(player) >= owed else None

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        _go_bankrupt(play, player)


class Resign(ClassicAction, frozen=True):
    type = ActionType.RESIGN
    label = message("Resign")
    verbs = message("resign, give up")

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        return None

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        play.tell(events.Resigned(player.id))
        _go_bankrupt(play, player)


def _go_bankrupt(play: ClassicPlay, player: ClassicPlayer) -> None:
    """Hand the estate over. The leaver's steps are dropped as they come up."""
    position = play.position
    debt = position.debt
    heir = debt.creditor if debt and debt.awaits(player) and debt.creditor != POT else BANK
    play.put_out(player)
    player.in_jail, player.jail_turns = False, 0
    play.tell(WentBankrupt(player.id, heir))

    estate = position.deeds_of(player)
    for space in estate:
        buildings.take_down(play, player, space, 0, paid=heir != BANK)
    play.pay(Paid(player.id, heir, player.cash, Reason.BANKRUPTCY))
    for deck in list(player.jail_cards):
        jail.hand_over_card(play, player, deck, heir, Reason.BANKRUPTCY)
    deeds.hand_over(play, ((space, heir) for space in estate), Reason.BANKRUPTCY)
    rent.lapse(play, [each for each in position.claims if player.id in (each.owner, each.payer)])

    if (left := len(position.still_in())) == position.players_at_the_end:
        play.finish(Ending.LAST_PLAYER if left == 1 else Ending.BANKRUPTCIES)
