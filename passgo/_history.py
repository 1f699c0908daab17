"""What has happened in a library's game, from which its view, its brief and its record come."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cache, cached_property
from itertools import chain
from typing import Any

from msgspec.structs import replace

from service.engine.core.luck import Luck
from service.engine.core.rulebook import AnyAction
from service.engine.facts.events import Event
from service.engine.facts.vocabulary import By
from service.engine.referee import Referee
from service.games import commands, model
from service.games.events import GameEvent
from service.games.log import Done, Write
from service.games.replay import records
from service.hashes import digest
from service.text.languages import Languages
from service.text.wording import Wording

languages = cache(Languages)


class History:
    """Play only notes each move here. The server's shapes are made of them when asked for."""

    def __init__(self, start: Callable[[], model.Game]) -> None:
        """`start` gives the game before it begins, with its players in its position."""
        self._start, self._moves = start, list[tuple[str, AnyAction, bool, list[Event]]]()
        self._writes: list[Write] = []
        self._last_event = self._last_action = self._moves_written = 0

    @cached_property
    def table(self) -> model.Game:
        table = self._start()
        table.id = digest("offline", table.luck.seed)
        seat = model.Seat(None, None, hosted=False)
        sitting = [commands.SitDown(p.id, p.name, p.mover, seat) for p in table.position.players]
        opening: list[commands.AnyCommand] = [commands.OpenTable(), *sitting, commands.Start()]
        for command in opening:
            self._write(table, command, command.carry_out(table, 1, 0))
        self._as_it_began = replace(table, position=table.position.copy())
        return table

    @property
    def wording(self) -> Wording:
        return languages().wording(self.table.board, self.table.language)

    def run(self, command: commands.AnyCommand) -> None:
        self._write(self.table, command, command.carry_out(self.table, 1, 0))

    def note(self, player: str, action: AnyAction, continues: bool, told: list[Event]) -> int:
        """Returns how many moves have been noted before it."""
        self._moves.append((player, action, continues, told))
        return len(self._moves) - 1

    def _write(self, table: model.Game, command: commands.AnyCommand, told: list[Event]) -> None:
        before = len(self._writes) + 1, 0, self._last_event, self._last_action
        self._writes.append(Write(*before, table.names, [Done(command, told)]))
        self._last_event += len(told)
        self._last_action += isinstance(command, commands.Act)

    def writes(self) -> list[Write]:
        table = self.table
        for player, action, continues, told in self._moves[self._moves_written :]:
            act = commands.Act(self._last_action + 1, player, action.posted(), By.PLAYER, continues)
            self._write(table, act, told)
        self._moves_written = len(self._moves)
        return self._writes

    def facts(self) -> list[Event]:
        """Every event, as the engine told it."""
        assert self.table  # Which has the opening written.
        opening = [done.events for write in self._writes for done in write.done]
        later = [told for *_, told in self._moves[self._moves_written :]]
        return list(chain(*opening, *later))

    def events(self, after: int = 0) -> list[GameEvent]:
        writes, wanted = self.writes(), range(after + 1, self._last_event + 1)
        first = bisect_right(writes, after, key=lambda write: write.after_event) - 1
        return [event for write in writes[first:] for event in write.events(self.wording, wanted)]

    def event(self, move: int, index: int) -> GameEvent:
        write = self.writes()[move - len(self._moves)]
        return write.events(self.wording, write.seqs[index : index + 1])[0]

    def news_for(self, player: str, most: int) -> list[GameEvent]:
        """The latest events, from those of the player's own last action or batch."""
        made = ((write, act) for write in reversed(self.writes()) for act in write.acts())
        own = (write for write, act in made if act.player == player and not act.continues_batch)
        since = next((write.after_event for write in own), 0)
        return self.events(max(since, self._last_event - most))

    def table_at(self, referee: Referee) -> model.Game:
        """The game as a server would hold it."""
        table = self.table
        table.position, table.luck = referee.position, referee.luck
        table.version, table.last_event = len(self.writes()), self._last_event
        return table

    def record(self, referee: Referee) -> records.GameRecord:
        record = records.outline(self._as_it_began, self.table_at(referee))
        record.actions = [action for write in self.writes() for action in write.actions()]
        record.events = self.events()
        return record


def fork_of(position: Any, seed: str) -> model.Game:
    table = model.new_game(position.board, position.options, 0)
    table.position, table.luck, table.forked = position, Luck(seed), True
    position.actions = 0
    return table


def given(table: model.Game) -> model.Game:
    """In place of a lambda, which could not be pickled."""
    return table
