"""What `simulate` and `tournament` share: games with no server, their options, and win rates."""

import json
import math
from bisect import bisect_left
from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from marshmallow import ValidationError
from msgspec.structs import replace

from service.engine.facts.vocabulary import Bot, By, GameAction
from service.games.codec import encode
from service.games.commands import Act, AnyCommand, OpenTable, SitDown, Start
from service.games.events import GameEvent
from service.games.log import Done, Write
from service.games.model import Seat, new_game
from service.games.replay import records
from service.games.use_cases import creation
from service.games.use_cases.creation import CreateGameRequest
from service.hashes import digest
from service.rulesets.board import Board
from service.rulesets.options import GameOptions
from service.rulesets.presets import presets_of
from service.settings import SettingError
from service.shapes.errors import InvalidError, suggest
from service.shapes.schemas import load, schema_of
from service.text.languages import Languages
from service.text.wording import Wording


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


def options_for(board: Board, preset: str | None, options: Iterable[str]) -> GameOptions:
    presets, chosen = presets_of(board), dict(map(_option, options))
    if preset is not None:
        if (name := preset.strip().lower()) not in presets:
            known = f"The presets of {board.definition.name} are {', '.join(presets) or 'none'}."
            raise SettingError(f"--preset: {known}{suggest(name, presets)}")
        chosen = presets[name].options | chosen
    return as_if_created(board, {"options": chosen})[1]


def as_if_created(board: Board, body: dict[str, Any]) -> tuple[CreateGameRequest, GameOptions]:
    """The arguments are held to the same checks as a request to create a game."""
    try:
        request = load(CreateGameRequest, body | {"ruleset": board.id})
        return request, creation.blank(board, Languages(), request, 0).position.options
    except InvalidError as error:
        raise SettingError(f"{error.errors[0].field}: {error.errors[0].message}") from None


def _option(text: str) -> tuple[str, Any]:
    name, has_value, value = (part.strip() for part in text.lower().partition("="))
    try:
        chosen = json.loads(value) if has_value else True
    except ValueError:
        return name, value
    # In a request, a 0 below an option's range counts as absent. Typed by hand, it is a mistake.
    if chosen == 0 and (field := schema_of(GameOptions)().fields.get(name)):
        try:
            field.deserialize(chosen)
        except ValidationError as error:
            raise SettingError(f"options.{name}: {' '.join(error.messages)}") from None
    return name, chosen


_Z = 1.96


def wilson_interval(wins: float, games: int) -> tuple[float, float]:
    """Of 95%."""
    if not games:
        return 0.0, 1.0
    middle, scale = wins + _Z**2 / 2, games + _Z**2
    margin = _Z * math.sqrt(max(wins * (games - wins), 0) / games + _Z**2 / 4)
    return max((middle - margin) / scale, 0.0), min((middle + margin) / scale, 1.0)


def win_rate(wins: float, games: int) -> dict[str, float]:
    low, high = wilson_interval(wins, games)
    return {
        "games": games,
        "wins": round(wins, 2),
        "win_rate": round(wins / (games or 1), 4),
        "low": round(low, 4),
        "high": round(high, 4),
    }
