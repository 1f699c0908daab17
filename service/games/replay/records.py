"""A finished game's record, and checking one offline."""

import json
from collections.abc import Sequence
from itertools import groupby, takewhile, zip_longest
from typing import Annotated, Any

import msgspec

from service.engine.core import opening, referee
from service.engine.core.luck import Luck, commitment
from service.engine.core.rulebook import AnyRulebook
from service.engine.core.setup import GameSetup
from service.engine.core.table import Table
from service.engine.facts.events import EventType, GameEvent
from service.engine.facts.refusals import InvalidError, RefusedError
from service.engine.facts.results import GameResult
from service.engine.rulebooks import RULESETS
from service.games import views
from service.games.errors import GameError, GameErrorCode
from service.games.model import FORMAT, Game
from service.games.replay import history
from service.games.storage import codec
from service.games.storage.log import LoggedAction, Write
from service.rulesets.options import GameOptions
from service.shapes import Shape
from service.store.ports import Store
from service.timing import LongTask, moment

_OUTSIDE_PLAY = (
    EventType.GAME_CREATED,
    EventType.PLAYER_JOINED,
    EventType.PLAYER_LEFT,
    EventType.PLAYER_CHANGED,
    EventType.TOKEN_REPLACED,
    EventType.REMATCH_CREATED,
)


class GameRecord(Shape):
    """All that it takes to replay a finished game, and to check it with `passgo verify`."""

    format: Annotated[int, "The version of this layout."]
    id: Annotated[str, "The game's id."]
    ruleset: Annotated[str, "The id of its rule set."]
    rules_revision: Annotated[int, "The revision of the rules that played it."]
    options: Annotated[GameOptions, "Its options."]
    players: Annotated[list[views.PlayerSummary], "Who sat where at the start."]
    fairness: Annotated[views.Fairness, "The commitment, the entropy and the seed."]
    actions: Annotated[list[LoggedAction], "Every action."]
    events: Annotated[list[GameEvent], "Every event."]
    result: Annotated[GameResult, "How it ended."]
    setup: Annotated[GameSetup | None, "A sandbox's setup."] = None
    position: Annotated[str | None, "The public position at which a fork began. Opaque."] = None


class FalseRecordError(Exception):
    """Says where a record goes wrong."""


def record_of(store: Store, game: Game) -> GameRecord:
    if game.position.result is None:
        raise GameError(
            GameErrorCode.NOT_FINISHED, "The record holds the seed: wait for the game's end."
        )
    writes = list(history.writes(store, game.id, "last_event", 0, game.last_event))
    return assemble(history.checkpoint(store, game.id, 0), writes, game)


def assemble(first: Game, writes: list[Write], game: Game) -> GameRecord:
    """From the game as it began, its log, and the game as it ended."""
    assert game.position.result
    return GameRecord(
        FORMAT,
        game.id,
        game.ruleset,
        game.rules_revision,
        game.position.options,
        views.who_sits(first),
        views.fairness(game),
        [action for write in writes for action in write.actions],
        [event for write in writes for event in write.events],
        game.position.result,
        game.setup,
        codec.encode(first.position).decode() if game.forked else None,
    )


def encode(record: GameRecord) -> bytes:
    """A long game's record is megabytes, so its lists are encoded a part at a time."""
    job = LongTask()

    def in_parts(items: Sequence[object]) -> Any:
        parts = []
        for start in range(0, len(items), 1_000):
            parts.append(codec.encode(items[start : start + 1_000])[1:-1])
            job.give_way()
        return msgspec.Raw(b"[%b]" % b",".join(parts))

    actions, events = in_parts(record.actions), in_parts(record.events)
    return codec.encode(msgspec.structs.replace(record, actions=actions, events=events))


def read(saved: bytes) -> GameRecord:
    try:
        # Windows saves files with a byte order mark, or as UTF-16.
        loose = msgspec.json.decode(saved.decode(json.detect_encoding(saved)))
        if isinstance(loose, dict) and "code" in loose and "detail" in loose:
            raise FalseRecordError(f"It is the server's refusal, not a record: {loose['detail']}")
        if (
            isinstance(loose, dict)
            and isinstance(stamp := loose.get("format"), int)
            and stamp > FORMAT
        ):
            raise FalseRecordError(f"It is in format {stamp}, which needs a newer Pass Go.")
        return msgspec.convert(loose, GameRecord)
    except (ValueError, RecursionError) as error:
        raise FalseRecordError(f"It is not a game record: {error}") from error


