"""The one way in which a game is read and written: load, change, save if unchanged."""

import random
import secrets
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import msgspec
from cachetools import LRUCache

from service import metrics, timing
from service.engine.facts.events import EventType
from service.engine.facts.refusals import InvalidError, RefusedError
from service.games.access import Caller, Retry
from service.games.errors import GameError, GameErrorCode, no_such_game
from service.games.model import GAME_ID, Game
from service.games.storage import codec
from service.games.storage.log import Write
from service.games.transaction import Transaction
from service.store.ports import Commit, Entry, Store

RETRY_WINDOW = timing.DAY
_PATIENCE = 20.0

Change = Callable[[Transaction], None]


class Receipt(msgspec.Struct, array_like=True):
    """What a retry needs to find its first answer in the log."""

    fingerprint: str
    at: int
    first_event: int | None


class Outcome(NamedTuple):
    game: Game
    write: Write
    replayed: bool = False


class _Parent(NamedTuple):
    commit: str | None
    version: int
    shelf: str | None


def open_table(fill: Change, transaction: Transaction) -> None:
    transaction.table.tell(EventType.GAME_CREATED, "The table is open.")
    fill(transaction)


def _ignore(game: Game) -> None:
    pass


class GameRepository:
    def __init__(self, store: Store, kept_for: int, now: Callable[[], int] = timing.now) -> None:
        self.store = store
        self.kept_for = kept_for
        self.now = now
        self.on_due: Callable[[Game], None] = _ignore
        # Saves a write its first round trip. A stale snapshot only fails the compare-and-set.
        self._last_written: LRUCache[str, bytes] = LRUCache(1_000)

    def load(self, game_id: str) -> Game:
        snapshot = self.store.load(game_id) if GAME_ID.fullmatch(game_id) else None
        if snapshot is None:
            raise no_such_game()
        return codec.read_game(snapshot)

    def write(self, game_id: str, caller: Caller, change: Change) -> Outcome:
        """Apply `change` to the game as it is now, once. It may be called again after a race."""
        if snapshot := self._last_written.get(game_id):
            try:
                transaction, parent = self._transaction(codec.read_game(snapshot), change)
                if transaction.write.events and self._save(
                    transaction, parent, caller.retry, unseen=True
                ):
                    return Outcome(transaction.game, transaction.write)
            except (GameError, RefusedError, InvalidError):
                pass  # Only the stored game may refuse.
        for _ in _attempts():
            game = self.load(game_id)
            since = self.now() - RETRY_WINDOW
            if caller.retry and (replay := self._replay(game_id, caller.retry, since)):
                return replay
            transaction, parent = self._transaction(game, change)
            if not transaction.write.events:
                return self._unchanged(transaction, caller.retry)
            if self._save(transaction, parent, caller.retry):
                return Outcome(game, transaction.write)
        raise _too_busy()

    def create(self, caller: Caller, make: Callable[[], Game], fill: Change) -> Outcome:
        """Store the game that `make` gives, once `fill` has seated its players."""
        retry = caller.retry
        for _ in _attempts():
            if retry and (made := self.store.game_of(retry.receipt_key)):
                if replay := self._replay(made, retry, since=0):
                    return replay
                continue  # It is expiring, or being deleted, at this moment.
            game = make()
            if retry:
                # One script must reach both the origin and the game, so they share a shard.
                game.origin = retry.receipt_key
                game.id = game.origin[0] + game.id[1:]
            transaction, parent = self._transaction(game, partial(open_table, fill))
            if self._save(transaction, parent, retry):
                return Outcome(game, transaction.write)
            if not retry:
                # A rematch, which another request has made first.
                return Outcome(self.load(game.id), transaction.write)
        raise _too_busy()

    def delete(self, game_id: str, authorise: Callable[[Game], None]) -> None:
        for _ in _attempts():
            game = self.load(game_id)
            authorise(game)
            if self.store.delete(game.id, game.commit, game.listing, game.origin):
                self._last_written.pop(game_id, None)
                return
        raise _too_busy()

    def _transaction(self, game: Game, change: Change) -> tuple[Transaction, _Parent]:
        listing = game.listing
        parent = _Parent(game.commit or None, game.version, listing.shelf if listing else None)
        transaction = Transaction(game, self.now() if game.version else game.created_at)
        game.kept_for = self.kept_for
        change(transaction)
        if transaction.write.events:
            transaction.close()
        return transaction, parent

    def _save(
        self,
        transaction: Transaction,
        parent: _Parent,
        retry: Retry | None,
        *,
        unseen: bool = False,
    ) -> bool:
        """`unseen` says that nobody has looked for the retry's receipt."""
        game, write = transaction.game, transaction.write
        game.commit = secrets.token_hex(8)
        commit = Commit(
            game_id=game.id,
            parent=parent.commit,
            parent_version=parent.version,
            entries=[Entry(game.commit, game.position.actions, game.last_event, codec.pack(write))],
            snapshot=codec.encode(game),
            checkpoints=transaction.checkpoints,
            origin=None if parent.commit else game.origin,
            due=game.due,
            expires_at=game.expires_at,
            listing=game.listing,
            old_shelf=parent.shelf,
        )
        if retry:
            receipt = Receipt(retry.fingerprint, transaction.now, write.events[0].seq)
            commit.receipts = {retry.receipt_key: codec.encode(receipt)}
            commit.receipts_until = receipts_until(game, transaction.now)
            commit.unless_receipt = retry.receipt_key if unseen else None
        if not self.store.commit(commit):
            self._last_written.pop(game.id, None)
            metrics.CONFLICTS.inc()
            return False
        self._last_written[game.id] = commit.snapshot
        for logged in write.actions:
            metrics.count_action(game.ruleset, logged.action.type)
        self.on_due(game)
        return True

    def _unchanged(self, transaction: Transaction, retry: Retry | None) -> Outcome:
        game = self.load(transaction.game.id)
        if retry:
            receipt = codec.encode(Receipt(retry.fingerprint, transaction.now, None))
            until = receipts_until(game, transaction.now)
            self.store.remember(game.id, retry.receipt_key, receipt, until)
        return Outcome(game, transaction.write)

    def _replay(self, game_id: str, retry: Retry, since: int) -> Outcome | None:
        stored = self.store.receipt(game_id, retry.receipt_key)
        receipt = msgspec.json.decode(stored, type=Receipt) if stored else None
        if receipt is None or receipt.at <= since:
            return None
        if receipt.fingerprint != retry.fingerprint:
            detail = "That Idempotency-Key was used with another body. Use a new key."
            raise GameError(GameErrorCode.KEY_REUSED, detail)
        seq = receipt.first_event
        entries = self.store.log(game_id, "last_event", seq - 1, seq) if seq else []
        game = self.load(game_id)
        write = codec.unpack_write(entries[0].data) if entries else Write(game.version, [], [])
        return Outcome(game, write, replayed=True)


def receipts_until(game: Game, written_at: int) -> int:
    return min(filter(None, (written_at + RETRY_WINDOW, game.expires_at)))


def _attempts() -> Iterator[None]:
    """Go on after a lost race: somebody won it, so everybody gets a turn in the end."""
    give_up, pause = time.monotonic() + _PATIENCE, 0.001
    while time.monotonic() < give_up:
        yield
        time.sleep(random.uniform(0, pause))
        pause = min(2 * pause, 0.05)


def _too_busy() -> GameError:
    return GameError(GameErrorCode.BUSY, "This game is too busy just now. Try again.")
