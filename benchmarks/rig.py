"""The servers under test, and the shape of a result."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.support.processes import RedisServer, Server

# The limits are counted, as by default, but set where a benchmark does not reach them.
_LIMITS = "requests=10000000,creates=10000000,replays=10000000"


class Row(NamedTuple):
    measure: str
    result: str
    target: str = ""
    is_met: bool | None = None


@contextmanager
def service(fsync: str = "everysec") -> Iterator[tuple[Server, RedisServer]]:
    """One worker, on a Redis with its append-only file."""
    with (
        RedisServer("appendonly yes", f"appendfsync {fsync}") as redis,
        Server(REDIS_URL=redis.url, PASSGO_RATE_LIMITS=_LIMITS) as server,
    ):
        yield server, redis


def megabytes(server: Server) -> float:
    """The worker's resident memory."""
    [worker] = server.worker_ids()
    status = Path(f"/proc/{worker}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def p99(times: Sequence[float]) -> float:
    return sorted(times)[len(times) * 99 // 100]


def ms(seconds: float) -> str:
    return f"{1000 * seconds:.{2 if seconds < 0.01 else 0}f} ms"


def compared(measure: str, seconds: float, baseline: float) -> Row:
    ratio = seconds / baseline
    return Row(
        measure, f"{ratio:.2f} times ({ms(seconds)} to {ms(baseline)})", "1.2 times", ratio <= 1.2
    )
