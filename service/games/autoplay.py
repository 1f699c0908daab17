"""What a game does by itself: its lobby starts or fills, and its bots, orders and clock act."""

from service import lanes
from service.engine.core.position import Player
from service.engine.facts.vocabulary import ActionType, Bot, By, GameAction
from service.engine.referee import clock_choice
from service.games.commands import GoIdle, SitDown
from service.games.deadlines import TIME_TO_CLAIM
from service.games.model import Game, Seat, Status
from service.games.transaction import AUTOMATIC_ACTIONS, Transaction
from service.lanes import Lane
from service.policies.bots import Move, moves_of
from service.policies.orders import StandingOrders

_ACTIONS_IN_A_HURRY = 50
"""About a round. The automatic actions after these run at low priority."""
_MOST_MISSED_TURNS = 2


def conclude(transaction: Transaction) -> None:
    """End a write: let the bots and orders reply, and work out when the game is next due."""
    game = transaction.game
    if game.status is Status.LOBBY:
        game.due = lobby_due(game)
        return
    ready = run_bots_and_orders(transaction)
    # A decision that a trade put aside may have come back with its time already up.
    while _came_back_overdue(transaction):
        run_clock(transaction)
        ready = run_bots_and_orders(transaction)
    game.due = min(filter(None, (ready, game.deadline, game.ends_at)), default=None)


def _came_back_overdue(transaction: Transaction) -> bool:
    game, deadline = transaction.game, transaction.game.deadline
    is_new = game.position.decision != transaction.first_decision
    return is_new and deadline is not None and deadline <= transaction.now


def run_clock(transaction: Transaction) -> None:
    """Act for whoever has let the deadline pass."""
    game = transaction.game
    while (deadline := game.deadline) and deadline <= transaction.now:
        player = game.position.awaited()[0]
        if _has_gone(game, player):
            transaction.act(player.id, GameAction(ActionType.RESIGN), By.CLOCK)
        else:
            transaction.act(player.id, clock_choice(game.position, player).posted(), By.CLOCK)


def _has_gone(game: Game, player: Player) -> bool:
    """In a rated game: whether this is the third of their turns running that the clock decides."""
    seat, position = game.seats[player.id], game.position
    is_next = player is position.current and seat.missed_round == position.round - 1
    return is_next and seat.missed_turns == _MOST_MISSED_TURNS and not seat.bot


def run_bots_and_orders(transaction: Transaction) -> int | None:
    """Let them do what they may now. Returns when they next have something to do."""
    game = transaction.game
    if game.position.paused or not any(seat.bot or seat.orders for seat in game.seats.values()):
        return None
    bots, orders = game.bots(), StandingOrders(game.seats)
    lanes.resume(Lane.MOVES if game.has_people else Lane.SLOW)
    for move in moves_of(game.position, bots, dict.fromkeys(orders.seats, orders)):
        if move.is_awaited and (ready := _ready_at(game, move)) > transaction.now:
            return ready
        if transaction.is_full:
            return transaction.now
        transaction.budget -= 1
        by = By.BOT if move.player.id in bots else By.ORDER
        transaction.act(move.player.id, move.action.posted(), by)
        if transaction.budget == AUTOMATIC_ACTIONS - _ACTIONS_IN_A_HURRY:
            lanes.resume(Lane.SLOW)
        lanes.give_way()
    return None


def _ready_at(game: Game, move: Move) -> int:
    """After a bot's pause; and, by D12, not before a person has had time to claim their rent."""
    player, action, _ = move
    # Bots do not pause for each other's bids, or a person would have to sit through them all.
    bidder = getattr(game.position.steps[-1], "high_bidder", None)
    pauses = game.seats[player.id].bot and not (bidder and game.seats[bidder].bot)
    ready = game.waits.paced_from + game.position.options.bot_delay_ms if pauses else 0
    for claim in game.rules.claims_at_stake(game.position, player, action):
        if not game.seats[claim.owner].bot:
            ready = max(ready, game.waits.claims_opened.get(claim.id, 0) + TIME_TO_CLAIM)
    # To wait past the deadline would be to lose the move to the clock.
    return min(ready, game.deadline or ready)


IDLE_AFTER = 3_600_000
MATCH_GIVEN_UP_AFTER = 600_000


def start_if_ready(transaction: Transaction) -> None:
    game, lobby = transaction.game, transaction.game.lobby
    is_full = len(game.seats) == lobby.table_size
    are_all_back = lobby.expected and all(player in game.seats for player in lobby.expected)
    if (is_full or are_all_back) and game.status is Status.LOBBY:
        if len(game.seats) >= game.board.min_players:
            transaction.start()


def lobby_due(game: Game) -> int | None:
    return min(filter(None, (game.fills_at, _idles_at(game), given_up_at(game))), default=None)


def attend_to_lobby(transaction: Transaction) -> None:
    game, now = transaction.game, transaction.now
    if (fills_at := game.fills_at) and fills_at <= now:
        for mover in game.free_movers[: game.free_seats]:
            seat = Seat(None, Bot.EXPERT, hosted=True)
            transaction.run(SitDown(game.next_player_id, game.mover_name(mover), mover, seat))
    elif (idles_at := _idles_at(game)) and idles_at <= now:
        transaction.run(GoIdle())


def given_up_at(game: Game) -> int | None:
    is_waiting = game.lobby.match and game.status is Status.LOBBY
    return game.waits.since + MATCH_GIVEN_UP_AFTER if is_waiting else None


def _idles_at(game: Game) -> int | None:
    return game.updated_at + IDLE_AFTER if game.is_open else None
