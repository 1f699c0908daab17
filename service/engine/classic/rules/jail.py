"""D17 and D18: going to jail, the ways out before rolling, and the cards that open it."""

from service.engine.classic.board import BOARD, FINE, JAIL
from service.engine.classic.decks import JAIL_FREE
from service.engine.classic.position import (
    ClassicAction,
    ClassicPlayer,
    ClassicPosition,
    ClassicTable,
)
from service.engine.core.actions import ActionType, check_awaited, check_cash
from service.engine.core.position import RollStep
from service.engine.facts.events import EventType, Reason
from service.engine.facts.refusals import Refusal, RefusalCode
from service.engine.facts.vocabulary import BANK, Phase


def lock_up(table: ClassicTable, player: ClassicPlayer, reason: Reason) -> None:
    steps = table.position.steps
    steps[:] = [step for step in steps if not isinstance(step, RollStep)]
    table.move(player, BOARD[JAIL], None, reason)
    player.in_jail = True
    table.tell(EventType.JAILED, f"{player.name} is in jail.", player=player.id, reason=reason)


def release(table: ClassicTable, player: ClassicPlayer, reason: Reason) -> None:
    player.in_jail, player.jail_turns = False, 0
    text = f"{player.name} is out of jail."
    table.tell(EventType.LEFT_JAIL, text, player=player.id, reason=reason)


def hand_over_card(
    table: ClassicTable, holder: ClassicPlayer, deck: str, to: str, reason: Reason
) -> None:
    position = table.position
    holder.jail_cards.remove(deck)
    if to == BANK:
        table.luck.put_under(deck, JAIL_FREE)
    else:
        position.player(to).jail_cards.append(deck)
    text = f"{holder.name} gave a Get Out of Jail Free card to {position.name_of(to)}."
    table.tell(
        EventType.JAIL_CARD_TRANSFERRED, text, player=holder.id, to=to, deck=deck, reason=reason
    )


def _check_jailed(position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
    if not player.in_jail:
        return Refusal(RefusalCode.NOT_IN_JAIL, "You are not in jail.")
    return check_awaited(position, player, Phase.ROLL)


def _start_ordinary_turn(table: ClassicTable, player: ClassicPlayer, reason: Reason) -> None:
    release(table, player, reason)
    # The player has answered, so the roll that follows is a new decision.
    table.position.steps[-1] = RollStep(player.id)


class PayFine(ClassicAction, frozen=True):
    action_type = ActionType.PAY_FINE
    answers = Phase.ROLL

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        return _check_jailed(position, player) or check_cash(player, FINE, "The fine")

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        table.pay(player.id, table.position.collector, FINE, Reason.FINE, "to leave jail")
        _start_ordinary_turn(table, player, Reason.FINE)

    def label(self, position: ClassicPosition, player: ClassicPlayer) -> str:
        return f"Pay the ${FINE} fine"

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return -FINE


class UseJailCard(ClassicAction, frozen=True):
    action_type = ActionType.USE_JAIL_CARD
    answers = Phase.ROLL

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := _check_jailed(position, player):
            return refusal
        if not player.jail_cards:
            return Refusal(RefusalCode.NO_JAIL_CARD, "You have no Get Out of Jail Free card.")
        return None

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        hand_over_card(table, player, player.jail_cards[0], BANK, Reason.CARD)
        _start_ordinary_turn(table, player, Reason.CARD)

    def label(self, position: ClassicPosition, player: ClassicPlayer) -> str:
        return "Use your Get Out of Jail Free card"
