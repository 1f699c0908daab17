"""The one way in which a game is read and written: load, change, save if unchanged."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache
from msgspec.structs import replace

from service import metrics
from service.engine.core.legality import RefusedError
from service.games import autoplay, codec, indexes, outbox, quota, rated, receipts, reports
from service.games.commands import OpenTable
from service.games.downtime import Downtime
from service.games.errors import NoSuchGameError, UnreadableError
from service.games.library import Library, copy_of, is_posted
from service.games.log import Write, entries
from service.games.model import FORMAT, GAME_ID, Game, Quota
from service.games.rate_limits import Limiter, RateLimitError
from service.games.receipts import RETRY_WINDOW
from service.games.rights import Caller
from service.games.transaction import Transaction
from service.hashes import Retry
from service.shapes import message
from service.shapes.errors import BusyError, CodedError, InvalidError
from service.store.ports import (
    Job,
    Removal,
    StoreError,
    TornLogError,
    require_room,
)
from service.timing import attempts
from service.users.directory import Users
from service.users.ratings import count as count_results
from service.users.ratings import holding_ratings

_SHARED = b""
_TOO_BUSY = message("This game is too busy just now. Try again.")

Change = Callable[[Transaction], None]


class Outcome(NamedTuple):
    game: Game
    write: Write | None
    """None if nothing changed."""
    etag: str
    replayed: bool = False


class Committed(NamedTuple):
    game: Game
    write: Write
    parent: str | None
    """The commit that it follows."""


def open_table(fill: Change, transaction: Transaction) -> None:
    transaction.run(OpenTable())
    fill(transaction)


class GameRepository:
    def __init__(self, users: Users, library: Library, limiter: Limiter) -> None:
        """A game's seats name users, its position names a board, and its bots have a limit."""
        self.users, self.library, self.limiter = users, library, limiter
        self.store, self.lifetime, self.now = users.store, users.lifetime, users.now
        self.downtime = Downtime(self.store, self.now)
        self.read = codec.GameReader(self.library.find_in_use)
        self.listeners: list[Callable[[Committed], None]] = []
        """Told of each commit that this worker makes. They must not wait, or change the game."""
        self.pending: dict[str, Committed] = {}
        """By commit: those that have been sent to the store, and not yet answered."""
        # Saves a move its first round trips, until another worker turns out to share the game.
        self._last_written: LRUCache[str, bytes] = LRUCache(8_000_000, lambda each: len(each) + 500)

    def load(self, game_id: str) -> Game:
        snapshot = self.store.games.load(game_id) if GAME_ID.fullmatch(game_id) else None
        if snapshot is None:
            raise NoSuchGameError
        return self.open(snapshot)

    def open(self, snapshot: bytes) -> Game:
        """The game as it is today."""
        game = self.read.snapshot(snapshot)
        self.downtime.allow_for(game)
        self._apply_settings(game)
        return game

    def _apply_settings(self, game: Game) -> None:
        game.expires_at = game.expiry(self.lifetime)
        game.is_private = game.members_only or self.users.app(game.app).is_private

    def write(
        self, game_id: str, caller: Caller, change: Change, *, is_pure: bool = False
    ) -> Outcome:
        """Apply `change` to the game as it is now, once. It may be called again after a race.

        A change that `is_pure` touches nothing but the game, so it may be tried on a stale one.
        """
        retry, prepayment = caller.retry, quota.Prepayment(self.limiter)
        if is_pure and (outcome := self._write_unloaded(game_id, retry, change, prepayment)):
            return outcome
        for _ in attempts():
            game = self.load(game_id)
            if retry and (replay := self._replay(game_id, retry, self.now() - RETRY_WINDOW)):
                return replay
            if caller.user and not is_pure:
                # After the load, so that nothing of theirs can slip in behind an erasure's sweep.
                self.users.require_signed_in(caller.user)
            transaction = self._transact(game, change, prepayment)
            if not transaction.write.done:
                return self._unchanged(transaction, retry)
            if self._save(transaction, retry):
                return Outcome(game, transaction.write, game.etag)
            metrics.CONFLICTS.inc()
        raise BusyError(_TOO_BUSY)

    def _write_unloaded(
        self, game_id: str, retry: Retry | None, change: Change, prepayment: quota.Prepayment
    ) -> Outcome | None:
        """Try the snapshot that this worker last wrote. If it is stale, the commit just fails."""
        if not (snapshot := self._last_written.get(game_id)):
            return None
        try:
            transaction = self._transact(self.open(snapshot), change, prepayment)
        except (CodedError, RefusedError, InvalidError, RateLimitError):
            return None  # The snapshot may be stale, or this a retry: look before refusing.
        if not transaction.write.done:
            return None
        if self._save(transaction, retry, unless_retried=True):
            return Outcome(transaction.game, transaction.write, transaction.game.etag)
        # A retry fails too, and leaves the snapshot as good as it was.
        if not retry or self.store.games.heads([game_id]) != [transaction.parent.commit]:
            self._last_written[game_id] = _SHARED
        return None

    def create(self, caller: Caller, make: Callable[[], Game], fill: Change) -> Outcome:
        """Store the game that `make` gives, once `fill` has seated its players."""
        for _ in attempts():
            if outcome := self.replay_origin(caller):
                return outcome
            game = make()
            if caller.retry:
                # One commit must reach both the origin and the game, so they share a shard.
                game.id = caller.retry.receipt_key[0] + game.id[1:]
            if outcome := self.try_to_create(caller, game, fill):
                return outcome
            if not caller.retry:
                # A rematch, which another request has made first.
                game = self.load(game.id)
                return Outcome(game, None, game.etag)
        raise BusyError(_TOO_BUSY)

    def replay_origin(self, caller: Caller) -> Outcome | None:
        """For a retry that names no game: what came of it the first time."""
        if caller.retry and (made := self.store.games.game_of(caller.retry.receipt_key)):
            return self._replay(made, caller.retry, since=0)
        return None

    def try_to_create(self, caller: Caller, game: Game, fill: Change) -> Outcome | None:
        require_room(self.store, game.id)
        self.library.note_use(game.board)
        self._apply_settings(game)
        game.quota = Quota(caller.sponsor, caller.cosponsor)
        game.waits.downtime = self.downtime.total(game.id)
        transaction = self._transact(
            game, partial(open_table, fill), quota.Prepayment(self.limiter)
        )
        game.origins = [caller.retry.receipt_key] if caller.retry else []
        if self._save(transaction, caller.retry):
            return Outcome(game, transaction.write, game.etag)
        return None

    def delete(self, game_id: str, authorise: Callable[[Game], None]) -> None:
        for _ in attempts():
            game = self.load(game_id)
            authorise(game)
            reports.take_out_of(replace(game), self.store.records)  # If it is not yet upgraded.
            is_told = self.users.app(game.app).webhook_url
            if self.remove(game, [outbox.job_for_deletion(game, self.now())] if is_told else []):
                return
        raise BusyError(_TOO_BUSY)

    def remove(self, game: Game, jobs: Sequence[Job] = ()) -> bool:
        """False if it has changed since it was loaded."""
        removal = Removal(game.id, game.commit, indexes.listing(game), game.origins)
        removal.document = copy_of(game.board.id) if is_posted(game.board) else None
        removal.jobs, removal.topics = list(jobs), indexes.inboxes(game)
        self._last_written.pop(game.id, None)
        return self.store.games.delete(removal)

    def _transact(self, game: Game, change: Change, prepayment: quota.Prepayment) -> Transaction:
        transaction = Transaction(game, self.now() if game.commit else game.created_at, self.users)
        if game.format < FORMAT:
            codec.upgrade(game, entries(self.store.games, game))
            reports.take_out_of(game, self.store.records)
        try:
            quota.check(game, self.limiter)
        except RateLimitError:
            transaction.budget = 0
        change(transaction)
        if transaction.write.done and (game.lobby.table_size or game.lobby.expected):
            autoplay.start_if_ready(transaction)
        if transaction.starts_game:
            prepayment.make(game)
        if transaction.write.done:
            autoplay.conclude(transaction)
        self._apply_settings(game)
        return transaction

    def _save(
        self, transaction: Transaction, retry: Retry | None, *, unless_retried: bool = False
    ) -> bool:
        """`unless_retried` is for when nobody has looked for the request's receipt."""
        game = transaction.game
        if transaction.ends_game and not game.is_played:
            game.rated = False  # Only the clock has moved for its people.
        if not (transaction.ends_game and game.rated):
            return self._commit(transaction, retry, unless_retried)
        with holding_ratings(self.users, filter(None, (seat.user for seat in game.seats.values()))):
            rated.rate(game, self.users)
            if is_saved := self._commit(transaction, retry, unless_retried):
                with suppress(StoreError):  # The commit has left a job, which will do it.
                    count_results(self.users, game.id)
        return is_saved

    def _commit(self, transaction: Transaction, retry: Retry | None, unless_retried: bool) -> bool:
        game, write, commit = transaction.game, transaction.write, transaction.seal(retry)
        commit.unless_receipt = retry.receipt_key if retry and unless_retried else None
        self.pending[game.commit] = committed = Committed(game, write, commit.parent)
        try:
            if not self.store.games.commit(commit):
                return False
        except TornLogError:
            raise UnreadableError from None
        finally:
            del self.pending[game.commit]
        if self._last_written.get(game.id) is not _SHARED:
            self._last_written[game.id] = commit.snapshot
        quota.charge(game, write, self.limiter)
        _measure(transaction)
        for listener in self.listeners:
            listener(committed)
        return True

    def _unchanged(self, transaction: Transaction, retry: Retry | None) -> Outcome:
        game = transaction.game
        if retry:
            receipts.keep_for_unchanged(self.store.games, game, retry, transaction.now)
        return Outcome(game, None, game.etag)

    def _replay(self, game_id: str, retry: Retry, since: int) -> Outcome | None:
        if not (receipt := receipts.find(self.store.games, game_id, retry, since)):
            return None
        write = receipts.write_of(self.store.games, game_id, receipt)
        game = self.load(game_id)
        return Outcome(game, write, receipt.etag or game.etag, replayed=True)


def _measure(transaction: Transaction) -> None:
    game = transaction.game
    # A posted rule set's id would make a new series of every metric.
    label = "custom" if is_posted(game.board) else game.board.id
    for act in transaction.write.acts():
        metrics.count_action(label, act.action.type)
    if transaction.starts_game:
        metrics.GAMES_STARTED.inc()
    if transaction.ends_game:
        metrics.GAMES_FINISHED.inc()
        metrics.GAMES_ABANDONED.inc(any(seat.abandoned for seat in game.seats.values()))
