"""Holding what the JavaScript library saw against what the server has."""

from collections import Counter

from tests.support.client import Table
from tests.support.processes import ROOT

GAMES = ROOT / "tests/sdk/library/games.js"


def check_each_event_and_move_came_once(api, followers):
    moves = Counter()
    for seen in followers:
        table = Table(api, {"game": seen, "host_token": None, "seats": []})
        assert seen["events"] == table.everything("events")[seen["from"] :]
        assert seen["events"][-1]["type"] == "game_finished"
        assert not seen["wentBack"]
        moves[table.path] += seen["moves"]
    assert moves == {path: api.get(path).json()["last_action"] for path in moves}
