"""Rate limits, counted in the store so that all workers share them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from service.hashes import digest
from service.store.ports import Counters, StoreError
from service.timing import DAY, MINUTE

STORED = "stored"
"""Bytes of posted boards. It is counted by the day, and every other limit by the minute."""
_SHARES = 300


class RateLimitError(Exception):
    def __init__(self, name: str, allowed: int, milliseconds_left: int) -> None:
        each = "bytes a day" if name == STORED else "a minute"
        super().__init__(f"The limit '{name}' of {allowed:,} {each} has been reached.")
        self.retry_after = -(-milliseconds_left // 1000)


@dataclass
class _Period:
    """What this worker knows of one limit's callers, in one calendar minute or day."""

    ends: int
    in_hand: dict[str, int] = field(default_factory=dict)
    """A worker draws on a high limit a share at a time, to spare most requests a round trip."""
    used_up: set[str] = field(default_factory=set)
    overdrawn: set[str] = field(default_factory=set)


class Limiter:
    """It lets everybody through while the store is down."""

    def __init__(
        self, counters: Counters, limits: Mapping[str, int], now: Callable[[], int]
    ) -> None:
        self._counters, self.limits, self._now = counters, limits, now
        self._periods: dict[str, _Period] = {}

    def spend(self, name: str, who: str, amount: int = 1) -> None:
        """Raises `RateLimitError`. An amount above the limit takes all of it."""
        allowed = self.limits.get(name)
        if allowed is None:
            return
        period, amount = self._period(name), min(amount, allowed)
        if period.in_hand.get(who, 0) < amount and who not in period.used_up:
            granted = share = max(allowed // _SHARES, amount)
            with suppress(StoreError):
                key = digest(name, who, str(period.ends))
                total = self._counters.add(key, share, period.ends + MINUTE)
                granted = max(min(share, allowed - (total - share)), 0)
            period.in_hand[who] = period.in_hand.get(who, 0) + granted
            if granted < share:
                period.used_up.add(who)
        if period.in_hand.get(who, 0) < amount:
            raise self._reached(name)
        period.in_hand[who] -= amount

    def charge(self, name: str, who: str, amount: int) -> None:
        """For work that has been done. Past the limit, `check` refuses until the next minute."""
        try:
            self.spend(name, who, amount)
        except RateLimitError:
            self._period(name).overdrawn.add(who)

    def check(self, name: str, who: str) -> None:
        if who in self._period(name).overdrawn:
            raise self._reached(name)

    def _period(self, name: str) -> _Period:
        length = DAY if name == STORED else MINUTE
        ends = (self._now() // length + 1) * length
        if name not in self._periods or self._periods[name].ends != ends:
            self._periods[name] = _Period(ends)
        return self._periods[name]

    def _reached(self, name: str) -> RateLimitError:
        return RateLimitError(name, self.limits[name], self._period(name).ends - self._now())
