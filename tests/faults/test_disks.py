"""Real disks that are full or read-only. Each is mounted where only the test's processes see it."""

import os
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from service.settings import Settings
from service.store import inspect_store
from service.store.ports import UnfitError
from tests.support.client import Api, ok, problem
from tests.support.processes import PASSGO, ROOT, Server, free_port, passgo_process, program, run


class Mounts:
    def __init__(self, process_id):
        self._root = Path(f"/proc/{process_id}/root")
        self.enter = [program("nsenter"), f"--target={process_id}", "--user", "--mount"]
        self.enter += ["--preserve-credentials", f"--wd={ROOT}"]
        self.passgo = [*self.enter, *PASSGO]

    def mount(self, *arguments):
        run(*self.enter, "mount", *arguments)

    def fill(self, folder):
        filler = self._root / folder.relative_to("/") / "filler"
        with suppress(OSError), filler.open("ab", buffering=0) as file:
            while True:
                file.write(bytes(4096))


@contextmanager
def private_mounts():
    command = [program("unshare"), "--map-root-user", "--mount", "sh", "-c", "echo; exec cat"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline()
        yield Mounts(holder.pid)


@pytest.fixture
def mounts(tmp_path):
    with private_mounts() as mounts:
        mounts.mount("-t", "tmpfs", "-o", "size=8m", "none", tmp_path)
        yield mounts


def exported(mounts, store):
    done = passgo_process("export", command=mounts.passgo, **store)
    assert done.returncode == 0, done.stderr
    return done.stderr


def test_games_can_be_exported_and_deleted_on_a_full_disk(mounts, tmp_path):
    store = {"PASSGO_DATABASE": str(tmp_path / "games.sqlite3")}
    with Server(command=mounts.passgo, **store) as server:
        api = Api(server.url)
        tables = [api.create(players=["steady"] * 4) for _ in range(3)]
        for table in tables:
            table.finished()
        for _ in range(2):
            mounts.fill(tmp_path)
            while (reply := api.post("/v1/games", {"ruleset": "junior"})).is_success:
                tables.insert(0, reply)
            assert problem(reply) == (503, "store_unavailable")
            assert exported(mounts, store) == f"Exported {len(tables)} games.\n"
            doomed = tables.pop()
            ok(api.send("DELETE", doomed.path, token=doomed.host), 204)
            assert api.get(doomed.path).status_code == 404


@pytest.mark.parametrize("trouble", ["full", "read-only"])
@pytest.mark.parametrize("ending", ["stopped", "killed"])
def test_games_can_be_exported_with_no_server_running(mounts, tmp_path, trouble, ending):
    store = {"PASSGO_DATABASE": str(database := tmp_path / "games.sqlite3")}
    with Server(command=mounts.passgo, **store) as server:
        for _ in range(3):
            Api(server.url).create().play(5)
    if ending == "stopped":
        checkpoint = (
            f"import sqlite3; sqlite3.connect('{database}').execute('VACUUM').connection.close()"
        )
        run(*mounts.enter, PASSGO[0], "-c", checkpoint)
    run(*mounts.enter, "rm", "-f", f"{database}-shm")
    if trouble == "full":
        mounts.fill(tmp_path)
    else:
        mounts.mount("-o", "remount,ro", tmp_path)
    assert exported(mounts, store) == "Exported 3 games.\n"


def test_it_serves_where_only_its_store_is_writable(mounts, tmp_path, redis_server):
    for folder in "/tmp", "/var/tmp", "/dev/shm", ROOT:
        mounts.mount("--rbind", folder, folder)
        mounts.mount("-o", "remount,bind,ro", folder)
    mounts.passgo = [*mounts.enter[:-1], "sh", "-c", f'cd {ROOT}; exec "$@"', "-", *PASSGO]
    with Server(command=mounts.passgo, PASSGO_DATABASE=str(tmp_path / "games.sqlite3")) as server:
        assert Api(server.url).create().play(2)["last_action"] == 2
        assert "passgo_requests_total" in Api(server.url).metrics()
    settings = {"REDIS_URL": redis_server.url, "TMPDIR": os.devnull}
    failed = passgo_process("serve", f"--port={free_port()}", command=mounts.passgo, **settings)
    assert "set TMPDIR" in failed.stderr.splitlines()[-1]
    assert "Traceback" not in failed.stderr


def test_a_disk_that_is_nearly_full_takes_nothing_new_until_there_is_room(mounts, tmp_path):
    with Server(command=mounts.passgo, PASSGO_DATABASE=str(tmp_path / "games.sqlite3")) as server:
        api = Api(server.url)
        table, ballast = api.create(), tmp_path / "ballast"
        free = int(run(*mounts.enter, "df", "--output=avail", "-k", tmp_path).split()[-1])
        run(*mounts.enter, "fallocate", "--length", f"{free - 700}K", ballast)
        refusal = api.post("/v1/games", {"ruleset": "junior"})
        assert (refusal.status_code, "no room" in refusal.json()["detail"]) == (503, True)
        assert table.play(2)["last_action"] == 2
        run(*mounts.enter, "rm", ballast)
        api.create()


def test_the_image_refuses_a_host_that_has_not_mounted_its_volume(tmp_path):
    """/mnt stands for the image's /data."""
    with private_mounts() as mounts:
        store = {"PASSGO_VOLUME": "/mnt", "PASSGO_DATABASE": "/mnt/passgo.sqlite3"}
        settings = Settings.read(store)
        with pytest.raises(
            UnfitError, match=r"No volume is mounted at /mnt.*PASSGO_ALLOW_DATA_LOSS"
        ):
            inspect_store(None, settings)
        mounts.mount("--bind", tmp_path, "/mnt")
        with Server(command=mounts.passgo, **store) as server:
            Api(server.url).create()
        assert (tmp_path / "passgo.sqlite3").exists()
