"""/v1/matches, and /v1/games/{id}/messages"""

from functools import cache

from service.api.http import callers, guards, language
from service.api.http.blueprint import API_KEY, TOKEN, Blueprint
from service.api.http.responses import Reply, written
from service.api.queries import SeatQuery
from service.api.replies import JoinedGame
from service.api.routes.players import joined
from service.api.services import services
from service.games.use_cases import matches, table
from service.games.use_cases.bodies import MatchRequest, MessageRequest
from service.text.story.events import GameEvent

blp = Blueprint(
    "Table",
    __name__,
    url_prefix="/v1",
    description="Finding people to play with, and talking to them.",
)


@blp.route("/matches", methods=["POST"])
@blp.doc(operationId="findMatch", security=API_KEY)
@guards.creates
@blp.arguments(MatchRequest)
@blp.response(201, JoinedGame, headers=["ETag", "Location"])
def find_match(wanted: MatchRequest) -> Reply[JoinedGame]:
    """Find a quick match

    Gives a seat at the table that is waiting on the same terms, or at a new one. The table is
    unlisted, has no host, and starts when it is full. After ten minutes' waiting it is deleted.
    """
    caller = callers.creator(wanted)
    outcome = matches.find_seat(services().repository, services().languages, caller, wanted)
    reply = joined(caller, outcome, language.set_for_game(outcome.game))
    return reply, written(outcome, at=f"/players/{reply.player}")


@blp.route("/games/<game_id>/messages", methods=["POST"])
@blp.doc(operationId="sendMessage", security=TOKEN)
@blp.arguments(SeatQuery, location="query")
@blp.arguments(MessageRequest)
@blp.response(201, GameEvent, headers=["ETag"])
@blp.alt_response(409)
def send_message(query: SeatQuery, wanted: MessageRequest, game_id: str) -> Reply[GameEvent]:
    """Say something

    For a seat, with `options.chat`: in the lobby, in play and after the end. Everybody who can
    read the game gets it as the event `said`, which is also the reply.
    """
    caller, repository = callers.caller(wanted, player=query.player), services().repository

    @cache  # Once, however often a race has the write worked out again.
    def count(player: str) -> None:
        repository.limiter.spend("messages", f"seat {game_id} {player}")

    outcome = repository.write(
        game_id, caller, lambda transaction: table.say(transaction, caller, wanted.text, count)
    )
    assert outcome.write
    return outcome.write.events(language.set_for_game(outcome.game))[0], written(outcome)
