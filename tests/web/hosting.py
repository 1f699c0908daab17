"""Other sites than the server under test, on loopback."""

import sys
from contextlib import contextmanager

import httpx

from tests.support.processes import Process


class Listener(Process):
    def __init__(self):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"

    def run(self, *command):
        self.launch(command, lambda: httpx.get(self.url, trust_env=False), (httpx.TransportError,))

    def start(self):
        return self

    def serve(self, files):
        for name, text in files.items():
            (self.folder / name).write_text(text)
        self.run(sys.executable, "-mhttp.server", f"-d{self.folder}", "-b127.0.0.1", str(self.port))


@contextmanager
def static_host(files):
    with Listener() as host:
        host.serve(files)
        yield host
