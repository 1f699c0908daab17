"""/v1/matches, and a game's invitations and join code"""

from typing import Annotated

from flask import Response

from service.api.http import callers, throttling
from service.api.http.blueprint import MAYBE_TOKEN, TOKEN, Blueprint, refuse_body
from service.api.http.games import read_game, write_game, written
from service.api.http.responses import Reply, empty, wording_for
from service.api.routes.players import ALREADY_SEATED, JoinedGame, joined
from service.api.routes.users import user_id_in
from service.api.services import services
from service.games.use_cases import invitations, matches
from service.games.use_cases.invitations import InvitationRequest
from service.games.use_cases.matches import MatchRequest
from service.shapes import Shape


class Invitation(Shape):
    """A user who may join with no code."""

    user: Annotated[str, "Their id."]


class NewJoinCode(Shape):
    """A game's new join code."""

    join_code: Annotated[str, "Keep it: it is shown only here."]


blp = Blueprint(
    "Table",
    __name__,
    url_prefix="/v1",
    description="Finding people to play with, and talking to them.",
)


@blp.route("/matches", methods=["POST"])
@blp.doc(operationId="findMatch", security=MAYBE_TOKEN)
@throttling.creates
@blp.arguments(MatchRequest, example=MatchRequest("harbour", 4, "Cy", fill_after_seconds=30))
@blp.response(201, JoinedGame, headers=["ETag", "Location"])
@blp.alt_response(200, **ALREADY_SEATED)
@blp.alt_response(409)
def find_match(wanted: MatchRequest) -> tuple[JoinedGame, int, dict[str, str]]:
    """Find a quick match

    Gives a seat at the table that is waiting on the same terms, or at a new one. The table is
    unlisted, has no host, and starts when it is full. After ten minutes' waiting it is deleted.
    A user or an `external_id` who is waiting there already gets the same seat, and no token.
    """
    caller = callers.creator(wanted, issues_token=not callers.identity().session)
    outcome = matches.find_seat(services().repository, services().languages, caller, wanted)
    reply, status = joined(caller, outcome, wording_for(outcome.game), wanted.external_id)
    return reply, status, written(outcome, at=f"/players/{reply.player}")


@blp.route("/games/<game_id>/invitations", methods=["POST"])
@blp.doc(operationId="inviteUser", security=TOKEN)
@blp.arguments(InvitationRequest)
@blp.response(201, Invitation, headers=["ETag"])
@blp.alt_response(409)
def invite_user(wanted: InvitationRequest, game_id: str) -> Reply[Invitation]:
    """Invite a user

    For the host, in the lobby. The game comes into that user's inbox, and they can join it with
    no code. They must belong to the game's app.
    """
    caller = callers.caller(wanted)
    sender = f"game {game_id} {caller.app}" if caller.app else callers.identity().name
    services().limiter.spend("messages", sender)
    outcome = write_game(game_id, caller, invitations.invite, wanted.user)
    return Invitation(wanted.user), written(outcome)


@blp.route("/games/<game_id>/invitations/<user_id>")
@blp.doc(operationId="getInvitation", security=TOKEN)
@blp.response(200, Invitation)
def get_invitation(game_id: str, user_id: str) -> Invitation:
    """Get an open invitation

    For the host, or for the user who was invited. It is a 404 once they have sat down or declined.
    """
    user_id = user_id_in(user_id)
    invitations.require_open(read_game(game_id).game, callers.caller(), user_id)
    return Invitation(user_id)


@blp.route("/games/<game_id>/invitations/<user_id>", methods=["DELETE"])
@blp.doc(operationId="removeInvitation", security=TOKEN)
@blp.response(204, headers=["ETag"])
def remove_invitation(game_id: str, user_id: str) -> Response:
    """Withdraw or decline an invitation

    For the host, or for the user who was invited. A rematch then no longer waits for them.
    """
    caller, user_id = callers.caller(), user_id_in(user_id)
    return empty(204, written(write_game(game_id, caller, invitations.withdraw, user_id)))


@blp.route("/games/<game_id>/join_code", methods=["POST"])
@blp.doc(operationId="replaceJoinCode", security=TOKEN)
@blp.response(201, NewJoinCode, headers=["ETag"], example=NewJoinCode("T4HC9RZB2N"))
@blp.alt_response(409)
def replace_join_code(game_id: str) -> Reply[NewJoinCode]:
    """Replace the join code

    For the host, in the lobby. The old one stops working.
    """
    refuse_body()
    caller = callers.caller(issues_token=True)
    outcome = write_game(game_id, caller, invitations.replace_join_code)
    return NewJoinCode(caller.new_join_code(outcome.game, invitations.NEW_CODE)), written(outcome)
