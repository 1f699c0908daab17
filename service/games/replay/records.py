"""A finished game's record."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from service.engine.core.rulebook import describe_result
from service.engine.facts.views import GameResult
from service.games import codec, views
from service.games.errors import NotFinishedError
from service.games.events import GameEvent
from service.games.library import is_posted
from service.games.log import LoggedAction
from service.games.model import FORMAT, Game
from service.games.replay import history
from service.games.repository import GameRepository
from service.rulesets.definition import RulesetDefinition
from service.rulesets.options import GameOptions
from service.sandbox import GameSetup
from service.shapes import Shape, message
from service.text.wording import Wording

_CHUNK_BYTES = 32_000
_EVENTS_AT_ONCE = 50
_EMPTY_LISTS = b'"actions":[],"events":[]}'


class GameRecord(Shape, kw_only=True):
    """All that it takes to replay a finished game, and to check it with `passgo verify`."""

    format: Annotated[int, "The version of this layout."]
    id: Annotated[str, "The game's id."]
    ruleset: Annotated[str, "The id of its rule set."]
    rules_revision: Annotated[int, "The revision of the rules that played it."]
    options: Annotated[GameOptions, "Its options."]
    players: Annotated[list[views.PlayerSummary], "Who sat where at the start."]
    fairness: Annotated[views.Fairness, "The commitment, the entropy and the seed."]
    result: Annotated[GameResult, "How it ended."]
    setup: Annotated[GameSetup | None, "A sandbox's setup."] = None
    position: Annotated[str | None, "The public position at which a fork began. Opaque."] = None
    definition: Annotated[RulesetDefinition | None, "Its rule set, unless that is built in."] = None
    actions: Annotated[list[LoggedAction], "Every action."]
    events: Annotated[list[GameEvent], "Every event."]


def outline(first: Game, game: Game) -> GameRecord:
    """The record without its actions and events, from the game as it began and as it ended."""
    result = describe_result(game.position)
    assert result
    return GameRecord(
        format=FORMAT,
        id=game.id,
        ruleset=game.board.id,
        rules_revision=game.position.revision,
        options=game.position.options,
        players=views.who_sits(first),
        fairness=views.fairness(game),
        result=result,
        setup=game.setup,
        position=codec.encode(first.position).decode() if game.forked else None,
        definition=game.board.definition if is_posted(game.board) else None,
        actions=[],
        events=[],
    )


def chunks(
    repository: GameRepository, game: Game, wording: Wording, *, with_chat: bool
) -> Iterator[bytes]:
    """The record as JSON, a part at a time: a long game's is many megabytes."""
    if game.position.result is None:
        raise NotFinishedError(
            message("The record holds the seed, so it has to wait until the game is over.")
        )
    head = codec.encode(outline(history.checkpoint(repository, game.id, 0), game))
    games = repository.store.games

    def parts() -> Iterator[bytes]:
        yield head.removesuffix(_EMPTY_LISTS) + b'"actions":['
        writes = history.writes(games, game.id, "last_action", 0, game.position.actions)
        yield from _items(write.actions() for write in writes)
        yield b'],"events":['
        writes = history.writes(games, game.id, "last_event", 0, game.last_event)
        yield from _items(
            write.events(wording, write.seqs[start : start + _EVENTS_AT_ONCE], with_chat=with_chat)
            for write in writes
            for start in range(0, len(write.seqs), _EVENTS_AT_ONCE)
        )
        yield b"]}"

    return parts()


def _items(lists: Iterable[Sequence[object]]) -> Iterator[bytes]:
    chunk, comma = bytearray(), b""
    for items in filter(None, lists):
        chunk += comma + codec.encode(items)[1:-1]
        comma = b","
        if len(chunk) >= _CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    if chunk:
        yield bytes(chunk)
