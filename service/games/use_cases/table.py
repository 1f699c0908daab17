"""A table's size and options; changing it, pausing it, calling its last round, and deleting it."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from service.engine.core import legality
from service.engine.facts.vocabulary import By
from service.games import gates, rated
from service.games.commands import Amend, CallLastRound, ChangeTable, Pause, Resume
from service.games.events import TableChanged
from service.games.model import Game, Status, require_lobby
from service.games.rights import Caller, forbid_in_quick_match, identify, require_host
from service.games.transaction import Transaction
from service.games.use_cases import change_limits
from service.rulesets.board import Board
from service.rulesets.definition import MAX_PLAYERS
from service.rulesets.options import OPTIONS, GameOptions, unmet_needs, without_blanks
from service.shapes import ReadAs, Shape, SomeOf
from service.shapes.errors import InvalidError
from service.text.languages import Languages

TableName = Annotated[str, Meta(min_length=1, max_length=80), ReadAs.NAME]
TableSize = Annotated[int, Meta(ge=1, le=MAX_PLAYERS)]
SOME_OPTIONS = SomeOf(GameOptions, "GameOptionsRequest")


class UpdateGameRequest(Shape):
    """Changes to a table. What is left out stays as it is."""

    name: Annotated[
        TableName | None, "A new name: in the lobby, or at any time for the app or a moderator."
    ] = None
    listed: Annotated[bool | None, "In the lobby: whether it is in the public list."] = None
    table_size: Annotated[TableSize | None, "In the lobby: how many it seats."] = None
    options: Annotated[
        dict[str, Any] | None,
        "In the lobby: all those that differ from the defaults. They replace the old ones whole.",
        SOME_OPTIONS,
    ] = None
    paused: Annotated[bool | None, "In play: pause the game, or let it go on."] = None
    last_round: Annotated[
        bool, "In play: make the round under way the last. It cannot be taken back."
    ] = False


def update(
    transaction: Transaction, caller: Caller, request: UpdateGameRequest, languages: Languages
) -> None:
    game = transaction.game
    if request.name and identify(game, caller).moderates:
        _rename(transaction, request.name)
        request = replace(request, name=None)
        if request == UpdateGameRequest():
            return
    require_host(game, caller)
    if request.paused or request.last_round:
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
        require_lobby(game)
    is_for_play = request.paused is not None or request.last_round
    if not is_for_play and (request.listed is False or request.options is not None):
        require_lobby(game)
    if request.paused and not game.position.paused:
        rated.forbid(game)
        change_limits.count_table_change(game)
        transaction.run(Pause())
    elif request.paused is False and game.position.paused:
        transaction.run(Resume())
    if request.last_round and not game.position.last_round:
        rated.forbid(game)
        transaction.run(CallLastRound(By.APP if identify(game, caller).is_app else By.HOST))


def _rename(transaction: Transaction, name: str) -> None:
    """For the app or a moderator, who may do so at any time."""
    game = transaction.game
    forbid_in_quick_match(game)
    if name != game.name:
        game.name = name
        transaction.run(Amend(TableChanged(), By.APP))


def _change_lobby(
    transaction: Transaction, caller: Caller, request: UpdateGameRequest, languages: Languages
) -> None:
    game = transaction.game
    forbid_in_quick_match(game)
    check_table_size(game.board, request.table_size, game.taken_seats)
    change = standing = ChangeTable.as_it_is(game)
    for name in "name", "listed", "table_size":
        if (value := getattr(request, name)) is not None:
            change = replace(change, **{name: value})
    if not gates.admit_renaming(transaction.users, game.app, caller, request.name, game.name):
        change = replace(change, name=standing.name)
    if request.options is not None:
        options = rated.with_clock(request.options) if game.rated else request.options
        change = replace(change, options=choose_options(game.board, options, languages))
    if game.rated and change.options != standing.options:
        rated.check_options(caller, game.board, change.options)
    if change != standing:
        change_limits.count_lobby_write(game, caller, "table")
        transaction.run(change)


def check_may_delete(game: Game, caller: Caller) -> None:
    if not identify(game, caller).moderates:
        require_host(game, caller)
    rated.forbid(game)


def choose_options(board: Board, chosen: Mapping[str, Any], languages: Languages) -> GameOptions:
    chosen = without_blanks(chosen, board.offered)
    for name in chosen:
        if name not in board.offered:
            raise InvalidError(f"options.{name}", f"{board.definition.name} has no such option.")
    if "language" in chosen:
        chosen["language"] = languages.match(chosen["language"], board.languages)
        if chosen["language"] is None:
            spoken = ", ".join(languages.spoken_on(board))
            raise InvalidError("options.language", f"Must be one of {spoken}.")
    options = replace(board.options, **chosen)
    for name in unmet_needs(options):
        if name in chosen:
            raise InvalidError(f"options.{name}", f"Needs the option {OPTIONS[name].needs}.")
        options = replace(options, **{name: None})  # A default goes with the option that it needs.
    return options


def check_table_size(board: Board, size: int | None, seated: int) -> None:
    fewest = max(board.min_players, seated)
    if size is not None and not fewest <= size <= board.max_players:
        raise InvalidError("table_size", f"Must be from {fewest} to {board.max_players} here.")
