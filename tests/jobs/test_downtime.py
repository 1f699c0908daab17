"""Time in which the service was down counts against nobody."""

from datetime import datetime

import pytest

from service.timing import milliseconds
from tests.support.application import App
from tests.support.client import Api, ok


@pytest.fixture
def app(new_store):
    with App(**new_store) as running:
        running.stay_up(1)
        yield running


def stop_for(app, length):
    app.repository.downtime.note_alive()
    app.clock.ahead += length


def seconds_until(app, text):
    return round((milliseconds(datetime.fromisoformat(text)) - app.clock.now()) / 1000)


def test_deadlines_time_limits_and_lobbies_move_by_an_outage(app):
    api = Api(app.url)
    table = api.create(options={"turn_seconds": 60, "max_minutes": 1}, setup={"dice": [2, 4]})
    table.act("p1", "roll")
    match = {"ruleset": "junior", "table_size": 2, "name": "Ada", "fill_after_seconds": 60}
    lobby = f"/v1/games/{ok(api.post('/v1/matches', match), 201)['game']['id']}"
    etag = api.get(table.path).headers["ETag"]
    app.stay_up(20_000)
    stop_for(app, 700_000)
    with app.twin() as restarted:
        restarted.stay_up(1)
        reply = Api(restarted.url).get(table.path, headers={"If-None-Match": etag})
        game = ok(reply)
        times = game["turn"]["deadline"], game["ends_at"], ok(api.get(lobby))["fills_at"]
        assert all(38 <= seconds_until(app, each) <= 40 for each in times)
        assert (game["turn"]["phase"], api.get(table.path).headers["ETag"]) == (
            "buy",
            reply.headers["ETag"],
        )
        restarted.stay_up(36_000)
        assert (table.game(), ok(api.get(lobby))["status"]) == (game, "lobby")
        restarted.stay_up(5_000)
    told = [event["type"] for event in table.everything("events")]
    assert {"last_round", "auction_started"} <= set(told)
    assert ok(api.get(lobby))["status"] == "playing"


def test_a_move_that_comes_before_any_job_is_in_time(app):
    table = Api(app.url).create(
        options={"turn_seconds": 60, "max_minutes": 1}, setup={"dice": [2, 4]}
    )
    stop_for(app, 65_000)
    assert "last_round" not in [event["type"] for event in table.act("p1", "roll")["events"]]
    assert seconds_until(app, table.game()["turn"]["deadline"]) == 60


def test_a_short_gap_moves_nothing_and_neither_does_an_outage_before_the_game(app):
    stop_for(app, 65_000)
    table = Api(app.url).create(options={"turn_seconds": 60})
    before = table.game()
    stop_for(app, 9_000)
    app.stay_up(4_000)
    assert table.game() == before


def test_an_outage_during_a_pause_is_not_given_twice(app):
    api = Api(app.url)
    table = api.create(options={"turn_seconds": 60})
    ok(api.send("PATCH", table.path, {"paused": True}, token=table.host))
    stop_for(app, 65_000)
    game = ok(api.send("PATCH", table.path, {"paused": False}, token=table.host))
    assert 58 <= seconds_until(app, game["turn"]["deadline"]) <= 60
