"""/v1/app"""

from typing import Annotated

from msgspec import Meta

from service.api.http import throttling
from service.api.http.blueprint import APP_KEY, After, Blueprint, Limit
from service.api.http.callers import require_app
from service.api.services import services
from service.games import indexes, listing, reports
from service.games.errors import NoSuchGameError
from service.games.model import Status
from service.games.reports import ReportList
from service.games.views import AppGame, summarise_for_app
from service.shapes import AppsText, ExternalId, Shape
from service.shapes.errors import InvalidError
from service.users.views import UserView, present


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


class AppGameList(Shape):
    """A page of an app's games."""

    items: Annotated[list[AppGame], "The games, newest first."]
    next: Annotated[str | None, "If there are more: pass it as `after`."] = None


class UserList(Shape):
    """The users that were found."""

    items: Annotated[list[UserView], "One, or none."]


blp = Blueprint(
    "Apps",
    __name__,
    url_prefix="/v1",
    description="For a backend that runs games for its own users.",
)


@blp.route("/app/games")
@blp.doc(operationId="listAppGames", security=APP_KEY)
@blp.arguments(AppGamesQuery, location="query")
@blp.response(200, AppGameList)
def list_app_games(query: AppGamesQuery) -> AppGameList:
    """List an app's games

    Those that were created with one of its keys, and their rematches, newest first.
    """
    app = require_app()
    if query.attention and not query.external_id:
        raise InvalidError("attention", "Needs external_id, to say whose attention.")
    names = indexes.app_indexes(app, query.external_id, query.tag, query.status, query.attention)
    if query.limit > throttling.SHORT_PAGE:
        throttling.begin_long_work()
    return AppGameList(
        *listing.page(services().repository, names, query.after, query.limit, summarise_for_app)
    )


@blp.route("/app/games/<game_id>")
@blp.doc(operationId="getAppGame", security=APP_KEY)
@blp.response(200, AppGame)
def get_app_game(game_id: str) -> AppGame:
    """Get one of an app's games

    Its summary, with the tags and each seat's `external_id`. Another app's game is not found.
    """
    app = require_app()
    if (game := services().repository.load(game_id)).app != app:
        raise NoSuchGameError
    return summarise_for_app(game)


@blp.route("/app/users")
@blp.doc(operationId="findAppUser", security=APP_KEY)
@blp.arguments(AppUsersQuery, location="query")
@blp.response(200, UserList)
def find_app_user(query: AppUsersQuery) -> UserList:
    """Find an app's user

    By the app's own id. There is none until they have signed in.
    """
    user = services().repository.users.find(require_app(), query.external_id)
    return UserList([present(user, in_private=True)] if user else [])


@blp.route("/app/reports")
@blp.doc(operationId="listReports", security=APP_KEY)
@blp.arguments(ReportsQuery, location="query")
@blp.response(200, ReportList)
def list_reports(query: ReportsQuery) -> ReportList:
    """List the reports in an app's games

    Each lasts as long as its game, unless the user that it is about is erased.
    """
    app = require_app()
    throttling.begin_long_work()
    return reports.page(services().repository, app, query.after, query.limit)
