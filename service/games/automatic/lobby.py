"""What a lobby does by itself: it starts when full, fills up with bots, and goes idle or away."""

from service.engine.facts.vocabulary import Bot
from service.games.commands import GoIdle, SitDown
from service.games.model import Game, Seat, Status
from service.games.transaction import Transaction

IDLE_AFTER = 3_600_000
MATCH_GIVEN_UP_AFTER = 600_000


def start_if_ready(transaction: Transaction) -> None:
    game = transaction.game
    is_full = len(game.seats) == game.table_size
    are_all_back = game.expected and all(player in game.seats for player in game.expected)
    if (is_full or are_all_back) and game.status is Status.LOBBY:
        if len(game.seats) >= game.board.min_players:
            transaction.start()


def next_due(game: Game) -> int | None:
    return min(filter(None, (game.fills_at, _idles_at(game), given_up_at(game))), default=None)


def attend(transaction: Transaction) -> None:
    game, now = transaction.game, transaction.now
    if (fills_at := game.fills_at) and fills_at <= now:
        for mover in game.free_movers[: game.free_seats]:
            seat = Seat(None, Bot.EXPERT, hosted=True)
            transaction.run(SitDown(game.next_player_id, game.mover_name(mover), mover, seat))
    elif (idles_at := _idles_at(game)) and idles_at <= now:
        transaction.run(GoIdle())


def given_up_at(game: Game) -> int | None:
    is_waiting = game.match and game.status is Status.LOBBY
    return game.waits.since + MATCH_GIVEN_UP_AFTER if is_waiting else None


def _idles_at(game: Game) -> int | None:
    return game.updated_at + IDLE_AFTER if game.is_open else None
