"""What callers ask for."""

import re
from typing import Annotated, Any

from msgspec import Meta

from service.engine.facts.action_types import GameAction
from service.engine.facts.vocabulary import Bot
from service.rulesets.definition import MAX_PLAYERS
from service.rulesets.options import GameOptions
from service.sandboxes.setup import GameSetup
from service.shapes import (
    AppsText,
    Count,
    ExternalId,
    FrozenShape,
    Name,
    OneOf,
    ReadAs,
    Shape,
    SomeOf,
    Word,
)
from service.shapes.errors import InvalidError
from service.text.phrases import PHRASES

NO_BOT = "none"
MAX_BATCH = 50

TableName = Annotated[str, Meta(min_length=1, max_length=80), ReadAs.NAME]
TableSize = Annotated[int, Meta(ge=1, le=MAX_PLAYERS)]
_SOME_OPTIONS = SomeOf(GameOptions, "GameOptionsRequest")
_RATED = "The game changes its users' ratings, and has no option but a language, chat and a clock."
_BOT_OR_NONE = OneOf((*Bot, NO_BOT))


class SeatRequest(Shape):
    """A player to seat."""

    name: Annotated[
        Name | None, "Any script, with no control characters. Only a user may leave it out."
    ] = None
    mover: Annotated[Word | None, "One of the rule set's movers; else the first free."] = None
    bot: Annotated[
        Bot | None,
        "Has a bot play the seat; `none` is a person. Only the host may ask for one.",
        _BOT_OR_NONE,
    ] = None

    external_id: Annotated[ExternalId | None, "Only with an app's key: its own id of the user."] = (
        None
    )
    me: Annotated[bool, "With a user's token: the seat is theirs. In joining, it always is."] = (
        False
    )

    def __post_init__(self) -> None:
        if self.bot == NO_BOT:
            self.bot = None


class JoinGameRequest(SeatRequest):
    """A player who sits down in the lobby."""

    entropy: Annotated[
        Annotated[str, Meta(max_length=200)] | None,
        "Any text. It is public, and is mixed into the dice so that the server cannot choose them.",
    ] = None
    join_code: Annotated[
        Annotated[str, Meta(max_length=100)] | None,
        "Needed unless the game is listed, or the caller is its host or was invited.",
    ] = None


class CreateGameRequest(Shape):
    """A new game."""

    ruleset: Annotated[Word, "The id of a rule set: a built-in one, or one that was posted."]
    players: Annotated[
        tuple[SeatRequest, ...], "Players to seat at once, as `p1`, `p2`...", Meta(max_length=20)
    ] = ()
    start: Annotated[bool, "Start at once, with no lobby."] = False
    listed: Annotated[bool, "Show the game in the public list, and let anyone join it."] = False
    options: Annotated[
        dict[str, Any],
        "Those that differ from the defaults.",
        _SOME_OPTIONS,
    ] = {}
    setup: Annotated[
        GameSetup | None, "Makes it a sandbox. Needs `start`.", ReadAs.ABSENT_IF_BLANK
    ] = None

    tags: Annotated[
        tuple[AppsText, ...],
        "Only with an app's key: its own words to find the game by.",
        Meta(max_length=10),
    ] = ()

    name: Annotated[TableName | None, "A name for the table."] = None
    table_size: Annotated[TableSize | None, "It seats no more, and starts when it is full."] = None
    fill_after_seconds: Annotated[
        Annotated[int, Meta(ge=1, le=604_800)] | None,
        "With `table_size`: bots take the empty seats this long after somebody first sat down.",
    ] = None
    rated: Annotated[bool, f"Only with an app's key. {_RATED}"] = False


