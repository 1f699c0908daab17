"""The three actions, and how a turn goes on after each."""

from collections.abc import Iterator

from service.engine.core.actions import Action, Verb, check_awaited
from service.engine.core.position import Player, RollStep
from service.engine.core.table import Table
from service.engine.facts.events import Happening, Reason
from service.engine.facts.refusals import Refusal, Why
from service.engine.facts.vocabulary import BANK, Ending, Phase
from service.engine.junior import boardwalk
from service.engine.junior.board import BOARD, PAIRS
from service.engine.junior.position import BoothStep, Junior

JuniorAction = Action[Junior, Player]


class Roll(JuniorAction, frozen=True):
    verb = Verb.ROLL
    answers = Phase.ROLL

    def apply(self, table: Table[Junior], player: Player) -> None:
        table.game.steps.pop()
        table.game.dice = table.roll(player, 1, Reason.MOVE)
        boardwalk.drive(table, player, sum(table.game.dice), Reason.ROLL)

    def label(self, game: Junior, player: Player) -> str:
        return "Roll the die"


class PlaceBooth(JuniorAction, frozen=True):
    verb = Verb.PLACE_BOOTH
    answers = Phase.PLACE_BOOTH

    space: int

    def check(self, game: Junior, player: Player) -> Refusal | None:
        step = game.steps[-1]
        if not isinstance(step, BoothStep) or not step.awaits(player):
            return check_awaited(game, player, self.answers)
        spaces = game.free_booth_spaces(player, step.colour)
        if self.space not in spaces:
            names = " or ".join(BOARD[space].name for space in spaces)
            return Refusal(Why.WRONG_SPACE, f"This booth can only go on {names}.")
        return None

    def apply(self, table: Table[Junior], player: Player) -> None:
        table.game.steps.pop()
        boardwalk.place_booth(table, player, self.space)

    def label(self, game: Junior, player: Player) -> str:
        return f"Put your booth on {BOARD[self.space].name}"


class Resign(JuniorAction, frozen=True):
    verb = Verb.RESIGN

    def check(self, game: Junior, player: Player) -> Refusal | None:
        return None

    def apply(self, table: Table[Junior], player: Player) -> None:
        game = table.game
        table.tell(Happening.RESIGNED, f"{player.name} resigned.", player=player.id)
        table.put_out(player)
        table.pay(player.id, BANK, player.cash, Reason.BANKRUPTCY, "on leaving the game")
        for space in sorted(game.booths):
            if game.booths[space] == player.id:
                boardwalk.remove_booth(table, space)
        if player is game.current:
            game.steps.clear()


def open_turn(game: Junior) -> None:
    game.steps.append(RollStep(game.current.id))


def proceed(table: Table[Junior]) -> None:
    game = table.game
    if game.result:
        return
    players = game.still_in()
    if len(players) == 1:
        table.finish(Ending.LAST_PLAYER)
        return
    if not all(player.cash for player in players):
        table.finish(Ending.OUT_OF_MONEY)
        return
    if game.steps and isinstance(step := game.steps[-1], BoothStep):
        spaces = game.free_booth_spaces(game.current, step.colour)
        if len(spaces) == 1:
            PlaceBooth(spaces[0]).apply(table, game.current)
    if not game.steps and table.pass_turn():
        open_turn(game)


def candidates(game: Junior, player: Player) -> Iterator[JuniorAction]:
    step = game.steps[-1]
    if not step.awaits(player):
        return
    if isinstance(step, BoothStep):
        yield from map(PlaceBooth, PAIRS[step.colour])
    else:
        yield Roll()
