"""/v1/app"""

from service.api.http import guards
from service.api.http.blueprint import APP_KEY, Blueprint
from service.api.queries import AppGamesQuery, AppUsersQuery, ReportsQuery
from service.api.replies import AppGameList, UserList
from service.api.services import services
from service.games import listing, reports
from service.games.errors import NoSuchGameError
from service.games.reports import ReportList
from service.games.storage import indexes
from service.games.views import AppGame, summarise_for_app
from service.shapes.errors import InvalidError
from service.users.views import present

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
    app = guards.require_app()
    if query.attention and not query.external_id:
        raise InvalidError("attention", "Needs external_id, to say whose attention.")
    names = indexes.app_indexes(app, query.external_id, query.tag, query.status, query.attention)
    if query.limit > guards.SHORT_PAGE:
        guards.begin_long_work()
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
    app = guards.require_app()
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
    user = services().repository.users.find(guards.require_app(), query.external_id)
    return UserList([present(user, in_private=True)] if user else [])


@blp.route("/app/reports")
@blp.doc(operationId="listReports", security=APP_KEY)
@blp.arguments(ReportsQuery, location="query")
@blp.response(200, ReportList)
def list_reports(query: ReportsQuery) -> ReportList:
    """List the reports in an app's games

    Each lasts as long as its game, unless the user that it is about is erased.
    """
    app = guards.require_app()
    guards.begin_long_work()
    return reports.page(services().repository, app, query.after, query.limit)
