"""Time in which the service was down counts against nobody.

Workers note in the store that they are alive, and add any long gap to a total. A game knows how
much of that total it has been given, and its waits move by the rest whenever it is loaded.
"""

from collections.abc import Callable
from contextlib import suppress

import msgspec
from msgspec import Struct

from service import lanes
from service.games.model import Game, Status
from service.hashes import digest
from service.store.ports import SHARDS, Record, Store, StoreError, Swap
from service.timing import MINUTE

NOTE_EVERY = 4_000
SHORTEST_OUTAGE = 10_000
_TRUSTED_FOR = 6_000
"""No outage fits between a note and a moment this soon after it."""


class _Note(Struct):
    first_at: int
    latest_at: int
    downtime: int = 0


_decode = msgspec.json.Decoder(_Note).decode


class Downtime:
    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self.is_serving = False
        """Whether this process is a worker, and so shows that the service is up."""
        self._records, self._now = store.records, now
        # In a Cluster each shard has its own note, as it can be down alone.
        self._shards = SHARDS if store.is_sharded else SHARDS[0]
        self._notes: dict[str, _Note] = {}

    def note_alive(self) -> None:
        for shard in self._shards:
            with suppress(StoreError):
                self._read(shard, is_alive=True)

    def total(self, game_id: str) -> int:
        return self._note_for(game_id).downtime

    def allow_for(self, game: Game) -> None:
        note = self._note_for(game.id)
        missed = note.downtime - game.waits.downtime
        # Earlier releases left no notes. A game that fell due during the upgrade is given all the
        # time since its last change.
        if game.format < 4 and game.due and game.due <= note.first_at + MINUTE:
            missed += max(note.first_at - game.updated_at, 0)
        game.waits.downtime = max(note.downtime, game.waits.downtime)
        if missed > SHORTEST_OUTAGE:
            give_back(game, missed)

    def _note_for(self, game_id: str) -> _Note:
        shard = game_id[0] if game_id[0] in self._shards else self._shards[0]
        if not self._is_trusted(shard):
            with lanes.queue((self, shard), 1):
                if not self._is_trusted(shard):
                    self._read(shard, is_alive=self.is_serving)
        return self._notes[shard]

    def _is_trusted(self, shard: str) -> bool:
        return shard in self._notes and self._now() < self._notes[shard].latest_at + _TRUSTED_FOR

    def _read(self, shard: str, *, is_alive: bool) -> None:
        """If the write loses a race, another worker has noted the same."""
        name = f"{shard}.alive"
        [stored], now = self._records.get([name]), self._now()
        note = _decode(stored) if stored else _Note(now if is_alive else 0, now)
        gap, note.latest_at = now - note.latest_at, now
        note.downtime += gap if gap > SHORTEST_OUTAGE else 0
        if is_alive and (gap > 0 or not stored):
            swap = Swap.putting(Record(name, msgspec.json.encode(note)), instead_of=stored)
            with suppress(StoreError):  # A full store takes no moves either, so the gap grows.
                if not self._records.swap(swap) and (theirs := self._records.get([name])[0]):
                    note = _decode(theirs)
        self._notes[shard] = note


def give_back(game: Game, missed: int) -> None:
    """Its job stays due as it was, and puts that right when it runs."""
    if game.status is not Status.FINISHED and not game.waits.paused_at:
        game.waits.postpone(missed)
        if game.deadline or game.ends_at or game.fills_at:
            game.etag = digest(game.etag, str(missed))[:16]
