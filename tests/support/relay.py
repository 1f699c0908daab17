"""An HTTP relay in front of a test's own server, which can change or lose its replies."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

from tests.support.processes import free_port

_NOT_PASSED_ON = ("content-length", "transfer-encoding", "connection", "host")


@contextmanager
def relay(url, alter):
    """`alter(request, body)` gives the body to pass on, or None to hang up. Yields the URL."""
    upstream = httpx.Client(base_url=url, trust_env=False, verify=False, timeout=70)

    class Handler(BaseHTTPRequestHandler):
        def pass_on(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {
                k: v.strip() for k, v in self.headers.items() if k.lower() not in _NOT_PASSED_ON
            }
            with upstream.stream(self.command, self.path, content=sent, headers=headers) as reply:
                is_stream = "event-stream" in reply.headers.get("Content-Type", "")
                for index, part in enumerate(reply.iter_bytes() if is_stream else [reply.read()]):
                    if (body := alter(reply.request, part)) is None:
                        return
                    if index == 0:
                        self.begin(reply)
                    with suppress(OSError):
                        self.wfile.write(body)

        def begin(self, reply):
            self.send_response_only(reply.status_code)
            for name, value in reply.headers.items():
                if name not in _NOT_PASSED_ON:
                    self.send_header(name, value)
            self.end_headers()

        do_GET = do_POST = pass_on  # noqa: N815

    with ThreadingHTTPServer(("127.0.0.1", free_port()), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
