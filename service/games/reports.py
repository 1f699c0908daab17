"""An app's reports: players' complaints about each other's names and messages."""

from datetime import datetime
from itertools import islice
from typing import Annotated

from msgspec.structs import astuple

from service.games import indexes, listing
from service.games.model import Game, Report
from service.games.repository import GameRepository
from service.shapes import Shape
from service.timing import moment

CURSOR = "^[0-9]{13}-[0-9a-f]{32}-[0-9]{1,3}$"


class ReportView(Shape):
    """A complaint, with a copy of what it is about. That is users' own text: show it as text."""

    game: Annotated[str, "The game's id."]
    at: Annotated[datetime, "When it was made."]
    reporter: Annotated[str, "The player who made it."]
    player: Annotated[str, "The player that it is about."]
    name: Annotated[str, "Their name at the time."]
    user: Annotated[str | None, "The user who held or had created that seat."] = None
    external_id: Annotated[str | None, "For the app alone: its own id of that user."] = None
    seq: Annotated[int | None, "The message that it is about."] = None
    message: Annotated[str | None, "Its text, or its phrase's id; unless it had been removed."] = (
        None
    )


class ReportList(Shape):
    """A page of reports."""

    items: Annotated[list[ReportView], "Those of the newest game first, and each game's in order."]
    next: Annotated[str | None, "If there are more: pass it as `after`."] = None


def present(game: Game, report: Report) -> ReportView:
    return ReportView(game.id, moment(report.at), *astuple(report)[1:])


def page(repository: GameRepository, app: str, after: str | None, limit: int) -> ReportList:
    """A cursor is a game's place in the index, and how many of its reports have been given."""
    place, _, given = (after or "").rpartition("-")
    # Just above that place, so that its game comes again.
    games = listing.everything(repository, [indexes.reports_index(app)], place and f"{place}~")
    found = (
        (f"{indexes.place_of(game)}-{number}", present(game, report))
        for game in games
        for number, report in enumerate(game.reports, 1)
        if indexes.place_of(game) != place or number > int(given)
    )
    taken = list(islice(found, limit + 1))
    more = taken[limit - 1][0] if len(taken) > limit else None
    return ReportList([report for _, report in taken[:limit]], more)
