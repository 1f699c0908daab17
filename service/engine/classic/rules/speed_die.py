"""V5 to V9: the speed die, and the moves that it adds."""

from collections.abc import Iterable
from typing import Self

from service.engine.classic.position import (
    ChooseMoveStep,
    ClassicPlayer,
    ClassicPosition,
    OnwardStep,
)
from service.engine.classic.rules import ClassicAction, ClassicPlay, landing, rent
from service.engine.core.rulebook import check_awaited
from service.engine.facts.refusals import Refusal
from service.engine.facts.vocabulary import ActionType, Phase, Reason, SpeedDie
from service.shapes import message


class CannotMoveThere(Refusal):
    code = "wrong_space"
    sentence = message("The bus can take you only to {spaces}.")

    spaces: tuple[int, ...]


class MustMoveElsewhere(Refusal):
    code = "wrong_space"
    sentence = message("Choose a space of the board, other than the one that you are on.")


def is_rolled(position: ClassicPosition, player: ClassicPlayer) -> bool:
    return bool(position.options.speed_die and player.lapped and not player.in_jail)


def is_three_of_a_kind(position: ClassicPosition) -> bool:
    return position.speed_die is not None and position.dice == [position.speed_die.pips] * 2


def move(play: ClassicPlay, player: ClassicPlayer) -> None:
    """By the dice as they lie, with or without a speed die among them."""
    position = play.position
    if position.speed_die is SpeedDie.BUS or is_three_of_a_kind(position):
        position.steps.append(ChooseMoveStep(player.id))
        return
    if position.speed_die is SpeedDie.ONWARD:
        position.steps.append(OnwardStep(player.id))
    landing.walk(play, player, position.rolled_total, Reason.ROLL)


def go_onward(play: ClassicPlay, step: OnwardStep) -> bool:
    position, board = play.position, play.position.board
    position.steps.pop()
    player = position.player(step.player)
    others = board.group_of.keys() - {player.space}
    stops = others - position.deeds.keys() or [
        space
        for space in others
        if position.deeds[space].owner != player.id and rent.rate(position, space)
    ]
    if stops and not player.in_jail:
        steps = board.distance(player.space, board.next_of(stops, player.space))
        landing.walk(play, player, steps, Reason.ONWARD)
    return True


def destinations(position: ClassicPosition, player: ClassicPlayer) -> list[int]:
    """In the phase `choose_move`. The first is where the dice's total leads."""
    size = position.board.size
    others = position.dice if position.speed_die is SpeedDie.BUS else range(1, size)
    walks = dict.fromkeys((position.rolled_total, *others))
    return [(player.space + steps) % size for steps in walks]


class MoveTo(ClassicAction, frozen=True):
    type = ActionType.MOVE_TO
    answers = Phase.CHOOSE_MOVE
    label = message("Move to {space}")
    verbs = message("move, move to, go to")

    space: int

    @classmethod
    def choices(cls, position: ClassicPosition, player: ClassicPlayer) -> Iterable[Self]:
        return map(cls, destinations(position, player)) if cls.is_awaited(position, player) else []

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := check_awaited(position, player, self.answers):
            return refusal
        if position.speed_die is not SpeedDie.BUS:
            is_elsewhere = self.space != player.space and self.space < position.board.size
            return None if is_elsewhere else MustMoveElsewhere()
        stops = destinations(position, player)
        return None if self.space in stops else CannotMoveThere(tuple(stops))

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        play.position.steps.pop()
        steps = play.position.board.distance(player.space, self.space)
        landing.walk(play, player, steps, Reason.ROLL)
