from contextlib import ExitStack, closing
from functools import cache
from hashlib import sha256
from itertools import count

import pytest

from service.engine.core.luck import Luck
from service.games import codec
from service.games.repository import GameRepository
from service.store import open_store
from tests.support.application import App
from tests.support.bench import Bench
from tests.support.client import Api
from tests.support.processes import RedisServer, Server

SLOW_SUITES = ("sdk", "web", "cluster", "faults")


def pytest_addoption(parser):
    suites = ", ".join(SLOW_SUITES)
    parser.addoption(
        "--all", action="store_true", help=f"add the slow tests, and the suites {suites}"
    )


def pytest_ignore_collect(collection_path, config):
    if collection_path.name in SLOW_SUITES and not config.getoption("--all"):
        return True
    return None


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all"):
        items[:] = [item for item in items if not is_slow(item)]


def is_slow(item):
    """Above the store's own tests and the rules, the second store waits for --all."""
    is_repeated = hasattr(item, "callspec") and item.callspec.params.get("kind") == "sqlite"
    is_basic = item.path.parent.name in ("store", "scenarios")
    return item.get_closest_marker("slow") or (is_repeated and not is_basic)


@pytest.fixture(autouse=True)
def same_dice(request, monkeypatch):
    """A game that is made in the test's own process has the same dice in every run."""
    numbers = count()

    def luck(_):
        return Luck(sha256(f"{request.node.name} {next(numbers)}".encode()).hexdigest())

    monkeypatch.setattr("service.games.model.Luck", luck)


@pytest.fixture(autouse=True)
def no_change_is_dropped(monkeypatch):
    """Only a write with a command is stored, so a change without one would be lost unnoticed."""
    write = GameRepository.write

    def checked(repository, game_id, caller, change, *, is_pure=False):
        def change_and_check(transaction):
            before = codec.encode(transaction.game)
            change(transaction)
            is_kept = transaction.write.done or codec.encode(transaction.game) == before
            assert is_kept, "The game was changed with no command: run Amend."

        return write(repository, game_id, caller, change_and_check, is_pure=is_pure)

    monkeypatch.setattr(GameRepository, "write", checked)


@pytest.fixture(scope="session")
def redis_server():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="session")
def running(redis_server):
    """Gives a `Server` or an `App` on a store. Each is started when it is first asked for."""
    with ExitStack() as stack:

        @cache
        def get(worker, kind, is_twin=False):
            if is_twin:
                return stack.enter_context(get(worker, kind).twin())
            # Each has a database of its own, or a server would run an application's clocks.
            url = f"{redis_server.url}/{int(worker is App)}"
            return stack.enter_context(worker(**{"REDIS_URL": url} if kind == "redis" else {}))

        yield get


@pytest.fixture
def worker(request):
    """A test has the application in its own process, unless it is marked as needing a server."""
    is_of_a_slow_suite = request.path.parent.name in SLOW_SUITES
    return Server if is_of_a_slow_suite or request.node.get_closest_marker("server") else App


@pytest.fixture(scope="session")
def redis_service(running):
    return running(Server, "redis")


@pytest.fixture(params=["redis", "sqlite"])
def kind(request):
    return request.param


@pytest.fixture
def service(running, worker, kind):
    """On each store in turn."""
    return running(worker, kind)


@pytest.fixture
def api(service):
    return Api(service.url)


@pytest.fixture
def other_api(running, worker, kind):
    """Another worker, on the same store as `api`."""
    return Api(running(worker, kind, is_twin=True).url)


@pytest.fixture
def any_api(running, worker):
    """For what the store has no part in."""
    return Api(running(worker, "redis").url)


@pytest.fixture
def new_store(kind, tmp_path):
    """The settings of an empty store, of each kind in turn."""
    if kind == "sqlite":
        yield {"PASSGO_DATABASE": str(tmp_path / "games.sqlite3")}
    else:
        with RedisServer() as server:
            yield {"REDIS_URL": server.url}


@pytest.fixture
def bench(new_store, tmp_path):
    with closing(open_store(new_store.get("REDIS_URL"), tmp_path / "games.sqlite3")) as store:
        yield Bench(store)
