"""A seat's actions."""

from service.engine import referee
from service.engine.actions import GameAction
from service.play.access import Caller, require_seat
from service.play.draft import Draft
from service.play.log import By


def act(draft: Draft, caller: Caller, action: GameAction) -> None:
    draft.act(require_seat(draft.game, caller), action, By.PLAYER)


def check(draft: Draft, caller: Caller, action: GameAction) -> None:
    game = draft.game
    referee.admit(game.rules, game.position, game.player(require_seat(game, caller)), action)
