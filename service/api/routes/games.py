"""/v1/games"""

from contextlib import ExitStack, nullcontext
from dataclasses import replace

from flask import Response

from service import lanes
from service.api.http import language
from service.api.http.operations import API_KEY, NOT_MODIFIED, TOKEN, versioned
from service.api.http.responses import json_reply, no_content, written
from service.api.identity import callers, rate_limits
from service.api.queries import GameQuery, GamesQuery, SeatQuery
from service.api.replies import CreatedGame, GameList, SeatToken
from service.api.services import services
from service.engine.facts.event_types import EventType
from service.games import listing
from service.games.access import HOST, Caller, require_host
from service.games.automatic import lobby
from service.games.model import Game, Status
from service.games.replay import history, records
from service.games.replay.records import GameRecord
from service.games.repository import Outcome
from service.games.storage import indexes
from service.games.use_cases import creation, table
from service.games.use_cases.bodies import (
    CreateGameRequest,
    ForkGameRequest,
    RematchRequest,
    UpdateGameRequest,
)
from service.games.use_cases.rematch import rematch
from service.games.views import GameView, present, summarise
from service.rulesets import compiler
from service.shapes.errors import InvalidError
from service.text.wording import Wording

resource = versioned("Games", "Creating, finding, reading and ending games.")

_CREATED = ("ETag", "Location")


def created(caller: Caller, outcome: Outcome, wording: Wording) -> CreatedGame:
    assert outcome.write
    game = outcome.game
    seats = [
        SeatToken(event.player, None if event.bot else caller.new_token(game, 1, event.player))
        for event in outcome.write.events(wording)
        if event.type is EventType.PLAYER_JOINED and event.player
    ]
    return CreatedGame(
        present(game, wording), caller.new_token(game, 1, HOST), caller.new_join_code(game), seats
    )


@resource.operation(
    "POST",
    "/games",
    "createGame",
    who=API_KEY,
    body=CreateGameRequest,
    status=201,
    reply=CreatedGame,
    headers=_CREATED,
)
def create_game(wanted: CreateGameRequest) -> Response:
    """Create a game

    Opens a lobby or, with `start`, begins at once. Keep the tokens: they are shown only here.
    With `setup` it is a sandbox, which can begin in any position that play could reach.
    """
    caller = callers.creator(wanted)
    plays_itself = wanted.start and all(seat.bot for seat in wanted.players)
    with lanes.SLOW.admit() if plays_itself else nullcontext():
        outcome = creation.create(services().repository, services().languages, caller, wanted)
    return written(
        outcome, created(caller, outcome, language.set_for_game(outcome.game)), 201, at=""
    )


@resource.operation("GET", "/games", "listGames", query=GamesQuery, reply=GameList)
def list_games(query: GamesQuery) -> Response:
    """List games

    The games that were created with `listed`, newest first. With `ids`, one call watches up
    to 100 tables.
    """
    repository, ruleset, status = services().repository, query.ruleset, query.status
    if ruleset and not compiler.is_id(ruleset):
        raise compiler.unknown(ruleset, "ruleset")
    if not query.ids:
        names = indexes.public_indexes(ruleset, status, query.open)
        games, more = listing.page(repository, names, query.after, query.limit)
    elif query.after:
        raise InvalidError("after", "Cannot be used with ids, which come in one page.")
    else:
        games, more = listing.readable(repository, list(dict.fromkeys(query.ids))), None
    wanted = (g for g in games if ruleset in (None, g.board.id) and status in (None, g.status))
    if query.open:
        since = repository.now() - lobby.IDLE_AFTER
        wanted = (game for game in wanted if game.is_open and game.updated_at > since)
    return json_reply(GameList(list(map(summarise, wanted)), more))


@resource.operation(
    "GET",
    "/games/<game_id>",
    "getGame",
    query=GameQuery,
    reply=GameView,
    headers=["ETag"],
    reads=["If-None-Match"],
    responses={304: NOT_MODIFIED},
)
def get_game(query: GameQuery, game_id: str) -> Response:
    """Get a game

    With `wait` it is a long poll, which answers when the conditions given all hold, the game
    is finished, or the wait is over. A bot needs only `?wait=30&waiting_for=p1`.
    """
    repository = services().repository
    if query.at_action is not None:
        if query.wait or query.waiting_for or query.after_version is not None:
            raise InvalidError("at_action", "Cannot be used with a long poll: the past stays put.")
        rate_limits.spend("replays")
        with lanes.SLOW.admit():
            past = history.game_at(repository, repository.load(game_id), query.at_action)
        return json_reply(present(past, language.set_for_game(past)))

    def is_ready(game: Game) -> bool:
        if game.status is Status.FINISHED:
            return True
        if query.after_version is not None and game.version <= query.after_version:
            return False
        player = game.position.find(query.waiting_for or "")
        return player is None or player.out or player.id in game.attention

    update = services().watcher.poll(game_id, is_ready, query.wait)
    game, wording = update.game, language.set_for_game(update.game)
    if query.waiting_for and query.waiting_for not in game.seats:
        raise InvalidError("waiting_for", "This game has no such player.")
    if callers.already_has(game.etag):
        return json_reply(b"", 304, game.etag)
    return json_reply(update.body(wording), etag=game.etag)


