"""/v1/games/{id}/players"""

from typing import Annotated

from flask import Response

from service.api.http import callers, throttling
from service.api.http.blueprint import MAYBE_TOKEN, TOKEN, Blueprint, refuse_body
from service.api.http.games import read_game, write_game, written
from service.api.http.responses import Reply, empty, tagged, wording_for
from service.api.services import services
from service.engine.facts.views import GamePlayer
from service.games.commands import SitDown
from service.games.errors import NoSuchPlayerError
from service.games.events import PlayerJoined
from service.games.model import Game
from service.games.repository import Outcome
from service.games.rights import Caller
from service.games.use_cases import moderating, moves, rematch, seats
from service.games.use_cases.seats import JoinGameRequest, UpdatePlayerRequest
from service.games.views import GameView, present
from service.policies.orders import Orders
from service.shapes import Shape, message
from service.shapes.errors import raise_any
from service.text.facts import UnavailableAction, unavailable_actions
from service.text.wording import Wording

ABOUT_A_TOKEN = "Plays the seat. Keep it: it is shown only here."


class JoinedGame(Shape):
    """A seat that was just taken."""

    player: Annotated[str, "The new player's id."]
    game: Annotated[GameView, "The game."]
    token: Annotated[
        str | None, f"{ABOUT_A_TOKEN} A bot's seat has none, nor has a user's own."
    ] = None


class IssuedToken(Shape):
    """A seat's new token."""

    token: Annotated[str, ABOUT_A_TOKEN]


class PlayerList(Shape):
    """A game's players."""

    items: Annotated[list[GamePlayer], "In seat order."]


class UnavailableActionList(Shape):
    """What a player cannot do now."""

    items: Annotated[list[UnavailableAction], "Empty unless they are in a running game."]


blp = Blueprint(
    "Players",
    __name__,
    url_prefix="/v1",
    description="Seats. A seat is changed with its own token, or its user's. The host's token "
    "will do in the lobby, and for the seats that the host created, but not for a user's.",
)

_PLAYER = "/games/<game_id>/players/<player_id>"
ALREADY_SEATED = {
    "schema": JoinedGame,
    "description": "The user has a seat there already.",
    "headers": ["ETag", "Location"],
    "success": True,
}


def _view(game: Game, player_id: str) -> GamePlayer:
    seat = list(game.names).index(game.player(player_id).id)
    return present(game, wording_for(game)).players[seat]


def without_token(outcome: Outcome) -> set[str]:
    """The players who sat down in this write as a user, with no token of the seat's own."""
    commands = outcome.write.commands() if outcome.write else ()
    return {c.player for c in commands if isinstance(c, SitDown) and not c.seat.token_hash}


def joined(
    caller: Caller, outcome: Outcome, wording: Wording, external_id: str | None = None
) -> tuple[JoinedGame, int]:
    """And the status: 200 for a user who had their seat already."""
    game, write = outcome.game, outcome.write
    for event in write.events(wording) if write else ():
        if write and event.type == PlayerJoined.type and (player := event.player):
            has_token = not (event.bot or player in without_token(outcome))
            token = caller.new_token(game, write.version, player) if has_token else None
            return JoinedGame(player, present(game, wording), token), 201
    if not (player := seats.seat_of(game, caller, external_id)):
        raise NoSuchPlayerError(message("You have no seat at this table."))  # A late retry.
    return JoinedGame(player, present(game, wording)), 200 if caller.user else 201


@blp.route("/games/<game_id>/players", methods=["POST"])
@blp.doc(operationId="joinGame", security=MAYBE_TOKEN)
@blp.arguments(JoinGameRequest)
@blp.response(201, JoinedGame, headers=["ETag", "Location"])
@blp.alt_response(200, **ALREADY_SEATED)
@blp.alt_response(409)
def join_game(wanted: JoinGameRequest, game_id: str) -> tuple[JoinedGame, int, dict[str, str]]:
    """Join a game

    Takes the `join_code`, unless the game is listed, or the caller is its host or was invited.
    Only the host seats a bot. A user takes the seat themselves, and is issued no token for it.
    """
    callers.require_member()
    caller = callers.caller(wanted, issues_token=not (wanted.bot or callers.identity().session))
    raise_any(seats.faults_of(caller, wanted))
    outcome = write_game(game_id, caller, seats.join, wanted)
    reply, status = joined(caller, outcome, wording_for(outcome.game))
    return reply, status, written(outcome, at=f"/players/{reply.player}")


@blp.route("/games/<game_id>/players")
@blp.doc(operationId="listPlayers")
@blp.response(200, PlayerList, headers=["ETag"])
def list_players(game_id: str) -> Reply[PlayerList]:
    """List a game's players

    The same as the Game's `players`.
    """
    game, wording, _ = read_game(game_id)
    return PlayerList(present(game, wording).players), tagged(game.etag)


