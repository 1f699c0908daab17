"""D3 and D19: rolling, and ending the turn."""

from service.engine.classic.board import BOARD, FINE, GROUP_OF, next_of
from service.engine.classic.position import Disney, DisneyAction, DisneyPlayer, DisneyTable
from service.engine.classic.rules import jail, landing, rent
from service.engine.classic.steps import EndTurnStep, PayStep, ReleaseStep
from service.engine.core.actions import Verb
from service.engine.core.position import RollStep
from service.engine.facts.events import Happening, Reason
from service.engine.facts.vocabulary import Phase


class Roll(DisneyAction, frozen=True):
    verb = Verb.ROLL
    answers = Phase.ROLL

    def apply(self, table: DisneyTable, player: DisneyPlayer) -> None:
        game = table.game
        game.steps.pop()
        if game.claims:
            rent.lapse(table, rent.lapsed_by_roll(game, player))
        first, second = game.dice = table.roll(player, 2, Reason.MOVE)
        if first == second:
            _after_double(table, player)
        elif player.in_jail:
            _after_miss(table, player)
        else:
            landing.walk(table, player, first + second, Reason.ROLL)

    def label(self, game: Disney, player: DisneyPlayer) -> str:
        if player.in_jail:
            return "Try for a double"
        return "Roll again" if game.doubles else "Roll the dice"


def _after_double(table: DisneyTable, player: DisneyPlayer) -> None:
    game = table.game
    game.doubles += 1
    if game.doubles == 3:
        jail.lock_up(table, player, Reason.THREE_DOUBLES)
        return
    if game.options.tinker_bell:
        _fly_tinker_bell(table)
    if player.in_jail:
        jail.release(table, player, Reason.DOUBLE)
    else:
        game.steps.append(RollStep(player.id))
    landing.walk(table, player, sum(game.dice), Reason.ROLL)


def _after_miss(table: DisneyTable, player: DisneyPlayer) -> None:
    game = table.game
    player.jail_turns += 1
    if player.jail_turns < 3:
        table.tell(Happening.STAYED_IN_JAIL, f"{player.name} stays in jail.", player=player.id)
    else:
        fine = PayStep(player.id, game.collector, FINE, Reason.FINE, "to leave jail")
        game.push([fine, ReleaseStep(player.id)])


def _fly_tinker_bell(table: DisneyTable) -> None:
    game = table.game
    start, game.tinker_bell = game.tinker_bell, next_of(GROUP_OF, game.tinker_bell)
    text = f"Tinker Bell flew to {BOARD[game.tinker_bell].name}."
    table.tell(Happening.TINKER_BELL_FLEW, text, from_space=start, space=game.tinker_bell)


class EndTurn(DisneyAction, frozen=True):
    verb = Verb.END_TURN
    answers = Phase.END_TURN

    def apply(self, table: DisneyTable, player: DisneyPlayer) -> None:
        table.game.steps.pop()

    def label(self, game: Disney, player: DisneyPlayer) -> str:
        return "End your turn"


def open_turn(game: Disney) -> None:
    player = game.current.id
    game.doubles = 0
    game.steps += (EndTurnStep(player), RollStep(player))
