"""The junior rules, put together: the three actions, and how a turn goes on after each."""

from collections.abc import Iterable
from typing import Self, get_args

from service.engine.core.position import Player, RollStep
from service.engine.core.rulebook import Action, Rulebook, by_type, check_awaited
from service.engine.core.undo import Undo
from service.engine.facts.events import Paid, Resigned
from service.engine.facts.refusals import Refusal
from service.engine.facts.views import GamePlayer, OwnedProperty, PositionView
from service.engine.facts.vocabulary import BANK, ActionType, Ending, Phase, Reason
from service.engine.junior import boardwalk
from service.engine.junior.boardwalk import BoothStep, JuniorPlay, JuniorPosition, JuniorStep
from service.shapes import message


class BoothGoesElsewhere(Refusal):
    code = "wrong_space"
    sentence = message("You can put {a_booth} only on {spaces}.")

    spaces: tuple[int, ...]


JuniorAction = Action[JuniorPosition, Player]


class Roll(JuniorAction, frozen=True):
    type = ActionType.ROLL
    answers = Phase.ROLL
    label = message("Roll the die")
    verbs = message("roll, roll again, roll the dice")

    @classmethod
    def buttons(cls, position: JuniorPosition, player: Player) -> Iterable[Self]:
        return [cls()]

    def apply(self, play: JuniorPlay, player: Player) -> None:
        play.position.steps.pop()
        play.position.dice = play.roll(player, 1, Reason.MOVE)
        boardwalk.drive(play, player, sum(play.position.dice), Reason.ROLL)


class PlaceBooth(JuniorAction, frozen=True):
    type = ActionType.PLACE_BOOTH
    answers = Phase.PLACE_BOOTH
    label = message("Put {a_booth} on {space}")
    verbs = message("place, place booth")

    space: int

    @classmethod
    def choices(cls, position: JuniorPosition, player: Player) -> Iterable[Self]:
        step = position.steps[-1]
        if isinstance(step, BoothStep) and step.awaits(player):
            yield from map(cls, position.board.groups[step.group])

    def check(self, position: JuniorPosition, player: Player) -> Refusal | None:
        step = position.steps[-1]
        if not isinstance(step, BoothStep) or not step.awaits(player):
            return check_awaited(position, player, self.answers)
        spaces = position.free_booth_spaces(player, step.group)
        return None if self.space in spaces else BoothGoesElsewhere(tuple(spaces))

    def apply(self, play: JuniorPlay, player: Player) -> None:
        play.position.steps.pop()
        boardwalk.place_booth(play, player, self.space)


class Resign(JuniorAction, frozen=True):
    type = ActionType.RESIGN
    label = message("Resign")
    verbs = message("resign, give up")

    def check(self, position: JuniorPosition, player: Player) -> Refusal | None:
        return None

    def apply(self, play: JuniorPlay, player: Player) -> None:
        position = play.position
        play.tell(Resigned(player.id))
        play.put_out(player)
        play.pay(Paid(player.id, BANK, player.cash, Reason.BANKRUPTCY))
        for space in sorted(position.booths):
            if position.booths[space] == player.id:
                boardwalk.remove_booth(play, space)
        if player is position.current:
            position.steps.clear()


def open_turn(position: JuniorPosition) -> None:
    position.steps.append(RollStep(position.current.id))


def proceed(play: JuniorPlay) -> None:
    position = play.position
    if position.result:
        return
    players = position.still_in()
    if len(players) == 1:
        play.finish(Ending.LAST_PLAYER)
        return
    for player in players:
        if not player.cash:
            play.finish(Ending.OUT_OF_MONEY, broke=player.id)
            return
    if position.steps and isinstance(step := position.steps[-1], BoothStep):
        spaces = position.free_booth_spaces(position.current, step.group)
        if len(spaces) == 1:
            PlaceBooth(spaces[0]).apply(play, position.current)
    if not position.steps and play.pass_turn():
        open_turn(position)


def _describe(position: JuniorPosition, players: list[GamePlayer]) -> PositionView:
    for view, player in zip(players, position.players, strict=True):
        view.booths_left = position.booths_left(player)
    return PositionView(
        players=players,
        properties=[
            OwnedProperty(space, owner, position.rent(space))
            for space, owner in sorted(position.booths.items())
        ],
        trades=[],
        rent_claims=[],
        pot=position.pot,
    )


JUNIOR = Rulebook[JuniorPosition, Player](
    dice=1,
    position_type=JuniorPosition,
    player_type=Player,
    actions=by_type([Roll, PlaceBooth, Resign, Undo], get_args(JuniorStep)),
    open_turn=open_turn,
    proceed=proceed,
    describe=_describe,
)
