"""Turning a drawing into a PNG, in a process of its own so that no move waits for it.

Run as a program, this module is that process: it answers each request with a PNG.
"""

import os
import signal
import struct
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO

from service.pictures import fonts

_REQUEST = struct.Struct(">II?")
"""The drawing's length, the width, and whether it needs the system's fonts."""
_REPLY = struct.Struct(">I")


class Renderer:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._in_use = threading.Lock()

    def png(self, svg: str, width: int) -> bytes:
        svg = fonts.drawable(svg)
        text = svg.encode()
        request = _REQUEST.pack(len(text), width, not fonts.covers(svg)) + text
        with self._in_use:
            with suppress(OSError, EOFError):
                return self._exchange(request)
            return self._exchange(request)  # It may have been killed since the last one.

    def _exchange(self, request: bytes) -> bytes:
        process, self._process = self._process or _start(), None
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(request)
            process.stdin.flush()
            [size] = _REPLY.unpack(_read(process.stdout, _REPLY.size))
            png = _read(process.stdout, size)
        except BaseException:
            process.kill()
            process.wait()
            raise
        self._process = process
        return png


def _start() -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-P", "-m", __name__]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)


def _read(stream: IO[bytes], size: int) -> bytes:
    if len(data := stream.read(size)) < size:
        raise EOFError
    return data


def _serve() -> None:
    """Until the worker closes its input."""
    from resvg_py import svg_to_bytes

    os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    source, sink = sys.stdin.buffer, sys.stdout.buffer
    with suppress(EOFError, BrokenPipeError):
        while True:
            size, width, needs_more_fonts = _REQUEST.unpack(_read(source, _REQUEST.size))
            png = svg_to_bytes(
                _read(source, size).decode(),
                width=width,
                font_files=list(map(str, fonts.FILES.values())),
                skip_system_fonts=not needs_more_fonts,
            )
            sink.write(_REPLY.pack(len(png)) + png)
            sink.flush()


if __name__ == "__main__":
    _serve()
