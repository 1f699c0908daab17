import re
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from service.store.ports import Job, Removal, StoreError, TornLogError, UnfitError
from service.store.redis import inspection
from service.store.redis.client.node import Node
from service.store.redis.store import RedisStore
from service.store.sqlite.store import SqliteStore
from service.timing import now
from tests.store.contract import LATER, StoreContract, commit, head, listing
from tests.support.processes import RedisServer, eventually


class TestSqlite(StoreContract):
    @pytest.fixture
    def store(self, tmp_path):
        with closing(SqliteStore(tmp_path / "new folder" / "games.sqlite3")) as store:
            yield store

    def test_a_write_waits_for_another_process_while_reads_go_on(self, store, tmp_path):
        first = commit()
        store.games.commit(first)
        with closing(sqlite3.connect(tmp_path / "new folder" / "games.sqlite3")) as other:
            other.execute("BEGIN IMMEDIATE")
            second = commit(first)
            writer = threading.Thread(target=store.games.commit, args=(second,))
            writer.start()
            assert store.games.load(first.game_id) == first.snapshot
            other.rollback()
            writer.join()
        assert store.games.load(first.game_id) == second.snapshot

    @pytest.mark.parametrize(
        ("statement", "complaint"),
        [("PRAGMA user_version = 5", "newer Pass Go"), ("CREATE TABLE t (x)", "another program")],
    )
    def test_a_file_that_is_not_ours_is_left_alone(self, tmp_path, statement, complaint):
        path = tmp_path / "other.db"
        with closing(sqlite3.connect(path)) as other:
            other.execute(statement)
        before = path.read_bytes()
        with pytest.raises(StoreError, match=complaint):
            SqliteStore(path)
        assert path.read_bytes() == before


class TestRedis(StoreContract):
    @pytest.fixture
    def server(self):
        with RedisServer() as server:
            yield server

    @pytest.fixture
    def store(self, server):
        with closing(RedisStore(server.url)) as store:
            yield store

    def test_a_script_whose_reply_was_lost_is_safe_to_send_again(self, store, monkeypatch):
        made = commit()
        made.jobs = [Job("q", made.game_id, 1, b"data")]
        store.games.commit(made)
        send = Node.send
        monkeypatch.setattr(Node, "send", lambda *args: send(*args) and send(*args))
        assert [store.counters.add("a1", 5, now() + LATER) for _ in range(2)] == [5, 10]
        assert store.jobs.lease("q", made.game_id, 1, 200).data == b"data"

    def test_the_keys_are_those_of_the_format(self, store, server):
        until, listed = now() + LATER, listing("1-a", "disney:lobby")
        made = commit(
            receipts={"k": b"r"},
            receipts_until=until,
            origins=["a1"],
            due=1,
            listing=listed,
        )
        store.games.commit(made)
        own = [f"{kind}:{made.game_id}" for kind in ("game", "log", "receipts")] + ["origin:a1"]
        names = [*own, "due", "shelf:disney:lobby"]
        assert set(server.client.keys()) == {f"passgo:{{a}}:{name}".encode() for name in names}
        expiries = [server.client.pexpiretime(f"passgo:{{a}}:{name}") for name in own]
        assert expiries == [-1, -1, until, until]
        store.games.delete(Removal(made.game_id, head(made), listed, ["a1"]))
        assert server.client.keys() == []

    def test_a_full_redis_refuses_a_commit_whole_but_can_still_read_and_delete(self, store, server):
        first = commit()
        store.games.commit(first)
        server.client.config_set("maxmemory", 1)
        for refused in store.probe, lambda: store.games.commit(commit(first)):
            with pytest.raises(StoreError, match="maxmemory"):
                refused()
        assert store.games.search(first.game_id, "last_event", 0, 9) == first.entries
        assert store.games.delete(Removal(first.game_id, head(first)))

    def test_a_commit_notices_a_log_that_was_evicted(self, store, server):
        first = commit()
        store.games.commit(first)
        server.client.delete(f"passgo:{{a}}:log:{first.game_id}")
        with pytest.raises(TornLogError):
            store.games.commit(commit(first))
        assert store.games.load(first.game_id) == first.snapshot

    @pytest.mark.parametrize(
        ("config", "cure"),
        [(("maxmemory-policy", "allkeys-lfu"), "noeviction"), (("appendonly", "no"), "appendonly")],
    )
    def test_one_that_would_lose_moves_is_refused_unless_allowed(self, store, server, config, cure):
        server.client.config_set("maxmemory-policy", "volatile-lru")
        assert store.inspect(allow_data_loss=False) == []
        server.client.config_set(*config)
        with pytest.raises(UnfitError, match=f"{cure}.*PASSGO_ALLOW_DATA_LOSS=1"):
            store.inspect(allow_data_loss=False)
        [warning] = store.inspect(allow_data_loss=True)
        assert cure in warning

    def test_a_replica_will_do_in_place_of_an_append_only_file(self, store, server):
        server.client.config_set("appendonly", "no", "repl-diskless-sync-delay", 0)
        with RedisServer(f"replicaof 127.0.0.1 {server.port}"):
            eventually(lambda: server.client.info()["connected_slaves"])
            assert store.inspect(allow_data_loss=False) == []

    def test_one_that_will_not_say_is_a_warning(self, store, server):
        server.client.execute_command("ACL SETUSER default -info")
        [warning] = store.inspect(allow_data_loss=False)
        assert ("will not say" in warning, store.is_nearly_full("a")) == (True, False)


def test_the_check_of_a_redis_users_rights_knows_every_command_that_is_sent():
    folder = Path(inspection.__file__).parent
    sources = [*folder.glob("*.py"), *folder.glob("lua/*.lua")]
    sent = {
        name.lower()
        for path in sources
        for name in re.findall(r"""\(\s*["']([A-Z]{3,})["'],""", path.read_text())
    }
    checked = {command.split()[0] for command in inspection._ON_A_KEY.split(";")}
    assert sent - checked == {"info", "ping", "subscribe", "unsubscribe"}, "these are not on a key"
