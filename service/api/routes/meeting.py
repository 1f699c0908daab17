"""/v1/matches, and /v1/games/{id}/messages"""

from functools import cache

from flask import Response

from service.api.http import language
from service.api.http.operations import API_KEY, TOKEN, versioned
from service.api.http.responses import written
from service.api.identity import callers
from service.api.queries import SeatQuery
from service.api.replies import JoinedGame
from service.api.routes.players import joined
from service.api.services import services
from service.games.use_cases import matches, table
from service.games.use_cases.bodies import MatchRequest, MessageRequest
from service.text.story.events import GameEvent

resource = versioned("Table", "Finding people to play with, and talking to them.")


@resource.operation(
    "POST",
    "/matches",
    "findMatch",
    who=API_KEY,
    body=MatchRequest,
    status=201,
    reply=JoinedGame,
    headers=["ETag", "Location"],
)
def find_match(wanted: MatchRequest) -> Response:
    """Find a quick match

    Gives a seat at the table that is waiting on the same terms, or at a new one. The table is
    unlisted, has no host, and starts when it is full. After ten minutes' waiting it is deleted.
    """
    caller = callers.creator(wanted)
    outcome = matches.find_seat(services().repository, services().languages, caller, wanted)
    reply = joined(caller, outcome, language.set_for_game(outcome.game))
    return written(outcome, reply, 201, at=f"/players/{reply.player}")


@resource.operation(
    "POST",
    "/games/<game_id>/messages",
    "sendMessage",
    who=TOKEN,
    query=SeatQuery,
    body=MessageRequest,
    status=201,
    reply=GameEvent,
    headers=["ETag"],
    errors=[409],
)
def send_message(query: SeatQuery, wanted: MessageRequest, game_id: str) -> Response:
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
    return written(outcome, outcome.write.events(language.set_for_game(outcome.game))[0], 201)
