"""/healthz, /readyz and /metrics"""

from flask import Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from service import metrics
from service.api.http.operations import API_KEY, Resource
from service.api.http.responses import json_reply
from service.api.identity import api_keys
from service.api.replies import Health
from service.api.services import services
from service.games.errors import GameError, GameErrorCode

resource = Resource("Operations", __name__, description="For load balancers and monitoring.")


@resource.operation("GET", "/healthz", "getHealth", reply=Health)
def get_health() -> Response:
    """Check that the server is alive

    It answers whatever the state of the store.
    """
    return json_reply(Health("ok"))


@resource.operation("GET", "/readyz", "getReadiness", reply=Health)
def get_readiness() -> Response:
    """Check that the server can take moves

    It is a 503 while the store is down or full, and while the server is shutting down.
    """
    if services().watcher.closing:
        raise GameError(GameErrorCode.BUSY, "This server is shutting down.")
    services().repository.store.probe()
    return json_reply(Health("ok"))


@resource.operation(
    "GET",
    "/metrics",
    "getMetrics",
    who=API_KEY,
    responses={200: {"content": {"text/plain": {"schema": {"type": "string"}}}}},
)
def get_metrics() -> Response:
    """Get Prometheus metrics

    They are summed over all of this server's workers. Where API keys are set it needs one,
    which may also be sent as a bearer token.
    """
    api_keys.require()
    services().scheduler.measure_backlogs()
    return Response(metrics.report(), content_type=CONTENT_TYPE_PLAIN_0_0_4)
