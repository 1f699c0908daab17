import json
import os
import re
import signal
import struct
import subprocess
from xml.etree import ElementTree

import pytest

from tests.support.client import Api, faults, ok, problem
from tests.support.processes import ROOT, Server, early_in_a_minute

DEEDS = [
    {"space": 1, "owner": "p1", "buildings": 4},
    {"space": 3, "owner": "p1", "buildings": 5},
    {"space": 5, "owner": "p2", "mortgaged": True},
]


def size_of(png):
    assert png.startswith(b"\x89PNG\r\n\x1a\n")
    return struct.unpack(">II", png[16:24])


def words_in(svg):
    return " ".join(ElementTree.fromstring(svg).itertext())


@pytest.mark.parametrize("ruleset", ["disney", "junior", "harbour", "moon"])
def test_every_board_is_drawn_at_every_stage_in_any_language(any_api, ruleset):
    if ruleset == "moon":
        definition = json.loads((ROOT / "examples/boards/moon.json").read_text())
        ruleset = ok(any_api.post("/v1/rulesets", definition), 201)["id"]
    empty = any_api.create(ruleset, 0, start=False)
    played = any_api.create(ruleset, ["steady"] * 3, options={"max_rounds": 30})
    last = played.finished()["last_action"]
    assert size_of(any_api.get(f"{empty.path}/board.png").content) == (1080, 1080)
    assert size_of(any_api.get(f"{played.path}/board.png", width=300).content) == (300, 300)
    for number in range(0, last, 3):
        query = {"at_action": number, "language": ["en", "es", "de", "fr"][number % 4]}
        first_words = any_api.get(f"{played.path}/board.txt", **query).text.splitlines()[1]
        assert first_words in words_in(any_api.get(f"{played.path}/board.svg", **query).text)


def test_the_picture_follows_the_game_and_its_etag(api):
    table = api.create("harbour", setup={"dice": [2, 4], "properties": DEEDS})
    path = f"{table.path}/board.svg"
    before = api.get(path)
    for shown in "It is Player 1's turn to roll.", "$1,500", "mortgaged", "hotel", "house":
        assert shown in words_in(before.text)
    ok(api.get(path, headers={"If-None-Match": before.headers["ETag"]}), 304)
    table.act("p1", "roll")
    assert "may buy Winkle Walk for $100." in words_in(api.get(path).text)
    assert api.get(path, at_action=0).text == before.text
    assert api.get(path, language="de").headers["Content-Language"] == "de"


def test_the_briefing_names_things_and_ends_with_the_legal_actions(any_api):
    table = any_api.create("harbour", setup={"dice": [2, 4], "properties": DEEDS})
    legal = table.act("p1", "roll")["game"]["players"][0]["legal_actions"]
    text = any_api.get(f"{table.path}/board.txt", player="P1").text
    assert "- Brown, 2 of 2: Mudflat Lane (4 houses, rent $160), Bait Shop Alley (1 hotel" in text
    assert "Early Ferry (mortgaged)" in text
    assert not re.search(r"\bp\d\b", text)
    for number, (line, action) in enumerate(
        zip(text.splitlines()[-len(legal) :], legal, strict=True), 1
    ):
        assert line.startswith(f"{number}. {action['label']}")
    assert "1. " not in any_api.get(f"{table.path}/board.txt").text.replace("Round 1.", "")
    assert list(faults(any_api.get(f"{table.path}/board.txt", player="p9"))) == ["player"]
    assert list(faults(any_api.get(f"{table.path}/board.png", width=99999))) == ["width"]


def test_users_text_stays_text(any_api):
    name = '</text><script>&"{x}\uffff 李'
    table = any_api.create(players=0, start=False)
    table.join(name)
    drawn = any_api.get(f"{table.path}/board.svg")
    assert name.replace("\uffff", "") in words_in(drawn.text)
    assert drawn.headers["Content-Security-Policy"] == "default-src 'none'"
    assert name in any_api.get(f"{table.path}/board.txt").text
    assert size_of(any_api.get(f"{table.path}/board.png", width=100).content) == (100, 100)


def test_a_picture_is_drawn_once_is_counted_and_outlives_its_renderer():
    with Server(PASSGO_RATE_LIMITS="pictures=3") as server:
        api, [worker] = Api(server.url), server.worker_ids()

        def renderers():
            listing = subprocess.run(
                ["ps", "-o", "pid=,stat=", "--ppid", str(worker)], capture_output=True, text=True
            )
            return [int(line.split()[0]) for line in listing.stdout.splitlines() if "Z" not in line]

        path = f"{api.create().path}/board.png"
        early_in_a_minute()
        first = api.get(path).content
        os.kill(*renderers(), signal.SIGKILL)
        assert (api.get(path).content, renderers()) == (first, [])
        assert size_of(api.get(path, width=200).content) == (200, 200)
        assert problem(api.get(path)) == (429, "rate_limited")
