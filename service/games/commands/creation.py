"""The ways in which a game comes to be: created, started or forked."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from service.engine.core import opening, referee
from service.engine.facts.refusals import InvalidError, RefusedError
from service.engine.rulebooks import RULESETS
from service.games.access import HOST, Caller, digest, hash_join_code, require_host
from service.games.commands import seats
from service.games.commands.requests import CreateGameRequest
from service.games.errors import GameError, GameErrorCode
from service.games.model import Game, Seat, new_game
from service.games.replay import history
from service.games.repository import GameRepository, Outcome
from service.games.transaction import Transaction
from service.rulesets.board import Edition
from service.rulesets.options import GameOptions


def create(repository: GameRepository, caller: Caller, request: CreateGameRequest) -> Outcome:
    check_table(request)
    return repository.create(
        caller,
        lambda: blank(request, repository.now()),
        lambda transaction: set_table(transaction, caller, request),
    )


def blank(request: CreateGameRequest, now: int) -> Game:
    rules = RULESETS[request.ruleset]
    game = new_game(rules, choose_options(rules.edition, request.options), now)
    game.listed, game.setup = request.listed, request.setup
    if request.setup and request.setup.seed:
        game.luck.seed = request.setup.seed
    return game


def set_table(transaction: Transaction, caller: Caller, request: CreateGameRequest) -> None:
    game = transaction.game
    _appoint_host(game, caller)
    chosen = [wanted.mover for wanted in request.players]
    for index, wanted in enumerate(request.players):
        if wanted.mover:
            seats.check_mover_exists(game, wanted.mover, f"players[{index}].mover")
            if wanted.mover in chosen[:index]:
                raise InvalidError(f"players[{index}].mover", "Another player has that mover.")
        mover = wanted.mover or next(free for free in seats.free_movers(game) if free not in chosen)
        player_id = seats.next_id(game)
        seat = seats.seat_for(transaction, caller, player_id, wanted.bot, hosted=True)
        seats.add_player(transaction, player_id, wanted.name, mover, seat)
    if request.start:
        begin(transaction)


def choose_options(edition: Edition, chosen: Mapping[str, Any]) -> GameOptions:
    for name in chosen:
        if not edition.options.offers(name):
            raise InvalidError(f"options.{name}", f"{edition.name} has no such option.")
    return replace(edition.options, **chosen)


def check_table(request: CreateGameRequest) -> None:
    edition = RULESETS[request.ruleset].edition
    fewest = edition.min_players if request.start else 0
    if not fewest <= len(request.players) <= edition.max_players:
        message = f"{edition.name} is for {edition.min_players} to {edition.max_players} players."
        raise InvalidError("players", message)
    if request.setup and not request.start:
        raise InvalidError("setup", "A setup needs start: true.")


def _appoint_host(game: Game, caller: Caller) -> None:
    game.host_hash = digest(caller.new_token(game, game.version, HOST))
    game.join_code_hash = hash_join_code(caller.new_join_code(game))


def begin(transaction: Transaction) -> None:
    game = transaction.game
    opening.start(game.rules, transaction.table, game.entropy, game.setup)
    transaction.begin_play()


def start(transaction: Transaction, caller: Caller) -> None:
    game = transaction.game
    require_host(game, caller)
    seats.require_lobby(game)
    if len(game.seats) < (fewest := game.rules.edition.min_players):
        raise GameError(
            GameErrorCode.TOO_FEW_PLAYERS, f"It takes at least {fewest} players to start."
        )
    begin(transaction)


def fork(
    repository: GameRepository, caller: Caller, game_id: str, at_action: int | None
) -> Outcome:
    def make() -> Game:
        source = repository.load(game_id)
        caller.check_etag(source)
        if at_action is not None:
            source = history.game_at(repository.store, source, at_action)
        return blank_fork(source, repository.now())

    return repository.create(caller, make, lambda transaction: set_fork(transaction, caller))


def blank_fork(source: Game, now: int) -> Game:
    """Only the position and the bots carry over, and those are public."""
    if refusal := referee.check_running(source.position):
        raise RefusedError(refusal)
    game = new_game(source.rules, source.position.options, now)
    game.position, game.seats_made, game.forked = source.position, source.seats_made, True
    game.position.actions = 0
    game.seats = {
        player: Seat(None, seat.bot, hosted=True) for player, seat in source.seats.items()
    }
    game.claims_opened = dict.fromkeys(source.claims_opened, now)
    return game


def set_fork(transaction: Transaction, caller: Caller) -> None:
    game = transaction.game
    _appoint_host(game, caller)
    for player in game.position.players:
        seat = seats.seat_for(
            transaction, caller, player.id, game.seats[player.id].bot, hosted=True
        )
        seats.take_seat(transaction, player, seat)
    opening.resume(game.rules, transaction.table)
    transaction.begin_play()
