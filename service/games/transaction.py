"""A write in the making: actions applied to a game that nobody else can see yet."""

from service.engine.core import referee
from service.engine.core.actions import ActionType, AnyAction, GameAction
from service.engine.core.position import Player
from service.engine.core.table import Table
from service.engine.facts.events import EventType
from service.engine.facts.vocabulary import Bot
from service.games.model import Game
from service.games.storage import codec
from service.games.storage.log import By, LoggedAction, Write
from service.policies import bots
from service.timing import LongTask, moment

CHECKPOINT_EVERY = 200
BOT_ACTIONS = 200
TIME_TO_CLAIM = 10_000


class Transaction:
    def __init__(self, game: Game, now: int) -> None:
        self.game = game
        # Workers' clocks differ a little, and a game's time must not run backwards.
        self.now = game.updated_at = max(now, game.updated_at)
        game.version += 1
        self.table = Table(game.position, game.luck, moment(self.now), game.last_event)
        self.write = Write(game.version, [], self.table.events)
        self.checkpoints: dict[int, bytes] = {}
        self.bot_budget = BOT_ACTIONS

    def begin_play(self) -> None:
        """Call once the engine has started the game."""
        self.game.waiting_since = self.game.paced_from = self.now
        self._checkpoint()

    def act(self, player_id: str, posted: GameAction, by: By) -> None:
        """Apply an action, or raise `RefusedError` with nothing changed."""
        player = self.game.player(player_id)
        action = referee.admit(self.game.rules, self.game.position, player, posted)
        self._apply(player, action, posted, by)

    def _apply(self, player: Player, action: AnyAction, posted: GameAction, by: By) -> None:
        game, position = self.game, self.game.position
        decision, told = position.decision, len(self.table.events)
        referee.apply(game.rules, self.table, player, action)
        self.write.actions.append(
            LoggedAction(position.actions, player.id, by, self.table.at, posted)
        )
        if position.decision != decision or posted.type is ActionType.BID:
            game.waiting_since = game.paced_from = self.now
        if position.has_side_business() or game.claims_opened:
            self._time_claims(told)
        if position.actions % CHECKPOINT_EVERY == 0:
            self._checkpoint()

    def _time_claims(self, told: int) -> None:
        opened = self.game.claims_opened
        for claim, at in list(opened.items()):
            if at + TIME_TO_CLAIM <= self.now:
                del opened[claim]
        for event in self.table.events[told:]:
            if event.type is EventType.RENT_CLAIM_OPENED and event.claim:
                opened[event.claim] = self.now

    def _checkpoint(self) -> None:
        self.game.last_event = self.table.last_event
        self.checkpoints[self.game.position.actions] = codec.pack(self.game)

    def run_clock(self) -> None:
        """Act for whoever has let the deadline pass."""
        game = self.game
        while (deadline := game.deadline) and deadline <= self.now:
            player = game.position.awaited()[0]
            action = referee.default_action(game.rules, game.position, player)
            self._apply(player, action, action.posted(), By.CLOCK)

    def run_bots(self) -> int | None:
        """Let the bots do what they may now. Returns when they next have something to do."""
        game, position = self.game, self.game.position
        playing = {player: seat.bot for player, seat in game.seats.items() if seat.bot}
        job = LongTask()
        while playing and position.steps:
            move = bots.next_reply(game.rules, position, playing)
            if move is None:
                move = bots.next_move(game.rules, position, playing, game.luck.whim)
                if move is None:
                    break
                if (ready := self._ready_at(*move, playing)) > self.now:
                    return ready
            if not self.bot_budget:
                return self.now
            self.bot_budget -= 1
            player, action = move
            self._apply(player, action, action.posted(), By.BOT)
            game.paced_from = self.now
            job.give_way()
        return None

    def _ready_at(self, player: Player, action: AnyAction, playing: dict[str, Bot]) -> int:
        """After its pause; and, by D12, not before a person has had time to claim their rent."""
        game = self.game
        ready = game.paced_from + game.position.options.bot_delay_ms
        for claim in game.rules.claims_at_stake(game.position, player, action):
            if claim.owner not in playing:
                ready = max(ready, game.claims_opened.get(claim.id, 0) + TIME_TO_CLAIM)
        # Rather than have the clock move for it.
        return min(ready, game.deadline or ready)

    def close(self) -> None:
        """Have the bots reply, and work out when the game is next due."""
        game = self.game
        game.due = min(filter(None, (self.run_bots(), game.deadline)), default=None)
        game.last_event = self.table.last_event
