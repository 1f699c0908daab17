"""An entrant's program. It is sent a line and answers with one, and may do anything else."""

import os
import select
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

_LONGEST_ANSWER = 65_536
_STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def allow_stops() -> None:
    """In a new process, which inherits the hold on them."""
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)


@contextmanager
def stops_held() -> Iterator[None]:
    """A signal that came between starting a process and noting it would leave it running."""
    signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
    try:
        yield
    finally:
        allow_stops()


class NoAnswerError(Exception):
    """The program has been stopped, and starts afresh when it is next asked."""


class Program:
    def __init__(self, command: Sequence[str], seconds: float) -> None:
        self._command, self._seconds = command, seconds
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def tell(self, line: bytes) -> None:
        """A line that takes no answer."""
        with suppress(NoAnswerError):
            self.ask(line, takes_answer=False)

    def ask(self, line: bytes, *, takes_answer: bool = True) -> bytes:
        """A program that has to be started first has twice as long."""
        deadline = time.monotonic() + self._seconds + (0 if self._process else self._seconds)
        try:
            process = self._process or self._start()
            assert process.stdin
            assert process.stdout
            pipes = process.stdin.fileno(), process.stdout.fileno()
            return _exchange(*pipes, line, deadline, takes_answer)
        except (OSError, NoAnswerError) as error:
            # An answer that came late would be taken for the next one.
            self.stop()
            why = "it ended" if isinstance(error, BrokenPipeError) else error
            raise NoAnswerError(str(why)) from None

    def kill(self) -> None:
        """Along with whatever it has started. A signal's handler may call this."""
        if self._process:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def stop(self) -> None:
        if process := self._process:
            self.kill()
            with suppress(OSError), process:
                self._process = None

    def finish(self) -> None:
        """It is given a moment to see the end of its input, and to save what it has learnt."""
        if self._process and self._process.stdin:
            with suppress(OSError, subprocess.TimeoutExpired):
                self._process.stdin.close()
                self._process.wait(1)
        self.stop()

    def _start(self) -> "subprocess.Popen[bytes]":
        pipe = subprocess.PIPE
        with stops_held():
            process = self._process = subprocess.Popen(
                self._command, 0, None, pipe, pipe, start_new_session=True, preexec_fn=allow_stops
            )
        for stream in filter(None, (process.stdin, process.stdout)):
            os.set_blocking(stream.fileno(), False)
        return process


def _exchange(to: int, source: int, line: bytes, deadline: float, takes_answer: bool) -> bytes:
    with suppress(BlockingIOError):
        os.read(source, 1 << 20)  # What it printed unasked is no answer.
    answer = b""
    while line or (takes_answer and b"\n" not in answer.lstrip()):
        left = deadline - time.monotonic()
        readable, writable, _ = select.select([source], [to] if line else [], [], max(left, 0))
        if left <= 0:
            raise NoAnswerError("it did not answer in time")
        if writable:
            line = line[os.write(to, line) :]
        if readable:
            if not (more := os.read(source, _LONGEST_ANSWER)):
                raise NoAnswerError("it ended")
            if len(answer := answer + more) > _LONGEST_ANSWER:
                raise NoAnswerError("its answer is over 64 KiB")
    return answer.lstrip().partition(b"\n")[0]
