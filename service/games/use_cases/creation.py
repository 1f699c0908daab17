"""The ways in which a game comes to be: created, started or forked."""

from typing import Annotated, Any

from msgspec import Meta

from service.engine.core import legality
from service.games import gates, rated
from service.games.commands import SitDown
from service.games.model import Game, Lobby, Seat, new_game, require_lobby
from service.games.rated import ABOUT_RATED
from service.games.replay import history
from service.games.repository import GameRepository, Outcome
from service.games.rights import HOST, Caller, hash_join_code, identify, require_host
from service.games.transaction import Transaction
from service.games.use_cases import seats
from service.games.use_cases.seats import SeatRequest
from service.games.use_cases.table import (
    SOME_OPTIONS,
    TableName,
    TableSize,
    check_table_size,
    choose_options,
)
from service.hashes import digest
from service.rulesets import compiler
from service.rulesets.board import Board
from service.sandbox import GameSetup
from service.shapes import AppsText, Count, ReadAs, Shape, Word, message
from service.shapes.errors import CodedError, InvalidError, raise_any
from service.text.languages import Languages


class CreateGameRequest(Shape):
    """A new game."""

    ruleset: Annotated[Word, "The id of a rule set: a built-in one, or one that was posted."]
    players: Annotated[
        tuple[SeatRequest, ...], "Players to seat at once, as `p1`, `p2`...", Meta(max_length=20)
    ] = ()
    start: Annotated[bool, "Start at once, with no lobby."] = False
    listed: Annotated[bool, "Show the game in the public list, and let anyone join it."] = False
    options: Annotated[
        dict[str, Any],
        "Those that differ from the defaults.",
        SOME_OPTIONS,
    ] = {}
    setup: Annotated[
        GameSetup | None, "Makes it a sandbox. Needs `start`.", ReadAs.ABSENT_IF_BLANK
    ] = None

    tags: Annotated[
        tuple[AppsText, ...],
        "Only with an app's key: its own words to find the game by.",
        Meta(max_length=10),
    ] = ()

    name: Annotated[TableName | None, "A name for the table."] = None
    table_size: Annotated[TableSize | None, "It seats no more, and starts when it is full."] = None
    fill_after_seconds: Annotated[
        Annotated[int, Meta(ge=1, le=604_800)] | None,
        "With `table_size`: bots take the empty seats this long after somebody first sat down.",
    ] = None
    rated: Annotated[bool, f"Only with an app's key. {ABOUT_RATED}"] = False


class ForkGameRequest(Shape):
    """The moment to play on from."""

    at_action: Annotated[Count | None, "After this action; else the game as it is now."] = None


class TooFewPlayersError(CodedError):
    """The game needs more players to start."""

    status, code = 409, "too_few_players"
    sentence = message("It takes at least {count} players to start.")


def create(
    repository: GameRepository, languages: Languages, caller: Caller, request: CreateGameRequest
) -> Outcome:
    def make() -> Game:
        board = compiler.require(repository.library.find, request.ruleset, "ruleset")
        gates.admit_board(repository.users, repository.library, caller, board)
        if request.rated:
            rated.check_ruleset(repository.library, caller, board)
        return blank(board, languages, request, repository.now())

    _check_request(caller, request)
    return repository.create(
        caller, make, lambda transaction: set_table(transaction, caller, request)
    )


def _check_request(caller: Caller, request: CreateGameRequest) -> None:
    numbered = list(enumerate(request.players))
    raise_any(
        fault for n, each in numbered for fault in seats.faults_of(caller, each, f"players[{n}].")
    )
    for index, wanted in numbered:
        if wanted.me and any(each.me for each in request.players[:index]):
            raise InvalidError(f"players[{index}].me", "Only one of the players can be you.")
    if request.rated and not caller.app:
        raise InvalidError("rated", "Only an app's key may set it. Others ask for a quick match.")
    if request.rated and request.setup:
        raise InvalidError("setup", "A sandbox cannot be rated.")


def blank(board: Board, languages: Languages, request: CreateGameRequest, now: int) -> Game:
    fewest = board.min_players if request.start else 0
    if not fewest <= len(request.players) <= board.max_players:
        name = board.definition.name
        raise InvalidError(
            "players", f"{name} is for {board.min_players} to {board.max_players} players."
        )
    if request.setup and not request.start:
        raise InvalidError("setup", "A setup needs start: true.")
    check_table_size(board, request.table_size, len(request.players))
    if request.fill_after_seconds and not request.table_size:
        raise InvalidError("fill_after_seconds", "Needs table_size.")
    options = rated.with_clock(request.options) if request.rated else request.options
    game = new_game(board, choose_options(board, options, languages), now)
    game.rated, game.listed, game.setup = request.rated, request.listed, request.setup
    game.lobby = Lobby(request.table_size, request.fill_after_seconds)
    if request.setup and request.setup.seed:
        game.luck.seed = request.setup.seed
    return game


