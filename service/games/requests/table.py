"""Changing a table, pausing it, and talking at it."""

from collections.abc import Callable

from msgspec.structs import replace

from service.engine.core import referee
from service.games.access import Caller, require_host, require_seat
from service.games.commands.table import ChangeTable, Pause, Resume, Say
from service.games.errors import GameError, GameErrorCode
from service.games.model import Status
from service.games.requests import guards
from service.games.requests.bodies import UpdateGameRequest
from service.games.requests.options import check_table_size, choose_options
from service.games.transaction import Transaction
from service.text import notices
from service.text.languages import Languages

MAX_MESSAGES = 2_000


def update(
    transaction: Transaction, caller: Caller, request: UpdateGameRequest, languages: Languages
) -> None:
    game = transaction.game
    require_host(game, caller)
    if request.paused:
        referee.require_running(game.position)
    if game.status is Status.LOBBY:
        _change_lobby(transaction, request, languages)
        return
    # A serializer without nulls sends every field, so those that are empty ask for nothing.
    if (
        request.name
        or request.listed
        or request.table_size
        or any((request.options or {}).values())
    ):
        guards.require_lobby(game)
    if request.paused is None and (request.listed is False or request.options is not None):
        guards.require_lobby(game)
    if request.paused and not game.position.paused:
        guards.check_table_may_change(game)
        transaction.run(Pause())
    elif request.paused is False and game.position.paused:
        transaction.run(Resume())


def _change_lobby(
    transaction: Transaction, request: UpdateGameRequest, languages: Languages
) -> None:
    game = transaction.game
    if game.match:
        raise GameError(GameErrorCode.HOST_ONLY, notices.HOST_ONLY)
    check_table_size(game.board, request.table_size, len({*game.seats, *game.expected}))
    change = standing = ChangeTable.as_it_is(game)
    for name in "name", "listed", "table_size":
        if (value := getattr(request, name)) is not None:
            change = replace(change, **{name: value})
    if request.options is not None:
        change = replace(change, options=choose_options(game.board, request.options, languages))
    if change != standing:
        guards.check_lobby_may_grow(game)
        transaction.run(change)


def say(transaction: Transaction, caller: Caller, text: str, count: Callable[[str], None]) -> None:
    """`count` is given the seat, and holds it to its rate limit."""
    game = transaction.game
    player, _ = require_seat(game, caller)
    if not game.position.options.chat:
        raise GameError(GameErrorCode.CHAT_IS_OFF, notices.CHAT_IS_OFF)
    if game.messages >= MAX_MESSAGES:
        raise GameError(GameErrorCode.TOO_MANY_MESSAGES, notices.TOO_MANY_MESSAGES)
    count(player)
    transaction.run(Say(player, text))
