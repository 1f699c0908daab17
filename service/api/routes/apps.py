"""/v1/app/games"""

from flask import Response

from service.api.http.operations import APP_KEY, versioned
from service.api.http.responses import json_reply
from service.api.identity import api_keys
from service.api.queries import AppGamesQuery
from service.api.replies import AppGameList
from service.api.services import services
from service.games import listing
from service.games.storage import indexes
from service.games.views import summarise_for_app
from service.shapes.errors import InvalidError

resource = versioned("Apps", "For a backend that runs games for its own users.")


@resource.operation(
    "GET", "/app/games", "listAppGames", who=APP_KEY, query=AppGamesQuery, reply=AppGameList
)
def list_app_games(query: AppGamesQuery) -> Response:
    """List an app's games

    Those that were created with one of its keys, and their rematches, newest first.
    """
    app = api_keys.require_app()
    if query.attention and not query.external_id:
        raise InvalidError("attention", "Needs external_id, to say whose attention.")
    names = indexes.app_indexes(app, query.external_id, query.tag, query.status, query.attention)
    games, more = listing.page(services().repository, names, query.after, query.limit)
    return json_reply(AppGameList(list(map(summarise_for_app, games)), more))
