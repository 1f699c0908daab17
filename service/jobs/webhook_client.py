"""Posting to an app's webhook URL, signed as Standard Webhooks 1.0 has it."""

import base64
import hmac
import ssl
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import gevent
import httpx

from service import __version__
from service.tenants import App

PATIENCE = 15
_MOST_READ = 65_536


class Failure(NamedTuple):
    why: str
    """Without the URL, which may hold a secret."""
    wait: float = 0
    """How many seconds the receiver has asked to be left alone."""
    is_gone: bool = False
    """It has asked for no more messages."""


class WebhookClient:
    def __init__(self, app: App) -> None:
        self._url, self._keys = app.webhook_url or "", app.signing_keys()
        is_secure = self._url.lower().startswith("https")
        self._client = httpx.Client(
            headers={"User-Agent": f"PassGo/{__version__}", "Content-Type": "application/json"},
            timeout=PATIENCE,
            verify=is_secure and ssl.create_default_context(),
            trust_env=is_secure,  # For HTTPS_PROXY. A plain URL is reached directly.
        )

    def post(self, message_id: str, body: bytes) -> Failure | None:
        sent_at = str(int(time.time()))
        signed = f"{message_id}.{sent_at}.".encode() + body
        signatures = (base64.b64encode(hmac.digest(key, signed, "sha256")) for key in self._keys)
        headers = {
            "webhook-id": message_id,
            "webhook-timestamp": sent_at,
            "webhook-signature": " ".join(f"v1,{each.decode()}" for each in signatures),
        }
        reply, why = None, f"no answer in {PATIENCE} seconds"
        # A socket's own timeout would let an answer trickle in for ever.
        with gevent.Timeout(PATIENCE, False):  # type: ignore[arg-type]
            try:
                with self._client.stream("POST", self._url, content=body, headers=headers) as reply:
                    # A reply that is read to its end keeps its connection.
                    for _ in reply.iter_raw():
                        if reply.num_bytes_downloaded > _MOST_READ:
                            break
            except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
                why = f"{type(error).__name__}: {error}"[:200]
        if reply is None:
            return Failure(why)
        if reply.is_success:
            return None
        is_gone = reply.status_code == httpx.codes.GONE
        return Failure(f"status {reply.status_code}", _wait_in(reply), is_gone)


def _wait_in(reply: httpx.Response) -> float:
    """`Retry-After` is a number of seconds, or a date."""
    text = reply.headers.get("Retry-After", "")
    with suppress(ValueError, OverflowError):
        if text.isdigit():
            return float(text)
        return parsedate_to_datetime(text).timestamp() - time.time()
    return 1 if reply.status_code == httpx.codes.TOO_MANY_REQUESTS else 0
