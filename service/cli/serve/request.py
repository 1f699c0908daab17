"""Reading one HTTP request from a socket, in bounded time and memory. llhttp parses its head."""

import re
import socket
import time
from contextlib import suppress
from urllib.parse import unquote
from wsgiref.types import WSGIEnvironment

import httptools

HEAD_SECONDS = 10
BODY_SECONDS = 5
_MAX_LINE = 8_190
_MAX_HEADERS = 64
_CHUNK_SIZE = re.compile(rb"([0-9A-Fa-f]{1,8})(;[^\r\n]*)?")
_NOT_PREFIXED = ("CONTENT_TYPE", "CONTENT_LENGTH")


class BadRequestError(Exception):
    """Its message never quotes the request, which may hold a token."""

    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status = status


class Incoming:
    """What a client has sent, and nobody has read yet."""

    def __init__(self, client: socket.socket) -> None:
        self.client = client
        self.buffer = b""

    def receive(self, deadline: float) -> None:
        """Raises `TimeoutError`, or `ConnectionError` if the client has hung up."""
        if (left := deadline - time.monotonic()) <= 0:
            raise TimeoutError
        self.client.settimeout(left)
        if not (data := self.client.recv(65_536)):
            raise ConnectionError
        self.buffer += data

    def take(self, size: int) -> bytes:
        taken, self.buffer = self.buffer[:size], self.buffer[size:]
        return taken


class _Head:
    """Collects what the parser finds."""

    def __init__(self) -> None:
        self.url = b""
        self.headers: list[tuple[bytes, bytes]] = []
        self.is_whole = False

    def on_url(self, part: bytes) -> None:
        self.url += part

    def on_header(self, name: bytes, value: bytes) -> None:
        self.headers.append((name, value))

    def on_headers_complete(self) -> None:
        self.is_whole = True


def read_request(incoming: Incoming, environ: WSGIEnvironment) -> "Body":
    """Fill in `environ` from the next request's head. Its body is read when it is asked for."""
    head = _Head()
    parser = httptools.HttpRequestParser(head)
    _parse(incoming, parser, head)
    try:
        url = httptools.parse_url(head.url)
        path, query = (url.path or b"/").decode("ascii"), (url.query or b"").decode("ascii")
    except (httptools.HttpParserError, UnicodeError):
        raise BadRequestError(400, "The URL cannot be read. Percent-encode it.") from None
    if (version := parser.get_http_version()) not in ("1.0", "1.1"):
        raise BadRequestError(400, "This server speaks HTTP/1.1.")
    environ["REQUEST_METHOD"] = parser.get_method().decode()
    environ["PATH_INFO"], environ["QUERY_STRING"] = unquote(path, "latin-1"), query
    environ["SERVER_PROTOCOL"] = f"HTTP/{version}"
    for name, value in head.headers:
        if len(name) + len(value) > _MAX_LINE:
            raise _headers_too_large()
        # WSGI writes a dash as an underscore, so such a name could pass for another.
        if b"_" not in name:
            key = name.decode().upper().replace("-", "_")
            key = key if key in _NOT_PREFIXED else f"HTTP_{key}"
            text = value.rstrip().decode("latin-1")
            environ[key] = f"{environ[key]},{text}" if key in environ else text
    environ["wsgi.input"] = body = Body(incoming, environ)
    return body


