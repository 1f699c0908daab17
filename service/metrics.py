"""Prometheus metrics. Under `passgo serve` each worker keeps its own, and any sums them all."""

import os
from functools import cache

import prometheus_client
from prometheus_client import Counter, Gauge, Histogram, multiprocess, values

_FOLDER = os.environ.get("PROMETHEUS_MULTIPROC_DIR")
_generation = 0


def _own_name() -> str:
    """In the names of this worker's files. When it changes, the library opens new ones."""
    return f"{os.getpid()}-{_generation}"


if _FOLDER:
    values.ValueClass = values.MultiProcessValue(_own_name)  # type: ignore[no-untyped-call]

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)

_REQUESTS = Counter("passgo_requests", "Requests answered.", ("method", "route", "status"))
_LATENCY = Histogram(
    "passgo_request_seconds", "Time until a reply begins.", ("method", "route"), buckets=_SECONDS
)
_ACTIONS = Counter("passgo_actions", "Actions accepted.", ("ruleset", "type"))
GAMES_STARTED = Counter("passgo_games_started", "Games that have begun.")
GAMES_FINISHED = Counter("passgo_games_finished", "Games that have ended.")
GAMES_ABANDONED = Counter("passgo_games_abandoned", "Finished games that a player had abandoned.")
USERS_CREATED = Counter("passgo_users_created", "Users made, guests included.")
CONFLICTS = Counter("passgo_conflicts", "Writes that lost a race and were worked out again.")
READERS = Gauge("passgo_open_streams", "Open streams and long polls.", multiprocess_mode="livesum")
LATENESS = Histogram(
    "passgo_deadline_lateness_seconds",
    "How long after a deadline its clock acted.",
    buckets=_SECONDS,
)

WEBHOOKS = Counter("passgo_webhooks", "Tries to deliver a webhook.", ("app", "result"))
WEBHOOK_BACKLOG = Gauge(
    "passgo_webhook_backlog",
    "Games with something still to deliver.",
    ("app",),
    multiprocess_mode="mostrecent",
)

GAMES_PLAYING = Gauge(
    "passgo_games_playing", "Games under way.", ("app",), multiprocess_mode="mostrecent"
)
OPEN_REPORTS = Gauge(
    "passgo_open_reports",
    "Reports that nobody has closed.",
    ("app",),
    multiprocess_mode="mostrecent",
)

_requests = cache(_REQUESTS.labels)
_latency = cache(_LATENCY.labels)
_actions = cache(_ACTIONS.labels)


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    _requests(method, route, status).inc()
    _latency(method, route).observe(seconds)


def count_action(ruleset: str, action_type: str) -> None:
    _actions(ruleset, action_type).inc()


def restore_files() -> None:
    """A cleaner of temporary files may have removed this worker's. Its counters then restart."""
    global _generation
    if _FOLDER and not os.path.exists(f"{_FOLDER}/counter_{_own_name()}.db"):
        os.makedirs(_FOLDER, mode=0o700, exist_ok=True)
        _generation += 1
        CONFLICTS.inc(0)


def report() -> bytes:
    if not _FOLDER:
        return prometheus_client.generate_latest(prometheus_client.REGISTRY)
    registry = prometheus_client.CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return prometheus_client.generate_latest(registry)
