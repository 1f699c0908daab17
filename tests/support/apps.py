"""An app's settings, and a receiver of its webhooks that can misbehave."""

import base64
import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

from tests.support.client import Api
from tests.support.processes import eventually, free_port

SECRETS = [f"whsec_{base64.b64encode(bytes([byte]) * 24).decode()}" for byte in (1, 2)]


def apps_setting(**urls):
    """Each app has the keys `ID secret api key` and `ID spare secret api key`."""
    apps = [
        {"id": app, "keys": [f"{app} secret api key", f"{app} spare secret api key"]}
        | ({"webhook_url": url, "webhook_secrets": SECRETS} if url else {})
        for app, url in urls.items()
    ]
    return json.dumps(apps)


def as_app(server, key="studio secret api key"):
    api = Api(server.url)
    api.http.headers["X-API-Key"] = key
    return api


class Receiver:
    """`answer()` gives each request's status, or `hang`."""

    def __init__(self):
        self.requests, self.answer = [], lambda: 204
        self._closing = threading.Event()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def do_POST(self):
                size = int(self.headers["Content-Length"])
                if len(body := self.rfile.read(size)) < size:
                    return  # Its sender was killed.
                status = receiver.answer()
                receiver.requests.append((self.path, dict(self.headers), body, status))
                if status == "hang":
                    receiver._closing.wait(60)
                    status = 500
                with suppress(OSError):
                    self.send_response_only(status)
                    self.send_header("Location", "/elsewhere")
                    self.send_header("Content-Length", "0")
                    self.end_headers()

        self._server = ThreadingHTTPServer(("127.0.0.1", free_port()), Handler)
        self._server.handle_error = lambda *_: None
        self.url = f"http://127.0.0.1:{self._server.server_port}/hook"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def messages(self, game_id):
        """Each try's id, message and status. It checks the path, and each secret's signature."""
        tries = []
        for path, headers, body, status in list(self.requests):
            if game_id.encode() in body:
                [message, _] = (Webhook(secret).verify(body, headers) for secret in SECRETS)
                assert path == "/hook"
                if message["data"]["game"]["id"] == game_id:
                    tries.append((headers["webhook-id"], message, status))
        return tries

    def events_of(self, table, seconds=60):
        """Once all have been accepted. Each was sent in order, and a repeat was the same."""
        last = table.game()["last_event"]

        def has_all():
            tries = self.messages(table.id)
            return (
                tries and tries[-1][2] == 204 and tries[-1][1]["data"]["events"][-1]["seq"] >= last
            )

        eventually(has_all, seconds)
        by_id, accepted = {}, {}
        for message_id, message, status in self.messages(table.id):
            events = message["data"]["events"]
            assert by_id.setdefault(message_id, events) == events
            assert list(accepted) == list(by_id)[: len(accepted)]
            assert message_id == list(by_id)[-1]
            assert 1 <= len(events) <= 100
            if status == 204:
                accepted[message_id] = events
        return [event for events in accepted.values() for event in events]
