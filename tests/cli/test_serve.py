import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
import zipfile
from contextlib import suppress

import httpx
import pytest

from tests.support.application import App
from tests.support.apps import apps_setting
from tests.support.client import Api
from tests.support.processes import (
    ROOT,
    RedisServer,
    Server,
    eventually,
    free_port,
    passgo,
    passgo_process,
    program,
)


def complaint(*args, **settings):
    """Start-up must fail with one line."""
    failed = passgo_process("serve", f"--port={free_port()}", *args, **settings)
    assert failed.returncode == 1
    [line] = failed.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PASSGO_KEEP_DAYS", "soon"),
        ("PASSGO_KEEP_DAYS", "-1"),
        ("PASSGO_RATE_LIMITS", "moves=5"),
        ("PASSGO_RATE_LIMITS", "creates=0"),
        ("PASSGO_API_KEYS", ","),
        ("PASSGO_TRUSTED_PROXIES", "my-proxy"),
        ("PASSGO_MAX_STREAMS", "lots"),
        ("PASSGO_RULESETS", "disney,chess"),
        ("PASSGO_LOCALES", "no-such-folder"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:port"),
        ("REDIS_URL", "redis://127.0.0.1:1?colour=blue"),
        ("REDIS_URL", "redis+sentinel://127.0.0.1:1"),
        ("REDIS_URL", "redis://127.0.0.1:1?decode_responses=true"),
        ("REDIS_URL", "redis://127.0.0.1:1/games"),
        ("REDIS_URL", "redis+cluster://127.0.0.1:1?read_from_replicas=true"),
        ("PASSGO_ALLOW_DATA_LOSS", "perhaps"),
    ],
)
def test_a_bad_setting_is_one_line_that_names_it(name, value, tmp_path):
    line = complaint(**{name: value}, PASSGO_DATABASE=str(tmp_path / "games.sqlite3"))
    assert name in line
    assert "hunter2" not in line


@pytest.mark.parametrize("url", ["redis://{}", "redis+cluster://{}", "redis+sentinel://{}/games"])
def test_an_unreachable_redis_is_one_line(url):
    address = f"127.0.0.1:{free_port()}"
    line = complaint(REDIS_URL=url.format(f":hunter2@{address}"))
    assert address in line
    assert "hunter2" not in line


def test_a_wrong_password_is_one_line():
    with RedisServer("requirepass right", password="right") as redis:
        assert "password" in complaint(REDIS_URL=f"redis://:wrong@127.0.0.1:{redis.port}")


def test_a_redis_that_would_lose_games_is_one_line_with_the_cure():
    with RedisServer("appendonly no") as redis:
        assert "appendonly yes" in complaint(REDIS_URL=redis.url)
        with pytest.raises(SystemExit, match="appendonly yes"), App(REDIS_URL=redis.url):
            pass
        assert "appendonly yes" in passgo("import", stdin="", REDIS_URL=redis.url).stderr
        with App(REDIS_URL=redis.url, PASSGO_ALLOW_DATA_LOSS="1") as allowed:
            Api(allowed.url).create()


def test_an_old_redis_is_one_line(redis_server):
    """The real Redis, through a relay that makes it say that it is version 6."""

    def relay(listener):
        client, _ = listener.accept()
        with client, socket.create_connection(("127.0.0.1", redis_server.port)) as server:
            threading.Thread(target=pump, args=(server, client), daemon=True).start()
            pump(client, server)

    def pump(source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 20):
                sink.sendall(re.sub(rb"redis_version:\d", b"redis_version:6", data))

    with socket.create_server(("127.0.0.1", port := free_port())) as listener:
        threading.Thread(target=relay, args=(listener,), daemon=True).start()
        assert "7.0 or later" in complaint(REDIS_URL=f"redis://127.0.0.1:{port}")


def test_a_bad_database_or_a_taken_port_is_one_line(tmp_path, redis_server):
    (tmp_path / "notes.txt").write_text("These are not games. " * 100)
    assert "not a database" in complaint(PASSGO_DATABASE=str(tmp_path / "notes.txt"))
    assert "Cannot open" in complaint(PASSGO_DATABASE=str(tmp_path))
    assert "Cannot listen" in complaint(f"--port={redis_server.port}")


def test_the_readme_takes_a_newcomer_to_a_first_move():
    serve, play = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[:2]
    program("jq")
    # The script takes the place of `passgo serve`, so the word "serve" is dropped.
    command = ["bash", "-c", f'exec {serve.strip()} "${{@:2}}"', "-"]
    with Server(command=command) as server:
        script = play.replace("localhost:8000", f"127.0.0.1:{server.port}")
        played = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", script], capture_output=True, text=True
        )
        # In a new checkout, the script first says what it installs.
        logged = map(json.loads, re.findall("(?m)^{.*", server.log.read_text()))
        posts = [line["status"] for line in logged if line.get("method") == "POST"]
    assert (played.returncode, played.stderr) == (0, "")
    assert re.search(r'^> .*: {"type":', played.stdout, re.MULTILINE)
    assert posts == [201, 201]


@pytest.mark.slow
def test_the_wheel_serves_outside_the_checkout(tmp_path):
    build = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "--target=wheel",
        f"--directory={tmp_path}",
    ]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    check = f"import service.cli.main as c; assert c.__file__.startswith('{tmp_path}'); c.main()"
    command = [sys.executable, "-P", "-c", check]
    with RedisServer() as redis:
        for store in {}, {"REDIS_URL": redis.url}:
            with Server(command=command, PYTHONPATH=str(tmp_path / "site"), **store) as server:
                api = Api(server.url)
                assert api.create("junior", options={"max_rounds": 5}).play()["result"]
                for page in "/openapi.json", "/docs", "/docs/swagger-ui-bundle.js":
                    assert api.get(page).status_code == 200


@pytest.mark.slow
def test_it_goes_on_when_its_scratch_folder_is_removed():
    with Server() as server:
        [worker], [scratch] = server.worker_ids(), server.folder.glob("passgo-scratch-*")
        shutil.rmtree(scratch)
        assert "passgo_conflicts_total" in Api(server.url).metrics()
        shutil.rmtree(scratch)
        os.kill(worker, signal.SIGKILL)
        eventually(lambda: Api(server.url).metrics(), 30, [httpx.TransportError])
        assert server.worker_ids() != [worker]


@pytest.mark.slow
def test_an_idle_worker_sends_redis_few_commands_however_many_apps_it_has():
    seconds = 35  # It takes in a sweep.
    apps = apps_setting(**{f"app{n}": "http://127.0.0.1:1" for n in range(5)})
    with RedisServer() as redis, Server(REDIS_URL=redis.url, PASSGO_APPS=apps):
        eventually(lambda: redis.client.keys("*.format"))  # It has looked for what to upgrade.
        with redis.client.monitor() as monitor:
            sent = [monitor.next_command()]
            while sent[-1]["time"] < sent[0]["time"] + seconds:
                sent.append(monitor.next_command())
    assert sum(each["client_type"] != "lua" for each in sent[:-1]) <= 3 * seconds
    assert len(sent[:-1]) <= 40 * seconds + 17  # The last second may hold one more poll.
