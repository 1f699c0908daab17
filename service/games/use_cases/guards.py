"""Checks that several requests make before they change a game."""

from service.engine.core import legality
from service.games.errors import GameError, GameErrorCode
from service.games.model import Game, Status
from service.text import notices

MAX_CHANGES = 200
"""Of a seat, its orders or the table. Play earns more, so that nothing is stuck for good."""


def require_lobby(game: Game) -> None:
    if game.status is not Status.LOBBY:
        raise GameError(GameErrorCode.ALREADY_STARTED, notices.ALREADY_STARTED)


def require_unfinished(game: Game) -> None:
    if game.status is Status.FINISHED:
        legality.require_running(game.position)


def check_lobby_may_grow(game: Game) -> None:
    if not game.takes_changes:
        raise GameError(GameErrorCode.TOO_MANY_CHANGES, notices.TABLE_CHANGED_TOO_OFTEN)


def check_seat_may_change(game: Game, player_id: str) -> None:
    check_lobby_may_grow(game)
    made = game.seats[player_id].changes
    _check_changes(made, game.position.actions // 10, notices.SEAT_CHANGED_TOO_OFTEN)


def check_orders_may_change(game: Game, player_id: str) -> None:
    made = game.seats[player_id].order_changes
    _check_changes(made, game.position.actions, notices.SEAT_CHANGED_TOO_OFTEN)


def check_table_may_change(game: Game) -> None:
    _check_changes(game.table_changes, game.position.actions // 10, notices.TABLE_CHANGED_TOO_OFTEN)


def _check_changes(made: int, earned: int, notice: str) -> None:
    if made >= MAX_CHANGES + earned:
        raise GameError(GameErrorCode.TOO_MANY_CHANGES, notice)
