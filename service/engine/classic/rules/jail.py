"""D17 and D18: going to jail, the ways out before rolling, and the cards that open it."""

from service.engine.classic.board import BOARD, FINE, JAIL
from service.engine.classic.decks import JAIL_FREE
from service.engine.classic.position import Disney, DisneyAction, DisneyPlayer, DisneyTable
from service.engine.core.actions import Verb, check_awaited, check_cash
from service.engine.core.position import RollStep
from service.engine.facts.events import Happening, Reason
from service.engine.facts.refusals import Refusal, Why
from service.engine.facts.vocabulary import BANK, Phase


def lock_up(table: DisneyTable, player: DisneyPlayer, reason: Reason) -> None:
    steps = table.game.steps
    steps[:] = [step for step in steps if not isinstance(step, RollStep)]
    table.move(player, BOARD[JAIL], None, reason)
    player.in_jail = True
    table.tell(Happening.JAILED, f"{player.name} is in jail.", player=player.id, reason=reason)


def release(table: DisneyTable, player: DisneyPlayer, reason: Reason) -> None:
    player.in_jail, player.jail_turns = False, 0
    text = f"{player.name} is out of jail."
    table.tell(Happening.LEFT_JAIL, text, player=player.id, reason=reason)


def hand_over_card(
    table: DisneyTable, holder: DisneyPlayer, deck: str, to: str, reason: Reason
) -> None:
    game = table.game
    holder.jail_cards.remove(deck)
    if to == BANK:
        table.luck.put_under(deck, JAIL_FREE)
    else:
        game.player(to).jail_cards.append(deck)
    text = f"{holder.name} gave a Get Out of Jail Free card to {game.name_of(to)}."
    table.tell(
        Happening.JAIL_CARD_TRANSFERRED, text, player=holder.id, to=to, deck=deck, reason=reason
    )


def _check_jailed(game: Disney, player: DisneyPlayer) -> Refusal | None:
    if not player.in_jail:
        return Refusal(Why.NOT_IN_JAIL, "You are not in jail.")
    return check_awaited(game, player, Phase.ROLL)


def _start_ordinary_turn(table: DisneyTable, player: DisneyPlayer, reason: Reason) -> None:
    release(table, player, reason)
    # The player has answered, so the roll that follows is a new decision.
    table.game.steps[-1] = RollStep(player.id)


class PayFine(DisneyAction, frozen=True):
    verb = Verb.PAY_FINE
    answers = Phase.ROLL

    def check(self, game: Disney, player: DisneyPlayer) -> Refusal | None:
        return _check_jailed(game, player) or check_cash(player, FINE, "The fine")

    def apply(self, table: DisneyTable, player: DisneyPlayer) -> None:
        table.pay(player.id, table.game.collector, FINE, Reason.FINE, "to leave jail")
        _start_ordinary_turn(table, player, Reason.FINE)

    def label(self, game: Disney, player: DisneyPlayer) -> str:
        return f"Pay the ${FINE} fine"

    def cash_change(self, game: Disney, player: DisneyPlayer) -> int:
        return -FINE


class UseJailCard(DisneyAction, frozen=True):
    verb = Verb.USE_JAIL_CARD
    answers = Phase.ROLL

    def check(self, game: Disney, player: DisneyPlayer) -> Refusal | None:
        if refusal := _check_jailed(game, player):
            return refusal
        if not player.jail_cards:
            return Refusal(Why.NO_JAIL_CARD, "You have no Get Out of Jail Free card.")
        return None

    def apply(self, table: DisneyTable, player: DisneyPlayer) -> None:
        hand_over_card(table, player, player.jail_cards[0], BANK, Reason.CARD)
        _start_ordinary_turn(table, player, Reason.CARD)

    def label(self, game: Disney, player: DisneyPlayer) -> str:
        return "Use your Get Out of Jail Free card"
