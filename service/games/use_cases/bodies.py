"""What callers ask for."""

from typing import Annotated, Any

from msgspec import Meta

from service.engine.facts.vocabulary import Bot
from service.rulesets.definition import MAX_PLAYERS
from service.rulesets.options import GameOptions
from service.sandboxes.setup import GameSetup
from service.shapes import AppsText, Count, Name, OneOf, ReadAs, Shape, SomeOf, Word

NO_BOT = "none"

TableName = Annotated[str, Meta(min_length=1, max_length=80), ReadAs.NAME]
TableSize = Annotated[int, Meta(ge=1, le=MAX_PLAYERS)]
_SOME_OPTIONS = SomeOf(GameOptions, "GameOptionsRequest")
_BOT_OR_NONE = OneOf((*Bot, NO_BOT))


class SeatRequest(Shape):
    """A player to seat."""

    name: Annotated[Name, "Any script, with no control characters. It is trimmed."]
    mover: Annotated[Word | None, "One of the rule set's movers; else the first free."] = None
    bot: Annotated[
        Bot | None,
        "Has a bot play the seat; `none` is a person. Only the host may ask for one.",
        _BOT_OR_NONE,
    ] = None

    external_id: Annotated[AppsText | None, "Only with an app's key: its own id of the user."] = (
        None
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
        "Needed unless the game is listed or the host's token is sent.",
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


class MatchRequest(Shape):
    """A player who wants a game. Its terms are the rule set, the size, the options and the wait."""

    ruleset: Annotated[Word, "The id of a rule set."]
    table_size: Annotated[TableSize, "How many are to play."]
    name: Annotated[Name, "The player's name."]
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
    external_id: Annotated[AppsText | None, "Only with an app's key: its own id of the user."] = (
        None
    )


class RematchRequest(Shape):
    """The kind of rematch. The first request decides it."""

    lobby: Annotated[
        bool, "Open a lobby with the caller and the bots, to which the others come by asking too."
    ] = False


class MessageRequest(Shape):
    """Something to say."""

    text: Annotated[
        str, "It may have line breaks.", Meta(min_length=1, max_length=500), ReadAs.LINES
    ]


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
