"""/v1/games"""

from typing import Annotated

from flask import Response
from msgspec import Meta

from service import lanes
from service.api.http import callers, throttling
from service.api.http.blueprint import (
    MAYBE_TOKEN,
    TOKEN,
    After,
    Blueprint,
    Limit,
    Wait,
    refuse_body,
)
from service.api.http.games import SeatQuery, game_reply, poll_game, read_game, write_game, written
from service.api.http.responses import Reply, empty, encoded, tagged, wording_for
from service.api.routes.players import ABOUT_A_TOKEN, without_token
from service.api.services import services
from service.games import indexes, listing
from service.games.autoplay import IDLE_AFTER
from service.games.events import PlayerJoined
from service.games.gates import may_read
from service.games.model import Game, Status
from service.games.replay import history, records
from service.games.replay.records import GameRecord
from service.games.repository import Outcome
from service.games.rights import HOST, Caller
from service.games.use_cases import creation, table
from service.games.use_cases.creation import CreateGameRequest, ForkGameRequest
from service.games.use_cases.rematch import RematchRequest, rematch
from service.games.use_cases.table import UpdateGameRequest
from service.games.views import GameSummary, GameView, present, summarise
from service.rulesets import compiler
from service.shapes import Count, Shape, Word
from service.shapes.errors import InvalidError
from service.text.wording import Wording


class GamesQuery(Shape):
    ruleset: Annotated[Word | None, "Only games of this rule set."] = None
    status: Annotated[Status | None, "Only games that have come this far."] = None
    open: Annotated[
        bool, "Only lobbies with somebody in them, a free seat, and a change within the hour."
    ] = False
    ids: Annotated[
        tuple[Word, ...],
        "These games, listed or not, in place of the public list. Unknown ones are left out.",
        Meta(max_length=100),
    ] = ()
    after: After = None
    limit: Limit = 100


class GameQuery(Shape):
    wait: Annotated[Wait, "Wait up to this many seconds for the conditions to hold."] = 0
    after_version: Annotated[Count | None, "A condition: `version` is above this."] = None
    waiting_for: Annotated[
        Word | None,
        "A condition: the game waits for this player, they have an offer or a claim to answer, "
        "or they are out.",
    ] = None
    at_action: Annotated[Count | None, "The game as it stood after this action."] = None


class SeatToken(Shape):
    """A seat of a new game."""

    player: Annotated[str, "The player's id."]
    token: Annotated[
        str | None, f"{ABOUT_A_TOKEN} A bot's seat has none, nor has a user's own."
    ] = None


class CreatedGame(Shape):
    """A new game, and the secrets that are shown only here."""

    game: Annotated[GameView, "The game."]
    host_token: Annotated[str, "Runs the table, but plays no seat. A user gets their own back."]
    join_code: Annotated[str, "Lets others sit down."]
    seats: Annotated[list[SeatToken], "One for each player."]


class GameList(Shape):
    """A page of games."""

    items: Annotated[list[GameSummary], "The games."]
    next: Annotated[str | None, "If there are more: pass it as `after`."] = None


blp = Blueprint(
    "Games", __name__, url_prefix="/v1", description="Creating, finding, reading and ending games."
)


def created(caller: Caller, outcome: Outcome, wording: Wording) -> CreatedGame:
    assert outcome.write
    game, tokenless = outcome.game, without_token(outcome)
    seats = [
        SeatToken(
            player, None if event.bot or player in tokenless else caller.new_token(game, 1, player)
        )
        for event in outcome.write.events(wording)
        if event.type == PlayerJoined.type and (player := event.player)
    ]
    host_token = (caller.user and caller.token) or caller.new_token(game, 1, HOST)
    return CreatedGame(present(game, wording), host_token, caller.new_join_code(game), seats)