def set_table(transaction: Transaction, caller: Caller, request: CreateGameRequest) -> None:
    game = transaction.game
    _appoint_host(transaction, caller)
    game.name = gates.name_if_admitted(transaction.users, game.app, caller, request.name)
    if request.setup and request.setup.seed:
        gates.admit_words(transaction.users, game.app, caller)
    if game.rated:
        rated.check_options(caller, game.board, game.position.options)
    seats.check_only_for_app(game, caller, "tags", request.tags)
    game.tags = tuple(dict.fromkeys(request.tags))
    chosen = [wanted.mover for wanted in request.players]
    for index, wanted in enumerate(request.players):
        if wanted.mover:
            seats.check_mover_exists(game, wanted.mover, f"players[{index}].mover")
            if wanted.mover in chosen[:index]:
                raise InvalidError(f"players[{index}].mover", "Another player has that mover.")
        mover = wanted.mover or next(free for free in game.free_movers if free not in chosen)
        path = f"players[{index}]."
        seats.sit_down(transaction, caller, wanted, mover, hosted=True, is_own=wanted.me, path=path)
    if request.start:
        transaction.start()


def _appoint_host(transaction: Transaction, caller: Caller) -> None:
    game, user = transaction.game, caller.user and transaction.users.require_signed_in(caller.user)
    game.app, game.members_only = caller.home, transaction.users.app(caller.home).is_private
    if user:
        game.host.user = user.id
    else:
        game.host.token_hash = digest(caller.new_token(game, game.version, HOST))
    game.join_code_hash = hash_join_code(caller.new_join_code(game))


def start(transaction: Transaction, caller: Caller) -> None:
    game = transaction.game
    if not (game.any_seat_may_start and identify(game, caller).seats):
        require_host(game, caller)
    require_lobby(game)
    if len(game.seats) < (fewest := game.board.min_players):
        raise TooFewPlayersError(count=fewest)
    transaction.start()


def fork(
    repository: GameRepository, caller: Caller, game_id: str, at_action: int | None
) -> Outcome:
    def make() -> Game:
        source = repository.load(game_id)
        gates.admit_reader(source, caller)
        caller.check_etag(source)
        gates.check_keeps_to_app(repository.users, caller, source)
        gates.admit_board(repository.users, repository.library, caller, source.board)
        rated.forbid(source)
        # A user's name stays in the games that their erasure can find.
        unnamed = _with_users_names(source)
        if at_action is not None:
            source = history.game_at(repository, source, at_action)
            unnamed |= _with_users_names(source)
        for player in map(source.player, unnamed):
            player.name = source.mover_name(player.mover)
        return blank_fork(source, repository.now())

    return repository.create(caller, make, lambda transaction: set_fork(transaction, caller))


def _with_users_names(game: Game) -> set[str]:
    """An `external_id` counts, as its holder may sign in later."""
    seats = game.seats.items()
    return {
        p for p, seat in seats if seat.named_by_host or seat.is_users or game.user_id_behind(seat)
    }


def blank_fork(source: Game, now: int) -> Game:
    """Only the position and the bots carry over, and those are public."""
    legality.require_running(source.position)
    game = new_game(source.board, source.position.options, now)
    game.position, game.memory, game.forked = source.position, source.memory, True
    game.position.paused, game.position.undo_history = False, None
    game.position.actions, game.seats_made = 0, source.seats_made
    game.seats = {
        player: Seat(None, seat.bot, hosted=True) for player, seat in source.seats.items()
    }
    game.waits.claims_opened = dict.fromkeys(source.waits.claims_opened, now)
    return game


def set_fork(transaction: Transaction, caller: Caller) -> None:
    game = transaction.game
    _appoint_host(transaction, caller)
    for player in game.position.players:
        bot = game.seats[player.id].bot
        token = None if bot else digest(caller.new_token(game, transaction.version, player.id))
        transaction.run(SitDown(player.id, player.name, player.mover, Seat(token, bot, True)))
    transaction.start()
