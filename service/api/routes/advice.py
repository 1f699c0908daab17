"""/v1/games/{id}/chances, and a player's hint"""

from flask import Response

from service import lanes
from service.api.http import language
from service.api.http.operations import versioned
from service.api.http.responses import json_reply
from service.api.identity import rate_limits
from service.api.queries import HintQuery, MomentQuery
from service.api.replies import ChanceList
from service.api.services import services
from service.games import advice
from service.games.advice import Hint
from service.games.replay import history

resource = versioned("Advice", "Hints and chances. They use only what is public.")


@resource.operation(
    "GET",
    "/games/<game_id>/players/<player_id>/hint",
    "getHint",
    query=HintQuery,
    reply=Hint,
    headers=["ETag"],
    errors=[409],
)
def get_hint(query: HintQuery, game_id: str, player_id: str) -> Response:
    """Get a hint

    What `expert` would do in that seat now, and why. It is a 409 if there is nothing to decide.
    """
    rate_limits.spend("advice")
    with lanes.SLOW.admit():
        game = services().repository.load(game_id)
        hint = advice.hint(game, language.set_for_game(game), player_id.lower(), query.trade)
    return json_reply(hint, etag=game.etag)


@resource.operation(
    "GET",
    "/games/<game_id>/chances",
    "getChances",
    query=MomentQuery,
    reply=ChanceList,
    errors=[409],
)
def get_chances(query: MomentQuery, game_id: str) -> Response:
    """Get each player's chance of winning

    An estimate, from the start of play to its end. The chances add up to 1.
    """
    rate_limits.spend("advice")
    if query.at_action is not None:
        rate_limits.spend("replays")
    repository = services().repository
    with lanes.SLOW.admit():
        game = repository.load(game_id)
        language.set_for_game(game)
        if query.at_action is not None:
            game = history.game_at(repository, game, query.at_action)
        return json_reply(ChanceList(advice.chances(game)))
