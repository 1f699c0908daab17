"""/v1/app/games"""

from service.api.http import guards
from service.api.http.blueprint import APP_KEY, Blueprint
from service.api.queries import AppGamesQuery
from service.api.replies import AppGameList
from service.api.services import services
from service.games import listing
from service.games.storage import indexes
from service.games.views import summarise_for_app
from service.shapes.errors import InvalidError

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
