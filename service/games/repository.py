"""The one way in which a game is read and written: load, change, save if unchanged."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache
from msgspec.structs import replace

from service import metrics, timing
from service.engine.core.legality import RefusedError
from service.games import autoplay, codec, indexes, outbox, quota, rated, receipts, reports
from service.games.commands import OpenTable
from service.games.downtime import Downtime
from service.games.errors import BusyError, NoSuchGameError, UnreadableError
from service.games.library import Library, copy_of, is_posted
from service.games.log import Write, entries
from service.games.model import FORMAT, GAME_ID, Game, Quota
from service.games.rate_limits import Limiter, RateLimitError
from service.games.receipts import RETRY_WINDOW
from service.games.rights import Caller
from service.games.transaction import Transaction
from service.hashes import Retry
from service.rulesets.compiler import canonical
from service.settings import Lifetime
from service.shapes.errors import CodedError, InvalidError
from service.store.ports import (
    Commit,
    Document,
    Entry,
    Job,
    Removal,
    Store,
    StoreError,
    TornLogError,
    aging,
    require_room,
)
from service.tenants import App
from service.timing import attempts
from service.users.directory import Users
from service.users.ratings import count as count_results
from service.users.ratings import holding_ratings

_SHARED = b""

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


class _Parent(NamedTuple):
    """What a commit needs to know of the game as it was."""

    commit: str | None
    entries: int
    indexes: frozenset[str]
    format: int
    origins: int
    inboxes: frozenset[str]


def open_table(fill: Change, transaction: Transaction) -> None:
    transaction.run(OpenTable())
    fill(transaction)


class GameRepository:
    def __init__(
        self,
        store: Store,
        lifetime: Lifetime,
        now: Callable[[], int] = timing.now,
        limits: Mapping[str, int] | None = None,
        apps: Iterable[App] = (),
    ) -> None:
        self.store = store
        self.lifetime = lifetime
        self.now = now
        self.downtime = Downtime(store, now)
        self.limiter = Limiter(store.counters, limits or {}, now)
        self.users = Users(store, apps, lifetime, now)
        self.library = Library(store, now)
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
            transaction, parent = self._transact(game, change, prepayment)
            if not transaction.write.done:
                return self._unchanged(transaction, retry)
            if self._save(transaction, parent, retry):
                return Outcome(game, transaction.write, game.etag)
            metrics.CONFLICTS.inc()
        raise BusyError

    def _write_unloaded(
        self, game_id: str, retry: Retry | None, change: Change, prepayment: quota.Prepayment
    ) -> Outcome | None:
        """Try the snapshot that this worker last wrote. If it is stale, the commit just fails."""
        if not (snapshot := self._last_written.get(game_id)):
            return None
        try:
            transaction, parent = self._transact(self.open(snapshot), change, prepayment)
        except (CodedError, RefusedError, InvalidError, RateLimitError):
            return None  # The snapshot may be stale, or this a retry: look before refusing.
        if not transaction.write.done:
            return None
        if self._save(transaction, parent, retry, unless_retried=True):
            return Outcome(transaction.game, transaction.write, transaction.game.etag)
        # A retry fails too, and leaves the snapshot as good as it was.
        if not retry or self.store.games.heads([game_id]) != [parent.commit]:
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
        raise BusyError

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
        transaction, parent = self._transact(
            game, partial(open_table, fill), quota.Prepayment(self.limiter)
        )
        game.origins = [caller.retry.receipt_key] if caller.retry else []
        if self._save(transaction, parent, caller.retry):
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
        raise BusyError

    def remove(self, game: Game, jobs: Sequence[Job] = ()) -> bool:
        """False if it has changed since it was loaded."""
        removal = Removal(game.id, game.commit, indexes.listing(game), game.origins)
        removal.document = copy_of(game.board.id) if is_posted(game.board) else None
        removal.jobs, removal.topics = list(jobs), indexes.inboxes(game)
        self._last_written.pop(game.id, None)
        return self.store.games.delete(removal)

    def _transact(
        self, game: Game, change: Change, prepayment: quota.Prepayment
    ) -> tuple[Transaction, _Parent]:
        listed_in = indexes.listing(game).indexes if game.commit else frozenset()
        parent = _Parent(
            game.commit or None,
            game.entries,
            listed_in,
            game.format,
            len(game.origins),
            indexes.inboxes(game),
        )
        if game.format < FORMAT:
            codec.upgrade(game, entries(self.store.games, game))
            reports.take_out_of(game, self.store.records)
        transaction = Transaction(game, self.now() if game.commit else game.created_at, self.users)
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
        return transaction, parent

    def _save(
        self,
        transaction: Transaction,
        parent: _Parent,
        retry: Retry | None,
        *,
        unless_retried: bool = False,
    ) -> bool:
        """`unless_retried` is for when nobody has looked for the request's receipt."""
        game = transaction.game
        if transaction.ends_game and not game.is_played:
            game.rated = False  # Only the clock has moved for its people.
        if not (transaction.ends_game and game.rated):
            return self._commit(transaction, parent, retry, unless_retried)
        with holding_ratings(self.users, filter(None, (seat.user for seat in game.seats.values()))):
            rated.rate(game, self.users)
            if is_saved := self._commit(transaction, parent, retry, unless_retried):
                with suppress(StoreError):  # The commit has left a job, which will do it.
                    count_results(self.users, game.id)
        return is_saved

    def _commit(
        self, transaction: Transaction, parent: _Parent, retry: Retry | None, unless_retried: bool
    ) -> bool:
        game, write = transaction.game, transaction.write
        game.commit = secrets.token_hex(8)
        if transaction.is_public:
            game.etag = game.commit
        entry = Entry(game.commit, game.position.actions, game.last_event, codec.pack(write))
        commit = commit_of(game, [entry], transaction.checkpoints, parent.commit)
        commit.is_upgrade = parent.format < FORMAT
        if commit.is_upgrade or not parent.commit:
            settle_in(game, commit)
        commit.parent_entries, commit.old_indexes = parent.entries, parent.indexes
        commit.origins = game.origins[parent.origins :]
        commit.rewritten, inboxes = transaction.rewritten, indexes.inboxes(game)
        is_same_decision = game.position.decision == transaction.first_decision
        commit.topics = inboxes ^ parent.inboxes if is_same_decision else inboxes | parent.inboxes
        if transaction.ends_game and (ending := rated.results_of_game(game)).users:
            commit.jobs += [ending.job(game.id, transaction.now)]
        if game.lobby.match and not parent.commit:
            commit.unless_indexed = indexes.match_index(game.lobby.match)
        if transaction.is_public and self.users.app(game.app).webhook_url:
            commit.jobs += [outbox.job_for(game, outbox.Cursor(write.after_event), transaction.now)]
        if retry:
            first_event = write.after_event + 1 if transaction.is_public else None
            commit.receipts = {
                retry.receipt_key: receipts.issue(retry, transaction.now, first_event)
            }
            commit.receipts_until = transaction.now + RETRY_WINDOW
            commit.unless_receipt = retry.receipt_key if unless_retried else None
        self.pending[game.commit] = committed = Committed(game, write, parent.commit)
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


def commit_of(
    game: Game, log: list[Entry], checkpoints: dict[int, bytes], parent: str | None
) -> Commit:
    return Commit(
        game_id=game.id,
        parent=parent,
        parent_entries=0,
        entries=log,
        snapshot=codec.encode(game),
        checkpoints=checkpoints,
        due=game.due,
        listing=indexes.listing(game),
    )


def settle_in(game: Game, commit: Commit) -> None:
    """A game's first commit in this format also stores its board, and starts its lifetime."""
    commit.jobs += aging(game.id, game.aging_since)
    if is_posted(game.board):
        commit.document = Document(copy_of(game.board.id), canonical(game.board))
