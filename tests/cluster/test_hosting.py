"""Redis as hosts really provide it: with users, replicas, and addresses that change."""

import re
import socket
import ssl
import sys
from collections import Counter
from contextlib import ExitStack, closing

import pytest

from service.store.ports import StoreError
from service.store.redis.store import RedisStore
from tests.support import topologies
from tests.support.client import Api, ok, until_game
from tests.support.processes import (
    ROOT,
    RedisServer,
    Server,
    eventually,
    free_port,
    passgo,
    passgo_process,
    program,
    run,
)
from tests.support.proxy import LossyProxy

[ACL] = re.findall(r"ACL SETUSER (passgo .*)", (ROOT / "docs/operations.md").read_text())


def complaint(url):
    failed = passgo_process("serve", f"--port={free_port()}", REDIS_URL=url)
    [line] = failed.stderr.splitlines()
    return line


def as_user(redis, *rules):
    redis.client.execute_command("ACL", "SETUSER", *ACL.split(), *rules)
    return f"redis://passgo:secret@127.0.0.1:{redis.port}"


def use_everything(server, other):
    api = Api(server.url)
    ruleset = ok(api.post("/v1/rulesets", {"base": "junior", "name": "Ours"}, key="k"), 201)["id"]
    table = api.create(ruleset, listed=True, options={"turn_seconds": 1, "max_rounds": 2})
    with table.through(Api(other.url)).stream() as stream:
        assert [data for kind, data in stream if kind == "event"] == table.everything("events")
    assert table.id in api.get("/v1/games").text
    assert passgo("export", **server.settings).returncode == 0
    ok(api.send("DELETE", table.path, token=table.host), 204)
    assert [
        line for line in server.log_lines() + other.log_lines() if line["level"] == "error"
    ] == []


def test_the_manuals_acl_is_enough_on_one_server_and_in_a_cluster():
    with RedisServer() as redis, topologies.cluster() as cluster:
        for node in cluster.nodes:
            as_user(node)
        clustered = cluster.url.replace(f":{topologies.PASSWORD}", "passgo:secret")
        for url in as_user(redis), clustered:
            with Server(REDIS_URL=url, PASSGO_RATE_LIMITS="on") as server, server.twin() as other:
                use_everything(server, other)
        assert [node.client.acl_log() for node in (redis, *cluster.nodes)] == [[]] * 4


@pytest.mark.parametrize(
    ("rules", "says"),
    [
        (["resetchannels"], "PUBLISH, SUBSCRIBE"),
        (["-evalsha"], "evalsha"),
        (["-eval"], "eval"),
        (["-zadd"], "ZADD"),
        (["resetkeys", "~other:*"], "keys"),
    ],
)
def test_a_missing_right_is_one_line_at_start_up(rules, says):
    with RedisServer() as redis:
        assert says in complaint(as_user(redis, *rules))


def test_a_stored_move_is_not_reported_as_failed_when_its_signal_is_refused():
    with RedisServer() as redis, Server(REDIS_URL=as_user(redis)) as server:
        table = Api(server.url).create()
        as_user(redis, "resetchannels")
        with table.stream() as stream:
            assert until_game(stream, table.play(2)["version"]) == table.everything("events")
        ok(table.api.send("DELETE", table.path, token=table.host), 204)


def test_the_url_of_a_replica_or_of_a_cluster_node_is_one_line():
    with RedisServer() as primary, RedisServer(f"replicaof 127.0.0.1 {primary.port}") as replica:
        assert "it is a replica" in complaint(replica.url)
        assert "cluster support disabled" in complaint(primary.url.replace(":", "+cluster:", 1))
    with topologies.cluster() as cluster:
        url = f"redis://:{topologies.PASSWORD}@127.0.0.1:{cluster.nodes[0].port}"
        assert "redis+cluster://" in complaint(url)


