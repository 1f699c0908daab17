"""The pass that brings a store to format 4. Play goes on meanwhile.

Earlier releases gave games and boards an expiry, and did not list the own app's games. Every
step may be done twice, so after a crash the pass just begins again, and skips what is done.
"""

import logging
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from service import lanes, logs
from service.games.commands import Amend
from service.games.errors import NoSuchGameError
from service.games.model import FORMAT
from service.games.repository import GameRepository
from service.games.rights import Caller
from service.games.transaction import Transaction
from service.shapes.errors import CodedError
from service.store.leases import Lease
from service.store.ports import Job, Record, Swap
from service.users import directory
from service.users.model import USER_FORMAT

_log = logging.getLogger(__name__)

_DONE = "0.format"
"""The record that says which format the whole store is in."""
_QUEUE = "upgrade"
_NEVER = 10**14
_QUEUED_AT_ONCE, _TAKEN_FROM_A_SHARD = 500, 5


def upgrade_store(repository: GameRepository) -> bool:
    """False if another worker is at it. One is enough, though two would do no harm."""
    records, now = repository.store.records, repository.now
    if records.get([_DONE])[0]:
        return True
    lease, taken_at, count = Lease(records, _DONE, now), now(), 0
    if not lease.take():
        return False
    lanes.work_for(_QUEUE)
    for is_upgraded in _steps(repository):
        lanes.give_way()
        if is_upgraded and not count:
            logs.write("info", f"Upgrading the store to format {FORMAT}. Play can go on.", {})
        count += is_upgraded
        if now() > taken_at + 1_000:
            taken_at = now()
            if not lease.take():
                return False
    repository.store.expiries.clear()
    records.swap(Swap(user=_DONE, expected={}, records=[Record(_DONE, b"%d" % FORMAT)]))
    if count:
        logs.write("info", f"The store is in format {FORMAT}.", {"upgraded": count})
    return True


def _steps(repository: GameRepository) -> Iterator[bool]:
    """Yields after each small step, whether it upgraded a board, a game or a user."""
    yield from _boards(repository)
    yield from _games(repository)
    # Last, as whether a guest is kept depends on their games.
    yield from _users(repository)


def _boards(repository: GameRepository) -> Iterator[bool]:
    for posted, documents in repository.library.inherited():
        repository.library.merge(posted)
        for name in documents:
            repository.store.expiries.remove_document(name)
        yield True


def _games(repository: GameRepository) -> Iterator[bool]:
    """The store sorts them, so that those nearest to expiry come first and memory stays flat."""
    store = repository.store
    game_ids = store.games.ids()
    while batch := list(islice(game_ids, _QUEUED_AT_ONCE)):
        expiries = zip(batch, store.expiries.of_games(batch), strict=True)
        store.jobs.put([Job(_QUEUE, game_id, at or _NEVER) for game_id, at in expiries])
        yield False
    while batch := store.jobs.due(_QUEUE, _NEVER, _TAKEN_FROM_A_SHARD):
        for game_id in batch:
            is_upgraded = _upgrade_game(repository, game_id)
            store.jobs.remove(_QUEUE, game_id)
            yield is_upgraded
    if store.jobs.count(_QUEUE):  # This raises if a shard is down, which `due` passes over.
        yield from _games(repository)


def _upgrade_game(repository: GameRepository, game_id: str) -> bool:
    def store_anew(transaction: Transaction) -> None:
        if transaction.game.format < FORMAT:
            transaction.run(Amend())

    try:
        return repository.write(game_id, Caller(), store_anew).write is not None
    except NoSuchGameError:
        return False
    except CodedError as error:
        _log.error("Game %s is left as it was: %s", game_id, error)
        return False


def _users(repository: GameRepository) -> Iterator[bool]:
    users = repository.users
    for name in repository.store.records.names():
        user_id, _, kind = name.partition(".")
        # Saving upgrades a user, so one whom another request saves first is done too.
        with suppress(ValueError):
            stored = users.load(user_id) if kind == "user" else None
            user = directory.read(stored) if stored else None
            yield bool(user and user.format < USER_FORMAT and users.save(user, stored))
