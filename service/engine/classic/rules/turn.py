"""D3, D19 and V13: rolling, and ending the turn."""

from service.engine.classic.position import ClassicPlayer, ClassicPosition
from service.engine.classic.rules import ClassicAction, ClassicPlay, jail, rent, speed_die
from service.engine.classic.steps import EndTurnStep, PayStep, ReleaseStep
from service.engine.core.position import RollStep
from service.engine.facts import events
from service.engine.facts.action_types import ActionType
from service.engine.facts.event_types import Reason
from service.engine.facts.vocabulary import BANK, Phase


class Roll(ClassicAction, frozen=True):
    type = ActionType.ROLL
    answers = Phase.ROLL

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        position = play.position
        position.steps.pop()
        if position.claims:
            rent.lapse(play, rent.lapsed_by_roll(position, player))
        position.speed_die = speed_die.roll(play, player)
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
        play.pay(events.Paid(BANK, player.id, bonus, Reason.SNAKE_EYES))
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
        play.tell(events.StayedInJail(player.id))
    else:
        fine = PayStep(player.id, position.collector, position.board.fine, Reason.FINE)
        position.push([fine, ReleaseStep(player.id)])


def _fly_tinker_bell(play: ClassicPlay) -> None:
    position, start = play.position, play.position.tinker_bell
    position.tinker_bell = position.board.next_of(position.board.group_of, start)
    play.tell(events.TinkerBellFlew(start, position.tinker_bell))


class EndTurn(ClassicAction, frozen=True):
    type = ActionType.END_TURN
    answers = Phase.END_TURN

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        play.position.steps.pop()


def open_turn(position: ClassicPosition) -> None:
    player = position.current.id
    position.doubles = 0
    position.steps += (EndTurnStep(player), RollStep(player))
