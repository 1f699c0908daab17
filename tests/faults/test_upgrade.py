"""The pass to format 4, on two real servers that start at once and are killed again and again."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
import redis

from service.games import indexes
from service.games.model import FORMAT
from service.settings import Lifetime
from service.store import open_store
from tests.formats.test_family import check_all_is_there
from tests.support import family, topologies
from tests.support.bench import repository_on
from tests.support.client import Api
from tests.support.processes import RedisServer, Server, eventually

COPIES = 3_000


@pytest.fixture(params=["sqlite", "redis", "cluster"])
def old_store(request, tmp_path):
    """Its settings, what the family saw, the copies of a game of theirs, and any Redis client."""
    if request.param == "sqlite":
        seen = family.restore_sqlite(path := tmp_path / "games.sqlite3")
        copies = family.copy_in_sqlite(path, seen["kept"][-2]["game"]["id"], COPIES)
        yield {"PASSGO_DATABASE": str(path)}, seen, copies, None
        return
    with RedisServer() if request.param == "redis" else topologies.cluster() as running:
        client = getattr(running, "client", None) or redis.RedisCluster(
            "127.0.0.1", running.nodes[0].port, password=topologies.PASSWORD
        )
        seen = family.restore_redis(client)
        copies = family.copy_in_redis(client, seen["kept"][-2]["game"]["id"], COPIES)
        yield {"REDIS_URL": running.url}, seen, copies, client


def wait_for_progress(store, left):
    eventually(lambda: store.jobs.count("upgrade") != left or store.records.get(["0.format"])[0])


def test_the_pass_loses_nothing_through_kills_and_beside_play(old_store):
    (settings, seen, copies, client), rng = old_store, random.Random(4)
    with ExitStack() as stack:
        servers = [Server(**settings, **family.WITH_APP) for _ in range(2)]
        for server in servers:
            stack.push(server)
        for _ in range(4):
            with ThreadPoolExecutor() as pool:
                list(pool.map(Server.start, servers))
            store = stack.enter_context(
                closing(
                    open_store(settings.get("REDIS_URL"), Path(settings.get("PASSGO_DATABASE", "")))
                )
            )
            left = store.jobs.count("upgrade")
            wait_for_progress(store, left)
            time.sleep(rng.uniform(0, 0.4))
            for server in servers:
                server.kill()
        assert store.records.get(["0.format"]) == [None], "the kills came too late to show anything"
        with ThreadPoolExecutor() as pool:
            list(pool.map(Server.start, servers))
        api = Api(servers[0].url)
        assert api.create("junior", options={"max_rounds": 3}).play()["result"]
        eventually(lambda: store.records.get(["0.format"])[0], 120)

        logged = [line["message"] for server in servers for line in server.log_lines()]
        assert "The store is in format 4." in logged
        listed = store.games.listed(
            indexes.app_indexes("studio", None, None, None, False), None, 9_999
        )
        assert len(listed) == COPIES + 1
        repository = repository_on(store, Lifetime())
        for game in map(repository.load, copies):
            assert (game.format, game.is_played, game.expires_at) == (FORMAT, True, None)
        assert set(store.expiries.of_games(list(store.games.ids()))) == {None}
        if client:
            assert {client.pttl(key) for key in client.scan_iter("*:log:*", 1000)} == {-1}
        check_all_is_there(api, seen)
