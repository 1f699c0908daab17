"""Rate limits, counted in the store so that all workers share them."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from service.store.ports import Counters, StoreError
from service.tokens import digest

_MINUTE = 60_000
_SHARES = 300


class RateLimitError(Exception):
    def __init__(self, name: str, allowed: int, retry_after: int) -> None:
        super().__init__(f"The limit '{name}' of {allowed:,} a minute has been reached.")
        self.retry_after = retry_after


class Limiter:
    """Counts by the calendar minute. It lets everybody through while the store is down."""

    def __init__(
        self, counters: Counters, limits: Mapping[str, int], now: Callable[[], int]
    ) -> None:
        self._counters, self.limits, self._now = counters, limits, now
        self._minute = 0
        # A worker draws on a high limit a share at a time, to spare most requests a round trip.
        self._in_hand: dict[tuple[str, str], int] = {}
        self._used_up: set[tuple[str, str]] = set()
        self._overdrawn: dict[tuple[str, str], int] = {}
        """Until when."""

    def spend(self, name: str, who: str, amount: int = 1) -> None:
        """Raises `RateLimitError`. An amount above the limit takes a whole minute's."""
        allowed = self.limits.get(name)
        if allowed is None:
            return
        now, key, amount = self._now(), (name, who), min(amount, allowed)
        if (minute := now // _MINUTE) != self._minute:
            self._minute, self._in_hand, self._used_up, self._overdrawn = minute, {}, set(), {}
        in_hand, used_up, ends = self._in_hand, self._used_up, (minute + 1) * _MINUTE
        if in_hand.get(key, 0) < amount and key not in used_up:
            granted = share = max(allowed // _SHARES, amount)
            with suppress(StoreError):
                total = self._counters.add(digest(name, who, str(minute)), share, ends + _MINUTE)
                granted = max(min(share, allowed - (total - share)), 0)
            in_hand[key] = in_hand.get(key, 0) + granted
            if granted < share:
                used_up.add(key)
        if in_hand.get(key, 0) < amount:
            raise RateLimitError(name, allowed, -(-(ends - now) // 1000))
        in_hand[key] -= amount

    def charge(self, name: str, who: str, amount: int) -> None:
        """For work that has been done. Past the limit, `check` refuses until the next minute."""
        try:
            self.spend(name, who, amount)
        except RateLimitError:
            self._overdrawn[name, who] = (self._minute + 1) * _MINUTE

    def check(self, name: str, who: str) -> None:
        if (left := self._overdrawn.get((name, who), 0) - self._now()) > 0:
            raise RateLimitError(name, self.limits[name], -(-left // 1000))