@blp.route("/games", methods=["POST"])
@blp.doc(operationId="createGame", security=MAYBE_TOKEN)
@throttling.creates
@blp.arguments(CreateGameRequest)
@blp.response(201, CreatedGame, headers=["ETag", "Location"])
def create_game(wanted: CreateGameRequest) -> Reply[CreatedGame]:
    """Create a game

    Opens a lobby or, with `start`, begins at once. Keep the tokens: they are shown only here.
    A user becomes its host, and holds the seat that has `me`. With `setup` it is a sandbox, which
    can begin in any position that play could reach.
    """
    caller = callers.creator(wanted)
    if wanted.start and all(seat.bot for seat in wanted.players):
        throttling.begin_long_work()
    outcome = creation.create(services().repository, services().languages, caller, wanted)
    return created(caller, outcome, wording_for(outcome.game)), written(outcome, at="")


@blp.route("/games")
@blp.doc(operationId="listGames")
@blp.arguments(GamesQuery, location="query")
@blp.response(200, GameList)
def list_games(query: GamesQuery) -> GameList:
    """List games

    The games that were created with `listed`, newest first. With `ids`, one call watches up
    to 100 tables. The games of an app that has `members_only` are listed only for its own users
    and its key, who see no others.
    """
    repository, ruleset, status = services().repository, query.ruleset, query.status
    if ruleset and not compiler.is_id(ruleset):
        raise compiler.unknown(ruleset, "ruleset")
    if query.ids and query.after:
        raise InvalidError("after", "Cannot be used with ids, which come in one page.")
    throttling.begin_page(query.limit)
    caller, since = callers.caller(), repository.now() - IDLE_AFTER

    def show(game: Game) -> GameSummary | None:
        is_wanted = ruleset in (None, game.board.id) and status in (None, game.status)
        is_open = game.is_open and game.updated_at > since
        is_shown = is_wanted and (is_open or not query.open) and may_read(game, caller)
        return summarise(game) if is_shown else None

    if query.ids:
        return GameList(listing.by_ids(repository, query.ids, show))
    is_apart = caller.is_member_of(caller.home) and services().users.app(caller.home).is_private
    private_app = caller.home if is_apart else ""
    names = indexes.public_indexes(ruleset, status, query.open, private_app)
    return GameList(*listing.page(repository, names, query.after, query.limit, show))


@blp.route("/games/<game_id>")
@blp.doc(operationId="getGame")
@blp.arguments(GameQuery, location="query")
@blp.response(200, GameView, headers=["ETag"])
@blp.alt_response(304)
def get_game(query: GameQuery, game_id: str) -> GameView | Reply[GameView] | Response:
    """Get a game

    With `wait` it is a long poll, which answers when the conditions given all hold, the game
    is finished, or the wait is over. A bot needs only `?wait=25&waiting_for=p1`.
    """
    repository = services().repository
    if query.at_action is not None:
        if query.wait or query.waiting_for or query.after_version is not None:
            raise InvalidError("at_action", "Cannot be used with a long poll: the past stays put.")
        throttling.spend("replays")
        throttling.begin_long_work()
        past = history.game_at(repository, read_game(game_id).game, query.at_action)
        return present(past, wording_for(past))

    def is_ready(game: Game) -> bool:
        if game.status is Status.FINISHED:
            return True
        if query.after_version is not None and game.version <= query.after_version:
            return False
        player = game.position.find(query.waiting_for or "")
        return player is None or player.out or player.id in game.attention

    update, (game, wording, _) = poll_game(game_id, is_ready, query.wait)
    if query.waiting_for and query.waiting_for not in game.seats:
        raise InvalidError("waiting_for", "This game has no such player.")
    if callers.already_has(game.etag):
        return empty(304, tagged(game.etag))
    return encoded(update.body(wording)), tagged(game.etag)


