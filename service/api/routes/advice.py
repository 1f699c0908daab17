"""/v1/games/{id}/chances, and a player's hint"""

from typing import Annotated

from service.api.http import throttling
from service.api.http.blueprint import Blueprint
from service.api.http.games import MomentQuery, read_game
from service.api.http.responses import Reply, tagged
from service.api.services import services
from service.games import advice, rated
from service.games.advice import Hint, PlayerChance
from service.games.replay import history
from service.shapes import Shape, Word


class HintQuery(Shape):
    trade: Annotated[Word | None, "An open offer's id: advise on that offer."] = None


class ChanceList(Shape):
    """Who is likely to win."""

    items: Annotated[list[PlayerChance], "In seat order."]


blp = Blueprint(
    "Advice",
    __name__,
    url_prefix="/v1",
    description="Hints and chances. They use only what is public.",
)


@blp.route("/games/<game_id>/players/<player_id>/hint")
@blp.doc(operationId="getHint")
@throttling.limited("advice")
@blp.arguments(HintQuery, location="query")
@blp.response(200, Hint, headers=["ETag"])
@blp.alt_response(409)
def get_hint(query: HintQuery, game_id: str, player_id: str) -> Reply[Hint]:
    """Get a hint

    What `expert` would do in that seat now, and why. It is a 409 if there is nothing to decide.
    """
    throttling.begin_long_work()
    game, wording, _ = read_game(game_id)
    rated.forbid(game)
    hint = advice.hint(game, wording, player_id, query.trade)
    return hint, tagged(game.etag)


@blp.route("/games/<game_id>/chances")
@blp.doc(operationId="getChances")
@throttling.limited("advice")
@blp.arguments(MomentQuery, location="query")
@blp.response(200, ChanceList)
@blp.alt_response(409)
def get_chances(query: MomentQuery, game_id: str) -> ChanceList:
    """Get each player's chance of winning

    An estimate, from the start of play to its end. The chances add up to 1.
    """
    if query.at_action is not None:
        throttling.spend("replays")
    repository = services().repository
    throttling.begin_long_work()
    game = read_game(game_id).game
    rated.forbid(game)
    if query.at_action is not None:
        game = history.game_at(repository, game, query.at_action)
    return ChanceList(advice.chances(game))
