"""Delivering a game's events to its app: each at least once, and in order.

A game has one job, which one worker at a time leases. The log is the payload, so nothing is copied.
"""

import logging
import random
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime
from typing import Annotated, NamedTuple

import msgspec
from msgspec.structs import replace

from service import lanes, metrics
from service.games import codec, outbox
from service.games.errors import NoSuchGameError
from service.games.events import GameEvent
from service.games.log import Write, missing
from service.games.model import Game
from service.games.outbox import Cursor
from service.games.repository import GameRepository
from service.games.views import AppGame, summarise_for_app
from service.hashes import digest
from service.jobs.webhook_client import PATIENCE, Failure
from service.shapes import DescribedEnum, Shape
from service.store.ports import Job
from service.text.languages import Languages
from service.timing import DAY, moment
from service.users.model import User

_log = logging.getLogger(__name__)

MAX_EVENTS = 100
GIVE_UP_AFTER = 3 * DAY
_LEASE = 1000 * (PATIENCE + 5)
_LONGEST_PAUSE = 3_600_000
_LONGEST_OUTAGE_PAUSE = 60_000
_GAMES_IN_AN_OUTAGE = 5

Post = Callable[[str, bytes], Failure | None]


class WebhookType(DescribedEnum):
    UPDATED = "game.updated", "The game has new events."
    DELETED = "game.deleted", "The game was deleted. Events that were still to come are dropped."


class WebhookData(Shape):
    """What a webhook tells."""

    game: Annotated[AppGame, "The game as it is now, which may be later than the events."]
    events: Annotated[list[GameEvent], "The next 100 at most, in order. A repeat has the same."]
    needed: Annotated[
        list[str], "The players whom these events have newly come to need, and did not release."
    ]


class WebhookMessage(Shape):
    """What is posted to an app's `webhook_url`, signed as in Standard Webhooks 1.0."""

    type: Annotated[WebhookType, "What has happened."]
    timestamp: Annotated[datetime, "When its last event happened, or the game was deleted."]
    data: Annotated[WebhookData, "The game, and its events."]


class UserWebhookType(DescribedEnum):
    ERASED = "user.erased", "The user has been erased from every game."


class ErasedUser(Shape):
    """Who was erased. The server keeps neither id once this has been delivered."""

    user: Annotated[str, "Their public id."]
    external_id: Annotated[str | None, "The app's own id of them. A guest has none."] = None


class UserWebhookMessage(Shape):
    """What is posted about a user, to an app that has `user_webhooks`. It is signed likewise."""

    type: Annotated[UserWebhookType, "What has happened."]
    timestamp: Annotated[datetime, "When."]
    data: Annotated[ErasedUser, "The user."]


class _Delivery(NamedTuple):
    id: str
    message: WebhookMessage | UserWebhookMessage


def job_for_erasure(user: User, now: int) -> Job:
    cursor = Cursor(
        erased=codec.encode(ErasedUser(user.id, user.external_id or None)).decode(), deleted_at=now
    )
    return Job(outbox.queue_of(user.app), user.id, now, codec.encode(cursor))


def _with_jitter(pause: float) -> int:
    """Or all the games that failed together would try again together."""
    return round(min(pause, _LONGEST_PAUSE) * random.uniform(1, 1.2))


class _Backoff:
    """What this worker knows of an app's receiver, so that it is spared while it is in trouble."""

    def __init__(self) -> None:
        self.is_gone = False
        self.paused_until = self._failing_since = 0
        self._failing: set[str] = set()

    def note(self, game_id: str, failure: Failure | None, now: int) -> None:
        if failure is None:
            self._failing.clear()
            return
        self.is_gone |= failure.is_gone
        self._failing_since = self._failing_since if self._failing else now
        pause = 1000 * failure.wait
        # The failures of a few games may be those of their own messages.
        if len(self._failing) < _GAMES_IN_AN_OUTAGE:
            self._failing.add(game_id)
        else:
            pause = max(pause, 1000, min(now - self._failing_since, _LONGEST_OUTAGE_PAUSE))
        self.paused_until = max(self.paused_until, now + _with_jitter(pause))