@blp.route("/games/<game_id>", methods=["PATCH"])
@blp.doc(operationId="updateGame", security=TOKEN)
@blp.arguments(UpdateGameRequest, example=UpdateGameRequest(paused=True))
@blp.response(200, GameView, headers=["ETag"])
@blp.alt_response(409)
def update_game(wanted: UpdateGameRequest, game_id: str) -> Reply[GameView]:
    """Change a table, or pause it

    For the host. A pause holds the bots, the orders, the clock and the wait for a stand-in.
    """
    caller, languages = callers.caller(), services().languages
    return game_reply(write_game(game_id, caller, table.update, wanted, languages))


@blp.route("/games/<game_id>", methods=["DELETE"])
@blp.doc(operationId="deleteGame", security=TOKEN)
@blp.response(204)
@blp.alt_response(409)
def delete_game(game_id: str) -> Response:
    """Delete a game

    For the host or a moderator. It removes every trace, and closes the game's streams.
    """
    caller = callers.caller()
    services().repository.delete(game_id, lambda game: table.check_may_delete(game, caller))
    return empty()


@blp.route("/games/<game_id>/start", methods=["POST"])
@blp.doc(operationId="startGame", security=TOKEN)
@blp.response(200, GameView, headers=["ETag"])
@blp.alt_response(409)
def start_game(game_id: str) -> Reply[GameView]:
    """Start a game

    For the host, or for a seat if the Game says `any_seat_may_start`. The lobby closes, and
    everybody rolls to see who begins.
    """
    refuse_body()
    caller = callers.caller()
    return game_reply(write_game(game_id, caller, creation.start))


@blp.route("/games/<game_id>/record")
@blp.doc(operationId="getRecord")
@throttling.limited("replays")
@blp.response(200, GameRecord)
@blp.alt_response(409)
def get_record(game_id: str) -> Response:
    """Get a finished game's record

    Save it to a file, and `passgo verify FILE` replays it offline from its seed.
    """
    # A record is sent a small part at a time, so many slow readers can be afforded.
    throttling.begin_long_work(places=lanes.MAX_FOR_A_CALLER)
    game, wording, with_chat = read_game(game_id)
    chunks = records.chunks(services().repository, game, wording, with_chat=with_chat)
    return Response(chunks, content_type="application/json")


@blp.route("/games/<game_id>/forks", methods=["POST"])
@blp.doc(operationId="forkGame", security=MAYBE_TOKEN)
@throttling.creates
@blp.arguments(ForkGameRequest, example=ForkGameRequest(0))
@blp.response(201, CreatedGame, headers=["ETag", "Location"])
@blp.alt_response(409)
def fork_game(wanted: ForkGameRequest, game_id: str) -> Reply[CreatedGame]:
    """Fork a game

    Creates a sandbox from the public position at any moment of play, with new tokens, a new
    seed and freshly shuffled decks. It inherits no secret, and no user's name.
    """
    caller = callers.creator(wanted)
    throttling.begin_long_work()
    outcome = creation.fork(services().repository, caller, game_id, wanted.at_action)
    return created(caller, outcome, wording_for(outcome.game)), written(outcome, at="")


@blp.route("/games/<game_id>/rematch", methods=["POST"])
@blp.doc(operationId="rematchGame", security=TOKEN)
@throttling.limited("creates")
@blp.arguments(SeatQuery, location="query")
@blp.arguments(RematchRequest, example=RematchRequest(lobby=True))
@blp.response(201, GameView, headers=["ETag", "Location"])
@blp.alt_response(409)
def rematch_game(query: SeatQuery, wanted: RematchRequest, game_id: str) -> Reply[GameView]:
    """Play again

    For a seat or the host, once the game is finished. The new game has the same table and
    options, and takes the old tokens. Asking again gives the same one. It starts at once, unless
    the first to ask wanted a `lobby`: then it starts when all are back, or when a seat starts it.
    A user's request always opens a lobby, and invites the other users.
    """
    callers.require_member()
    caller = callers.caller(wanted, player=query.player)
    outcome = rematch(services().repository, caller, game_id, lobby=wanted.lobby)
    return game_reply(outcome, at="")