def test_service_resumes_after_a_failover_behind_one_name():
    with (
        RedisServer("repl-diskless-sync-delay 0") as old,
        RedisServer(f"replicaof 127.0.0.1 {old.port}") as new,
        closing(LossyProxy(old.port)) as name,
        Server(REDIS_URL=name.url) as server,
        server.twin() as other,
    ):
        table = Api(server.url).create()
        with table.through(Api(other.url)).stream() as stream:
            heard = until_game(stream, table.play(2)["version"])
            eventually(lambda: new.client.info()["master_link_status"] == "up")
            old.client.execute_command("FAILOVER")
            eventually(lambda: old.client.info()["master_failover_state"] == "no-failover")
            assert old.client.info()["role"] == "slave"
            name.redis_port = new.port
            heard += until_game(stream, table.play(2)["version"])
        assert heard == table.everything("events")


def test_service_resumes_after_every_cluster_node_has_changed_its_address():
    with topologies.cluster() as first, closing(LossyProxy(first.nodes[0].port)) as name:
        url = name.url.replace("redis://", f"redis+cluster://:{topologies.PASSWORD}@")
        with Server(REDIS_URL=url) as server, topologies.cluster() as second:
            api = Api(server.url)
            api.create()
            for node in first.nodes:
                node.kill()
            name.redis_port = second.nodes[0].port
            eventually(lambda: api.get("/readyz").is_success)
            assert api.create().play(2)["last_action"] == 2


def test_a_sentinel_may_have_a_user_and_the_first_may_be_down():
    with RedisServer() as primary:
        config = f"sentinel monitor games 127.0.0.1 {primary.port} 1", "user watch on >pw &* +@all"
        with RedisServer(*config, sentinel=True) as sentinel:
            sentinel.client.execute_command("ACL", "SETUSER", "default", "off")
            url = f"redis+sentinel://127.0.0.1:{free_port()},127.0.0.1:{sentinel.port}/games"
            assert "no Sentinel names" in complaint(url)
            with Server(REDIS_URL=f"{url}?sentinel_username=watch&sentinel_password=pw") as server:
                assert Api(server.url).create().play(2)["last_action"] == 2


def test_a_certificate_with_no_authority_key_id_is_taken_from_a_named_authority(
    tmp_path, monkeypatch
):
    def as_strict_as_python_3_13():
        context = default_context()
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    default_context, port = ssl.create_default_context, free_port()
    monkeypatch.setattr(ssl, "create_default_context", as_strict_as_python_3_13)
    (tmp_path / "ext").write_text("subjectAltName=IP:127.0.0.1\nauthorityKeyIdentifier=none\n")
    for command in (
        "req -x509 -newkey rsa:2048 -nodes -keyout ca.key -out ca.pem -subj /CN=authority",
        "req -newkey rsa:2048 -nodes -keyout key.pem -out csr -subj /CN=redis",
        "x509 -req -in csr -CA ca.pem -CAkey ca.key -extfile ext -out cert.pem",
    ):
        run(program("openssl"), *command.split(), cwd=tmp_path)
    files = f"tls-cert-file {tmp_path}/cert.pem", f"tls-key-file {tmp_path}/key.pem"
    url = f"rediss://127.0.0.1:{port}?ssl_ca_certs={tmp_path}/ca.pem"
    with RedisServer(f"tls-port {port}", *files, "tls-auth-clients no"):
        RedisStore(url).probe()
        with pytest.raises(StoreError, match="Authority Key Identifier"):
            RedisStore(f"{url}&ssl_exclude_verify_flags=VERIFY_CRL_CHECK_LEAF").probe()


def test_plain_gunicorn_keeps_connections_free_for_moves():
    plain = (
        'exec "$0" -m gunicorn -k gevent -b "127.0.0.1:${2#--port=}" "service.api.app:create_app()"'
    )
    with Server(command=["bash", "-c", plain, sys.executable]) as server, ExitStack() as streams:
        table, statuses = Api(server.url).create(), []
        request = f"GET {table.path}/stream HTTP/1.1\r\nHost: x\r\n\r\n".encode()
        for _ in range(950):
            reader = streams.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
            reader.sendall(request)
            statuses.append(int(reader.recv(12)[9:]))
        assert Counter(statuses) == {200: 800, 503: 150}
        assert table.play(1)["last_action"] == 1