class BatchRequest(FrozenShape, frozen=True):
    """Several actions, to be made together: either `actions` or `text`."""

    actions: Annotated[tuple[GameAction, ...], "In order.", Meta(max_length=MAX_BATCH)] = ()
    text: Annotated[
        Annotated[str, Meta(min_length=1, max_length=4_000)] | None,
        "Actions in notation, separated by `;`, such as `build orange 3; end`.",
    ] = None

    def __post_init__(self) -> None:
        if bool(self.actions) == bool(self.statements):
            raise InvalidError("text" if self.text else "actions", "Give either actions or text.")
        if len(self.statements) > MAX_BATCH:
            raise InvalidError("text", f"Must not have more than {MAX_BATCH} actions.")

    @property
    def statements(self) -> list[str]:
        return [each for each in re.split("[;\n]", self.text or "") if each.strip()]


class UpdateGameRequest(Shape):
    """Changes to a table. What is left out stays as it is."""

    name: Annotated[TableName | None, "In the lobby: a new name."] = None
    listed: Annotated[bool | None, "In the lobby: whether it is in the public list."] = None
    table_size: Annotated[TableSize | None, "In the lobby: how many it seats."] = None
    options: Annotated[
        dict[str, Any] | None,
        "In the lobby: all those that differ from the defaults. They replace the old ones whole.",
        _SOME_OPTIONS,
    ] = None
    paused: Annotated[bool | None, "In play: pause the game, or let it go on."] = None
    last_round: Annotated[
        bool, "In play: make the round under way the last. It cannot be taken back."
    ] = False


class MatchRequest(Shape):
    """A player who wants a game. All but who they are make the terms on which others match."""

    ruleset: Annotated[Word, "The id of a rule set."]
    table_size: Annotated[TableSize, "How many are to play."]
    name: Annotated[Name | None, "The player's name. Only a user may leave it out."] = None
    mover: Annotated[Word | None, "The mover that they would like, if it is free."] = None
    options: Annotated[
        dict[str, Any],
        "Those that differ from the defaults. `turn_seconds` is 60 if left out.",
        _SOME_OPTIONS,
    ] = {}
    fill_after_seconds: Annotated[
        Annotated[int, Meta(ge=1, le=600)] | None,
        "Bots take the empty seats this long after somebody first sat down.",
    ] = None
    external_id: Annotated[ExternalId | None, "Only with an app's key: its own id of the user."] = (
        None
    )
    pool: Annotated[AppsText | None, "Any text: only those who give the same meet."] = None
    rated: Annotated[bool, f"For users. {_RATED}"] = False


class RematchRequest(Shape):
    """The kind of rematch. The first request decides it."""

    lobby: Annotated[
        bool, "Open a lobby with the caller and the bots, to which the others come by asking too."
    ] = False


class MessageRequest(Shape):
    """Something to say: a text or a phrase."""

    text: Annotated[
        Annotated[str, Meta(min_length=1, max_length=500), ReadAs.LINES] | None,
        "It may have line breaks.",
    ] = None
    phrase: Annotated[
        Annotated[Word, OneOf(tuple(PHRASES))] | None, "The id of one of the Ruleset's `phrases`."
    ] = None


class ReportRequest(Shape):
    """A complaint about a player's name, or about a message of theirs."""

    player: Annotated[Word, "Whom it is about. They may have left the lobby."]
    seq: Annotated[Annotated[int, Meta(ge=1, le=1_000_000_000)] | None, "Their message."] = None


class InvitationRequest(Shape):
    """Whom to invite."""

    user: Annotated[Word, "The user's id."]


class UpdatePlayerRequest(Shape):
    """Changes to a seat. What is left out stays as it is."""

    name: Annotated[Name | None, "A new name."] = None
    mover: Annotated[Word | None, "A free mover."] = None
    bot: Annotated[
        Annotated[Word, _BOT_OR_NONE] | None,
        "A bot to hand the seat to, or `none` to take it back.",
    ] = None


class ForkGameRequest(Shape):
    """The moment to play on from."""

    at_action: Annotated[Count | None, "After this action; else the game as it is now."] = None
