"""/v1/app"""

from functools import partial
from itertools import islice
from typing import Annotated

from msgspec import Meta

from service.api.http import callers, throttling
from service.api.http.blueprint import TOKEN, After, Blueprint, Limit
from service.api.services import services
from service.games import indexes, listing, reports
from service.games.errors import NoSuchGameError
from service.games.model import Game, Status
from service.games.reports import KeptReport, ReportStatus, ReportView, present_report
from service.games.rights import Caller, rights_of
from service.games.use_cases.moderating import NotYourUserError
from service.games.views import AppGame, summarise_for_app
from service.shapes import AppsText, ExternalId, Name, Shape
from service.shapes.errors import InvalidError
from service.users.views import UserView, present, search


class AppGamesQuery(Shape):
    external_id: Annotated[ExternalId | None, "Only games in which this user has a seat."] = None
    tag: Annotated[AppsText | None, "Only games with this tag."] = None
    status: Annotated[Status | None, "Only games that have come this far."] = None
    attention: Annotated[bool, "With `external_id`: only games that need that user now."] = False
    after: After = None
    limit: Limit = 100


class AppUsersQuery(Shape):
    external_id: Annotated[ExternalId | None, "For the app's key: its own id of one user."] = None
    name: Annotated[Name | None, "Only those whose name begins so, in any letter case."] = None
    after: Annotated[
        Annotated[str, Meta(pattern="^([0-9a-f]{2}){33,600}$", description="the next of a page")]
        | None,
        "The `next` of the page before.",
    ] = None
    limit: Limit = 100


class ReportsQuery(Shape):
    status: Annotated[ReportStatus | None, "Only those that are open, or closed."] = None
    after: Annotated[
        Annotated[str, Meta(pattern=reports.CURSOR, description="the next of a page")] | None,
        "The `next` of the page before.",
    ] = None
    limit: Limit = 100


class AppGameList(Shape):
    """A page of an app's games."""

    items: Annotated[list[AppGame], "The games, newest first."]
    next: Annotated[str | None, "If there are more: pass it as `after`."] = None


class UserList(Shape):
    """A page of an app's users."""

    items: Annotated[list[UserView], "Newest first; or by name, if that was asked for."]
    next: Annotated[str | None, "If there are more: pass it as `after`."] = None


class ReportList(Shape):
    """A page of reports."""

    items: Annotated[list[ReportView], "Those of the newest game first, and each game's in order."]
    next: Annotated[str | None, "If there are more: pass it as `after`."] = None


class UpdateReportRequest(Shape):
    """What has become of a report."""

    status: Annotated[ReportStatus, "Its new status."]


blp = Blueprint(
    "Apps",
    __name__,
    url_prefix="/v1",
    description="For an app's key, and for its moderators: its games, its users and their reports.",
)


@blp.route("/app/games")
@blp.doc(operationId="listAppGames", security=TOKEN)
@blp.arguments(AppGamesQuery, location="query")
@blp.response(200, AppGameList)
def list_app_games(query: AppGamesQuery) -> AppGameList:
    """List an app's games

    Every one, listed or not, newest first. For its key or its moderators.
    """
    caller = _moderator(query.external_id)
    if query.attention and not query.external_id:
        raise InvalidError("attention", "Needs external_id, to say whose attention.")
    names = indexes.app_indexes(
        caller.home, query.external_id, query.tag, query.status, query.attention
    )
    throttling.begin_page(query.limit)
    show = partial(_summary, caller)
    return AppGameList(*listing.page(services().repository, names, query.after, query.limit, show))


def _moderator(external_id: str | None) -> Caller:
    caller = callers.require_moderator()
    if external_id and caller.user:
        raise NotYourUserError("Only the app's key may search by external_id.")
    return caller


def _summary(caller: Caller, game: Game) -> AppGame:
    summary = summarise_for_app(game)
    for player in summary.players if caller.user else ():
        player.external_id = None
    return summary


@blp.route("/app/games/<game_id>")
@blp.doc(operationId="getAppGame", security=TOKEN)
@blp.response(200, AppGame)
def get_app_game(game_id: str) -> AppGame:
    """Get one of an app's games

    Its summary with the tags, and for the app's key each seat's `external_id`. Another app's game
    is not found.
    """
    caller = callers.require_moderator()
    if (game := services().repository.load(game_id)).app != caller.home:
        raise NoSuchGameError
    return _summary(caller, game)


@blp.route("/app/users")
@blp.doc(operationId="findAppUser", security=TOKEN)
@blp.arguments(AppUsersQuery, location="query")
@blp.response(200, UserList)
def find_app_user(query: AppUsersQuery) -> UserList:
    """List or find an app's users

    For its key or its moderators. Somebody is a user once they have signed in.
    """
    caller, users = _moderator(query.external_id), services().users
    if query.external_id:
        found, more = list(filter(None, [users.find(caller.home, query.external_id)])), None
    else:
        throttling.begin_long_work()
        found, more = search(users, caller.home, query.name, query.after, query.limit)
    shown = (present(user, in_private=not caller.user, to_moderator=True) for user in found)
    return UserList(list(shown), more)


def _may_moderate(caller: Caller, report: KeptReport) -> bool:
    if report.app != caller.home:
        return False
    if not caller.user:
        return True
    # The report knows who had a seat when it was made. Only its game knows who has sat down since.
    games = listing.readable(services().repository, [report.game])
    return not report.concerns(caller.user) and all(rights_of(g, caller).moderates for g in games)


@blp.route("/app/reports")
@blp.doc(operationId="listReports", security=TOKEN)
@blp.arguments(ReportsQuery, location="query")
@blp.response(200, ReportList)
def list_reports(query: ReportsQuery) -> ReportList:
    """List the reports in an app's games

    Each lasts 90 days, whatever becomes of its message, its game or its users. A moderator gets
    none from a game in which they had a seat.
    """
    caller = callers.require_moderator()
    throttling.begin_long_work()
    every = reports.listed(services().store.records, caller.home, query.status, query.after)
    found = list(islice(filter(partial(_may_moderate, caller), every), query.limit + 1))
    more = found[-2].place if len(found) > query.limit else None
    return ReportList(
        [present_report(r, to_app=not caller.user) for r in found[: query.limit]], more
    )


@blp.route("/app/reports/<report_id>", methods=["PATCH"])
@blp.doc(operationId="updateReport", security=TOKEN)
@blp.arguments(UpdateReportRequest, example=UpdateReportRequest(ReportStatus.CLOSED))
@blp.response(200, ReportView)
def update_report(wanted: UpdateReportRequest, report_id: str) -> ReportView:
    """Close a report

    Or open it again. For the app's key or its moderators.
    """
    caller, records = callers.require_moderator(), services().store.records
    may = partial(_may_moderate, caller)
    report = reports.set_status(records, report_id, wanted.status, may)
    return present_report(report, to_app=not caller.user)
