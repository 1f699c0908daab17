"""Posting to an app's webhook URL, signed as Standard Webhooks 1.0 has it."""

import base64
import hmac
import time
from urllib.parse import unquote

import gevent
import urllib3

from service import __version__
from service.apps import App

PATIENCE = 10
_MOST_READ = 65_536


class Receiver:
    def __init__(self, app: App) -> None:
        url = urllib3.util.parse_url(app.webhook_url or "")
        self._url, self._keys = url._replace(auth=None).url, app.signing_keys()
        self._headers = urllib3.make_headers(
            user_agent=f"PassGo/{__version__}", basic_auth=url.auth and unquote(url.auth)
        ) | {"Content-Type": "application/json"}
        self._pool = urllib3.PoolManager(maxsize=32, retries=False, timeout=PATIENCE)

    def post(self, message_id: str, body: bytes) -> str | None:
        """Returns why it failed, if it did, without the URL: that may hold a secret."""
        sent_at = str(int(time.time()))
        signed = f"{message_id}.{sent_at}.".encode() + body
        signatures = (base64.b64encode(hmac.digest(key, signed, "sha256")) for key in self._keys)
        headers = self._headers | {
            "webhook-id": message_id,
            "webhook-timestamp": sent_at,
            "webhook-signature": " ".join(f"v1,{each.decode()}" for each in signatures),
        }
        status, failure = 0, f"no answer in {PATIENCE} seconds"
        # A socket's own timeout would let an answer trickle in for ever.
        with gevent.Timeout(PATIENCE, False):  # type: ignore[arg-type]
            try:
                reply = self._pool.urlopen(
                    "POST",
                    self._url,
                    body=body,
                    headers=headers,
                    redirect=False,
                    preload_content=False,
                    decode_content=False,
                )
                status, failure = reply.status, f"status {reply.status}"
                try:
                    reply.read(_MOST_READ)  # One that is read to its end keeps its connection.
                finally:
                    reply.close()
                    reply.release_conn()
            except (urllib3.exceptions.HTTPError, OSError) as error:
                failure = type(error).__name__
        return None if 200 <= status < 300 else failure