class Webhooks:
    BATCH_DELAY_MS = 25
    """Moves that follow each other quickly share a message."""

    def __init__(self, repository: GameRepository, languages: Languages) -> None:
        self._repository, self._languages = repository, languages
        self._jobs = repository.store.jobs
        self._backoffs = defaultdict[str, _Backoff](_Backoff)

    def deliver(self, app: str, game_id: str, post: Post) -> int | None:
        """Send a game's next message, if it is due. Returns when the one after is."""
        lanes.work_for(app, lanes.Lane.WEBHOOKS)
        lanes.take_turn()
        now, backoff = self._repository.now(), self._backoffs[app]
        if backoff.is_gone:
            return None
        if now < backoff.paused_until:
            return backoff.paused_until
        if not (job := self._jobs.lease(outbox.queue_of(app), game_id, now, now + _LEASE)):
            return None
        cursor = outbox.read_cursor(job.data)
        game = None if cursor.deleted_at else self._load(game_id)
        if cursor.deleted_at:
            delivery = _of_erasure(cursor) if cursor.erased else _of_deletion(game_id, cursor)
        elif game is None or cursor.after >= game.last_event:
            return self._move_on(job, cursor.after, game)
        else:
            if not cursor.until:
                cursor.until = min(game.last_event, cursor.after + MAX_EVENTS)
                cursor.language = game.language or ""
                if not self._jobs.update(job, job.due, data := codec.encode(cursor)):
                    return now
                job = replace(job, data=data)
            try:
                delivery = self._of_events(game, cursor)
            except NoSuchGameError:
                return self._move_on(job, cursor.after, None)
        failure = post(delivery.id, codec.encode(delivery.message))
        backoff.note(game_id, failure, self._repository.now())
        if failure and failure.is_gone:
            _log.error("The app %s answered 410, so its webhooks wait for a restart.", app)
            self._jobs.update(job, now, codec.encode(replace(cursor, failing_since=0, failures=0)))
            return None
        if failure:
            if due := self._try_again(job, cursor, failure):
                _log.warning(
                    "The webhook %s to the app %s failed: %s", delivery.id, app, failure.why
                )
                metrics.WEBHOOKS.labels(app, "failed").inc()
                return due
            _log.error("Gave up the webhook %s to the app %s: %s", delivery.id, app, failure.why)
        metrics.WEBHOOKS.labels(app, "given_up" if failure else "delivered").inc()
        return self._move_on(job, cursor.until, game)

    def _load(self, game_id: str) -> Game | None:
        try:
            return self._repository.load(game_id)
        except NoSuchGameError:
            return None

    def _of_events(self, game: Game, cursor: Cursor) -> _Delivery:
        after, until = cursor.after, cursor.until
        games = self._repository.store.games
        if not (entries := games.search(game.id, "last_event", after, until)):
            raise missing(games, game.id)
        lanes.resume()
        wording = self._languages.wording(game.board, cursor.language)
        writes = [codec.unpack_write(entry.data) for entry in entries]
        seqs = range(after + 1, until + 1)
        events = [each for write in writes for each in write.events(wording, seqs, with_chat=True)]
        data = WebhookData(summarise_for_app(game), events, _needed(writes, until))
        # With the commit, as a failover can give other events the same numbers.
        message_id = f"msg_{game.id}_{after + 1}_{until}_{entries[-1].commit}"
        return _Delivery(message_id, WebhookMessage(WebhookType.UPDATED, events[-1].at, data))

    def _try_again(self, job: Job, cursor: Cursor, failure: Failure) -> int | None:
        """Returns when, or None if it is time to give up."""
        now = self._repository.now()
        cursor.failing_since = cursor.failing_since or now
        # The app can read a game's events later, but has no other way to learn of an erasure.
        if now >= cursor.failing_since + GIVE_UP_AFTER and not cursor.erased:
            return None
        due = now + _with_jitter(1000 * max(2 ** min(cursor.failures, 20), failure.wait))
        cursor.failures += 1
        return due if self._jobs.update(job, due, codec.encode(cursor)) else now

    def _move_on(self, job: Job, delivered: int, game: Game | None) -> int | None:
        is_all = game is None or delivered >= game.last_event
        if is_all and self._jobs.finish(job, game.commit if game else None):
            return None
        due = self._repository.now() + (self.BATCH_DELAY_MS if is_all else 0)
        self._jobs.update(job, due, codec.encode(Cursor(delivered)))
        return due


def _needed(writes: list[Write], until: int) -> list[str]:
    """A write that is split over several messages counts in the last of them."""
    needed: list[str] = []
    for write in writes:
        if write.seqs and write.seqs[-1] <= until:
            needed = [each for each in write.attention if each in needed or each in write.needed]
    return needed


def _of_deletion(game_id: str, cursor: Cursor) -> _Delivery:
    data = WebhookData(msgspec.json.decode(cursor.deleted, type=AppGame), [], [])
    message = WebhookMessage(WebhookType.DELETED, moment(cursor.deleted_at), data)
    return _Delivery(f"msg_{game_id}_deleted_{cursor.deleted_at}", message)


def _of_erasure(cursor: Cursor) -> _Delivery:
    data = msgspec.json.decode(cursor.erased, type=ErasedUser)
    message = UserWebhookMessage(UserWebhookType.ERASED, moment(cursor.deleted_at), data)
    # The id is logged, so it must not be the user's.
    return _Delivery(f"msg_{digest(data.user)}_erased", message)