@blp.route(_PLAYER)
@blp.doc(operationId="getPlayer")
@blp.response(200, GamePlayer, headers=["ETag"])
def get_player(game_id: str, player_id: str) -> Reply[GamePlayer]:
    """Get a player

    One of the Game's `players`, with their legal actions.
    """
    game = read_game(game_id).game
    return _view(game, player_id), tagged(game.etag)


@blp.route(_PLAYER, methods=["PATCH"])
@blp.doc(operationId="updatePlayer", security=TOKEN)
@blp.arguments(UpdatePlayerRequest, example=UpdatePlayerRequest(name="Ada"))
@blp.response(200, GamePlayer, headers=["ETag"])
@blp.alt_response(409)
def update_player(wanted: UpdatePlayerRequest, game_id: str, player_id: str) -> Reply[GamePlayer]:
    """Change a player

    Renames them, changes their mover, hands the seat to a bot or takes it back. The host may
    hand any seat to a bot once the game has waited on it for `options.stand_in_seconds`, and
    may mute any seat. The app and its moderators may rename or mute a seat at any time. A name
    that they give also takes the place of the seat's earlier names, in all its events.
    """
    caller = callers.caller()
    outcome = write_game(game_id, caller, seats.update, player_id, wanted)
    if wanted.muted:
        rematch.pass_on_sanctions(services().repository, outcome.game, player_id)
    if seats.is_renaming_by_moderator(outcome.game, caller, wanted):
        throttling.begin_long_work()
        outcome = moderating.finish_renaming(services().repository, outcome, player_id)
    return _view(outcome.game, player_id), written(outcome)


@blp.route(_PLAYER, methods=["DELETE"])
@blp.doc(operationId="removePlayer", security=TOKEN)
@blp.response(204, headers=["ETag"])
@blp.alt_response(409)
def remove_player(game_id: str, player_id: str) -> Response:
    """Leave a game

    In the lobby it frees the seat. In play it is the action `resign`. Whoever the host, the app
    or a moderator removes is put out: they can no longer chat, come back or be in a rematch. That
    can be done after they have resigned, or the game has ended.
    """
    caller = callers.caller()
    outcome = write_game(game_id, caller, seats.leave, player_id)
    rematch.pass_on_sanctions(services().repository, outcome.game, player_id)
    return empty(204, written(outcome))


@blp.route(f"{_PLAYER}/token", methods=["POST"])
@blp.doc(operationId="replaceToken", security=TOKEN)
@blp.response(201, IssuedToken, headers=["ETag"])
@blp.alt_response(409)
def replace_token(game_id: str, player_id: str) -> Reply[IssuedToken]:
    """Replace a seat's token

    The old one stops working, in this table's rematches too. If the host asks for a seat that
    they do not play, its standing orders end, as those are secret.
    """
    refuse_body()
    caller = callers.caller(issues_token=True)
    outcome = write_game(game_id, caller, seats.replace_token, player_id)
    assert outcome.write
    rematch.pass_on_token(services().repository, outcome)
    token = caller.new_token(outcome.game, outcome.write.version, player_id)
    return IssuedToken(token), written(outcome)


@blp.route(f"{_PLAYER}/unavailable_actions")
@blp.doc(operationId="listUnavailableActions")
@blp.response(200, UnavailableActionList, headers=["ETag"])
def list_unavailable_actions(game_id: str, player_id: str) -> Reply[UnavailableActionList]:
    """List what a player cannot do, and why not

    What a front end would grey out, each with the refusal that posting it would get.
    """
    game, wording, _ = read_game(game_id)
    player = game.player(player_id)
    items = unavailable_actions(wording, game.rules, game.position, player)
    return UnavailableActionList(items), tagged(game.etag)


@blp.route(f"{_PLAYER}/orders")
@blp.doc(operationId="getOrders", security=TOKEN)
@blp.response(200, Orders)
def get_orders(game_id: str, player_id: str) -> Orders:
    """Get a seat's standing orders

    For that seat alone, or its app.
    """
    return moves.read_orders(read_game(game_id).game, callers.caller(), player_id)


@blp.route(f"{_PLAYER}/orders", methods=["PUT"])
@blp.doc(operationId="setOrders", security=TOKEN)
@blp.arguments(Orders)
@blp.response(200, Orders, headers=["ETag"])
@blp.alt_response(409)
def set_orders(wanted: Orders, game_id: str, player_id: str) -> Reply[Orders]:
    """Replace a seat's standing orders

    For that seat alone, or its app. They act at once where they can, and the reply has them as
    they then stand. They are secret: unless they act, the game and its ETag do not change.
    """
    caller = callers.caller()
    outcome = write_game(game_id, caller, moves.replace_orders, player_id, wanted)
    return outcome.game.seats[player_id].orders or Orders(), written(outcome)
