"""Exports that are damaged, joined or written to odd places."""

import json
import os
import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.application import App
from tests.support.client import Api, ok
from tests.support.processes import PASSGO, ROOT, clean_environment, passgo


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    store = {"PASSGO_DATABASE": str(tmp_path_factory.mktemp("source") / "games.sqlite3")}
    with App(**store) as server:
        for _ in range(3):
            Api(server.url).create(setup={"seed": "s"}).play(6)
    return store


@pytest.fixture(scope="module", params=[1, 2], ids=["format 1", "format 2"])
def export(request, source):
    if request.param == 1:
        return (ROOT / "tests/formats/1/export.jsonl").read_text()
    return passgo("export", **source).stdout


@pytest.fixture
def target(tmp_path):
    return {"PASSGO_DATABASE": str(tmp_path / "target.sqlite3")}


def games_in(text):
    return text.count('{"type":"game"')


def held_by(store):
    return games_in(passgo("export", **store).stdout)


def test_exports_that_are_joined_are_both_imported(source, target):
    joined = (ROOT / "tests/formats/1/export.jsonl").read_text() + passgo("export", **source).stdout
    assert passgo("import", stdin=joined, **target).returncode == 0
    assert held_by(target) == games_in(joined)


def test_a_damaged_game_is_named_and_left_out_and_the_good_file_restores_it(export, target):
    lines = export.splitlines(keepends=True)
    game = json.loads(lines[2])
    data = game["entries"][-1]["data"]
    game["entries"][-1]["data"] = data[:20] + ("B" if data[20] == "A" else "A") + data[21:]
    damaged = "".join([*lines[:2], json.dumps(game) + "\n", *lines[3:]])
    failed = passgo("import", stdin=damaged, **target)
    assert (failed.returncode, "Line 3 (game " in failed.stderr) == (1, True)
    assert held_by(target) == games_in(export) - 1
    assert passgo("import", stdin=export, **target).returncode == 0
    assert held_by(target) == games_in(export)


@pytest.mark.parametrize("ending", ["\n", ""])
def test_a_line_that_is_cut_short_costs_only_its_game(export, target, ending):
    lines = export.splitlines(keepends=True)
    lines[1] = lines[1][:500] + ending
    failed = passgo("import", stdin="".join(lines), **target)
    assert (failed.returncode, "Line 2 (game " in failed.stderr) == (1, True)
    assert held_by(target) == games_in(export) - 1


def test_a_missing_line_is_noticed(export, target):
    lines = export.splitlines(keepends=True)
    failed = passgo("import", stdin="".join(lines[:1] + lines[2:]), **target)
    assert (failed.returncode, "games are missing" in failed.stderr) == (1, True)


def test_saving_the_json_again_does_no_harm(export, target, tmp_path):
    lines = (json.loads(line, parse_int=float) for line in export.splitlines())
    saved = "\r\n".join(json.dumps(line, sort_keys=True) for line in lines)
    (tmp_path / "saved").write_text(saved, encoding="utf-16")
    assert passgo("import", tmp_path / "saved", **target).returncode == 0
    assert held_by(target) == games_in(export)


def test_an_export_never_overwrites_the_store(source, tmp_path):
    database = source["PASSGO_DATABASE"]
    (tmp_path / "link").symlink_to(database)
    os.link(database, tmp_path / "same")
    for file in database, f"{database}-wal", tmp_path / "link", tmp_path / "same":
        refused = passgo("export", file, **source)
        assert (refused.returncode, "the store's own" in refused.stderr) == (1, True)
    with open(database, "ab") as file:
        appended = subprocess.run([*PASSGO, "export"], stdout=file, env=clean_environment(**source))
    assert (appended.returncode, held_by(source)) == (1, 3)


def test_an_export_is_written_through_a_link_and_a_pipe(source, tmp_path):
    link, pipe = tmp_path / "link", tmp_path / "pipe"
    link.symlink_to("real")
    os.mkfifo(pipe)
    with ThreadPoolExecutor() as pool:
        piped = pool.submit(pipe.read_text)
        assert [passgo("export", file, **source).returncode for file in (link, pipe)] == [0, 0]
    assert (link.is_symlink(), pipe.is_fifo(), games_in(piped.result())) == (True, True, 3)
    assert (tmp_path / "real").read_text().splitlines()[1:] == piped.result().splitlines()[1:]


def test_an_export_leaves_a_file_of_the_first_release_as_it_was(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "old.sqlite3")) as db:
        db.executescript((ROOT / "tests/formats/1/sqlite.sql").read_text())
        [(games,)] = db.execute("SELECT count(*) FROM games")
    before = shutil.copy(path, tmp_path / "before")
    assert held_by({"PASSGO_DATABASE": str(path)}) == games
    assert path.read_bytes() == before.read_bytes()


def test_a_deleted_game_is_in_none_of_the_stores_files():
    with App() as server:
        api = Api(server.url)
        other, table = api.create(), api.create(players=0, start=False)
        for _ in range(2):
            table.join("Rumpelstiltskin")
        table.start()
        table.play(30)
        other.play(3)

        def traces():
            files = b"".join(file.read_bytes() for file in server.folder.glob("games.sqlite3*"))
            return b"Rumpelstiltskin" in files, table.id.encode() in files

        assert traces() == (True, True)
        ok(api.send("DELETE", table.path, token=table.host), 204)
        assert traces() == (False, False)