def verify(record: GameRecord) -> None:
    """Play the game again from its seed. Raises `FalseRecordError` at the first difference."""
    rules = RULESETS.get(record.ruleset)
    if rules is None or record.rules_revision != rules.revision:
        name = f"revision {record.rules_revision} of {record.ruleset!r}"
        raise FalseRecordError(f"This release does not have the rules that played it: {name}.")
    seed = record.fairness.seed
    if seed is None or commitment(seed) != record.fairness.commitment:
        raise FalseRecordError("The seed does not match the commitment.")
    if record.setup and record.setup.seed not in (None, seed):
        raise FalseRecordError("The seed is not the setup's.")

    _check_players(record)
    table = _start(rules, record, Luck(seed))
    recorded = _events_by_action(record)
    _compare(table, recorded.pop(0, []), "The opening")
    for number, logged in enumerate(record.actions, 1):
        where = f"Action {number} ({logged.action.type} by {logged.player!r})"
        _replay(rules, table, number, logged, where)
        _compare(table, recorded.pop(number, []), where)
    if table.position.result is None or recorded:
        raise FalseRecordError(f"The game does not end at action {len(record.actions)}.")
    if table.position.result != record.result:
        raise FalseRecordError(
            f"The result should be {codec.encode(table.position.result).decode()}."
        )


def _check_players(record: GameRecord) -> None:
    seated: dict[str | None, tuple[object, ...]] = {}
    for event in takewhile(lambda event: event.type is not EventType.GAME_STARTED, record.events):
        if event.type is EventType.PLAYER_LEFT:
            seated.pop(event.player, None)
        elif event.name:
            seated[event.player] = event.player, event.name, event.mover, event.bot
    if list(seated.values()) != list(map(msgspec.structs.astuple, record.players)):
        raise FalseRecordError("The players are not those who sat down.")


def _start(rules: AnyRulebook, record: GameRecord, luck: Luck) -> Table[Any]:
    seated = [(player.id, player.name, player.mover) for player in record.players]
    if not rules.edition.min_players <= len(seated) <= rules.edition.max_players:
        raise FalseRecordError(f"{rules.edition.name} cannot be played by {len(seated)}.")
    try:
        if record.position is not None:
            game = msgspec.json.decode(record.position, type=rules.position_type)
            if game.options != record.options or seated != [
                (player.id, player.name, player.mover) for player in game.players
            ]:
                raise FalseRecordError("The options or the players are not those of the position.")
            table = Table(game, luck, moment(0))
            opening.resume(rules, table)
            return table
        cash = record.options.starting_cash
        players = [
            rules.player_type(id=id_, name=name, mover=m, cash=cash) for id_, name, m in seated
        ]
        table = Table(rules.position_type(options=record.options, players=players), luck, moment(0))
        opening.start(rules, table, record.fairness.entropy, record.setup)
    except (InvalidError, ValueError, LookupError) as error:
        raise FalseRecordError(f"The starting position is impossible: {error}") from error
    return table


def _replay(
    rules: AnyRulebook, table: Table[Any], number: int, logged: LoggedAction, where: str
) -> None:
    if logged.number != number:
        raise FalseRecordError(f"Action {number} is missing: {logged.number} stands in its place.")
    try:
        player = table.position.player(logged.player)
        referee.apply(
            rules, table, player, referee.admit(rules, table.position, player, logged.action)
        )
    except RefusedError as error:
        raise FalseRecordError(f"{where} is against the rules: {error}") from error
    except (TypeError, ValueError, LookupError, AssertionError) as error:
        raise FalseRecordError(f"{where} makes no sense here: {error!r}") from error


def _events_by_action(record: GameRecord) -> dict[int, list[GameEvent]]:
    latest = 0
    for seq, event in enumerate(record.events, 1):
        if event.seq != seq or event.action_number < latest:
            raise FalseRecordError(f"Event {seq}, after action {latest}, is missing or misplaced.")
        latest = event.action_number
    in_play = (event for event in record.events if event.type not in _OUTSIDE_PLAY)
    return {number: list(run) for number, run in groupby(in_play, lambda e: e.action_number)}


def _compare(table: Table[Any], recorded: list[GameEvent], where: str) -> None:
    for true, claimed in zip_longest(table.events, recorded):
        if _facts(true) != _facts(claimed):
            raise FalseRecordError(
                f"{where} gives {_facts(true)}, but the record has {_facts(claimed)}."
            )
    table.events.clear()


def _facts(event: GameEvent | None) -> str:
    """An event without its wording, which a new name or release may change."""
    if event is None:
        return "nothing"
    fields = msgspec.to_builtins(event)
    for name in "seq", "action_number", "at", "text":
        del fields[name]
    return codec.encode(fields).decode()
