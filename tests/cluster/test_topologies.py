from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from service.store.redis.store import RedisStore
from tests.store.contract import StoreContract
from tests.support import topologies
from tests.support.client import Api, ok, until_game
from tests.support.crowd import Crowd
from tests.support.erasure import Life
from tests.support.processes import (
    RedisServer,
    Server,
    eventually,
    free_port,
    passgo,
    passgo_process,
    program,
    run,
)
from tests.support.users import WITH_APPS


@pytest.fixture(scope="module", params=["cluster", "sentinel_group"])
def topology(request):
    with getattr(topologies, request.param)() as running:
        yield running


class TestContract(StoreContract):
    @pytest.fixture
    def store(self, topology):
        topology.clear()
        with closing(RedisStore(topology.url)) as store:
            yield store


def test_lobby_push_deadlines_and_export_over_http(topology):
    topology.clear()
    with Server(REDIS_URL=topology.url) as one, one.twin() as other:
        api, reader = Api(one.url), Api(other.url)
        tables = [api.create(listed=True) for _ in range(30)]
        first = ok(reader.get("/v1/games", limit=20))
        rest = ok(reader.get("/v1/games", after=first["next"]))
        assert [game["id"] for game in first["items"] + rest["items"]] == [
            t.id for t in tables[::-1]
        ]
        for table in tables[:10]:
            with table.through(reader).stream() as stream:
                assert until_game(stream, 1) + until_game(
                    stream, table.play(1)["version"]
                ) == table.everything("events")
        clocked = api.create(options={"turn_seconds": 2})
        one.kill()
        assert clocked.through(reader).game(wait=60, after_version=1)["last_action"] > 0
        ok(reader.get("/readyz"))
    assert passgo("export", REDIS_URL=topology.url).stderr == "Exported 31 games.\n"


def test_a_crowd_makes_full_tables(topology):
    topology.clear()
    with Server(REDIS_URL=topology.url) as one, one.twin() as other, ThreadPoolExecutor(50) as pool:
        apis, body = (
            [Api(one.url), Api(other.url)],
            {"ruleset": "junior", "table_size": 2, "name": "N"},
        )
        replies = pool.map(
            lambda n: apis[n % 2].post("/v1/matches", body, key=f"{n:016}"), range(50)
        )
        assert list(Counter(ok(reply, 201)["game"]["id"] for reply in replies).values()) == [2] * 25


def test_every_answered_move_is_there_once_through_a_slot_migration():
    with topologies.cluster() as cluster, Server(REDIS_URL=cluster.url) as one, one.twin() as other:
        with Crowd([one, other]) as crowd:
            crowd.plays_on(200)
            cluster.migrate_every_shard()
            crowd.plays_on(200)
        assert crowd.audit() == set()


@pytest.mark.parametrize("how", ["killed", "ordered"])
def test_no_move_is_doubled_and_no_game_torn_through_a_failover(how):
    with (
        topologies.sentinel_group() as group,
        Server(REDIS_URL=group.url) as one,
        one.twin() as other,
    ):
        old = group.primary()
        watched = Api(one.url).create()
        with Crowd([one, other]) as crowd, watched.through(Api(other.url)).stream() as stream:
            crowd.plays_on(200)
            if how == "killed":
                old.kill()
            else:
                group.sentinels[0].client.execute_command("SENTINEL", "FAILOVER", "games")
            eventually(lambda: group.primary() is not old, 90)
            before = group.primary().client.dbsize()
            crowd.plays_on(600)
            assert group.primary().client.dbsize() > before
            assert until_game(stream, watched.play(1)["version"]) == watched.everything("events")
        lost = crowd.audit()
        print(f"\nPrimary {how}: {len(lost)} of {len(crowd.answered)} answered moves were lost")


def test_passwords_tls_and_a_unix_socket(tmp_path):
    cert, key, socket, port = (
        tmp_path / "cert.pem",
        tmp_path / "key.pem",
        tmp_path / "s",
        free_port(),
    )
    names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1"]
    run(
        program("openssl"),
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-keyout",
        key,
        "-out",
        cert,
        *names,
    )
    config = [
        f"tls-port {port}",
        f"tls-cert-file {cert}",
        f"tls-key-file {key}",
        "tls-auth-clients no",
    ]
    config += [
        f"unixsocket {socket}",
        "requirepass p@ss/word",
        "user games on >own ~passgo:* &passgo:* +@all",
    ]
    with RedisServer(*config, password="p@ss/word") as redis:
        for url in (
            f"redis://:p%40ss%2Fword@127.0.0.1:{redis.port}/3",
            f"rediss://games:own@127.0.0.1:{port}?ssl_ca_certs={cert}",
            f"unix://games:own@{socket}?db=1",
        ):
            with Server(REDIS_URL=url) as server:
                table = Api(server.url).create()
                with table.stream() as stream:
                    assert until_game(stream, table.play(2)["version"]) == table.everything(
                        "events"
                    )
        assert set(redis.client.info("keyspace")) == {"db0", "db1", "db3"}
        untrusted = passgo_process(
            "serve", f"--port={free_port()}", REDIS_URL=f"rediss://127.0.0.1:{port}"
        )
        assert "certificate" in untrusted.stderr


def test_users_inboxes_leaderboards_and_erasure(topology):
    topology.clear()
    with Server(REDIS_URL=topology.url, **WITH_APPS) as one, one.twin() as other:
        life = Life(one, "studio")
        there, cursor = life.third.on(other), life.third.inbox()["cursor"]
        with ThreadPoolExecutor(1) as pool:
            # Their games fall in any shard.
            for _ in range(8):
                poll = pool.submit(there.get, "/v1/users/me/inbox", after=cursor, wait=60)
                eventually(lambda: "passgo_open_streams 1.0" in there.metrics())
                table = life.rival.host()
                ok(life.rival.post(f"{table.path}/invitations", {"user": life.third.id}), 201)
                cursor = ok(poll.result(20))["cursor"]
        assert ok(Api(other.url).get(life.user.path))["stats"]
        ok(life.user.on(other).send("DELETE", "/v1/users/me"), 202)
        eventually(
            lambda: f'"id":"{life.user.id}"' not in passgo("export", REDIS_URL=topology.url).stdout
        )
        life.check_is_erased(can_read_store=False)
