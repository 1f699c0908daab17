import json
import re
import shutil
import sys
from pathlib import Path

import openapi_generator_cli
import pytest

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


def build_python(folder, players):
    run(sys.executable, "-m", "compileall", "-q", folder)
    return [sys.executable, shutil.copy(players / "play.py", folder)]


def build_typescript(folder, players):
    run(program("tsc"), "--project", folder)
    player = shutil.copy(players / "play.ts", folder)
    run(program("tsc"), *TSC, "--module", "commonjs", "--outDir", folder / "out", player)
    return [program("node"), folder / "out/play.js"]


def build_go(folder, players):
    assert not list(folder.rglob("*_test.go"))
    (folder / "play").mkdir()
    shutil.copy(players / "play.go", folder / "play")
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


def build_java(folder, players):
    # Debian has no jackson-datatype-jsr310. The generator's own jar has all of Jackson.
    [jackson] = Path(openapi_generator_cli.__file__).parent.glob("*.jar")
    annotations = "/usr/share/java/geronimo-annotation-1.3-spec.jar"
    path = f"--class-path={folder / 'out'}:{jackson}:{annotations}"
    sources = [*(folder / "src/main").rglob("*.java"), players / "Play.java"]
    run(program("javac"), "-proc:none", "-encoding", "UTF-8", "-d", folder / "out", path, *sources)
    return [program("java"), path, "Play"]


BUILDS = {
    "python": build_python,
    "typescript": build_typescript,
    "go": build_go,
    "java": build_java,
}


def generate(language, folder):
    """Returns the generator's warnings."""
    printed = run(ROOT / "scripts/sdk", language, folder).replace(str(folder), "")
    lines = re.findall(".*(?:warn|error).*", printed, re.IGNORECASE)
    return [line.rpartition(" - ")[2] for line in lines]


def check_plays_both_games(player, url, refusal="not_your_turn"):
    """Returns the types of event that it saw in both."""
    seen = json.loads(run(*player, url))
    assert (seen["disney"]["spaces"], seen["junior"]["spaces"]) == (40, 32)
    assert {"trade_accepted", "auction_won"} <= set(seen["disney"]["events"])
    for game in seen.values():
        assert game["refusal"] == refusal
        assert game["winners"]
        assert "game_finished" in game["events"]
    return set(seen["disney"]["events"]) & set(seen["junior"]["events"])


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


@pytest.mark.parametrize("language", BUILDS)
def test_a_generated_client_plays_both_games_now_and_in_future(language, redis_service, tmp_path):
    # Java's generator says so of any request that has an example.
    expected = ["Ignoring complex example on request body"] if language == "java" else []
    assert generate(language, tmp_path) == expected
    check_has_constants(tmp_path)
    player = BUILDS[language](tmp_path, PLAYERS)
    assert "glitter_fell" not in check_plays_both_games(player, redis_service.url)
    with relay(redis_service.url, from_the_future) as future:
        assert "glitter_fell" in check_plays_both_games(player, future, "too_much_glitter")


@pytest.mark.parametrize("language", ["csharp", "kotlin"])
def test_other_clients_generate_with_no_warning(language, tmp_path):
    assert generate(language, tmp_path) == []
    check_has_constants(tmp_path)


def check_has_constants(folder):
    names = {re.sub("^model|_", "", path.stem.lower()) for path in folder.rglob("*")}
    assert {"actiontype", "eventtype", "phase", "problemcode"} <= names


def test_the_linter_has_no_warning():
    rules, spec = ROOT / "openapi/spectral.yaml", ROOT / "openapi/openapi.json"
    found = run(program("spectral"), "lint", "--quiet", "--format=json", "--ruleset", rules, spec)
    assert json.loads(found) == []
