"""`passgo serve`: running gunicorn.

This process only minds the workers. It loads neither the store nor the application, because each
worker has to load them after gevent has patched it.
"""

import gc
import logging
import multiprocessing
import os
import resource
import shutil
import socket
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from service import logs, timing
from service.games.library import Library
from service.settings import SettingError, Settings
from service.text.catalogue import CatalogueError
from service.text.languages import Languages

_STREAMS, _ROOM_FOR_MOVES = 12_000, 2_000
_FILES_OF_OUR_OWN = 200


class _Logger(Logger):
    def setup(self, cfg: Any) -> None:
        logging.basicConfig(level=logging.WARNING, handlers=[logs.JsonHandler()], force=True)
        self.error_log.propagate = True

    def access(self, *_: Any) -> None:
        """The application logs its requests."""


class _Server(BaseApplication):
    def __init__(self, options: dict[str, Any]) -> None:
        self._options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from service.api.app import create_app, warm_up

        warm_up(app := create_app())
        # What is loaded by now stays for good, so the collector need not go over it.
        gc.freeze()
        gc.set_threshold(5_000, 10, 200)
        return app


def serve(settings: Settings, host: str, port: int, workers: int) -> None:
    port = _check_address(host, port)
    listed = _prepare_apart(settings)
    streams = settings.max_streams or _STREAMS
    connections = _allow_connections(streams + _ROOM_FOR_MOVES)
    streams = min(streams, connections - min(_ROOM_FOR_MOVES, connections // 2))
    address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    metrics = os.environ["PROMETHEUS_MULTIPROC_DIR"] = _make_scratch_folder(settings)
    store = {"store": "redis" if settings.redis_url else str(settings.database)}
    options = {
        "bind": address,
        "workers": workers,
        "worker_class": "service.api.worker.Worker",
        "worker_connections": connections,
        "backlog": 4096,
        "worker_tmp_dir": metrics,
        "keepalive": settings.keepalive_seconds,
        "graceful_timeout": 20,
        "limit_request_line": 8_190,
        "limit_request_fields": 64,
        "forwarded_allow_ips": "",  # PASSGO_TRUSTED_PROXIES says whom to believe.
        "sendfile": False,  # It would get round the worker's deadlines.
        "control_socket_disable": True,
        "logger_class": _Logger,
        "when_ready": lambda _: logs.write("info", f"Pass Go is at http://{address}", store),
        "child_exit": _forget_worker,
        "on_exit": lambda _: shutil.rmtree(metrics, ignore_errors=True),
    }
    # By id, so that a later worker needs neither the files nor the store to start.
    os.environ.update(PASSGO_RULESETS=",".join(listed), PASSGO_MAX_STREAMS=str(streams))
    # The store has passed. A later worker must start even while its replica is away.
    os.environ["PASSGO_ALLOW_DATA_LOSS"] = "1"
    _Server(options).run()


def _make_scratch_folder(settings: Settings) -> str:
    """For the workers' metrics and heartbeats. A container's root file system may be read-only."""
    beside_store = [] if settings.redis_url else [settings.database.parent]
    for parent in None, "/dev/shm", *beside_store:
        with suppress(OSError):
            return tempfile.mkdtemp(prefix="passgo-scratch-", dir=parent)
    raise SettingError("There is no folder for temporary files: set TMPDIR to a writable one.")


def _check_address(host: str, port: int) -> int:
    """gunicorn would fail five times over. Returns the port, which 0 leaves to the system."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.socket(family) as trial:
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            trial.bind((host, port))
            return int(trial.getsockname()[1])
    except (OSError, TypeError, UnicodeError) as error:
        raise SettingError(f"Cannot listen on {host} port {port}: {error}") from None


def _allow_connections(wanted: int) -> int:
    """Raise the limit on open files as far as is needed and allowed."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = wanted + _FILES_OF_OUR_OWN
    if hard != resource.RLIM_INFINITY:
        files = min(files, hard)
    if 0 <= soft < files:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
        files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return max(files - _FILES_OF_OUR_OWN, files // 2)


def _forget_worker(arbiter: Any, worker: Any) -> None:
    """A dead worker has no open streams. Its counters stay in the sums."""
    for file in Path(arbiter.cfg.worker_tmp_dir).glob(f"gauge_livesum_{worker.pid}-*.db"):
        file.unlink(missing_ok=True)


def _prepare_apart(settings: Settings) -> list[str]:
    """Check the store and the catalogues in another process. Returns the rule sets' ids."""
    # Not a pool of processes, which needs /dev/shm to be writable.
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def report() -> None:
        try:
            sender.send(_prepare(settings))
        except SettingError as error:
            sender.send(error)

    (process := multiprocessing.get_context("fork").Process(target=report)).start()
    sender.close()
    result: list[str] | SettingError = receiver.recv()
    process.join()
    if isinstance(result, SettingError):
        raise result
    return result


def _prepare(settings: Settings) -> list[str]:
    from service.store import inspect_store, open_store
    from service.store.ports import StoreError

    try:
        warnings = list(Languages(settings.locales).warnings)
        with closing(open_store(settings.redis_url, settings.database)) as store:
            warnings += inspect_store(store, settings)
            listed = list(map(Library(store, timing.now).keep_listed, settings.rulesets))
    except CatalogueError as error:
        raise SettingError(f"PASSGO_LOCALES: {error}") from None
    except StoreError as error:
        raise SettingError(str(error)) from None
    for warning in warnings:
        logs.write("warning", warning, {})
    return listed
