"""/v1/rulesets"""

from collections.abc import Callable
from functools import partial, wraps
from typing import Annotated, ParamSpec, TypeVar

from flask import g

from service.api.http import callers, throttling
from service.api.http.blueprint import MAYBE_TOKEN, Blueprint
from service.api.http.parsing import DefinitionParser
from service.api.http.responses import (
    Reply,
    language_asked_for,
    replayed,
    set_language,
    wording_for_board,
)
from service.api.services import services
from service.design import errors, odds, warnings
from service.design.odds import BoardOdds
from service.design.warnings import DefinitionWarning
from service.games import gates
from service.games.rate_limits import STORED
from service.games.use_cases import boards
from service.rulesets import compiler
from service.rulesets.board import Board
from service.rulesets.definition import RulesetDefinition
from service.shapes import Shape
from service.shapes.errors import CodedError, InvalidError
from service.text.ruleset.view import Ruleset, describe


class RulesetCheck(Shape):
    """A definition that can be posted as it is."""

    id: Annotated[str, "The id that it would have."]
    ruleset: Annotated[Ruleset, "The rule set that it would be."]
    warnings: Annotated[list[DefinitionWarning], "Likely slips: the first hundred."]


class RulesetList(Shape):
    """The rule sets."""

    items: Annotated[list[Ruleset], "In the operator's order."]


P = ParamSpec("P")
R = TypeVar("R")

blp = Blueprint(
    "Rulesets",
    __name__,
    url_prefix="/v1",
    description="The games that can be played: boards, decks, movers and options.",
)
blp.ARGUMENTS_PARSER = DefinitionParser()


class NoSuchRulesetError(CodedError):
    """There is no such rule set."""

    status, code = 404, "ruleset_not_found"


def board_or_404(ruleset_id: str) -> Board:
    if ruleset_id not in compiler.BUILT_IN:
        throttling.begin_long_work()
    if board := services().library.find(ruleset_id):
        return board
    detail = f"The rule sets are {', '.join(compiler.BUILT_IN)}, and those that were posted here."
    raise NoSuchRulesetError(detail)


def _described(board: Board) -> Ruleset:
    return describe(wording_for_board(board), services().languages)


def _in_a_designers_words(view: Callable[P, R]) -> Callable[P, R]:
    """Give each error its `text`. Put it above `arguments`, which finds most of them."""

    @wraps(view)
    def explained(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return view(*args, **kwargs)
        except InvalidError as error:
            find, languages = services().library.find, services().languages
            spoken = errors.explain(error, g.get("posted"), find, languages, language_asked_for())
            set_language(spoken)
            raise

    return explained


@blp.route("/rulesets")
@blp.doc(operationId="listRulesets")
@blp.response(200, RulesetList)
def list_rulesets() -> RulesetList:
    """List the rule sets

    Those that the operator offers, each in full. Any other that was posted can be played too.
    """
    throttling.begin_long_work()
    # Backwards, so that `Content-Language` is the first one's.
    described = list(map(_described, reversed(services().listed_boards())))
    return RulesetList(described[::-1])


@blp.route("/rulesets", methods=["POST"])
@blp.doc(operationId="createRuleset", security=MAYBE_TOKEN)
@throttling.creates
@_in_a_designers_words
@blp.arguments(RulesetDefinition)
@blp.response(201, Ruleset, headers=["Location"])
@blp.alt_response(409)
def create_ruleset(definition: RulesetDefinition) -> Reply[Ruleset]:
    """Post a rule set of your own

    The definition is 256 KiB at most. The id comes from its content, so posting it again, to any
    server, gives the same id. One on which play could stick or loop is a 422 that says why.
    A user's and an app's are kept. Anybody else's lasts 90 days from its latest game.
    """
    caller = callers.creator(definition, issues_token=False)
    gates.admit_words(services().users, caller.home, caller)
    throttling.begin_long_work(places=1)
    board = compiler.compile_definition(definition, services().library.find)
    is_replayed = callers.claim_key(caller.retry)
    boards.post(
        services().users, services().library, caller, board, partial(throttling.spend, STORED)
    )
    return _described(board), {"Location": f"/v1/rulesets/{board.id}"} | replayed(is_replayed)


@blp.route("/rulesets/checks", methods=["POST"])
@blp.doc(operationId="checkRuleset", security=MAYBE_TOKEN)
@throttling.limited("pictures", needs_key=True)
@_in_a_designers_words
@blp.arguments(RulesetDefinition)
@blp.response(200, RulesetCheck)
def check_ruleset(definition: RulesetDefinition) -> RulesetCheck:
    """Check a definition

    It gives what posting it would give, with warnings of likely slips, and stores nothing.
    """
    throttling.begin_long_work(places=1)
    board = compiler.compile_definition(definition, services().library.find)
    slips = warnings.find(wording_for_board(board), definition, services().languages)
    return RulesetCheck(board.id, _described(board), slips)


@blp.route("/rulesets/<ruleset_id>")
@blp.doc(operationId="getRuleset")
@blp.response(200, Ruleset)
def get_ruleset(ruleset_id: str) -> Ruleset:
    """Get a rule set

    All that a front end needs to draw the board and the deeds, and to offer the options.
    """
    return _described(board_or_404(ruleset_id))


@blp.route("/rulesets/<ruleset_id>/definition")
@blp.doc(operationId="getDefinition")
@blp.response(200, RulesetDefinition)
def get_definition(ruleset_id: str) -> RulesetDefinition:
    """Get a rule set's definition

    It is whole, with no `base`: something to edit and post.
    """
    board = board_or_404(ruleset_id)
    set_language(board.languages[0])
    return board.definition


@blp.route("/rulesets/<ruleset_id>/odds")
@blp.doc(operationId="getOdds")
@throttling.limited("advice")
@blp.response(200, BoardOdds)
def get_odds(ruleset_id: str) -> BoardOdds:
    """Get a rule set's odds

    How often each space is landed on, and how soon each group pays for itself, under the default
    options. With `speed_die`, each move is by the dice's total, and `onward` goes no further.
    """
    throttling.begin_long_work()
    board = board_or_404(ruleset_id)
    return odds.describe(wording_for_board(board), board.options)
