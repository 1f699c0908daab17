"""Checking a record offline, by playing its game again from the seed."""

from collections.abc import Iterable
from itertools import groupby, takewhile, zip_longest
from typing import Any

import msgspec

from service.engine.core.legality import RefusedError
from service.engine.core.luck import Luck, commitment
from service.engine.core.rulebook import describe_result
from service.engine.facts.events import Event, GameStarted, LastRound
from service.engine.facts.vocabulary import By
from service.engine.referee import RULEBOOKS
from service.games import codec
from service.games.commands import Act, CallLastRound, Start
from service.games.events import OUTSIDE_PLAY, GameEvent, PlayerLeft, worded
from service.games.format1 import stored as format1
from service.games.log import LoggedAction
from service.games.model import FORMAT, Game, Seat, new_game
from service.games.replay.records import GameRecord
from service.rulesets import compiler
from service.rulesets.board import Board
from service.rulesets.definition import RulesetDefinition
from service.rulesets.options import GameOptions
from service.shapes.errors import CodedError, InvalidError
from service.shapes.json_text import read_saved_json
from service.shapes.schemas import load
from service.text.facts import explain
from service.text.languages import Languages
from service.text.wording import Wording
from service.timing import moment

# A new name or release may change the wording, and the seed knows neither when nor who.
_NOT_CHECKED = ("seq", "action_number", "at", "text", "by")
_NONSENSE = (TypeError, ValueError, LookupError, ArithmeticError, AttributeError, AssertionError)


class FalseRecordError(Exception):
    """Says where a record goes wrong."""


def read(saved: bytes) -> GameRecord:
    try:
        loose = read_saved_json(saved)
        if isinstance(loose, dict):
            if "code" in loose and "detail" in loose:
                raise FalseRecordError(
                    f"It is the server's refusal, not a record: {loose['detail']}"
                )
            if isinstance(stamp := loose.get("format"), int) and stamp > FORMAT:
                raise FalseRecordError(f"It is in format {stamp}, which needs a newer Pass Go.")
        return msgspec.convert(loose, GameRecord)
    except (ValueError, RecursionError) as error:
        raise FalseRecordError(f"It is not a game record: {error}") from error


def verify(record: GameRecord) -> None:
    """Raises `FalseRecordError` at the first difference."""
    board = board_of(record)
    seed = record.fairness.seed
    if seed is None or commitment(seed) != record.fairness.commitment:
        raise FalseRecordError("The seed does not match the commitment.")
    if record.setup and record.setup.seed not in (None, seed):
        raise FalseRecordError("The seed is not the setup's.")
    _check_players(record, board)
    recorded, wording = _events_by_action(record), Languages().wording(board, "en")
    try:
        game = table_of(record, board, seed)
        told = Start().carry_out(game, 0, 0)
    except (InvalidError, *_NONSENSE) as error:
        raise FalseRecordError(f"The starting position is impossible: {error}") from error
    _compare(game, wording, told, recorded.pop(0, []), "The opening")

    calls = [event for event in record.events if event.type == LastRound.type]
    for number, logged in enumerate(record.actions, 1):
        if calls and calls[0].action_number == number - 1:
            told = CallLastRound(By.HOST).carry_out(game, 0, 0)
            _compare(game, wording, told, calls, "The call of the last round")
            calls = []
        if logged.number != number:
            raise FalseRecordError(
                f"Action {number} is missing: {logged.number} stands in its place."
            )
        where = f"Action {number} ({logged.action.type} by {logged.player!r})"
        _compare(game, wording, _act(game, wording, logged, where), recorded.pop(number, []), where)
    if game.position.result is None or recorded or calls:
        raise FalseRecordError(f"The game does not end at action {len(record.actions)}.")
    _compare_result(game, record)


def board_of(record: GameRecord) -> Board:
    board = compiler.built_in(record.ruleset)
    if board is None and record.definition:
        try:
            definition = load(
                RulesetDefinition, msgspec.json.decode(codec.encode(record.definition))
            )
            board = compiler.compile_definition(definition)
        except InvalidError as error:
            raise FalseRecordError(f"Its definition is not a valid one: {error}") from error
        if board.id != record.ruleset:
            raise FalseRecordError(f"Its definition is not that of {record.ruleset!r}.")
    if board is None or not 1 <= record.rules_revision <= RULEBOOKS[board.rules].revision:
        name = f"revision {record.rules_revision} of {record.ruleset!r}"
        raise FalseRecordError(f"This release does not have the rules that played it: {name}.")
    return board