def _parse(incoming: Incoming, parser: httptools.HttpRequestParser, head: _Head) -> None:
    """The parser gets each part as it comes, so that nonsense is refused at once."""
    deadline, size, tail = time.monotonic() + HEAD_SECONDS, 0, b""
    while not head.is_whole:
        if not incoming.buffer:
            incoming.receive(deadline)
        # It gets nothing past the blank line, which may have begun in the part before.
        end = (tail + incoming.buffer).find(b"\r\n\r\n")
        part = incoming.take(end + 4 - len(tail) if end >= 0 else len(incoming.buffer))
        size, tail = size + len(part), (tail + part)[-3:]
        try:
            parser.feed_data(part)
        except httptools.HttpParserUpgrade:
            pass  # Java's client offers HTTP/2 like this, and goes on without it.
        except httptools.HttpParserError:
            raise BadRequestError(400, "The request is not well-formed HTTP.") from None
        if len(head.url) > _MAX_LINE:
            raise BadRequestError(414, f"The URL is over {_MAX_LINE:,} bytes long.")
        if len(head.headers) > _MAX_HEADERS or size > _MAX_HEADERS * _MAX_LINE:
            raise _headers_too_large()


def _headers_too_large() -> BadRequestError:
    detail = f"A request may have {_MAX_HEADERS} headers, of {_MAX_LINE:,} bytes each."
    return BadRequestError(431, detail)


class Body:
    """WSGI's input. Reading raises `TimeoutError`, or `OSError` if it is cut short or garbled."""

    def __init__(self, incoming: Incoming, environ: WSGIEnvironment) -> None:
        self._incoming = incoming
        self._deadline = time.monotonic() + BODY_SECONDS
        is_http_10 = environ["SERVER_PROTOCOL"] == "HTTP/1.0"
        coding = environ.get("HTTP_TRANSFER_ENCODING")
        if coding is not None and (coding.lower() != "chunked" or is_http_10):
            raise BadRequestError(400, "The only Transfer-Encoding is HTTP/1.1's chunked.")
        expectation = "" if is_http_10 else environ.get("HTTP_EXPECT", "").lower()
        if expectation not in ("", "100-continue"):
            raise BadRequestError(417, "The only Expect that can be met is 100-continue.")
        self._waits_to_be_asked = bool(expectation)
        self._has_more_chunks = coding is not None
        self._left = int(environ.get("CONTENT_LENGTH", 0))
        """Of the body, or of its current chunk."""

    def read(self, size: int) -> bytes:
        incoming, data = self._incoming, bytearray()
        while len(data) < size and (self._left or self._open_chunk()):
            if not incoming.buffer:
                self._receive()
            part = incoming.take(min(self._left, size - len(data)))
            data += part
            self._left -= len(part)
            if self._has_more_chunks and not self._left and self._line():
                raise OSError("A chunk is longer than it says")
        return bytes(data)

    def skip(self) -> bool:
        """Drop what is unread, if it has all arrived. True if another request may follow."""
        if self._has_more_chunks or self._left > len(self._incoming.buffer):
            return False
        self._incoming.take(self._left)
        return True

    def _receive(self) -> None:
        if self._waits_to_be_asked:
            self._waits_to_be_asked = False
            self._incoming.client.sendall(b"HTTP/1.1 100 Continue\r\n\r\n")
        self._incoming.receive(self._deadline)

    def _open_chunk(self) -> bool:
        if self._has_more_chunks:
            if not (size := _CHUNK_SIZE.fullmatch(self._line())):
                raise OSError("A chunk has no size")
            self._left = int(size[1], 16)
            if not self._left:
                self._skip_trailers()
                self._has_more_chunks = False
        return self._has_more_chunks

    def _skip_trailers(self) -> None:
        for _ in range(_MAX_HEADERS):
            if not self._line():
                return
        raise OSError("There are too many trailers")

    def _line(self) -> bytes:
        incoming = self._incoming
        while (end := incoming.buffer.find(b"\r\n", 0, _MAX_LINE)) < 0:
            if len(incoming.buffer) >= _MAX_LINE:
                raise OSError("A line is too long")
            self._receive()
        return incoming.take(end + 2)[:end]


def linger(incoming: Incoming) -> None:
    """Closing with input unread would reset the connection, and the reply might be lost."""
    deadline = time.monotonic() + 2
    with suppress(OSError):
        incoming.client.shutdown(socket.SHUT_WR)
        while True:
            incoming.buffer = b""
            incoming.receive(deadline)
