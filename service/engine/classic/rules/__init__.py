"""The numbered rules, a module for each subject."""

from collections.abc import Sequence

from service.engine.classic.position import ClassicPlayer, ClassicPosition, PayStep
from service.engine.core.play import Play
from service.engine.core.position import Player
from service.engine.core.rulebook import Action
from service.engine.facts.events import Paid
from service.engine.facts.refusals import Refusal
from service.engine.facts.vocabulary import BANK, POT
from service.shapes import message


class NotBetweenRolls(Refusal):
    code = "wrong_phase"
    sentence = message("That has to wait a moment.")
    is_about_the_moment = True


ClassicPlay = Play[ClassicPosition]
ClassicAction = Action[ClassicPosition, ClassicPlayer]


def check_between_rolls(position: ClassicPosition) -> Refusal | None:
    return None if position.between_rolls else NotBetweenRolls()


def check_may_raise(position: ClassicPosition, player: Player) -> Refusal | None:
    """Anyone may raise money between rolls; otherwise, whoever the game waits for."""
    return None if position.steps[-1].awaits(player) else check_between_rolls(position)


def settle(play: ClassicPlay, payments: Sequence[Paid]) -> None:
    """The bank and the pot pay at once. A player's payments are stacked, as each may be a debt."""
    bills = []
    for each in payments:
        if each.payer in (BANK, POT):
            play.pay(each)
        else:
            bills.append(PayStep(each.payer, each.payee, each.amount, each.reason, each.space))
    play.position.push(bills)
