"""A write in the making: commands carried out on a game that nobody else can see yet."""

from service.engine.facts.action_types import GameAction
from service.engine.facts.vocabulary import By
from service.games.commands import Act, AnyCommand, Start
from service.games.model import FORMAT, Game
from service.games.storage import codec
from service.games.storage.log import Done, Write

CHECKPOINT_EVERY = 200
"""Actions. A checkpoint is a copy of the game, from which a replay can begin."""

AUTOMATIC_ACTIONS = 200


class Transaction:
    def __init__(self, game: Game, now: int) -> None:
        self.game = game
        # Workers' clocks differ a little, and a game's time must not run backwards.
        self.now = max(now, game.updated_at)
        self.version = game.version + 1
        self.first_decision = game.position.decision
        self.write = Write(
            self.version, self.now, game.last_event, game.position.actions, game.names, []
        )
        self.checkpoints: dict[int, bytes] = {}
        self.budget = AUTOMATIC_ACTIONS
        """How many more actions the server may take by itself in this write."""

    @property
    def is_public(self) -> bool:
        return self.game.version == self.version

    @property
    def starts_game(self) -> bool:
        return 0 in self.checkpoints

    def run(self, command: AnyCommand) -> None:
        game, write = self.game, self.write
        events = command.carry_out(game, self.version, self.now)
        if not write.done:
            game.format, game.entries = FORMAT, game.entries + 1
        write.done.append(Done(command, events))
        if not isinstance(command, Act):
            write.names |= game.names
        if isinstance(command, (Act, Start)) and game.position.actions % CHECKPOINT_EVERY == 0:
            self.checkpoints[game.position.actions] = codec.pack(game)

    def act(self, player_id: str, action: GameAction, by: By) -> None:
        """Raises `RefusedError`, with nothing changed, if the rules do not allow it."""
        self.run(Act(self.game.position.actions + 1, player_id, action, by))
