"""A table's size and options; changing it, pausing it, and talking at it."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from service.engine.core import legality
from service.games.access import Caller, require_host, require_seat
from service.games.commands import ChangeTable, Pause, Resume, Say
from service.games.errors import GameError, GameErrorCode
from service.games.model import Status
from service.games.transaction import Transaction
from service.games.use_cases import guards
from service.games.use_cases.bodies import UpdateGameRequest
from service.rulesets.board import Board
from service.rulesets.options import GameOptions, without_blanks
from service.shapes.errors import InvalidError
from service.text import notices
from service.text.languages import Languages

MAX_MESSAGES = 2_000


def update(
    transaction: Transaction, caller: Caller, request: UpdateGameRequest, languages: Languages
) -> None:
    game = transaction.game
    require_host(game, caller)
    if request.paused:
        legality.require_running(game.position)
    if game.status is Status.LOBBY:
        _change_lobby(transaction, caller, request, languages)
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
    transaction: Transaction, caller: Caller, request: UpdateGameRequest, languages: Languages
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
        guards.count_lobby_write(game, caller, "table")
        transaction.run(change)


def say(transaction: Transaction, caller: Caller, text: str, count: Callable[[str], None]) -> None:
    """`count` is given the seat, and holds it to its rate limit."""
    game = transaction.game
    player, _ = require_seat(game, caller)
    if not game.position.options.chat:
        raise GameError(GameErrorCode.CHAT_IS_OFF, notices.CHAT_IS_OFF)
    if game.messages >= MAX_MESSAGES:
        raise GameError(GameErrorCode.TOO_MANY_MESSAGES, notices.TOO_MANY_MESSAGES)
    guards.count_lobby_write(game, caller, "message", game.seats[player].external_id)
    count(player)
    transaction.run(Say(player, text))


def choose_options(board: Board, chosen: Mapping[str, Any], languages: Languages) -> GameOptions:
    chosen = without_blanks(chosen, offered := board.options.offered())
    for name in chosen:
        if name not in offered:
            raise InvalidError(f"options.{name}", f"{board.definition.name} has no such option.")
    if "language" in chosen:
        chosen["language"] = languages.match(chosen["language"], board.languages)
        if chosen["language"] is None:
            spoken = ", ".join(languages.spoken_on(board))
            raise InvalidError("options.language", f"Must be one of {spoken}.")
    return replace(board.options, **chosen)


def check_table_size(board: Board, size: int | None, seated: int) -> None:
    fewest = max(board.min_players, seated)
    if size is not None and not fewest <= size <= board.max_players:
        raise InvalidError("table_size", f"Must be from {fewest} to {board.max_players} here.")
