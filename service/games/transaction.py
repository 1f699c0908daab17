"""A write in the making: commands carried out on a game that nobody else can see yet."""

from service.engine.classic.rules.trades import TradeProposed
from service.engine.facts.events import CardDrawn
from service.engine.facts.vocabulary import By, GameAction
from service.games import codec, rated
from service.games.commands import Act, AnyCommand, CallLastRound, Start
from service.games.log import Done, Write
from service.games.model import FORMAT, Game, Status
from service.store.ports import Entry
from service.text.cards import MAX_CARD_TEXT
from service.users.directory import Users

CHECKPOINT_EVERY = 200
"""Actions. A checkpoint is a copy of the game, from which a replay can begin."""

AUTOMATIC_ACTIONS = 200
_MOST_TOLD = 450_000
"""Bytes of worded events. With one more action's, and the Game, a reply stays under 1 MB."""
_EVENT_BYTES = 220


def checkpoints_due(game: Game) -> range:
    reached = 0 if game.status is Status.LOBBY else game.position.actions + 1
    return range(0, reached, CHECKPOINT_EVERY)


class Transaction:
    def __init__(self, game: Game, now: int, users: Users) -> None:
        self.game, self.users = game, users
        # Workers' clocks differ a little, and a game's time must not run backwards.
        self.now = max(now, game.updated_at)
        self.version = game.version + 1
        self.first_decision = game.position.decision
        self.write = Write(
            self.version, self.now, game.last_event, game.position.actions, game.names, []
        )
        self.checkpoints: dict[int, bytes] = {}
        self.rewritten: dict[int, Entry] = {}
        """Earlier writes that are to lose some of their words, by their place in the log."""
        self.starts_game = False
        self._was_over = game.position.result is not None
        self.budget = AUTOMATIC_ACTIONS
        """How many more actions the server may take by itself in this write."""
        self._events = self._long_events = 0

    @property
    def is_public(self) -> bool:
        return self.game.version == self.version

    @property
    def ends_game(self) -> bool:
        return self.game.position.result is not None and not self._was_over

    @property
    def is_full(self) -> bool:
        """Whether the server must leave its further actions to another write."""
        names = 2 * max((len(name.encode()) for name in self.write.names.values()), default=0)
        usual = _EVENT_BYTES + names + self.game.board.longest_name
        told = self._events * usual + self._long_events * 4 * MAX_CARD_TEXT
        return self.budget <= 0 or told > _MOST_TOLD

    def run(self, command: AnyCommand) -> None:
        game, write = self.game, self.write
        has_webhook = self.users.app(game.app).webhook_url
        was_needed = game.attention if has_webhook else []
        events = command.carry_out(game, self.version, self.now)
        if has_webhook:
            write.attention = game.attention
            write.needed = [p for p in write.attention if p in write.needed or p not in was_needed]
        if not write.done:
            game.format, game.entries = FORMAT, game.entries + 1
        write.done.append(Done(command, events))
        self._events += len(events)
        self._long_events += sum(type(event) in (CardDrawn, TradeProposed) for event in events)
        if not isinstance(command, Act):
            write.names |= game.names
        if isinstance(command, (Act, Start)) and game.position.actions % CHECKPOINT_EVERY == 0:
            self.checkpoints[game.position.actions] = codec.pack(game)

    def start(self) -> None:
        if self.game.rated:
            rated.note_ratings(self.game, self.users)
        self.starts_game = True
        self.run(Start())

    def keep_time_limit(self) -> None:
        if (end := self.game.ends_at) and end <= self.now:
            self.run(CallLastRound(By.CLOCK))

    def act(
        self, player_id: str, action: GameAction, by: By, *, continues_batch: bool = False
    ) -> None:
        """Raises `RefusedError` if the rules do not allow it."""
        self.keep_time_limit()  # Its job may be late, and this action may end the round.
        self.run(Act(self.game.position.actions + 1, player_id, action, by, continues_batch))
