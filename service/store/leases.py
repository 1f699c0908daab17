"""A lock that workers share. It lapses by itself, in case its holder dies."""

import secrets
from collections.abc import Callable
from contextlib import suppress

from service.store.ports import Record, Records, StoreError, Swap

_LIFE = 5_000


class Lease:
    def __init__(self, records: Records, name: str, now: Callable[[], int]) -> None:
        """The name begins with its shard."""
        self._records, self._name, self._now = records, f"{name}.lease", now
        self._holder, self._held = secrets.token_hex(8).encode(), b""

    def take(self) -> bool:
        """For five seconds, unless somebody else has it. Its holder renews it likewise."""
        [seen], now = self._records.get([self._name]), self._now()
        holder, until = (seen or b"nobody 0").split()
        if holder != self._holder and int(until) > now:
            return False
        self._held = b"%b %d" % (self._holder, now + _LIFE)
        return self._swap(seen, self._held)

    def give_up(self) -> None:
        with suppress(StoreError):
            self._swap(self._held, b"nobody 0")

    def _swap(self, old: bytes | None, new: bytes) -> bool:
        record = Record(self._name, new, self._now() + _LIFE)
        return self._records.swap(Swap.putting(record, instead_of=old))
