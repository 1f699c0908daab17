"""/v1/games/{id}/players"""

from flask import Response

from service.api.http import language
from service.api.http.operations import MAYBE_TOKEN, TOKEN, versioned
from service.api.http.responses import json_reply, written
from service.api.identity import callers
from service.api.replies import IssuedToken, JoinedGame, PlayerList, UnavailableActionList
from service.api.services import services
from service.engine.facts.event_types import EventType
from service.engine.facts.views import GamePlayer
from service.games.access import Caller
from service.games.model import Game
from service.games.repository import Outcome
from service.games.use_cases import moves, seats
from service.games.use_cases.bodies import JoinGameRequest, UpdatePlayerRequest
from service.games.views import present
from service.policies.orders import Orders
from service.text.labels import unavailable_actions
from service.text.wording import Wording

resource = versioned(
    "Players",
    "Seats. A seat is changed with its own token. The host's token will do in the lobby, and for "
    "the seats that the host created.",
)

_PLAYER = "/games/<game_id>/players/<player_id>"


def _view(game: Game, player_id: str) -> GamePlayer:
    seat = list(game.names).index(game.player(player_id).id)
    return present(game, language.set_for_game(game)).players[seat]


def joined(caller: Caller, outcome: Outcome, wording: Wording) -> JoinedGame:
    game, write = outcome.game, outcome.write
    assert write
    event = next(each for each in write.events(wording) if each.type is EventType.PLAYER_JOINED)
    assert event.player
    token = None if event.bot else caller.new_token(game, write.version, event.player)
    return JoinedGame(event.player, present(game, wording), token)


@resource.operation(
    "POST",
    "/games/<game_id>/players",
    "joinGame",
    who=MAYBE_TOKEN,
    body=JoinGameRequest,
    status=201,
    reply=JoinedGame,
    headers=["ETag", "Location"],
    errors=[409],
)
def join_game(wanted: JoinGameRequest, game_id: str) -> Response:
    """Join a game

    Takes the `join_code`, unless the game is listed or the host's token is sent. Only the host
    seats a bot.
    """
    caller = callers.caller(wanted, issues_token=not wanted.bot)
    outcome = services().repository.write(
        game_id, caller, lambda transaction: seats.join(transaction, caller, wanted)
    )
    reply = joined(caller, outcome, language.set_for_game(outcome.game))
    return written(outcome, reply, 201, at=f"/players/{reply.player}")


@resource.operation(
    "GET", "/games/<game_id>/players", "listPlayers", reply=PlayerList, headers=["ETag"]
)
def list_players(game_id: str) -> Response:
    """List a game's players

    The same as the Game's `players`.
    """
    game = services().repository.load(game_id)
    return json_reply(
        PlayerList(present(game, language.set_for_game(game)).players), etag=game.etag
    )


@resource.operation("GET", _PLAYER, "getPlayer", reply=GamePlayer, headers=["ETag"])
def get_player(game_id: str, player_id: str) -> Response:
    """Get a player

    One of the Game's `players`, with their legal actions.
    """
    game = services().repository.load(game_id)
    return json_reply(_view(game, player_id.lower()), etag=game.etag)


@resource.operation(
    "PATCH",
    _PLAYER,
    "updatePlayer",
    who=TOKEN,
    body=UpdatePlayerRequest,
    reply=GamePlayer,
    headers=["ETag"],
    errors=[409],
)
def update_player(wanted: UpdatePlayerRequest, game_id: str, player_id: str) -> Response:
    """Change a player

    Renames them, changes their mover, hands the seat to a bot or takes it back. The host may
    hand any seat to a bot once the game has waited on it for `options.stand_in_seconds`.
    """
    caller, player_id = callers.caller(), player_id.lower()
    outcome = services().repository.write(
        game_id, caller, lambda transaction: seats.update(transaction, caller, player_id, wanted)
    )
    return written(outcome, _view(outcome.game, player_id))


@resource.operation(
    "DELETE", _PLAYER, "removePlayer", who=TOKEN, status=204, headers=["ETag"], errors=[409]
)
def remove_player(game_id: str, player_id: str) -> Response:
    """Leave a game

    In the lobby it frees the seat. In play it is the action `resign`.
    """
    caller = callers.caller()
    outcome = services().repository.write(
        game_id, caller, lambda transaction: seats.leave(transaction, caller, player_id.lower())
    )
    return written(outcome, None)


@resource.operation(
    "POST",
    f"{_PLAYER}/token",
    "replaceToken",
    who=TOKEN,
    status=201,
    reply=IssuedToken,
    headers=["ETag"],
    errors=[409],
)
def replace_token(game_id: str, player_id: str) -> Response:
    """Replace a seat's token

    The old one stops working.
    """
    caller, player_id = callers.caller(issues_token=True), player_id.lower()
    outcome = services().repository.write(
        game_id, caller, lambda transaction: seats.replace_token(transaction, caller, player_id)
    )
    assert outcome.write
    token = caller.new_token(outcome.game, outcome.write.version, player_id)
    return written(outcome, IssuedToken(token), 201)


@resource.operation(
    "GET",
    f"{_PLAYER}/unavailable_actions",
    "listUnavailableActions",
    reply=UnavailableActionList,
    headers=["ETag"],
)
def list_unavailable_actions(game_id: str, player_id: str) -> Response:
    """List what a player cannot do, and why not

    What a front end would grey out, each with the refusal that posting it would get.
    """
    game = services().repository.load(game_id)
    player, wording = game.player(player_id.lower()), language.set_for_game(game)
    items = unavailable_actions(wording, game.rules, game.position, player)
    return json_reply(UnavailableActionList(items), etag=game.etag)


@resource.operation("GET", f"{_PLAYER}/orders", "getOrders", who=TOKEN, reply=Orders)
def get_orders(game_id: str, player_id: str) -> Response:
    """Get a seat's standing orders

    For that seat alone, or its app.
    """
    game = services().repository.load(game_id)
    language.set_for_game(game)
    return json_reply(moves.read_orders(game, callers.caller(), player_id.lower()))


@resource.operation(
    "PUT",
    f"{_PLAYER}/orders",
    "setOrders",
    who=TOKEN,
    body=Orders,
    reply=Orders,
    headers=["ETag"],
    errors=[409],
)
def set_orders(wanted: Orders, game_id: str, player_id: str) -> Response:
    """Replace a seat's standing orders

    For that seat alone, or its app. They act at once where they can, and the reply has them as
    they then stand. They are secret: unless they act, the game and its ETag do not change.
    """
    caller, player_id = callers.caller(), player_id.lower()
    outcome = services().repository.write(
        game_id,
        caller,
        lambda transaction: moves.replace_orders(transaction, caller, player_id, wanted),
    )
    return written(outcome, outcome.game.seats[player_id].orders or Orders())
