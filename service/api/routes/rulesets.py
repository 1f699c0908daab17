"""/v1/rulesets"""

from flask import Response

from service import lanes
from service.api.http import language
from service.api.http.operations import API_KEY, versioned
from service.api.http.problems import ApiError, HttpErrorCode
from service.api.http.responses import json_reply
from service.api.identity import callers
from service.api.replies import RulesetList
from service.api.services import services
from service.games.storage import receipts
from service.rulesets import compiler
from service.rulesets.board import Board
from service.rulesets.definition import MAX_BYTES, RulesetDefinition
from service.text.ruleset.view import Ruleset, describe

resource = versioned("Rulesets", "The games that can be played: boards, decks, movers and options.")


def _board(ruleset_id: str) -> Board:
    if board := services().repository.library.find(ruleset_id.lower()):
        return board
    detail = f"The rule sets are {', '.join(compiler.BUILT_IN)}, and those that were posted here."
    raise ApiError(HttpErrorCode.RULESET_NOT_FOUND, detail)


def _described(board: Board) -> Ruleset:
    return describe(language.set_for_board(board), services().languages)


@resource.operation("GET", "/rulesets", "listRulesets", reply=RulesetList)
def list_rulesets() -> Response:
    """List the rule sets

    Those that the operator offers, each in full. Any other that was posted can be played too.
    """
    # Backwards, so that `Content-Language` is the first one's.
    described = list(map(_described, reversed(services().listed_boards)))
    return json_reply(RulesetList(described[::-1]))


@resource.operation(
    "POST",
    "/rulesets",
    "createRuleset",
    who=API_KEY,
    body=RulesetDefinition,
    max_body=MAX_BYTES,
    status=201,
    reply=Ruleset,
    headers=["Location"],
    errors=[409],
)
def create_ruleset(definition: RulesetDefinition) -> Response:
    """Post a rule set of your own

    The definition is 256 KiB at most. The id comes from its content, so posting it again, to any
    server, gives the same id. One on which play could stick or loop is a 422 that says why.
    """
    caller, repository = callers.creator(definition, issues_token=False), services().repository
    with lanes.SLOW.admit():
        board = compiler.compile_definition(definition, repository.library.find)
    is_replayed = receipts.claim_key(repository.store.documents, caller.retry, repository.now())
    if caller.app:
        repository.library.keep_for_app(board, caller.app, repository.store.counters)
    else:
        repository.library.keep(board, repository.kept_until())
    response = json_reply(_described(board), 201)
    response.headers["Location"] = f"/v1/rulesets/{board.id}"
    if is_replayed:
        response.headers["Idempotent-Replayed"] = "true"
    return response


@resource.operation("GET", "/rulesets/<ruleset_id>", "getRuleset", reply=Ruleset)
def get_ruleset(ruleset_id: str) -> Response:
    """Get a rule set

    All that a front end needs to draw the board and the deeds, and to offer the options.
    """
    return json_reply(_described(_board(ruleset_id)))


@resource.operation(
    "GET", "/rulesets/<ruleset_id>/definition", "getDefinition", reply=RulesetDefinition
)
def get_definition(ruleset_id: str) -> Response:
    """Get a rule set's definition

    It is whole, with no `base`: something to edit and post.
    """
    board = _board(ruleset_id)
    language.announce(board.languages[0])
    return json_reply(board.definition)
