"""Sitting down, changing a seat, and getting up."""

from service.engine.core.actions import ActionType, GameAction
from service.engine.core.position import Player
from service.engine.facts.events import EventType
from service.engine.facts.refusals import InvalidError, Refusal, RefusalCode, RefusedError
from service.engine.facts.vocabulary import Bot
from service.games.access import HOST, Caller, digest, hash_join_code, identify, speaks_for
from service.games.commands.requests import NO_BOT, JoinGameRequest, UpdatePlayerRequest
from service.games.errors import GameError, GameErrorCode
from service.games.model import Game, Seat, Status
from service.games.storage.log import By
from service.games.transaction import Transaction

ABSENT_AFTER = 120_000


def seat_for(
    transaction: Transaction, caller: Caller, player_id: str, bot: Bot | None, *, hosted: bool
) -> Seat:
    token = None if bot else caller.new_token(transaction.game, transaction.game.version, player_id)
    return Seat(token and digest(token), bot, hosted)


def next_id(game: Game) -> str:
    game.seats_made += 1
    return f"p{game.seats_made}"


def add_player(transaction: Transaction, player_id: str, name: str, mover: str, seat: Seat) -> None:
    game = transaction.game
    cash = game.position.options.starting_cash
    player = game.rules.player_type(id=player_id, name=name, mover=mover, cash=cash)
    game.position.players.append(player)
    take_seat(transaction, player, seat)


def take_seat(transaction: Transaction, player: Player, seat: Seat) -> None:
    transaction.game.seats[player.id] = seat
    _tell(transaction, EventType.PLAYER_JOINED, f"{player.name} joined the game.", player)


def _tell(transaction: Transaction, event_type: EventType, text: str, player: Player) -> None:
    bot = transaction.game.seats[player.id].bot
    transaction.table.tell(
        event_type, text, player=player.id, name=player.name, mover=player.mover, bot=bot
    )


def free_movers(game: Game) -> list[str]:
    taken = {player.mover for player in game.position.players}
    return [mover.id for mover in game.rules.edition.movers if mover.id not in taken]


def check_mover_exists(game: Game, mover: str, field: str) -> None:
    movers = [each.id for each in game.rules.edition.movers]
    if mover not in movers:
        raise InvalidError(field, f"The movers of this game are {', '.join(movers)}.")


def _check_mover_free(game: Game, mover: str) -> None:
    check_mover_exists(game, mover, "mover")
    if mover not in free_movers(game):
        raise GameError(
            GameErrorCode.MOVER_TAKEN, "Another player has that mover. Choose a free one."
        )


def require_lobby(game: Game) -> None:
    if game.status is not Status.LOBBY:
        raise GameError(GameErrorCode.ALREADY_STARTED, "This game has already started.")


def join(transaction: Transaction, caller: Caller, request: JoinGameRequest) -> None:
    game = transaction.game
    is_host = bool(caller.token) and identify(game, caller) == HOST
    if not (
        is_host or game.listed or hash_join_code(request.join_code or "") == game.join_code_hash
    ):
        if caller.token and not request.join_code:
            raise GameError(
                GameErrorCode.HOST_ONLY, "Only the host can seat a player without the code."
            )
        raise GameError(
            GameErrorCode.WRONG_JOIN_CODE, "Joining this game takes the right join_code."
        )
    if request.bot and not is_host:
        raise GameError(GameErrorCode.HOST_ONLY, "Only the host can seat a bot.")
    caller.check_etag(game)
    require_lobby(game)
    if len(game.seats) == game.rules.edition.max_players:
        raise GameError(GameErrorCode.TABLE_FULL, f"All {len(game.seats)} seats are taken.")
    if request.mover:
        _check_mover_free(game, request.mover)
    player_id = next_id(game)
    seat = seat_for(transaction, caller, player_id, request.bot, hosted=is_host)
    seat.entropy = request.entropy
    add_player(transaction, player_id, request.name, request.mover or free_movers(game)[0], seat)


def _not_yours(player: Player) -> GameError:
    return GameError(GameErrorCode.NOT_YOUR_SEAT, f"Only {player.name} can do that.")


def _seat_of(transaction: Transaction, caller: Caller, player_id: str) -> tuple[str, Player]:
    """Who is asking, and the player for whom they may speak."""
    holder, player = identify(transaction.game, caller), transaction.game.player(player_id)
    if not speaks_for(transaction.game, holder, player_id):
        raise _not_yours(player)
    return holder, player


def update(
    transaction: Transaction, caller: Caller, player_id: str, request: UpdatePlayerRequest
) -> None:
    game = transaction.game
    holder, player = identify(game, caller), game.player(player_id)
    if not speaks_for(game, holder, player_id):
        if holder != HOST or request.name or request.mover or request.bot in (None, NO_BOT):
            raise _not_yours(player)
        _check_absent(transaction, player)
    if game.status is Status.FINISHED:
        raise RefusedError(Refusal(RefusalCode.GAME_OVER, "The game is over."))
    seat, news = game.seats[player_id], []
    if request.name and request.name != player.name:
        news.append(f"{player.name} is now called {request.name}.")
        player.name = request.name
    if request.mover and request.mover != player.mover:
        _check_mover_free(game, request.mover)
        player.mover = request.mover
        news.append(f"{player.name} took another mover.")
    if request.bot and request.bot != (seat.bot or NO_BOT):
        seat.bot = None if request.bot == NO_BOT else Bot(request.bot)
        if seat.bot and player in game.position.awaited():
            game.paced_from = transaction.now
        news.append(f"A bot plays for {player.name}." if seat.bot else f"{player.name} is back.")
    if news:
        _tell(transaction, EventType.PLAYER_CHANGED, " ".join(news), player)


def _check_absent(transaction: Transaction, player: Player) -> None:
    game = transaction.game
    if player not in game.position.awaited() or transaction.now < game.waiting_since + ABSENT_AFTER:
        detail = (
            f"A bot can stand in for {player.name} once the game has waited two minutes for them."
        )
        raise GameError(GameErrorCode.NOT_YOUR_SEAT, detail)


def leave(transaction: Transaction, caller: Caller, player_id: str) -> None:
    game = transaction.game
    holder, player = _seat_of(transaction, caller, player_id)
    if game.status is not Status.LOBBY:
        transaction.act(
            player_id, GameAction(ActionType.RESIGN), By.HOST if holder == HOST else By.PLAYER
        )
        return
    game.position.players.remove(player)
    del game.seats[player_id]
    transaction.table.tell(
        EventType.PLAYER_LEFT, f"{player.name} left the table.", player=player_id
    )


def replace_token(transaction: Transaction, caller: Caller, player_id: str) -> None:
    game = transaction.game
    _, player = _seat_of(transaction, caller, player_id)
    game.seats[player_id].token_hash = digest(caller.new_token(game, game.version, player_id))
    transaction.table.tell(
        EventType.TOKEN_REPLACED, f"{player.name} has a new token.", player=player_id
    )
