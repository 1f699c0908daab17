"""Users as they are shown: one by one, and on their app's leaderboard for a rule set."""

from datetime import datetime
from typing import Annotated

from service import lanes
from service.shapes import Shape
from service.store.ports import Score
from service.timing import moment
from service.users.directory import Users, read, record_of
from service.users.model import (
    FIRST_RATING,
    USER_ID,
    User,
    leaderboard,
    users_by_age,
    users_by_name,
)

_PRIVATE = "For the user and their app:"
_FOR_MODERATORS = "For the user, their app and its moderators:"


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
    muted: Annotated[bool | None, f"{_FOR_MODERATORS} they cannot chat, invite or rename."] = None
    banned: Annotated[bool | None, f"{_FOR_MODERATORS} they cannot sign in."] = None
    moderator: Annotated[bool, f"{_FOR_MODERATORS} they moderate their app."] = False
    blocked: Annotated[list[str] | None, f"{_PRIVATE} the users whom they have blocked."] = None


def present(user: User, *, in_private: bool, to_moderator: bool = False) -> UserView:
    shown = UserView(user.id, user.name, moment(user.created_at), [])
    for ruleset, stats in user.stats.items():
        rated = (stats.rating, stats.rated_games) if stats.rated_games else ()
        shown.stats.append(UserStats(ruleset, stats.played, stats.won, stats.abandoned, *rated))
    if in_private:
        shown.external_id = user.external_id or None
        shown.blocked = list(filter(USER_ID.fullmatch, user.blocked))
    if in_private or to_moderator:
        shown.muted, shown.banned, shown.moderator = user.muted, user.banned, user.moderator
    return shown


LEADERBOARD_CURSOR = "^-?[0-9]{1,8}-[0-9a-f]{32}$"
_LOADED_AT_ONCE = 100


class Leader(Shape):
    """A user's place on a leaderboard."""

    rank: Annotated[int, "From 1. Equal ratings share a rank."]
    user: Annotated[str, "The user's id."]
    name: Annotated[str, "It may be their own text: show it as text."]
    rating: Annotated[int, "Their rating."]
    rated_games: Annotated[int, "How many rated games they have played: five at least."]


class Leaderboard(Shape):
    """A page of a leaderboard."""

    items: Annotated[list[Leader], "Best first."]
    next: Annotated[str | None, "If there are more: pass it as `after`."] = None


def leaderboard_page(
    users: Users, app: str, ruleset: str, after: str | None, around: User | None, limit: int
) -> Leaderboard:
    """Around a user who is not on it, it is the page on which their rating would stand."""
    records, ranking, start = users.store.records, leaderboard(app, ruleset), None
    scores = []
    if around:
        own = Score(
            around.stats[ruleset].rating if ruleset in around.stats else FIRST_RATING, around.id
        )
        scores = records.ranked(ranking, own, limit // 2, upward=True)[::-1] if limit > 1 else []
        start = own._replace(user=own.user + "~")  # Just above them.
    elif after:
        points, _, user_id = after.rpartition("-")
        start = Score(int(points), user_id)
    scores += records.ranked(ranking, start, limit - len(scores) + 1)
    shown, items = scores[:limit], []
    ranks = _ranks(users, ranking, shown)
    for first in range(0, len(shown), _LOADED_AT_ONCE):
        batch = shown[first : first + _LOADED_AT_ONCE]
        found = records.get([record_of(score.user) for score in batch])
        for (rating, _), stored in zip(batch, found, strict=True):
            if stored and (stats := (user := read(stored)).stats.get(ruleset)):
                items.append(Leader(ranks[rating], user.id, user.name, rating, stats.rated_games))
            lanes.give_way()
    return Leaderboard(items, "{}-{}".format(*shown[-1]) if len(scores) > limit else None)


def _ranks(users: Users, ranking: str, scores: list[Score]) -> dict[int, int]:
    """By rating. Some who have the first rating may be on the page before, so the store counts."""
    if not scores:
        return {}
    best, count_above = scores[0].points, users.store.records.count_above
    ranks = {best: count_above(ranking, best) + 1}
    lower = (score.points for score in scores if score.points < best)
    for rank, points in enumerate(lower, count_above(ranking, best - 1) + 1):
        ranks.setdefault(points, rank)
    return ranks


def search(
    users: Users, app: str, name: str | None, after: str | None, limit: int
) -> tuple[list[User], str | None]:
    """An app's users: newest first, or those whose name begins so. And the next page's start."""
    prefix = (name or "").casefold()
    start = bytes.fromhex(after).decode(errors="replace") if after else prefix
    ranking = users_by_name(app) if name else users_by_age(app)
    places = users.store.records.ranked(
        ranking, Score(0, start) if start else None, limit + 1, upward=bool(name)
    )
    found = [place.user for place in places if place.user.startswith(prefix)]
    stored = users.store.records.get([record_of(place[-32:]) for place in found[:limit]])
    more = found[limit - 1].encode().hex() if len(found) > limit else None
    return [read(each) for each in stored if each], more
