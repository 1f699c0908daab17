"""/v1/users and /v1/leaderboards"""

from functools import partial
from typing import Annotated

from flask import Response
from msgspec import Meta

from service.api.http import callers, throttling
from service.api.http.blueprint import MAYBE_TOKEN, TOKEN, USER, After, Blueprint, Limit, Wait
from service.api.http.responses import empty
from service.api.routes.rulesets import board_or_404
from service.api.services import services
from service.games import indexes, listing
from service.games.gates import admit_to_app
from service.games.live.inbox import Inbox
from service.games.model import Status
from service.games.rights import TokenRequiredError
from service.games.use_cases import boards, moderating
from service.games.use_cases.boards import UserRulesetList
from service.games.use_cases.moderating import NotYourUserError
from service.games.views import UserGame, summarise_for_user
from service.shapes import OneOf, Shape, Word
from service.shapes.errors import InvalidError
from service.users import moderation
from service.users.model import User
from service.users.moderation import UpdateUserRequest
from service.users.views import LEADERBOARD_CURSOR, Leaderboard, UserView, leaderboard_page, present


class UserGamesQuery(Shape):
    status: Annotated[Status | None, "Only games that have come this far."] = None
    attention: Annotated[bool, "Only games that need the user now."] = False
    after: After = None
    limit: Limit = 100


class InboxQuery(Shape):
    after: Annotated[Word | None, "The `cursor` of the inbox as you last saw it."] = None
    wait: Annotated[Wait, "While it is still as `after`, wait up to this many seconds."] = 0


class LeaderboardQuery(Shape):
    app: Annotated[
        Annotated[str, Meta(max_length=64)] | None,
        "An app's id; else the caller's, or the server's own.",
    ] = None
    around: Annotated[Word | None, "With a user's token: the page around them.", OneOf(("me",))] = (
        None
    )
    after: Annotated[
        Annotated[str, Meta(pattern=LEADERBOARD_CURSOR, description="the next of a page")] | None,
        "The `next` of the page before.",
    ] = None
    limit: Limit = 100


class UserGameList(Shape):
    """A page of a user's games."""

    items: Annotated[list[UserGame], "The games, newest first."]
    next: Annotated[str | None, "If there are more: pass it as `after`."] = None


blp = Blueprint(
    "Users",
    __name__,
    url_prefix="/v1",
    description="People, across games and devices. In a path, `me` is the caller's own id.",
)


def user_id_in(part: str) -> str:
    return callers.session().user.id if part == "me" else part


def _is_own_or_apps(user: User) -> bool:
    caller = callers.caller()
    return caller.user.id == user.id if caller.user else bool(caller.app) and caller.app == user.app


def _shown(user: User) -> UserView:
    to_moderator = callers.caller().moderates(user.app)
    return present(user, in_private=_is_own_or_apps(user), to_moderator=to_moderator)


def own_or_apps(user_id: str) -> User:
    """The user of a route that only they or their app may call."""
    if not ((caller := callers.caller()).user or caller.app):
        raise TokenRequiredError
    user = services().users.require(user_id_in(user_id))
    if not _is_own_or_apps(user):
        raise NotYourUserError("Only that user or their app may do this.")
    return user


@blp.route("/users/<user_id>")
@blp.doc(operationId="getUser", security=MAYBE_TOKEN)
@blp.response(200, UserView)
def get_user(user_id: str) -> UserView:
    """Get a user

    Anybody may see their name and statistics, unless their app is private. They and their app
    see the rest too.
    """
    users = services().users
    user = users.require(user_id_in(user_id))
    admit_to_app(users, user.app, callers.caller())
    return _shown(user)


@blp.route("/users/<user_id>", methods=["PATCH"])
@blp.doc(operationId="updateUser", security=TOKEN)
@blp.arguments(UpdateUserRequest, example=UpdateUserRequest("Ada"))
@blp.response(200, UserView)
def update_user(wanted: UpdateUserRequest, user_id: str) -> UserView:
    """Rename, mute or ban a user

    A user may change their name. Their app's moderators may also mute and ban them, and their app
    may make them a moderator. A ban ends their sessions, takes them out of lobbies and resigns
    their games. An erased user can be muted or banned by the id in a report, and freed likewise.
    """
    if not ((caller := callers.caller()).user or caller.app):
        raise TokenRequiredError
    users = services().users
    return _shown(moderating.update_user(users, caller, user_id_in(user_id), wanted))


