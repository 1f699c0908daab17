"""/v1/games/{id}/board.png, .svg and .txt; and a rule set's empty board"""

from collections.abc import Callable, Hashable
from typing import Annotated, Any

from flask import Response
from msgspec import Meta

from service.api.http import callers, throttling
from service.api.http.blueprint import TEXT, Blueprint
from service.api.http.games import MomentQuery, Reading, read_game
from service.api.http.responses import INERT, empty, tagged, wording_for_board
from service.api.routes.rulesets import board_or_404
from service.api.services import services
from service.engine.facts.vocabulary import Reason
from service.games.replay import history
from service.games.views import present
from service.pictures import svg
from service.shapes import Shape, Word
from service.shapes.errors import InvalidError
from service.text import briefing
from service.text.briefing import MOST_NEWS, write_brief

_Width = Annotated[int, "In pixels; 1080 if left out.", Meta(ge=100, le=2_400)]
_PNG: dict[str, Any] = {
    "schema": TEXT | {"format": "binary"},
    "content_type": "image/png",
    "example": "(a PNG image)",
}
_SVG: dict[str, Any] = {
    "schema": TEXT,
    "content_type": "image/svg+xml",
    "example": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 1000">...</svg>',
}


class WidthQuery(Shape):
    width: _Width = 1_080


class PngQuery(MomentQuery):
    width: _Width = 1_080


class BriefingQuery(MomentQuery):
    player: Annotated[
        Word | None, "End with this player's legal actions, numbered from 1 in the Game's order."
    ] = None
    brief: Annotated[
        bool,
        "In 1,000 characters at most: what has happened since the player's last action, "
        "everybody's cash, and the notation of what the player can do.",
    ] = False


blp = Blueprint(
    "Pictures",
    __name__,
    url_prefix="/v1",
    description="The position, for chats, link previews, screen readers and language models.",
)


def _reply(
    game_id: str,
    query: MomentQuery,
    content_type: str,
    draw: Callable[[Reading], bytes],
    variant: Hashable = None,
) -> Response:
    throttling.begin_long_work()
    latest, wording, with_chat = read_game(game_id)
    repository, at_action = services().repository, query.at_action
    if callers.already_has(latest.etag):
        return empty(304, tagged(latest.etag))

    def make() -> bytes:
        if at_action is not None:
            throttling.spend("replays")
        game = latest if at_action is None else history.game_at(repository, latest, at_action)
        return draw(Reading(game, wording, with_chat))

    key = game_id, latest.etag, at_action, wording.language, content_type, variant, with_chat
    headers = tagged(latest.etag) | INERT
    return Response(services().pictures.get(key, make), 200, headers, content_type=content_type)


@blp.route("/games/<game_id>/board.png")
@blp.doc(operationId="getBoardPng")
@throttling.limited("pictures")
@blp.arguments(PngQuery, location="query")
@blp.response(200, **_PNG, headers=["ETag"])
@blp.alt_response(304)
def get_png(query: PngQuery, game_id: str) -> Response:
    """Get a picture of the board

    It is square, and shows the owners, buildings, mortgages, movers and cash, and whose move it is.
    """

    def draw(shown: Reading) -> bytes:
        return services().renderer.png(svg.draw(shown.game, shown.wording), query.width)

    return _reply(game_id, query, "image/png", draw, query.width)


@blp.route("/games/<game_id>/board.svg")
@blp.doc(operationId="getBoardSvg")
@throttling.limited("pictures")
@blp.arguments(MomentQuery, location="query")
@blp.response(200, **_SVG, headers=["ETag"])
@blp.alt_response(304)
def get_svg(query: MomentQuery, game_id: str) -> Response:
    """Get the board as a drawing

    The same picture as the PNG, at any size.
    """
    return _reply(
        game_id, query, "image/svg+xml", lambda shown: svg.draw(shown.game, shown.wording).encode()
    )


@blp.route("/games/<game_id>/board.txt")
@blp.doc(operationId="getBoardText")
@throttling.limited("pictures")
@blp.arguments(BriefingQuery, location="query")
@blp.response(200, TEXT, content_type="text/plain", headers=["ETag"])
@blp.alt_response(304)
def get_text(query: BriefingQuery, game_id: str) -> Response:
    """Get the position in words

    A short briefing that is enough to choose a move from. It holds users' own text.
    """

    def write(shown: Reading) -> bytes:
        game, wording, with_chat = shown
        if query.player and query.player not in game.seats:
            raise InvalidError("player", "This game has no such player.")
        games, view = services().store.games, present(game, wording)
        if query.brief:
            news = history.news_for(
                games, game, wording, query.player, MOST_NEWS, with_chat=with_chat
            )
            # The next event tells of the building, so its price can be spared.
            told = [event.text for event in news if event.reason != Reason.BUILDING]
            return write_brief(wording, view, told, query.player, paused=view.paused).encode()
        news = history.news_for(
            games, game, wording, None, briefing.LATEST_EVENTS, with_chat=with_chat
        )
        told = [event.text for event in news]
        return briefing.write(wording, game.position, view, told, query.player).encode()

    return _reply(game_id, query, "text/plain; charset=utf-8", write, (query.player, query.brief))


def _empty_board(ruleset_id: str, width: int | None) -> bytes:
    """As a PNG of that width, or else as SVG."""
    throttling.begin_long_work()
    wording = wording_for_board(board_or_404(ruleset_id))

    def make() -> bytes:
        drawing = svg.draw_empty(wording)
        return services().renderer.png(drawing, width) if width else drawing.encode()

    return services().pictures.get((wording.board.id, wording.language, width), make)


@blp.route("/rulesets/<ruleset_id>/board.png")
@blp.doc(operationId="getRulesetPng")
@throttling.limited("pictures")
@blp.arguments(WidthQuery, location="query")
@blp.response(200, **_PNG)
def get_ruleset_png(query: WidthQuery, ruleset_id: str) -> Response:
    """Get a picture of a rule set's empty board

    It is square, and shows the names, colours and prices.
    """
    return Response(_empty_board(ruleset_id, query.width), 200, INERT, content_type="image/png")


@blp.route("/rulesets/<ruleset_id>/board.svg")
@blp.doc(operationId="getRulesetSvg")
@throttling.limited("pictures")
@blp.response(200, **_SVG)
def get_ruleset_svg(ruleset_id: str) -> Response:
    """Get a rule set's empty board as a drawing

    The same picture as the PNG, at any size.
    """
    return Response(_empty_board(ruleset_id, None), 200, INERT, content_type="image/svg+xml")
