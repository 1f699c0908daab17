from functools import partial

import pytest
import redis

from tests.support.client import Api
from tests.support.users import WITH_APPS, Person


@pytest.fixture
def new_store(kind, redis_server, tmp_path):
    if kind == "sqlite":
        yield {"PASSGO_DATABASE": str(tmp_path / "games.sqlite3")}
    else:
        yield {"REDIS_URL": f"{redis_server.url}/2"}
        with redis.Redis.from_url(f"{redis_server.url}/2", protocol=2) as client:
            client.flushdb()


@pytest.fixture
def service(worker, new_store):
    """With an empty store, as leaderboards and lists have everybody in them."""
    with worker(**new_store, **WITH_APPS) as running:
        yield running


@pytest.fixture
def person(service):
    return partial(Person, service.url)


@pytest.fixture
def people(person):
    """Three users of the app `studio`."""
    return [person(name, "studio") for name in ("Ada", "Bo", "Cy")]


@pytest.fixture
def studio(service):
    api = Api(service.url)
    api.http.headers["X-API-Key"] = "studio secret api key"
    return api
