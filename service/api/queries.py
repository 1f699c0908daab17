"""Query parameters."""

from typing import Annotated

from msgspec import Meta

from service.games import reports
from service.games.model import Status
from service.shapes import AppsText, Count, ExternalId, OneOf, Shape, Word
from service.users import leaderboards

Limit = Annotated[int, "How many items at most; 100 if left out.", Meta(ge=1, le=1_000)]
Wait = Annotated[float, Meta(ge=0, le=60)]


After = Annotated[
    Annotated[str, Meta(pattern="^[0-9]{13}-[0-9a-f]{32}$", description="the next of a page")]
    | None,
    "The `next` of the page before.",
]


class GamesQuery(Shape):
    ruleset: Annotated[Word | None, "Only games of this rule set."] = None
    status: Annotated[Status | None, "Only games that have come this far."] = None
    open: Annotated[
        bool, "Only lobbies with somebody in them, a free seat, and a change within the hour."
    ] = False
    ids: Annotated[
        tuple[Word, ...],
        "These games, listed or not, in place of the public list. Unknown ones are left out.",
        Meta(max_length=100),
    ] = ()
    after: After = None
    limit: Limit = 100


class GameQuery(Shape):
    wait: Annotated[Wait, "Wait up to this many seconds for the conditions to hold."] = 0
    after_version: Annotated[Count | None, "A condition: `version` is above this."] = None
    waiting_for: Annotated[
        Word | None,
        "A condition: the game waits for this player, they have an offer or a claim to answer, "
        "or they are out.",
    ] = None
    at_action: Annotated[Count | None, "The game as it stood after this action."] = None


class ActionsQuery(Shape):
    after: Annotated[Count, "Only actions numbered above this."] = 0
    limit: Limit = 100


class EventsQuery(Shape):
    after: Annotated[Count, "Only events with a `seq` above this."] = 0
    limit: Limit = 100
    wait: Annotated[Wait, "If there are none yet, wait up to this many seconds for one."] = 0


class StreamQuery(Shape):
    after: Annotated[Count, "Begin after this `seq`, unless there is a `Last-Event-ID`."] = 0


class SeatQuery(Shape):
    player: Annotated[Word | None, "With an app's key or a user's token: the seat to act for."] = (
        None
    )


class AppGamesQuery(Shape):
    external_id: Annotated[ExternalId | None, "Only games in which this user has a seat."] = None
    tag: Annotated[AppsText | None, "Only games with this tag."] = None
    status: Annotated[Status | None, "Only games that have come this far."] = None
    attention: Annotated[bool, "With `external_id`: only games that need that user now."] = False
    after: After = None
    limit: Limit = 100


class AppUsersQuery(Shape):
    external_id: Annotated[ExternalId, "The app's own id of the user."]


class ReportsQuery(Shape):
    after: Annotated[
        Annotated[str, Meta(pattern=reports.CURSOR, description="the next of a page")] | None,
        "The `next` of the page before.",
    ] = None
    limit: Limit = 100


class MessagesQuery(Shape):
    after: Annotated[Count, "Only messages with a `seq` above this."] = 0
    limit: Limit = 100


class UserGamesQuery(Shape):
    status: Annotated[Status | None, "Only games that have come this far."] = None
    attention: Annotated[bool, "Only games that need the user now."] = False
    after: After = None
    limit: Limit = 100


class InboxQuery(Shape):
    after: Annotated[Word | None, "The `cursor` of the inbox as you last saw it."] = None
    wait: Annotated[Wait, "While it is still as `after`, wait up to this many seconds."] = 0


class LeaderboardQuery(Shape):
    app: Annotated[
        Annotated[str, Meta(max_length=64)] | None, "An app's id; else the caller's app, or guests."
    ] = None
    around: Annotated[Word | None, "With a user's token: the page around them.", OneOf(("me",))] = (
        None
    )
    after: Annotated[
        Annotated[str, Meta(pattern=leaderboards.CURSOR, description="the next of a page")] | None,
        "The `next` of the page before.",
    ] = None
    limit: Limit = 100


class MomentQuery(Shape):
    at_action: Annotated[Count | None, "The game as it stood after this action."] = None


_Width = Annotated[int, "In pixels; 1080 if left out.", Meta(ge=100, le=2_400)]


class WidthQuery(Shape):
    width: _Width = 1_080


class PngQuery(MomentQuery):
    width: _Width = 1_080


class BriefingQuery(MomentQuery):
    player: Annotated[
        Word | None, "End with this player's legal actions, numbered from 1 in the Game's order."
    ] = None
    brief: Annotated[
        bool,
        "In 1,000 characters at most: what has happened since the player's last action, "
        "everybody's cash, and the notation of what the player can do.",
    ] = False


class HintQuery(Shape):
    trade: Annotated[Word | None, "An open offer's id: advise on that offer."] = None
