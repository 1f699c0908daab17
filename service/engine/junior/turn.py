"""The three actions, and how a turn goes on after each."""

from collections.abc import Iterator

from service.engine.core.actions import Action, ActionType, check_awaited
from service.engine.core.position import Player, RollStep
from service.engine.core.table import Table
from service.engine.facts.events import EventType, Reason
from service.engine.facts.refusals import Refusal, RefusalCode
from service.engine.facts.vocabulary import BANK, Ending, Phase
from service.engine.junior import boardwalk
from service.engine.junior.board import BOARD, PAIRS
from service.engine.junior.position import BoothStep, JuniorPosition

JuniorAction = Action[JuniorPosition, Player]


class Roll(JuniorAction, frozen=True):
    action_type = ActionType.ROLL
    answers = Phase.ROLL

    def apply(self, table: Table[JuniorPosition], player: Player) -> None:
        table.position.steps.pop()
        table.position.dice = table.roll(player, 1, Reason.MOVE)
        boardwalk.drive(table, player, sum(table.position.dice), Reason.ROLL)

    def label(self, position: JuniorPosition, player: Player) -> str:
        return "Roll the die"


class PlaceBooth(JuniorAction, frozen=True):
    action_type = ActionType.PLACE_BOOTH
    answers = Phase.PLACE_BOOTH

    space: int

    def check(self, position: JuniorPosition, player: Player) -> Refusal | None:
        step = position.steps[-1]
        if not isinstance(step, BoothStep) or not step.awaits(player):
            return check_awaited(position, player, self.answers)
        spaces = position.free_booth_spaces(player, step.colour)
        if self.space not in spaces:
            names = " or ".join(BOARD[space].name for space in spaces)
            return Refusal(RefusalCode.WRONG_SPACE, f"This booth can only go on {names}.")
        return None

    def apply(self, table: Table[JuniorPosition], player: Player) -> None:
        table.position.steps.pop()
        boardwalk.place_booth(table, player, self.space)

    def label(self, position: JuniorPosition, player: Player) -> str:
        return f"Put your booth on {BOARD[self.space].name}"


class Resign(JuniorAction, frozen=True):
    action_type = ActionType.RESIGN

    def check(self, position: JuniorPosition, player: Player) -> Refusal | None:
        return None

    def apply(self, table: Table[JuniorPosition], player: Player) -> None:
        position = table.position
        table.tell(EventType.RESIGNED, f"{player.name} resigned.", player=player.id)
        table.put_out(player)
        table.pay(player.id, BANK, player.cash, Reason.BANKRUPTCY, "on leaving the game")
        for space in sorted(position.booths):
            if position.booths[space] == player.id:
                boardwalk.remove_booth(table, space)
        if player is position.current:
            position.steps.clear()


def open_turn(position: JuniorPosition) -> None:
    position.steps.append(RollStep(position.current.id))


def proceed(table: Table[JuniorPosition]) -> None:
    position = table.position
    if position.result:
        return
    players = position.still_in()
    if len(players) == 1:
        table.finish(Ending.LAST_PLAYER)
        return
    if not all(player.cash for player in players):
        table.finish(Ending.OUT_OF_MONEY)
        return
    if position.steps and isinstance(step := position.steps[-1], BoothStep):
        spaces = position.free_booth_spaces(position.current, step.colour)
        if len(spaces) == 1:
            PlaceBooth(spaces[0]).apply(table, position.current)
    if not position.steps and table.pass_turn():
        open_turn(position)


def candidates(position: JuniorPosition, player: Player) -> Iterator[JuniorAction]:
    step = position.steps[-1]
    if not step.awaits(player):
        return
    if isinstance(step, BoothStep):
        yield from map(PlaceBooth, PAIRS[step.colour])
    else:
        yield Roll()
