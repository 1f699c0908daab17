"""Removing the games, guests and boards whose lifetime is over by today's setting, and old reports.

A queue has each at a time that is no later than its last change, and a move does not touch that
queue. When the time there is old enough, the thing itself is read. It is then removed, or it goes
back in the queue at its true time.
"""

import logging
from contextlib import suppress

from service import lanes
from service.games import indexes, library, listing, reports
from service.games.errors import GameError, NoSuchGameError
from service.games.library import Claim
from service.games.repository import GameRepository
from service.games.use_cases import boards
from service.store.ports import AGES, UNSPARED_AGES, Job, all_ranked
from service.users import directory, moderation
from service.users.directory import NoSuchUserError
from service.users.model import posters_of

_log = logging.getLogger(__name__)

_AT_ONCE = 20


def remove_expired(repository: GameRepository) -> None:
    span, spares = repository.lifetime
    jobs, queue = repository.store.jobs, UNSPARED_AGES if spares else AGES
    lanes.work_for("expiry")
    reports.remove_expired(repository.store, repository.now())
    while span and (subjects := jobs.due(queue, cutoff := repository.now() - span, _AT_ONCE)):
        later = []
        for subject in subjects:
            lanes.give_way()
            if (changed_at := _review(repository, subject, cutoff)) is None:
                jobs.remove(queue, subject)
            else:
                later.append(Job(queue, subject, changed_at))
        jobs.put(later)


def _review(repository: GameRepository, subject: str, cutoff: int) -> int | None:
    """Remove it, unless it has changed since the cutoff. Returns its next time in the queue."""
    name, _, kind = subject.partition(".")
    try:
        if kind == "user":
            return _review_guest(repository, name, cutoff)
        if kind == "ruleset":
            return _review_board(repository, f"rs_{name}", cutoff)
        return _review_game(repository, name, cutoff)
    except NoSuchGameError:
        return None
    except (GameError, ValueError) as error:
        _log.warning("%s cannot be read, so it is kept: %s", subject, error)
        return repository.now()


def _review_game(repository: GameRepository, game_id: str, cutoff: int) -> int | None:
    game = repository.load(game_id)
    if game.expires_at is None or (game.aging_since <= cutoff and repository.remove(game)):
        return None
    return game.aging_since


def _review_guest(repository: GameRepository, user_id: str, cutoff: int) -> int | None:
    """A guest lasts as long as any game of theirs. One who is spared is looked at again later."""
    users, now = repository.users, repository.now()
    if not (stored := users.load(user_id)) or (user := directory.read(stored)).erased:
        return None
    if repository.lifetime.spares and (user.has_made_something or user.moderator):
        return now
    if (seen_at := user.seen_at + users.noted_every) > cutoff:
        return seen_at
    for game in listing.everything(repository, indexes.user_indexes(user)):
        if game.expires_at is None:
            return now
        if game.aging_since > cutoff:
            return game.aging_since
    moderation.mark_erased(user, now)
    return None if users.save(user, stored) else seen_at


def _review_board(repository: GameRepository, ruleset_id: str, cutoff: int) -> int | None:
    """Its games have their own copy, so they need not be asked."""
    shelf = repository.library
    if not (stored := shelf.load(ruleset_id)):
        return None
    posted = library.read(stored)
    if posted.claim is Claim.FOR_GOOD:
        return None
    is_made = posted.claim is Claim.INHERITED or shelf.is_in_a_list(ruleset_id)
    if repository.lifetime.spares and is_made:
        return repository.now()
    if posted.posted_at > cutoff:
        return posted.posted_at
    for poster in all_ranked(repository.store.records, posters_of(ruleset_id)):
        with suppress(NoSuchUserError):
            boards.take_off_list(repository.users, poster.user, ruleset_id)
    return None if shelf.remove(ruleset_id, stored) else posted.posted_at
