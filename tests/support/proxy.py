"""A TCP proxy in front of a test's own Redis, which can lose replies."""

import socket
import threading
from contextlib import suppress

from tests.support.processes import free_port


class LossyProxy:
    """While `replies_to_lose` is above 0, a commit goes through and then its connection is cut."""

    def __init__(self, redis_port):
        self.replies_to_lose = self.replies_lost = 0
        self.redis_port = redis_port
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}"
        self._listener = socket.create_server(("127.0.0.1", port))
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                try:
                    server = socket.create_connection(("127.0.0.1", self.redis_port))
                except OSError:
                    client.close()
                    continue
                doomed = threading.Event()
                for pump in self._up, self._down:
                    threading.Thread(
                        target=pump, args=(client, server, doomed), daemon=True
                    ).start()

    def _up(self, client, server, doomed):
        with suppress(OSError):
            while data := client.recv(1 << 20):
                if self.replies_to_lose and b'{"format":' in data:
                    self.replies_to_lose -= 1
                    doomed.set()
                server.sendall(data)
            server.shutdown(socket.SHUT_RDWR)

    def _down(self, client, server, doomed):
        with client, server, suppress(OSError):
            while data := server.recv(1 << 20):
                if doomed.is_set():
                    self.replies_lost += 1
                    break
                client.sendall(data)
            client.shutdown(socket.SHUT_RDWR)
