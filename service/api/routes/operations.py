"""/healthz, /readyz and /metrics"""

from typing import Annotated

from flask import Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from service import metrics
from service.api.http import throttling
from service.api.http.blueprint import APP_KEY, TEXT, Blueprint
from service.api.http.callers import require_metrics_key
from service.api.services import services
from service.shapes import Shape
from service.shapes.errors import BusyError


class Health(Shape):
    """All is well."""

    status: Annotated[str, "`ok`."]


_A_METRIC = 'passgo_actions_total{ruleset="disney",type="roll"} 1.0\n'

blp = Blueprint("Operations", __name__, description="For load balancers and monitoring.")


@blp.route("/healthz")
@blp.doc(operationId="getHealth")
@blp.response(200, Health, example=Health("ok"))
def get_health() -> Health:
    """Check that the server is alive

    It answers whatever the state of the store.
    """
    return Health("ok")


@blp.route("/readyz")
@blp.doc(operationId="getReadiness")
@blp.response(200, Health, example=Health("ok"))
def get_readiness() -> Health:
    """Check that the server can take moves

    It is a 503 while the store is down or full, and while the server is shutting down.
    """
    if services().watcher.closing:
        raise BusyError("This server is shutting down.")
    services().store.probe()
    return Health("ok")


@blp.route("/metrics")
@blp.doc(operationId="getMetrics", security=APP_KEY)
@blp.response(200, TEXT, content_type="text/plain", example=_A_METRIC)
def get_metrics() -> Response:
    """Get Prometheus metrics

    They are summed over all of this server's workers. It needs `PASSGO_METRICS_KEY`, or one of
    `PASSGO_API_KEYS`, which may also be sent as a bearer token.
    """
    require_metrics_key()
    throttling.begin_long_work()
    metrics.restore_files()
    services().scheduler.measure_store()
    return Response(metrics.report(), content_type=CONTENT_TYPE_PLAIN_0_0_4)
