"""The servers under test, and the shape of a result."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from tests.support.processes import RedisServer, Server

# The limits are counted, as by default, but set where a benchmark does not reach them.
_SETTINGS = {
    "PASSGO_RATE_LIMITS": "requests=10000000,creates=10000000,replays=10000000,"
    "work=900000000,stored=900000000",
    "PASSGO_MAX_STREAMS": "36000",
}
ANY_STREAMS = {"PASSGO_RATE_LIMITS": "off"}
"""With limits on, one caller may hold only a third of the streams that a worker has files for."""


class Row(NamedTuple):
    measure: str
    result: str


@contextmanager
def service(fsync: str = "everysec", **settings: str) -> Iterator[tuple[Server, RedisServer]]:
    """One worker, on a Redis with its append-only file."""
    with (
        RedisServer("appendonly yes", f"appendfsync {fsync}") as redis,
        Server(REDIS_URL=redis.url, **_SETTINGS | settings) as server,
    ):
        yield server, redis


def megabytes(server: Server, kind: str = "VmRSS") -> float:
    """The worker's memory: by default, what is resident."""
    [worker] = server.worker_ids()
    status = Path(f"/proc/{worker}/status").read_text()
    return int(status.partition(f"{kind}:")[2].split()[0]) / 1024


@contextmanager
def memory_cap(server: Server, most_mb: int) -> Iterator[bool]:
    """On what the worker takes from now on. Yields whether this user may set one."""
    is_v1 = (root := Path("/sys/fs/cgroup")).joinpath("memory").is_dir()
    group = root / ("memory" if is_v1 else "") / f"passgo-bench-{server.port}"
    try:
        group.mkdir()
        limit = group / ("memory.limit_in_bytes" if is_v1 else "memory.max")
        limit.write_text(str(most_mb * 2**20))
        (group / "cgroup.procs").write_text(str(server.worker_ids()[0]))
    except OSError:
        is_capped = False
    else:
        is_capped = True
    try:
        yield is_capped
    finally:
        server.kill()
        time.sleep(0.5)
        with suppress(OSError):
            group.rmdir()


def cpu_seconds(process_id: int) -> float:
    threads = Path(f"/proc/{process_id}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def p99(times: Sequence[float]) -> float:
    return sorted(times)[len(times) * 99 // 100]


def ms(seconds: float) -> str:
    return f"{1000 * seconds:.{2 if seconds < 0.01 else 0}f} ms"


def compared(measure: str, seconds: float, baseline: float) -> Row:
    return Row(measure, f"{seconds / baseline:.2f} times ({ms(seconds)} to {ms(baseline)})")
