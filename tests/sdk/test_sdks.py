import json
import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.support.examples import check_plays_through_lost_replies
from tests.support.processes import ROOT, program, run
from tests.support.relay import relay

PLAYERS = Path(__file__).parent / "players"
TSC = [
    "--strict",
    "--target",
    "es2022",
    "--types",
    "node",
    "--typeRoots",
    ROOT / "node_modules/@types",
]


def build_python(folder):
    run(sys.executable, "-m", "compileall", "-q", folder)
    return [sys.executable, shutil.copy(PLAYERS / "play.py", folder)]


def build_typescript(folder):
    run(program("tsc"), "--project", folder)
    player = shutil.copy(PLAYERS / "play.ts", folder)
    run(program("tsc"), *TSC, "--module", "commonjs", "--outDir", folder / "out", player)
    return [program("node"), folder / "out/play.js"]


def build_go(folder):
    assert not list(folder.rglob("*_test.go"))
    (folder / "play").mkdir()
    shutil.copy(PLAYERS / "play.go", folder / "play")
    # With no proxy, anything but the standard library would fail the build.
    offline = {
        "cwd": folder,
        "GOPROXY": "off",
        "GOTOOLCHAIN": "local",
        "GOFLAGS": "-buildvcs=false",
    }
    run(program("go"), "vet", "./...", **offline)
    run(program("go"), "build", "-o", "player", "./play", **offline)
    return [folder / "player"]


def from_the_future(request, body):
    """A real reply, as a later release might give it."""

    def add_fields(node):
        if isinstance(node, dict):
            return {key: add_fields(v) if key != "action" else v for key, v in node.items()} | {
                "glitter": {"grams": [1]}
            }
        return [add_fields(inner) for inner in node] if isinstance(node, list) else node

    reply = json.loads(body)
    if "code" in reply:
        reply["code"] = "too_much_glitter"
    if "events" in reply:
        reply["events"].append(reply["events"][-1] | {"type": "glitter_fell", "reason": "magic"})
    return json.dumps(add_fields(reply)).encode()


@pytest.mark.parametrize(
    ("language", "build"),
    [("python", build_python), ("typescript", build_typescript), ("go", build_go)],
)
def test_a_generated_client_plays_both_games_now_and_in_future(
    language, build, redis_service, tmp_path
):
    printed = run(ROOT / "scripts/sdk", language, tmp_path)
    assert not re.search("warn|error", printed.replace(str(tmp_path), ""), re.IGNORECASE), printed
    player = build(tmp_path)
    with relay(redis_service.url, from_the_future) as future:
        for url, refusal in (redis_service.url, "not_your_turn"), (future, "too_much_glitter"):
            seen = json.loads(run(*player, url))
            assert (seen["disney"]["spaces"], seen["junior"]["spaces"]) == (40, 32)
            assert {"trade_accepted", "auction_won"} <= set(seen["disney"]["events"])
            for game in seen.values():
                assert game["refusal"] == refusal
                assert game["winners"]
                assert "game_finished" in game["events"]
                assert ("glitter_fell" in game["events"]) == (url == future)


def test_the_typescript_bot_makes_each_move_once(redis_service, tmp_path):
    bot = shutil.copy(ROOT / "examples/bot.ts", tmp_path / "bot.mts")
    run(program("tsc"), *TSC, "--module", "nodenext", bot)
    check_plays_through_lost_replies([program("node"), tmp_path / "bot.mjs"], redis_service)


def test_the_linter_has_no_warning():
    rules, spec = ROOT / "openapi/spectral.yaml", ROOT / "openapi/openapi.json"
    found = run(program("spectral"), "lint", "--quiet", "--format=json", "--ruleset", rules, spec)
    assert json.loads(found) == []
