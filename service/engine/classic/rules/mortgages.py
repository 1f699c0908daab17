"""D23 and D24: mortgages."""

from service.engine.classic.board import BOARD
from service.engine.classic.position import (
    Disney,
    DisneyAction,
    DisneyPlayer,
    DisneyTable,
    check_between_rolls,
    check_may_raise,
)
from service.engine.classic.rules.deeds import check_no_buildings, check_owner
from service.engine.classic.steps import MortgageStep, PayStep
from service.engine.core.actions import Verb, check_awaited, check_cash
from service.engine.facts.events import Happening, Reason
from service.engine.facts.refusals import Refusal, Why
from service.engine.facts.vocabulary import BANK, Phase


def interest_on(space: int) -> int:
    return BOARD[space].unmortgage_cost - BOARD[space].mortgage_value


def _check_choice(game: Disney, player: DisneyPlayer, space: int) -> Refusal | None:
    if refusal := check_awaited(game, player, Phase.MORTGAGE_CHOICE):
        return refusal
    received = game.top(MortgageStep).space
    if space != received:
        return Refusal(Why.WRONG_SPACE, f"First decide about {BOARD[received].name}.")
    return None


class Mortgage(DisneyAction, frozen=True):
    verb = Verb.MORTGAGE
    answers = Phase.DEBT

    space: int

    def check(self, game: Disney, player: DisneyPlayer) -> Refusal | None:
        if refusal := check_may_raise(game, player) or check_owner(game, player, self.space):
            return refusal
        if game.deeds[self.space].mortgaged:
            return Refusal(Why.ALREADY_MORTGAGED, f"{BOARD[self.space].name} is already mortgaged.")
        return check_no_buildings(game, self.space)

    def apply(self, table: DisneyTable, player: DisneyPlayer) -> None:
        deed = BOARD[self.space]
        table.game.deeds[self.space].mortgaged = True
        text = f"{player.name} mortgaged {deed.name}."
        table.tell(Happening.MORTGAGED, text, player=player.id, space=self.space)
        what = "for the mortgage"
        table.pay(BANK, player.id, deed.mortgage_value, Reason.MORTGAGE, what, self.space)

    def label(self, game: Disney, player: DisneyPlayer) -> str:
        return f"Mortgage {BOARD[self.space].name}"

    def cash_change(self, game: Disney, player: DisneyPlayer) -> int:
        return BOARD[self.space].mortgage_value


class Unmortgage(DisneyAction, frozen=True):
    verb = Verb.UNMORTGAGE
    answers = Phase.MORTGAGE_CHOICE

    space: int

    def check(self, game: Disney, player: DisneyPlayer) -> Refusal | None:
        if game.phase is self.answers:
            refusal = _check_choice(game, player, self.space)
        else:
            refusal = check_between_rolls(game, player) or check_owner(game, player, self.space)
        if refusal:
            return refusal
        deed = BOARD[self.space]
        if not game.deeds[self.space].mortgaged:
            return Refusal(Why.NOT_MORTGAGED, f"{deed.name} is not mortgaged.")
        return check_cash(player, deed.unmortgage_cost, "Lifting the mortgage")

    def apply(self, table: DisneyTable, player: DisneyPlayer) -> None:
        game, deed = table.game, BOARD[self.space]
        if game.phase is self.answers:
            game.steps.pop()
        what = "to lift a mortgage"
        table.pay(player.id, BANK, deed.unmortgage_cost, Reason.MORTGAGE, what, self.space)
        game.deeds[self.space].mortgaged = False
        text = f"{player.name} lifted the mortgage on {deed.name}."
        table.tell(Happening.UNMORTGAGED, text, player=player.id, space=self.space)

    def label(self, game: Disney, player: DisneyPlayer) -> str:
        return f"Lift the mortgage on {BOARD[self.space].name}"

    def cash_change(self, game: Disney, player: DisneyPlayer) -> int:
        return -BOARD[self.space].unmortgage_cost


class KeepMortgage(DisneyAction, frozen=True):
    verb = Verb.KEEP_MORTGAGE
    answers = Phase.MORTGAGE_CHOICE

    space: int

    def check(self, game: Disney, player: DisneyPlayer) -> Refusal | None:
        return _check_choice(game, player, self.space)

    def apply(self, table: DisneyTable, player: DisneyPlayer) -> None:
        name = BOARD[self.space].name
        text = f"{player.name} left {name} mortgaged."
        table.tell(Happening.MORTGAGE_KEPT, text, player=player.id, space=self.space)
        what = f"in interest on {name}"
        table.game.steps[-1] = PayStep(
            player.id, BANK, interest_on(self.space), Reason.INTEREST, what, self.space
        )

    def label(self, game: Disney, player: DisneyPlayer) -> str:
        return f"Leave {BOARD[self.space].name} mortgaged"

    def cash_change(self, game: Disney, player: DisneyPlayer) -> int:
        return -interest_on(self.space)
