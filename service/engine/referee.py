"""The engine's front door."""

import copy
from collections.abc import Iterable, Sequence
from typing import Any, Self, get_args

from service.engine.classic.position import ClassicStep
from service.engine.classic.rulebook import CLASSIC
from service.engine.core import legality, opening, undo
from service.engine.core.luck import Luck
from service.engine.core.play import Play
from service.engine.core.position import AnyPosition, Player, PlayerStep, Step
from service.engine.core.rulebook import AnyAction, AnyRulebook
from service.engine.facts.events import Event, LastRound
from service.engine.facts.vocabulary import ActionType, Ending
from service.engine.junior.boardwalk import JuniorStep
from service.engine.junior.rulebook import JUNIOR
from service.rulesets.board import Board
from service.rulesets.options import GameOptions
from service.rulesets.types import Rules

RULEBOOKS: dict[Rules, AnyRulebook] = {Rules.CLASSIC: CLASSIC, Rules.JUNIOR: JUNIOR}
ACTIONS = {kind: each for rules in RULEBOOKS.values() for kind, each in rules.actions.items()}
"""A class for each type, of whichever rules have it."""
MAX_ACTIONS = 50_000


def _check_can_be_read_back(kind: type[Step]) -> None:
    for step in kind.__subclasses__():
        is_listed = step is PlayerStep or step in get_args(ClassicStep | JuniorStep)
        assert is_listed, f"Neither ClassicStep nor JuniorStep has {step}"
        _check_can_be_read_back(step)


assert ACTIONS.keys() == set(ActionType), "An ActionType has no class"
_check_can_be_read_back(Step)


class Referee:
    """Plays one game: it lists a player's legal actions, and applies them to the position.

    referee = Referee.with_players(board, board.options, ["Ada", "Bo"], "a seed")
    referee.start()
    while awaited := referee.position.awaited():
        events = referee.apply(awaited[0], referee.legal_actions(awaited[0])[0])
    """

    def __init__(self, position: Any, luck: Luck) -> None:
        self.position, self.luck = position, luck
        self.rules = RULEBOOKS[position.board.rules]

    @classmethod
    def with_players(
        cls, board: Board, options: GameOptions, names: Iterable[str], seed: str
    ) -> Self:
        """Seats the players as `p1`, `p2`..., with the board's first movers."""
        rules = RULEBOOKS[board.rules]
        position = rules.new_position(board, options)
        for seat, (name, mover) in enumerate(zip(names, board.movers, strict=False), 1):
            rules.seat(position, f"p{seat}", name, mover)
        return cls(position, Luck(seed))

    def start(self, entropy: Sequence[str] = ()) -> list[Event]:
        play = Play(self.position, self.luck)
        opening.start(self.rules, play, entropy)
        return play.events

    def legal_actions(self, player: Player) -> list[AnyAction]:
        return legality.legal_actions(self.rules, self.position, player)

    def apply(self, player: Player, action: AnyAction, *, continues: bool = False) -> list[Event]:
        """Carry out the action and all that follows from it, and return what happened.

        Raises `RefusedError`, with nothing changed, if the rules do not allow the action. One
        that `continues` a batch is undone together with the action before it.
        """
        legality.require_allowed(self.position, player, action)
        return self.carry_out(player, action, continues=continues)

    def carry_out(
        self, player: Player, action: AnyAction, *, can_undo: bool = True, continues: bool = False
    ) -> list[Event]:
        """As `apply`, for an action that has just been checked."""
        position, play, before = self.position, Play(self.position, self.luck), None
        if position.options.undo and action.type is not ActionType.UNDO:
            if not can_undo:
                position.undo_history = None
            elif not continues:
                before = undo.copy_of(position)
        decided = position.steps[-1].first_decision
        position.actions += 1
        player.side_actions += legality.is_side_action(position, player, action)
        action.apply(play, player)
        self.rules.proceed(play)
        if position.actions >= MAX_ACTIONS and not position.result:
            play.finish(Ending.ROUND_LIMIT, out_of_actions=True)
            self.rules.proceed(play)
        if position.steps and position.steps[-1].first_decision != decided:
            position.open_decision()
        if before or continues:
            undo.remember(position, player.id, before, play.events)
        return play.events

    def call_last_round(self) -> list[Event]:
        """V4: make the round under way the last."""
        self.position.last_round = True
        undo.forget_earlier_rounds(self.position)
        return [LastRound(self.position.round)]

    def copy(self) -> Self:
        """The same game, with the same luck to come. Playing either leaves the other alone."""
        return type(self)(*copy.deepcopy((self.position, self.luck)))


def clock_choice(position: AnyPosition, player: Player) -> AnyAction:
    """For an awaited player whose time is up: a beginner's choice, except that it buys nothing."""
    answers = legality.answers(RULEBOOKS[position.board.rules], position, player)
    return next(action for action in answers if action.type is not ActionType.BUY)
