"""The first release and this one side by side on one Redis, as in a rolling upgrade."""

import sys

import pytest

from tests.support import contract
from tests.support.client import Api, first_move, ok, problem, until_game
from tests.support.crowd import Crowd
from tests.support.processes import RedisServer, Server, passgo_process
from tests.support.releases import FIRST_RELEASE, unpack_release


@pytest.fixture
def servers(tmp_path, monkeypatch):
    unpack_release(FIRST_RELEASE, tmp_path, "service")
    command = [sys.executable, "-P", "-m", "service"]
    with (
        RedisServer() as redis,
        Server(command=command, PYTHONPATH=str(tmp_path), REDIS_URL=redis.url) as old,
        Server(REDIS_URL=redis.url) as new,
    ):
        monkeypatch.setattr(contract, "OLDER_PORTS", {old.port})
        assert Api(old.url).get("/v1/rulesets/harbour").status_code == 404
        yield old, new


def test_no_move_is_lost_or_doubled(servers):
    old, new = servers
    with Crowd([old]) as crowd:
        crowd.plays_on(200)
        crowd.use([new, old])
        crowd.plays_on(400)
        old.kill()
        crowd.plays_on(100)
    assert crowd.audit() == set()


def test_a_game_passes_to_the_new_release_with_its_first_write_there(servers):
    old, new = (Api(server.url) for server in servers)
    before = old.create(
        players=[None, "steady", None], options={"max_rounds": 30}, setup={"seed": "s"}
    )
    after = before.through(new)
    with after.stream() as new_stream, before.stream() as old_stream:
        before.change("p1", name="Renamed")
        move = first_move(before.play(8))
        made = before.act(*move, key='"k"')
        version, etag = made["game"]["version"], old.get(before.path).headers["ETag"]
        assert until_game(new_stream, version) == until_game(old_stream, version)
        assert after.act(*move, key='"k"')["events"] == made["events"]
        past = [before.game(at_action=number) for number in range(made["game"]["last_action"])]

        after.act(*first_move(after.game()), if_match=etag)
        assert [kind for kind, _ in old_stream] == []
    assert problem(old.get(before.path)) == problem(before.post(*move)) == (503, "newer_format")

    after.play()
    after.check_ledger()
    for number, was in enumerate(past):
        now = after.game(at_action=number)
        for deed in now["properties"]:
            deed.pop("next_rent", None)  # The first release did not give it.
        for name in "version", "last_event", "turn", "properties":
            assert now[name] == was[name]
    told = ok(new.get(f"{after.path}/events", language="de", limit=1000))["items"]
    assert told[0]["text"] == "The table is open."
    assert "turn." not in " ".join(event["text"] for event in told[made["game"]["last_event"] :])
    record = new.get(f"{after.path}/record")
    assert record.json()["rules_revision"] == 1
    assert passgo_process("verify", "-", stdin=record.text).returncode == 0


def test_the_new_release_takes_over_the_clocks_of_the_old(servers):
    old, new = servers
    table = Api(old.url).create(options={"turn_seconds": 2}).through(Api(new.url))
    old.kill()
    assert table.game(wait=60, after_version=1)["last_action"] > 0
