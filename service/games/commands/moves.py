"""A seat's actions."""

from service.engine.core import referee
from service.engine.core.actions import GameAction
from service.games.access import Caller, require_seat
from service.games.storage.log import By
from service.games.transaction import Draft


def act(draft: Draft, caller: Caller, action: GameAction) -> None:
    draft.act(require_seat(draft.game, caller), action, By.PLAYER)


def check(draft: Draft, caller: Caller, action: GameAction) -> None:
    game = draft.game
    referee.admit(game.rules, game.position, game.player(require_seat(game, caller)), action)
