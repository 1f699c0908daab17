"""Real servers, on loopback, that the tests start and stop themselves."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import chdir, suppress
from pathlib import Path
from unittest import mock

import httpx
import pytest
import redis
from click.testing import CliRunner
from redis.backoff import NoBackoff
from redis.retry import Retry

from service.cli.main import main

ROOT = Path(__file__).parents[2]
PASSGO = [sys.executable, "-m", "service"]
HASTY = [
    sys.executable,
    "-c",
    "from service.api import worker\n"
    "from service.cli import main\n"
    "worker.HEAD_SECONDS = worker.BODY_SECONDS = worker.STALLED_SECONDS = 0.5\n"
    "main.main()",
]
"""The command, with less patience for slow clients."""
METRICS_KEY = "for the metrics alone"
_taken_ports = set()


def program(name):
    """A missing program is a failure, never a skip."""
    return shutil.which(name) or pytest.fail(f"{name} is missing: scripts/test --all installs it")


def free_port():
    """Below the ports that the system lends out, in a range of this process's own."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw9")[2:])
    first = 11_000 + 900 * (worker % 10)
    for port in range(first, first + 900):
        if port not in _taken_ports:
            _taken_ports.add(port)
            with suppress(OSError), socket.socket() as trial:
                trial.bind(("127.0.0.1", port))
                return port
    raise OSError("no free port")


def eventually(condition, seconds=30, ignoring=()):
    """The condition's first true value. The limit is only there to end a test that hangs."""
    give_up = time.monotonic() + seconds
    while True:
        with suppress(*ignoring):
            if value := condition():
                return value
        assert time.monotonic() < give_up, f"still not so after {seconds} s: {condition}"
        time.sleep(0.02)


def early_in_a_minute():
    """A real server counts its rate limits by the calendar minute."""
    eventually(lambda: time.time() % 60 < 52)


def clean_environment(**settings):
    ours = ("PASSGO_", "PORT", "REDIS_URL", "PROMETHEUS_")
    return {k: v for k, v in os.environ.items() if not k.startswith(ours)} | settings


def run(*command, cwd=ROOT, **settings):
    """Run a program that must succeed. Returns all that it printed."""
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=clean_environment(**settings),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=1200,
    )
    assert done.returncode == 0, done.stdout[-8000:]
    return done.stdout


def passgo(*args, stdin=None, **settings):
    """Run the command in this process, whose threads make it unsafe to fork."""
    with (
        mock.patch.dict(os.environ, clean_environment(**settings), clear=True),
        mock.patch("os.fork", side_effect=AssertionError("it forks: use passgo_process")),
        chdir(ROOT),
    ):
        done = CliRunner().invoke(main, list(map(str, args)), stdin, catch_exceptions=False)
    return subprocess.CompletedProcess(args, done.exit_code, done.stdout, done.stderr)


def passgo_process(*args, stdin=None, command=PASSGO, **settings):
    """For a command that forks, or that handles signals."""
    return subprocess.run(
        [*command, *map(str, args)],
        env=clean_environment(**settings),
        cwd=ROOT,
        input=stdin,
        capture_output=True,
        text=True,
        timeout=120,
    )


def _processes(*columns):
    command = ["ps", "-A", *(f"-o{column}=" for column in columns)]
    return [line.split() for line in subprocess.check_output(command, text=True).splitlines()]


def _running_in_group(group):
    """A zombie has let go of everything, unless it still has threads (`l`)."""
    states = [state for pgid, state in _processes("pgid", "stat") if int(pgid) == group]
    return any(state[0] != "Z" or "l" in state for state in states)


class Process:
    """Runs in a group of its own, so that its workers end with it."""

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="passgo-test-"))
        self.log = self.folder / "log"
        self.process = None

    def launch(self, command, is_up, failures, env=None):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                command, cwd=ROOT, env=env, stdout=log, stderr=log, start_new_session=True
            )
        eventually(lambda: self.process.poll() is not None or is_up(), 60, failures)
        assert self.process.poll() is None, self.log.read_text()
        return self

    def signal(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def kill(self):
        if self.process and self.process.returncode is None:
            self.signal(signal.SIGKILL)
            self.process.wait()
            # Its workers hold their files and ports a moment longer.
            eventually(lambda: not _running_in_group(self.process.pid))

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)


class RedisServer(Process):
    def __init__(self, *config, sentinel=False, **client_options):
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis(
            "127.0.0.1", self.port, protocol=2, retry=Retry(NoBackoff(), 1), **client_options
        )
        lines = [f"port {self.port}", "bind 127.0.0.1", f"dir {self.folder}"]
        lines += [] if sentinel else ['save ""', "appendonly yes", "appendfsync no"]
        (self.folder / "redis.conf").write_text("\n".join([*lines, *config, ""]))
        self._flags = ["--sentinel"] if sentinel else []

    def start(self):
        command = [program("redis-server"), self.folder / "redis.conf", *self._flags]
        return self.launch(command, self.client.ping, (redis.ConnectionError,))


class Server(Process):
    """`passgo serve`: on Redis if given a REDIS_URL, else on a SQLite file of its own."""

    def __init__(self, workers=1, command=PASSGO, **settings):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [*command, "serve", f"--port={self.port}", f"--workers={workers}"]
        self.settings = {
            "PASSGO_RATE_LIMITS": "off",
            "PASSGO_METRICS_KEY": METRICS_KEY,
            "PASSGO_DATABASE": str(self.folder / "games.sqlite3"),
            "TMPDIR": str(self.folder),
        } | settings

    def start(self):
        return self.launch(
            self._command,
            lambda: httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success,
            (httpx.TransportError,),
            clean_environment(**self.settings),
        )

    def twin(self):
        """Another server on the same store."""
        return Server(**self.settings)

    def worker_ids(self):
        rows = _processes("pid", "ppid")
        return [int(child) for child, parent in rows if int(parent) == self.process.pid]

    def log_lines(self):
        return [json.loads(line) for line in self.log.read_text().splitlines()]
