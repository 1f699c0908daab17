"""A game with no server and no store, which keeps its log in memory. Its time is always 0."""

from bisect import bisect_left
from collections.abc import Iterable
from copy import deepcopy

from msgspec.structs import replace

from service.engine.facts.action_types import GameAction
from service.engine.facts.vocabulary import Bot, By
from service.games.commands import Act, AnyCommand, OpenTable, SitDown, Start
from service.games.model import Seat, new_game
from service.games.replay import records
from service.games.storage.codec import encode
from service.games.storage.log import Done, Write
from service.rulesets.board import Board
from service.rulesets.options import GameOptions
from service.text.story.events import GameEvent
from service.text.wording import Wording
from service.tokens import digest


class OfflineGame:
    def __init__(
        self, board: Board, options: GameOptions, seats: Iterable[tuple[str, Bot | None]], seed: str
    ) -> None:
        """Each of the seats is a name, and any bot."""
        game = self.game = new_game(board, replace(options, turn_seconds=None, max_minutes=None), 0)
        game.id, game.luck.seed = digest("tournament", seed), seed
        self._log: list[Write] = []
        self._run(OpenTable())
        for (name, bot), mover in zip(seats, board.movers, strict=False):
            self._run(SitDown(game.next_player_id, name, mover, Seat(None, bot, False)))
        self._run(Start())
        self._as_it_began = deepcopy(game)

    def act(self, player: str, action: GameAction) -> None:
        by = By.BOT if self.game.seats[player].bot else By.PLAYER
        self._run(Act(self.game.position.actions + 1, player, action, by))

    def _run(self, command: AnyCommand) -> None:
        game = self.game
        before = game.version + 1, 0, game.last_event, game.position.actions
        done = Done(command, command.carry_out(game, game.version + 1, 0))
        self._log.append(Write(*before, game.names, [done]))

    def events(self, wording: Wording, after: int = 0) -> list[GameEvent]:
        start = bisect_left(self._log, after, key=lambda write: write.after_event)
        return [event for write in self._log[start:] for event in write.events(wording)]

    def record(self, wording: Wording) -> bytes:
        """Once it is finished: as one line."""
        record = records.outline(self._as_it_began, self.game)
        record.actions = [action for write in self._log for action in write.actions()]
        record.events = self.events(wording)
        return encode(record) + b"\n"
