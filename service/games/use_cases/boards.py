"""Posting a board, and a user's list of those that they have posted."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated

from service.games.library import Claim, Library, TooManyRulesetsError, record_of
from service.games.rights import Caller
from service.rulesets import compiler
from service.rulesets.board import Board
from service.shapes import Shape
from service.store.ports import require_room
from service.timing import moment
from service.users.directory import Users
from service.users.model import PostedRuleset, User

MAX_FOR_A_USER = 100


class UserRuleset(Shape):
    """A rule set that a user has posted."""

    id: Annotated[str, "Its id."]
    name: Annotated[str, "Its name. It is the user's own text: show it as text."]
    posted_at: Annotated[datetime, "When they first posted it."]


class UserRulesetList(Shape):
    """A user's rule sets."""

    items: Annotated[list[UserRuleset], "Newest first, and 100 at most."]


def post(
    users: Users, library: Library, caller: Caller, board: Board, count: Callable[[int], None]
) -> None:
    """`count` is given the bytes that are new to the store, and holds the caller to their limit."""

    def add_to_list(user: User) -> None:
        _check_list_has_room(user, board)
        user.rulesets.setdefault(board.id, PostedRuleset(board.definition.name or "", users.now()))

    if caller.user:
        _check_list_has_room(users.require_signed_in(caller.user), board)
    if not library.load(board.id):
        require_room(users.store, record_of(board.id))
        if not caller.app:
            count(len(compiler.canonical(board)))
    if caller.user:
        users.change(caller.user.id, add_to_list)
    claim = Claim.LISTED if caller.user else Claim.FOR_GOOD if caller.app else Claim.PASSING
    library.keep(board, claim, caller.app)


def _check_list_has_room(user: User, board: Board) -> None:
    if board.id not in user.rulesets and len(user.rulesets) >= MAX_FOR_A_USER:
        raise TooManyRulesetsError


def list_of(user: User) -> UserRulesetList:
    posted = reversed(user.rulesets.items())
    return UserRulesetList([UserRuleset(id, each.name, moment(each.at)) for id, each in posted])


def forget(users: Users, library: Library, user_id: str, ruleset_id: str) -> None:
    take_off_list(users, user_id, ruleset_id)
    if compiler.POSTED_ID.fullmatch(ruleset_id):
        library.release(ruleset_id)


def take_off_list(users: Users, user_id: str, ruleset_id: str) -> None:
    def drop(user: User) -> None:
        user.rulesets.pop(ruleset_id, None)

    users.change(user_id, drop)
