"""A user as others see them, and as they and their app do."""

from datetime import datetime
from typing import Annotated

from service.shapes import Shape
from service.timing import moment
from service.users.model import User

_PRIVATE = "For the user and their app:"


class UserStats(Shape):
    """A user's finished games of one rule set. Sandboxes and forks do not count."""

    ruleset: Annotated[str, "The id of the rule set."]
    played: Annotated[int, "All of them, the abandoned ones too."]
    won: Annotated[int, "Those that they won, alone or with others."]
    abandoned: Annotated[int, "Those that they resigned, other than in a debt they could not pay."]
    rating: Annotated[int | None, "After a rated game: 1,000 plus every `rating_change`."] = None
    rated_games: Annotated[int | None, "How many were rated, if any were."] = None


class UserView(Shape):
    """A person, across games and devices."""

    id: Annotated[str, "Their public id."]
    name: Annotated[str, "It may be their own text: show it as text."]
    created_at: Annotated[datetime, "When they first signed in."]
    stats: Annotated[list[UserStats], "One for each rule set that they have played."]
    external_id: Annotated[str | None, f"{_PRIVATE} the app's own id. A guest has none."] = None
    muted: Annotated[bool | None, f"{_PRIVATE} they cannot chat, invite or rename."] = None
    banned: Annotated[bool | None, f"{_PRIVATE} they cannot sign in."] = None
    blocked: Annotated[list[str] | None, f"{_PRIVATE} the users whom they have blocked."] = None


def present(user: User, *, in_private: bool) -> UserView:
    shown = UserView(user.id, user.name, moment(user.created_at), [])
    for ruleset, stats in user.stats.items():
        rated = (stats.rating, stats.rated_games) if stats.rated_games else ()
        shown.stats.append(UserStats(ruleset, stats.played, stats.won, stats.abandoned, *rated))
    if in_private:
        shown.external_id, shown.blocked = user.external_id or None, user.blocked
        shown.muted, shown.banned = user.muted, user.banned
    return shown
