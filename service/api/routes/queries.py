"""Query parameters."""

from typing import Annotated

from msgspec import Meta

from service.games.model import Status
from service.shapes import Count, Shape, Word

Limit = Annotated[int, "How many items at most; 100 if left out.", Meta(ge=1, le=1_000)]
Wait = Annotated[float, Meta(ge=0, le=60)]


class GamesQuery(Shape):
    ruleset: Annotated[Word | None, "Only games of this rule set."] = None
    status: Annotated[Status | None, "Only games that have come this far."] = None
    ids: Annotated[
        tuple[Word, ...],
        "These games, listed or not, in place of the public list. Unknown ones are left out.",
        Meta(max_length=100),
    ] = ()
    after: Annotated[
        Annotated[str, Meta(pattern="^[0-9]{13}-[0-9a-f]{32}$", description="the next of a page")]
        | None,
        "The `next` of the page before.",
    ] = None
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
