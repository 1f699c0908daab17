"""The JavaScript library in Node, installed outside the checkout from `npm pack`."""

import gzip
import json
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.support.bad_network import FAULTS, bad_network
from tests.support.client import Api
from tests.support.examples import check_plays_through_lost_replies
from tests.support.library import GAMES, check_each_event_and_move_came_once
from tests.support.processes import ROOT, Server, program, run

LIBRARY = ROOT / "clients/js"
TSC = ["--strict", "--target", "es2022", "--module", "nodenext"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("studio")
    run(program("npm"), "pack", "--pack-destination", folder, cwd=LIBRARY)
    (folder / "package.json").write_text('{"type": "module"}')
    run(program("npm"), "install", "--offline", "--no-audit", *folder.glob("*.tgz"), cwd=folder)
    return folder


def node(script, **values):
    named = "".join(f"const {name} = {json.dumps(value)};" for name, value in values.items())
    head = 'import * as library from "passgo"; const { PassGo, Problem } = library;'
    return [program("node"), "--input-type=module", "--eval", head + named + script]


def result_of(project, script, **values):
    """It must also end by itself, with no timer or connection left."""
    done = subprocess.run(node(script, **values), cwd=project, capture_output=True, timeout=240)
    assert (done.returncode, done.stderr) == (0, b"")
    return json.loads(done.stdout)


def test_what_is_committed_is_built_from_the_source_and_the_spec(tmp_path, any_api):
    run(ROOT / "scripts/client", tmp_path)
    for built in (path for path in tmp_path.rglob("*") if path.is_file()):
        ours = LIBRARY / built.relative_to(tmp_path)
        assert ours.read_text() == built.read_text(), "run scripts/client"
    served = any_api.get("/passgo.js")
    assert served.headers["Content-Type"].startswith("text/javascript")
    assert served.content == (LIBRARY / "dist/passgo.js").read_bytes()
    assert len(gzip.compress(served.content)) < 15_000


def test_a_slip_does_not_compile(project):
    slips = shutil.copy(Path(__file__).parent / "library/slips.ts", project)
    run(program("tsc"), *TSC, "--noEmit", slips, cwd=project)


def test_the_example_bot_makes_each_move_once(project, redis_service):
    node_types = "--types", "node", "--typeRoots", ROOT / "node_modules/@types"
    run(program("tsc"), *TSC, *node_types, shutil.copy(ROOT / "examples/bot.ts", project))
    check_plays_through_lost_replies([program("node"), project / "bot.js"], redis_service)


def test_the_readme_of_the_package_plays_a_whole_game(project, redis_service):
    [script] = re.findall(r"```js\n(.*?)```", (LIBRARY / "README.md").read_text(), re.DOTALL)
    script = script.replace("http://localhost:8000", redis_service.url).replace("harbour", "junior")
    printed = run(program("node"), "--input-type=module", "--eval", script, cwd=project)
    assert re.search("won the game|share the win", printed.splitlines()[-1])


def test_a_bad_network_loses_and_doubles_nothing(project, redis_service):
    script = "console.log(JSON.stringify(await (await import(games)).oneTable(library, url)))"
    with bad_network(redis_service.url) as (url, done):
        followers = result_of(project, script, games=GAMES.as_uri(), url=url)
    check_each_event_and_move_came_once(Api(redis_service.url), followers)
    assert done["moves"].keys() >= FAULTS
    assert done["streams"].keys() >= {"cut", "drop", "stall", "busy"}


def test_refusals_retry_after_and_stopping(project):
    script = """
    const passgo = new PassGo(url, { language: "de" });
    const body = { ruleset: "junior", players: [{ name: "A" }, { name: "B" }], start: true };
    const table = await passgo.create({ ...body, setup: {} });
    const refusal = await table.act({ type: "roll" }, table.seats[1]).catch((error) => error);
    for await (const _ of table.follow()) break;
    const stop = new AbortController();
    for await (const _ of table.follow({ signal: stop.signal })) setTimeout(() => stop.abort(), 99);
    const gone = await passgo.table("0".repeat(32)).follow().next().catch((error) => error.code);
    const away = new PassGo("http://127.0.0.1:9", { patience: 0.5 });
    const unreachable = await away.signIn().catch((error) => error.code);

    const sent = [];
    const limited = new PassGo(url, { fetch(to, request) {
      sent.push([Date.now(), request.headers.get("Idempotency-Key")]);
      const refusal = new Response("", { status: 429, headers: { "Retry-After": "2" } });
      return sent.length > 1 ? fetch(to, request) : refusal;
    }});
    await limited.signIn();
    const waited = sent[1][0] - sent[0][0] >= 1990 && sent[0][1] === sent[1][1];
    const { code, status, message } = refusal instanceof Problem && refusal;
    console.log(JSON.stringify([code, status, message, gone, unreachable, waited]));
    """
    with Server() as server:
        code, status, message, *rest = result_of(project, script, url=server.url)
    assert (code, status, rest) == ("not_your_turn", 409, ["game_not_found", "unreachable", True])
    assert "nicht" in message


def test_a_follower_that_is_cut_off_before_it_has_caught_up_says_so(project, redis_service):
    script = """
    let isCut = false;
    const passgo = new PassGo(url, { fetch: (...all) => isCut ? Promise.reject() : fetch(...all) });
    const table = await passgo.create({ ruleset: "junior" });
    const seen = [];
    isCut = true;
    for await (const { game, connected } of table.follow({ after: table.game.last_event })) {
      seen.push([game.id === table.id, connected]);
      if (connected) break;
      isCut = false;
    }
    console.log(JSON.stringify(seen));
    """
    assert result_of(project, script, url=redis_service.url) == [[True, False], [True, True]]


def test_the_inbox_chat_after_the_end_and_a_rematch(project, redis_service):
    script = """
    const [ada, bo] = [new PassGo(url), new PassGo(url)];
    const [, { user }] = await Promise.all([ada.signIn(), bo.signIn({ name: "Bo" })]);
    const body = { ruleset: "junior", players: [{ me: true }], options: { chat: true } };
    const table = await ada.create({ ...body, table_size: 2 });
    let joined;
    for await (const { invitations: [game] } of bo.inbox().follow()) {
      if (game && (joined = await bo.join(game.id))) break;
      await ada.request("POST", `${table.path}/invitations`, { body: { user: user.id } });
    }
    const told = [];
    for await (const { game, events } of table.follow({ stay: true })) {
      told.push(...events.map(({ type, message }) => message ?? type));
      if (game.rematch_id) break;
      if (!game.result) await table.act({ type: "resign" });
      else if (told.at(-1) === "game_finished") await joined.say({ text: "Again?" });
      else if (told.at(-1) === "Again?" && events.length) await joined.rematch();
    }
    console.log(JSON.stringify([...new Set(told)].slice(-3)));
    """
    told = result_of(project, script, url=redis_service.url)
    assert told == ["game_finished", "Again?", "rematch_created"]


@contextmanager
def following(project, table, player):
    """Gives a function that reads updates until one meets a condition, and returns them all."""
    script = """for await (const update of new PassGo(url).table(id, { token }).follow()) {
      console.log(JSON.stringify(update)) }"""
    command = node(script, url=table.api.url, id=table.id, token=table.tokens[player])
    with subprocess.Popen(["timeout", "120", *command], cwd=project, stdout=-1) as process:

        def until(condition):
            updates = [json.loads(process.stdout.readline())]
            while not condition(updates[-1]):
                updates.append(json.loads(process.stdout.readline()))
            return updates

        try:
            yield until
        finally:
            process.terminate()


def events_of(updates):
    return [event for update in updates for event in update["events"]]


def copy_store(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def test_it_tells_of_presence_and_of_a_killed_server_and_misses_nothing(project):
    with Server() as server, server.twin() as other:
        table = Api(server.url).create(setup={"seed": "kill"})
        with following(project, table, "p2") as until:
            [first, *_] = until(lambda update: update["present"] == ["p2"])
            assert (first["game"], first["events"]) == (table.game(), [])
            table.play(3)
            server.kill()
            updates = until(lambda update: not update["connected"])
            game = table.through(Api(other.url)).play(5)
            server.start()
            updates += until(lambda update: update["connected"] and update["game"] == game)
            assert events_of(updates) == table.everything("events")[first["game"]["last_event"] :]
            assert not [update for update in updates if "reset" in update]


@pytest.mark.parametrize("moves_since", [0, 3, 12], ids=["behind", "level", "ahead"])
def test_a_store_that_is_rolled_back_is_a_reset(project, tmp_path, moves_since):
    with Server() as server:
        table, store = (
            Api(server.url).create(setup={"seed": "x"}),
            server.settings["PASSGO_DATABASE"],
        )
        copy_store(store, tmp_path / "backup")
        with following(project, table, "p1") as until:
            until(lambda _: True)
            game = table.play(3)
            until(lambda update: update["game"] == game)
            server.kill()
            copy_store(tmp_path / "backup", store)
            with server.twin() as other:
                game = table.through(Api(other.url)).play(moves_since)
            server.start()
            updates = until(lambda update: "reset" in update)
            assert (updates[-1]["game"], events_of(updates)) == (game, [])
            later = table.play(2)
            updates = until(lambda update: update["game"] == later)
            assert events_of(updates) == table.everything("events")[game["last_event"] :]
