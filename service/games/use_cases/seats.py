"""Sitting down, changing a seat, and getting up."""

from service.engine.core.position import Player
from service.engine.facts.action_types import ActionType, GameAction
from service.engine.facts.vocabulary import Bot, By
from service.games.access import APP, HOST, Caller, hash_join_code, identify, not_yours, speaks_for
from service.games.commands import ChangeSeat, GetUp, ReplaceToken, SitDown
from service.games.errors import GameError, GameErrorCode
from service.games.model import Game, Seat, Status
from service.games.transaction import Transaction
from service.games.use_cases import guards
from service.games.use_cases.bodies import NO_BOT, JoinGameRequest, UpdatePlayerRequest
from service.shapes.errors import InvalidError, suggest
from service.text import notices
from service.tokens import digest


def seat_for(
    transaction: Transaction, caller: Caller, player_id: str, bot: Bot | None, *, hosted: bool
) -> Seat:
    token = None if bot else caller.new_token(transaction.game, transaction.version, player_id)
    return Seat(token and digest(token), bot, hosted)


def check_mover_exists(game: Game, mover: str, field: str) -> None:
    if mover not in (movers := game.board.movers):
        raise InvalidError(field, f"Must be one of {', '.join(movers)}.{suggest(mover, movers)}")


def _check_mover_free(game: Game, mover: str) -> None:
    if mover not in game.free_movers:
        raise GameError(GameErrorCode.MOVER_TAKEN, notices.MOVER_TAKEN)


def check_only_for_app(game: Game, caller: Caller, field: str, value: object) -> None:
    if value and not caller.owns(game):
        raise InvalidError(field, "Only the app that runs the game may set it, with its key.")


def join(transaction: Transaction, caller: Caller, request: JoinGameRequest) -> None:
    game = transaction.game
    if request.mover:
        check_mover_exists(game, request.mover, "mover")
    is_host = caller.owns(game) or (bool(caller.token) and identify(game, caller) == HOST)
    check_only_for_app(game, caller, "external_id", request.external_id)
    if not (
        is_host or game.listed or hash_join_code(request.join_code or "") == game.join_code_hash
    ):
        if caller.token and not request.join_code:
            raise GameError(GameErrorCode.HOST_ONLY, notices.HOST_SEATS_WITHOUT_CODE)
        raise GameError(GameErrorCode.WRONG_JOIN_CODE, notices.WRONG_JOIN_CODE)
    if request.bot and not is_host:
        raise GameError(GameErrorCode.HOST_ONLY, notices.HOST_SEATS_BOTS)
    caller.check_etag(game)
    guards.require_lobby(game)
    guards.count_lobby_write(game, caller, "join", request.external_id)
    if not game.free_seats:
        raise GameError(GameErrorCode.TABLE_FULL, notices.TABLE_FULL)
    if request.mover:
        _check_mover_free(game, request.mover)
    player_id = game.next_player_id
    seat = seat_for(transaction, caller, player_id, request.bot, hosted=is_host)
    seat.entropy, seat.external_id = request.entropy, request.external_id
    transaction.run(SitDown(player_id, request.name, game.mover_for(request.mover), seat))


def _speaker_for(game: Game, caller: Caller, player_id: str) -> str:
    """Who is asking, if they may speak for the player."""
    holder, player = identify(game, caller), game.player(player_id)
    if not speaks_for(game, holder, player_id):
        raise not_yours(player)
    return holder


def _by(holder: str) -> By:
    return By(holder) if holder in (HOST, APP) else By.PLAYER


def update(
    transaction: Transaction, caller: Caller, player_id: str, request: UpdatePlayerRequest
) -> None:
    game = transaction.game
    if request.mover:
        check_mover_exists(game, request.mover, "mover")
    holder, player = identify(game, caller), game.player(player_id)
    if not speaks_for(game, holder, player_id):
        if holder != HOST or request.name or request.mover or request.bot in (None, NO_BOT):
            raise not_yours(player)
        _check_absent(transaction, player)
    guards.require_unfinished(game)
    if request.mover and request.mover != player.mover:
        _check_mover_free(game, request.mover)
    bot = game.seats[player_id].bot
    if request.bot:
        bot = None if request.bot == NO_BOT else Bot(request.bot)
    change = ChangeSeat(
        player_id, request.name or player.name, request.mover or player.mover, bot, _by(holder)
    )
    if change.changes(game):
        guards.check_seat_may_change(game, caller, player_id)
        transaction.run(change)


def _check_absent(transaction: Transaction, player: Player) -> None:
    game = transaction.game
    seconds = game.position.options.stand_in_seconds or 0
    waited = (game.paused_at or transaction.now) - game.waiting_since
    if player not in game.position.awaited() or waited < 1000 * seconds:
        raise GameError(
            GameErrorCode.NOT_YOUR_SEAT, notices.NOT_ABSENT_YET, player=player.name, seconds=seconds
        )


def leave(transaction: Transaction, caller: Caller, player_id: str) -> None:
    holder = _speaker_for(transaction.game, caller, player_id)
    if transaction.game.status is Status.LOBBY:
        transaction.run(GetUp(player_id, _by(holder)))
    else:
        transaction.act(player_id, GameAction(ActionType.RESIGN), _by(holder))


def replace_token(transaction: Transaction, caller: Caller, player_id: str) -> None:
    _speaker_for(transaction.game, caller, player_id)
    guards.check_seat_may_change(transaction.game, caller, player_id)
    token = caller.new_token(transaction.game, transaction.version, player_id)
    transaction.run(ReplaceToken(player_id, digest(token)))