@blp.route("/users/<user_id>", methods=["DELETE"])
@blp.doc(operationId="eraseUser", security=TOKEN)
@blp.response(202)
def erase_user(user_id: str) -> Response:
    """Erase a user

    For the user, or their app. It cannot be undone. Their sessions end at once, and their names,
    messages and ids then go from every game. Their sandboxes are deleted, and their rule sets
    forgotten. Everybody else's games and ratings stay whole.
    """
    moderation.erase(services().users, own_or_apps(user_id).id)
    return empty(202)


@blp.route("/users/<user_id>/games")
@blp.doc(operationId="listUserGames", security=TOKEN)
@blp.arguments(UserGamesQuery, location="query")
@blp.response(200, UserGameList)
def list_user_games(query: UserGamesQuery, user_id: str) -> UserGameList:
    """List a user's games

    For the user, or their app. Those in which they have a seat or are the host, newest first.
    """
    user = own_or_apps(user_id)
    throttling.begin_page(query.limit)
    names, show = (
        indexes.user_indexes(user, query.status, query.attention),
        partial(summarise_for_user, user),
    )
    return UserGameList(*listing.page(services().repository, names, query.after, query.limit, show))


@blp.route("/users/me/inbox")
@blp.doc(operationId="getInbox", security=USER)
@blp.arguments(InboxQuery, location="query")
@blp.response(200, Inbox)
def get_inbox(query: InboxQuery) -> Inbox:
    """Get the games that need the user, and their invitations

    With `after` and `wait` it is a long poll, which answers when either list gains or loses a
    game, or the `decision` of one of its games changes.
    """
    sponsor = callers.identity().sponsor
    return services().watcher.poll_inbox(callers.session(), sponsor, query.after, query.wait)


@blp.route("/users/me/rulesets")
@blp.doc(operationId="listUserRulesets", security=USER)
@blp.response(200, UserRulesetList)
def list_user_rulesets() -> UserRulesetList:
    """List the rule sets that the user has posted

    Each is kept for as long as it is in the list.
    """
    return boards.list_of(services().users.require_signed_in(callers.session().user))


@blp.route("/users/me/rulesets/<ruleset_id>", methods=["DELETE"])
@blp.doc(operationId="forgetRuleset", security=USER)
@blp.response(204)
def forget_ruleset(ruleset_id: str) -> Response:
    """Forget a rule set

    It leaves the user's list, if it is there. It is removed, unless a game or another list has it.
    """
    throttling.begin_long_work()
    user_id = callers.session().user.id
    boards.forget(services().users, services().library, user_id, ruleset_id)
    return empty()


@blp.route("/users/me/blocks/<user_id>", methods=["PUT"])
@blp.doc(operationId="blockUser", security=USER)
@blp.response(204)
@blp.alt_response(409)
def block_user(user_id: str) -> Response:
    """Block a user

    They can then neither invite the caller nor join a table that the caller hosts. A front end
    should hide their chat. Quick match pays no heed.
    """
    moderation.block(services().users, callers.session().user.id, user_id_in(user_id))
    return empty()


@blp.route("/users/me/blocks/<user_id>", methods=["DELETE"])
@blp.doc(operationId="unblockUser", security=USER)
@blp.response(204)
def unblock_user(user_id: str) -> Response:
    """Unblock a user

    It does nothing if they are not blocked.
    """
    moderation.unblock(services().users, callers.session().user.id, user_id_in(user_id))
    return empty()


@blp.route("/leaderboards/<ruleset_id>")
@blp.doc(operationId="getLeaderboard", security=MAYBE_TOKEN)
@blp.arguments(LeaderboardQuery, location="query")
@blp.response(200, Leaderboard)
def get_leaderboard(query: LeaderboardQuery, ruleset_id: str) -> Leaderboard:
    """Get a leaderboard

    The users of one app by their rating in a rule set. It has those who have
    played five rated games of it, and nobody who is banned. A private app's is for its members.
    """
    users, app = services().users, query.app or callers.caller().home
    if query.app and query.app not in users.apps:
        raise InvalidError("app", "There is no such app.")
    admit_to_app(users, app, callers.caller())
    around = users.require(callers.session().user.id) if query.around else None
    if around and (query.after or around.app != app):
        raise InvalidError("around", "Cannot be used with after, or with another app than yours.")
    throttling.begin_page(query.limit)
    return leaderboard_page(
        users, app, board_or_404(ruleset_id).id, query.after, around, query.limit
    )
