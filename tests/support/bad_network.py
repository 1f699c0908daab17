"""A proxy in front of a test's own server, which drops, stalls, repeats and cuts requests."""

import itertools
import threading
from collections import Counter
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

from tests.support.processes import free_port

_NOT_PASSED_ON = ("content-length", "transfer-encoding", "connection", "host", "accept-encoding")
_ROUND = "pass pass lose pass repeat pass drop pass cut pass busy pass pass".split()
_STREAMS = "cut drop stall busy cut".split()
FAULTS = {"lose", "repeat", "drop", "cut", "busy", "stall"}


@contextmanager
def bad_network(url):
    """Yields its URL, and a count of each fault by `moves`, `streams` and `other` requests."""
    upstream = httpx.Client(base_url=url, trust_env=False, timeout=70)
    plans = {
        "moves": itertools.chain(_ROUND, ["stall"], itertools.cycle(_ROUND)),
        "streams": itertools.chain(_STREAMS, itertools.repeat("cut")),
        "other": itertools.cycle(_ROUND + ["pass"] * 8),
    }
    done, closing, lock = {kind: Counter() for kind in plans}, threading.Event(), threading.Lock()

    class Handler(BaseHTTPRequestHandler):
        def pass_on(self):
            path = self.path.partition("?")[0]
            kind = {"actions": "moves", "stream": "streams"}.get(path.split("/")[-1], "other")
            with lock:
                is_spared = self.command == "OPTIONS" or not path.startswith("/v1/")
                fault = "pass" if is_spared else next(plans[kind])
                done[kind][fault] += 1
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {k: v for k, v in self.headers.items() if k.lower() not in _NOT_PASSED_ON}
            request = upstream.build_request(self.command, self.path, content=sent, headers=headers)
            if fault == "repeat":
                upstream.send(request)
            if fault == "busy":
                self.begin(503, {"Retry-After": "1", "Access-Control-Allow-Origin": "*"})
            elif fault != "drop":
                with suppress(OSError, httpx.TransportError):
                    self.answer(upstream.send(request, stream=True), fault, kind == "streams")

        def answer(self, reply, fault, is_stream):
            try:
                if fault == "lose":
                    return
                self.begin(reply.status_code, reply.headers)
                for index, part in enumerate(reply.iter_bytes() if is_stream else [reply.read()]):
                    if fault in ("cut", "stall") and index == (8 if is_stream else 0):
                        self.wfile.write(part[: len(part) // 2])
                        closing.wait(60 if fault == "stall" else 0)
                        return
                    self.wfile.write(part)
            finally:
                reply.close()

        def begin(self, status, headers):
            self.send_response_only(status)
            for name, value in headers.items():
                if name not in _NOT_PASSED_ON:
                    self.send_header(name, value)
            self.end_headers()

        do_GET = do_POST = do_OPTIONS = pass_on  # noqa: N815

    with ThreadingHTTPServer(("127.0.0.1", free_port()), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", done
        finally:
            closing.set()
            server.shutdown()