def _check_players(record: GameRecord, board: Board) -> None:
    seated: dict[str | None, tuple[object, ...]] = {}
    for event in takewhile(lambda event: event.type != GameStarted.type, record.events):
        if event.type == PlayerLeft.type:
            seated.pop(event.player, None)
        elif event.mover:
            seated[event.player] = event.player, event.name, event.mover, event.bot
    # In a rematch by consent, players come back to their seats in any order.
    in_order = [seated[player] for player in sorted(seated, key=lambda p: (len(p or ""), p or ""))]
    if in_order != [(p.id, p.name, p.mover, p.bot) for p in record.players]:
        raise FalseRecordError("The players are not those who sat down.")
    if not board.min_players <= len(seated) <= board.max_players:
        raise FalseRecordError(f"{board.definition.name} cannot be played by {len(seated)}.")


def table_of(record: GameRecord, board: Board, seed: str) -> Game:
    """The game, just before its start."""
    options = msgspec.convert(
        format1.migrate_options(msgspec.to_builtins(record.options)), GameOptions
    )
    game = new_game(board, options, 0)
    game.luck, game.setup, game.position.revision = Luck(seed), record.setup, record.rules_revision
    game.seats = {player.id: Seat(None, None, False) for player in record.players}
    # A record does not say whose entropy is whose, and only its order counts.
    game.seats |= {
        str(index): Seat(None, None, False, text)
        for index, text in enumerate(record.fairness.entropy)
    }
    seated = [(player.id, player.name, player.mover) for player in record.players]
    if record.position is None:
        for player in seated:
            game.rules.seat(game.position, *player)
        return game
    reader = codec.GameReader({board.id: board}.get)
    game.forked = True
    game.position = position = reader.position(
        record.position, record.format, record.rules_revision
    )
    if (position.options, position.revision) != (options, record.rules_revision) or seated != [
        (player.id, player.name, player.mover) for player in position.players
    ]:
        raise FalseRecordError("The options or the players are not those of the position.")
    return game


def _act(game: Game, wording: Wording, logged: LoggedAction, where: str) -> list[Event]:
    try:
        act = Act(logged.number, logged.player, logged.action, logged.by, logged.continues_batch)
        return act.carry_out(game, 0, 0)
    except RefusedError as error:
        why = explain(wording, error.refusal, error.position, error.player)
        raise FalseRecordError(f"{where} is against the rules: {why}") from error
    except (CodedError, *_NONSENSE) as error:
        raise FalseRecordError(f"{where} makes no sense here: {error!r}") from error


def _events_by_action(record: GameRecord) -> dict[int, list[GameEvent]]:
    latest = 0
    for seq, event in enumerate(record.events, 1):
        if event.seq != seq or event.action_number < latest:
            raise FalseRecordError(f"Event {seq}, after action {latest}, is missing or misplaced.")
        latest = event.action_number
    in_play = (event for event in record.events if event.type not in OUTSIDE_PLAY)
    return {number: list(run) for number, run in groupby(in_play, lambda e: e.action_number)}


def _compare(
    game: Game, wording: Wording, told: list[Event], recorded: list[GameEvent], where: str
) -> None:
    if difference := first_difference(game, wording, told, recorded):
        true, claimed = map(_quoted, difference)
        raise FalseRecordError(f"{where} gives {true}, but the record has {claimed}.")


def first_difference(
    game: Game, wording: Wording, told: Iterable[Event], recorded: Iterable[GameEvent]
) -> tuple[object, object] | None:
    """The facts of the first event that was not recorded as the rules tell it, both ways."""
    shown = (worded(wording, game.names, event, 0, 0, moment(0)) for event in told)
    for true, claimed in zip_longest(map(_facts_of, shown), map(_facts_of, recorded)):
        if not (true and claimed and format1.agrees(true, claimed)):
            return true, claimed
    return None


def _compare_result(game: Game, record: GameRecord) -> None:
    if record.result not in (describe_result(game.position), game.position.result):
        raise FalseRecordError(f"The result should be {_quoted(game.position.result)}.")


def _facts_of(event: GameEvent) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(event)
    return {name: value for name, value in fields.items() if name not in _NOT_CHECKED}


def _quoted(value: object) -> str:
    return codec.encode(value).decode() if value else "nothing"
