"""D3 and D19: rolling, and ending the turn."""

from service.engine.classic.position import (
    ClassicAction,
    ClassicPlayer,
    ClassicPosition,
    ClassicTable,
)
from service.engine.classic.rules import jail, landing, rent
from service.engine.classic.steps import EndTurnStep, PayStep, ReleaseStep
from service.engine.core.position import RollStep
from service.engine.facts import events
from service.engine.facts.action_types import ActionType
from service.engine.facts.event_types import Reason
from service.engine.facts.vocabulary import Phase


class Roll(ClassicAction, frozen=True):
    type = ActionType.ROLL
    answers = Phase.ROLL

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        position = table.position
        position.steps.pop()
        if position.claims:
            rent.lapse(table, rent.lapsed_by_roll(position, player))
        first, second = position.dice = table.roll(player, 2, Reason.MOVE)
        if first == second:
            _after_double(table, player)
        elif player.in_jail:
            _after_miss(table, player)
        else:
            landing.walk(table, player, first + second, Reason.ROLL)


def _after_double(table: ClassicTable, player: ClassicPlayer) -> None:
    position = table.position
    position.doubles += 1
    if position.doubles == 3:
        if position.board.jail is None:
            landing.walk(table, player, sum(position.dice), Reason.ROLL)
        else:
            jail.lock_up(table, player, Reason.THREE_DOUBLES)
        return
    if position.options.tinker_bell:
        _fly_tinker_bell(table)
    if player.in_jail:
        jail.release(table, player, Reason.DOUBLE)
    else:
        position.steps.append(RollStep(player.id))
    landing.walk(table, player, sum(position.dice), Reason.ROLL)


def _after_miss(table: ClassicTable, player: ClassicPlayer) -> None:
    position = table.position
    player.jail_turns += 1
    if player.jail_turns < jail.TRIES:
        table.tell(events.StayedInJail(player.id))
    else:
        fine = PayStep(player.id, position.collector, position.board.fine, Reason.FINE)
        position.push([fine, ReleaseStep(player.id)])


def _fly_tinker_bell(table: ClassicTable) -> None:
    position, start = table.position, table.position.tinker_bell
    position.tinker_bell = position.board.next_of(position.board.group_of, start)
    table.tell(events.TinkerBellFlew(start, position.tinker_bell))


class EndTurn(ClassicAction, frozen=True):
    type = ActionType.END_TURN
    answers = Phase.END_TURN

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        table.position.steps.pop()


def open_turn(position: ClassicPosition) -> None:
    player = position.current.id
    position.doubles = 0
    position.steps += (EndTurnStep(player), RollStep(player))
