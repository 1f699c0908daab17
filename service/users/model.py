"""A user as they are stored. It holds secrets, and is never itself a reply."""

import random
import re
from functools import lru_cache

from msgspec import Struct

from service.hashes import digest
from service.store.ports import TOPIC, Score
from service.tenants import OWN_APP
from service.timing import DAY

FIRST_RATING, FIRST_SIGMA = 1_000, 25 / 3


USER_FORMAT = 4
USER_ID = re.compile("[0-9a-f]{32}")
SESSION_LIFE = 30 * DAY
FAR_OFF = 36_500 * DAY
GAMES_TO_BE_RANKED = 5

_ADJECTIVES = """Bold Brave Bright Calm Cheery Clever Cosy Daring Eager Fair Gentle Happy Jolly Keen
Kind Lively Lucky Merry Nimble Plucky Quick Sunny Swift Wise""".split()
_ANIMALS = """Badger Bear Dolphin Falcon Finch Fox Gecko Hare Hedgehog Heron Koala Lion Llama Lynx
Moose Otter Owl Panda Penguin Puffin Robin Seal Tiger Zebra""".split()


class Session(Struct, forbid_unknown_fields=True, omit_defaults=True):
    used_at: int
    """It is noted now and then: see `Users.noted_every`."""
    by_app: bool = False
    """The app's key vouched for it. Anybody can get any other kind."""


class Code(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """For signing in on another device."""

    until: int | None
    """A guest's recovery code has none, and can be used again and again."""
    by_app: bool = False
    is_used: bool = False


class Stats(Struct, forbid_unknown_fields=True, omit_defaults=True):
    played: int = 0
    won: int = 0
    abandoned: int = 0
    rated_games: int = 0
    rating: int = FIRST_RATING
    sigma: float = FIRST_SIGMA


class PostedRuleset(Struct, forbid_unknown_fields=True):
    name: str
    at: int


class User(Struct, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    format: int
    id: str
    name: str
    created_at: int
    app: str = OWN_APP
    external_id: str = ""
    """A guest has none."""
    moderator: bool = False

    muted: bool = False
    banned: bool = False
    banned_by: str = ""
    """The alias of the moderator who has just banned them, until their games have been left."""
    blocked: list[str] = []
    """Users' ids, and the names of the stand-ins of those who have been erased since."""

    sessions: dict[str, Session] = {}
    """By the hashes of their tokens."""
    codes: dict[str, Code] = {}
    signed_out_at: int = 0
    seen_at: int = 0
    """Their last request, as far as it was noted. A guest's lifetime counts from it."""

    rulesets: dict[str, PostedRuleset] = {}
    """Those that they have posted, by id, oldest first."""

    stats: dict[str, Stats] = {}
    """By rule set."""
    counted: list[str] = []
    """The latest games in `stats`, so that none is counted twice."""

    erased: bool = False
    """Only what is needed to find their games is left, until those have been cleared."""
    sweep_at: int = 0
    """After a ban or an erasure: when a worker is next to go through their games."""
    settled_at: int = 0
    """By then, no worker still believes in a session of theirs. A sweep after it is the last."""

    @property
    def is_guest(self) -> bool:
        return not self.external_id

    @property
    def moderates(self) -> bool:
        """A moderator who is muted could otherwise still give names."""
        return self.moderator and not self.muted

    @property
    def is_stand_in(self) -> bool:
        """See `moderation.stand_in`."""
        return not USER_ID.fullmatch(self.id)

    @property
    def aliases(self) -> list[str]:
        """All that games may know them by."""
        own = alias("", self.id)
        return [own] if self.is_guest else [own, alias(self.app, self.external_id)]

    def scores(self) -> dict[str, Score]:
        """Their places in rankings, which are also how users are found by anything but their id."""
        points = dict.fromkeys(map(blockers_of, self.blocked), 0)
        for ruleset, stats in self.stats.items():
            if stats.rated_games >= GAMES_TO_BE_RANKED and not self.banned:
                points[leaderboard(self.app, ruleset)] = stats.rating
        scores = {ranking: Score(each, self.id) for ranking, each in points.items()}
        if self.format >= 4 and not self.erased:
            scores |= dict.fromkeys(map(posters_of, self.rulesets), Score(0, self.id))
            scores[users_by_age(self.app)] = Score(0, f"{self.created_at:013}-{self.id}")
            scores[users_by_name(self.app)] = Score(0, f"{self.name.casefold()}\t{self.id}")
        return scores

    @property
    def has_made_something(self) -> bool:
        """A rating or a board. Their games do not show here."""
        return bool(self.rulesets) or any(stats.rated_games for stats in self.stats.values())

    def end_of(self, session: Session) -> int:
        """A guest has no other way to prove who they are, so their sessions do not lapse."""
        return session.used_at + (FAR_OFF if self.is_guest else SESSION_LIFE)

    def sign_out(self, now: int) -> None:
        self.sessions, self.codes, self.signed_out_at = {}, {}, now


@lru_cache(2_000)
def alias(app: str, name: str) -> str:
    """Stands for a person: a hash of an app and its `external_id`, or of "" and a user's id."""
    return digest("alias", app, name)[:20]


def topic(person: str) -> str:
    """Is announced when that alias's sessions or inbox may have changed."""
    return TOPIC + person


def leaderboard(app: str, ruleset: str) -> str:
    stored_as = app.removeprefix(OWN_APP)  # As in format 3, where guests had no app.
    return f"leaders:{digest(stored_as, ruleset)[:20]}"


def blockers_of(user_id: str) -> str:
    return f"blockers:{alias('', user_id)}"


def posters_of(ruleset_id: str) -> str:
    return f"posters:{ruleset_id}"


def users_by_age(app: str) -> str:
    return f"users:{app}"


def users_by_name(app: str) -> str:
    return f"names:{app}"


def friendly_name() -> str:
    return f"{random.choice(_ADJECTIVES)} {random.choice(_ANIMALS)} {random.randrange(100, 400)}"
