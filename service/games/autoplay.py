"""The actions that the server takes by itself: for bots, and for players whose time is up."""

from collections.abc import Collection

from service import lanes
from service.engine.core.actions import AnyAction
from service.engine.core.position import Player
from service.games.commands.play import TIME_TO_CLAIM, By
from service.games.model import Game
from service.games.transaction import Transaction
from service.policies import clock
from service.policies.bots import Bots


def conclude(transaction: Transaction) -> None:
    """End a write: let the bots reply, and work out when the game is next due."""
    game = transaction.game
    ready = run_bots(transaction)
    # A decision that a trade put aside may have come back with its time already up.
    while _came_back_overdue(transaction):
        run_clock(transaction)
        ready = run_bots(transaction)
    game.due = min(filter(None, (ready, game.deadline)), default=None)


def _came_back_overdue(transaction: Transaction) -> bool:
    game, deadline = transaction.game, transaction.game.deadline
    is_new = game.position.decision != transaction.first_decision
    return is_new and deadline is not None and deadline <= transaction.now


def run_clock(transaction: Transaction) -> None:
    """Act for whoever has let the deadline pass."""
    game = transaction.game
    while (deadline := game.deadline) and deadline <= transaction.now:
        player = game.position.awaited()[0]
        action = clock.choose(game.rules, game.position, player)
        transaction.act(player.id, action.posted(), By.CLOCK)


def run_bots(transaction: Transaction) -> int | None:
    """Let the bots do what they may now. Returns when they next have something to do."""
    game = transaction.game
    playing = {player: seat.bot for player, seat in game.seats.items() if seat.bot}
    if not playing:
        return None
    bots = Bots(game.position, playing, game.memory, game.luck.whim)
    task = lanes.LongTask(lanes.MOVES if game.has_people else lanes.SLOW)
    while game.position.steps:
        move = bots.next_reply()
        if move is None:
            move = bots.next_move()
            if move is None:
                break
            if (ready := _ready_at(game, *move, playing)) > transaction.now:
                return ready
        if not transaction.budget:
            return transaction.now
        transaction.budget -= 1
        player, action = move
        transaction.act(player.id, action.posted(), By.BOT)
        task.give_way()
    return None


def _ready_at(game: Game, player: Player, action: AnyAction, bots: Collection[str]) -> int:
    """After the bot's pause; and, by D12, not before a person has had time to claim their rent."""
    ready = game.paced_from + game.position.options.bot_delay_ms
    for claim in game.rules.claims_at_stake(game.position, player, action):
        if claim.owner not in bots:
            ready = max(ready, game.claims_opened.get(claim.id, 0) + TIME_TO_CLAIM)
    # A bot that waited past the deadline would lose its move to the clock.
    return min(ready, game.deadline or ready)
