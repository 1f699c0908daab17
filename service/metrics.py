"""Prometheus metrics. Under `passgo serve` each worker keeps its own, and any sums them all."""

import os
from functools import cache

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)

_REQUESTS = Counter("passgo_requests", "Requests answered.", ("method", "route", "status"))
_LATENCY = Histogram(
    "passgo_request_seconds", "Time until a reply begins.", ("method", "route"), buckets=_SECONDS
)
_ACTIONS = Counter("passgo_actions", "Actions accepted.", ("ruleset", "type"))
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

_requests = cache(_REQUESTS.labels)
_latency = cache(_LATENCY.labels)
_actions = cache(_ACTIONS.labels)


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    _requests(method, route, status).inc()
    _latency(method, route).observe(seconds)


def count_action(ruleset: str, action_type: str) -> None:
    _actions(ruleset, action_type).inc()


def report() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
