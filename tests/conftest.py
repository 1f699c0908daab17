from contextlib import closing

import pytest

from service.store import open_store
from tests.support.bench import Bench
from tests.support.client import Api
from tests.support.processes import RedisServer, Server

SLOW_SUITES = ("sdk", "web", "cluster", "faults")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help=f"add the suites {', '.join(SLOW_SUITES)}")


def pytest_ignore_collect(collection_path, config):
    if collection_path.name in SLOW_SUITES and not config.getoption("--all"):
        return True
    return None


@pytest.fixture(scope="session")
def redis_server():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="session")
def redis_service(redis_server):
    with Server(REDIS_URL=redis_server.url) as server:
        yield server


@pytest.fixture(scope="session")
def sqlite_service():
    with Server() as server:
        yield server


@pytest.fixture(scope="session")
def redis_twin(redis_service):
    with redis_service.twin() as server:
        yield server


@pytest.fixture(scope="session")
def sqlite_twin(sqlite_service):
    with sqlite_service.twin() as server:
        yield server


@pytest.fixture(params=["redis", "sqlite"])
def kind(request):
    return request.param


@pytest.fixture
def service(kind, request):
    """A server, on each store in turn."""
    return request.getfixturevalue(f"{kind}_service")


@pytest.fixture
def api(service):
    return Api(service.url)


@pytest.fixture
def other_api(kind, request):
    """Another server process, on the same store as `api`."""
    return Api(request.getfixturevalue(f"{kind}_twin").url)


@pytest.fixture
def any_api(redis_service):
    """For what the store has no part in."""
    return Api(redis_service.url)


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