@resource.operation(
    "PATCH",
    "/games/<game_id>",
    "updateGame",
    who=TOKEN,
    body=UpdateGameRequest,
    reply=GameView,
    headers=["ETag"],
    errors=[409],
)
def update_game(wanted: UpdateGameRequest, game_id: str) -> Response:
    """Change a table, or pause it

    For the host. A pause holds the bots, the orders, the clock and the wait for a stand-in.
    """
    caller, languages = callers.caller(), services().languages
    outcome = services().repository.write(
        game_id, caller, lambda transaction: table.update(transaction, caller, wanted, languages)
    )
    return written(outcome, present(outcome.game, language.set_for_game(outcome.game)))


@resource.operation("DELETE", "/games/<game_id>", "deleteGame", who=TOKEN, status=204)
def delete_game(game_id: str) -> Response:
    """Delete a game

    For the host. It removes every trace, and closes the game's streams.
    """
    caller = callers.caller()
    services().repository.delete(game_id, lambda game: require_host(game, caller))
    return no_content()


@resource.operation(
    "POST",
    "/games/<game_id>/start",
    "startGame",
    who=TOKEN,
    reply=GameView,
    headers=["ETag"],
    errors=[409],
)
def start_game(game_id: str) -> Response:
    """Start a game

    For the host, or for a seat if the Game says `any_seat_may_start`. The lobby closes, and
    everybody rolls to see who begins.
    """
    caller = callers.caller()
    outcome = services().repository.write(
        game_id, caller, lambda transaction: creation.start(transaction, caller)
    )
    return written(outcome, present(outcome.game, language.set_for_game(outcome.game)))


@resource.operation("GET", "/games/<game_id>/record", "getRecord", reply=GameRecord, errors=[409])
def get_record(game_id: str) -> Response:
    """Get a finished game's record

    Save it to a file, and `passgo verify FILE` replays it offline from its seed.
    """
    rate_limits.spend("replays")
    repository = services().repository
    with ExitStack() as entered:
        entered.enter_context(lanes.SLOW.admit())
        game = repository.load(game_id)
        chunks = records.chunks(repository, game, language.set_for_game(game))
        response = Response(chunks, content_type="application/json")
        response.call_on_close(entered.pop_all().close)
        return response


@resource.operation(
    "POST",
    "/games/<game_id>/forks",
    "forkGame",
    who=API_KEY,
    body=ForkGameRequest,
    status=201,
    reply=CreatedGame,
    headers=_CREATED,
    errors=[409],
)
def fork_game(wanted: ForkGameRequest, game_id: str) -> Response:
    """Fork a game

    Creates a sandbox from the public position at any moment of play, with new tokens, a new
    seed and freshly shuffled decks. It inherits no secret.
    """
    caller = callers.creator(wanted)
    with lanes.SLOW.admit():
        outcome = creation.fork(services().repository, caller, game_id, wanted.at_action)
    return written(
        outcome, created(caller, outcome, language.set_for_game(outcome.game)), 201, at=""
    )


@resource.operation(
    "POST",
    "/games/<game_id>/rematch",
    "rematchGame",
    who=TOKEN,
    query=SeatQuery,
    body=RematchRequest,
    status=201,
    reply=GameView,
    headers=_CREATED,
    errors=[409],
)
def rematch_game(query: SeatQuery, wanted: RematchRequest, game_id: str) -> Response:
    """Play again

    For a seat or the host, once the game is finished. The new game has the same table and
    options, and takes the old tokens. Asking again gives the same one. It starts at once, unless
    the first to ask wanted a `lobby`: then it starts when all are back, or when a seat starts it.
    """
    rate_limits.spend("creates")
    # No body and an empty one are the same request, as in the first release.
    caller = callers.caller(wanted if wanted.lobby else None, player=query.player)
    caller = replace(caller, sponsor=rate_limits.sponsor())
    outcome = rematch(services().repository, caller, game_id, lobby=wanted.lobby)
    return written(outcome, present(outcome.game, language.set_for_game(outcome.game)), 201, at="")
