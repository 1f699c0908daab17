"""D3, D19 and V13: rolling, and ending the turn."""

from collections.abc import Iterable
from typing import Self

from service.engine.classic.position import (
    ClassicPlayer,
    ClassicPosition,
    EndTurnStep,
    PayStep,
    ReleaseStep,
)
from service.engine.classic.rules import ClassicAction, ClassicPlay, jail, landing, rent, speed_die
from service.engine.classic.rules.jail import StayedInJail
from service.engine.core.position import RollStep
from service.engine.core.rulebook import Label
from service.engine.facts.events import Event, Paid
from service.engine.facts.vocabulary import BANK, ActionType, Phase, Reason
from service.shapes import message


class TinkerBellFlew(Event):
    """Tinker Bell flew from `from_space` to `space`."""

    sentence = message("Tinker Bell flew to {space}.")

    from_space: int
    space: int


class Roll(ClassicAction, frozen=True):
    type = ActionType.ROLL
    answers = Phase.ROLL
    label = message("Roll the dice")
    verbs = message("roll, roll again, roll the dice")

    @classmethod
    def buttons(cls, position: ClassicPosition, player: ClassicPlayer) -> Iterable[Self]:
        return [cls()]

    def labelled(self, position: ClassicPosition, player: ClassicPlayer) -> Label:
        if player.in_jail and jail.is_last_try(player):
            return Label(message("Last try: a double, or pay {amount}"), amount=position.board.fine)
        if player.in_jail:
            return Label(message("Try for a double"))
        return Label(message("Roll again") if position.doubles else self.label)

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        position = play.position
        position.steps.pop()
        if position.claims:
            rent.lapse(play, rent.lapsed_by_roll(position, player))
        has_third_die = speed_die.is_rolled(position, player)
        position.speed_die = play.luck.speed_die() if has_third_die else None
        first, second = position.dice = play.roll(player, 2, Reason.MOVE, position.speed_die)
        if first == second and not speed_die.is_three_of_a_kind(position):
            _after_double(play, player)
        elif player.in_jail:
            _after_miss(play, player)
        else:
            speed_die.move(play, player)


def _after_double(play: ClassicPlay, player: ClassicPlayer) -> None:
    position = play.position
    position.doubles += 1
    if position.doubles == 3:
        if position.board.jail is None:
            speed_die.move(play, player)
        else:
            jail.lock_up(play, player, Reason.THREE_DOUBLES)
        return
    if position.dice == [1, 1]:
        bonus = position.options.snake_eyes_bonus or 0
        play.pay(Paid(BANK, player.id, bonus, Reason.SNAKE_EYES))
    if position.options.tinker_bell:
        _fly_tinker_bell(play)
    if player.in_jail:
        jail.release(play, player, Reason.DOUBLE)
    else:
        position.steps.append(RollStep(player.id))
    speed_die.move(play, player)


def _after_miss(play: ClassicPlay, player: ClassicPlayer) -> None:
    position = play.position
    player.jail_turns += 1
    if player.jail_turns < jail.TRIES:
        play.tell(StayedInJail(player.id))
    else:
        fine = PayStep(player.id, position.collector, position.board.fine, Reason.FINE)
        position.push([fine, ReleaseStep(player.id)])


def leave_jail_and_move(play: ClassicPlay, step: ReleaseStep) -> bool:
    play.position.steps.pop()
    player = play.position.player(step.player)
    jail.release(play, player, Reason.FINE, forced=True)
    landing.walk(play, player, sum(play.position.dice), Reason.ROLL)
    return True


def _fly_tinker_bell(play: ClassicPlay) -> None:
    position, start = play.position, play.position.tinker_bell
    position.tinker_bell = position.board.next_of(position.board.group_of, start)
    play.tell(TinkerBellFlew(start, position.tinker_bell))


class EndTurn(ClassicAction, frozen=True):
    type = ActionType.END_TURN
    answers = Phase.END_TURN
    label = message("End your turn")
    verbs = message("end, end turn, done")

    @classmethod
    def buttons(cls, position: ClassicPosition, player: ClassicPlayer) -> Iterable[Self]:
        return [cls()]

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        play.position.steps.pop()


def open_turn(position: ClassicPosition) -> None:
    player = position.current.id
    position.doubles = 0
    position.steps += (EndTurnStep(player), RollStep(player))
