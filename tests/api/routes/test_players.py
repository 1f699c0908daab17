import pytest

from tests.support.client import faults, ok, problem


@pytest.fixture
def lobby(api):
    """p1 is the host's, and p2 came with the code."""
    table = api.create(players=1, start=False)
    table.join("Guest")
    return table


def test_joining_takes_the_code_or_the_host_unless_the_game_is_listed(api, lobby):
    path, code = f"{lobby.path}/players", lobby.created["join_code"]
    assert problem(api.post(path, {"name": "A"})) == (401, "wrong_join_code")
    assert problem(api.post(path, {"name": "A", "join_code": "NOPE"})) == (401, "wrong_join_code")
    assert problem(api.post(path, {"name": "A"}, token=lobby.tokens["p1"])) == (403, "host_only")
    assert problem(api.post(path, {"name": "A", "bot": "steady", "join_code": code})) == (
        403,
        "host_only",
    )
    assert lobby.join(join_code=f" {code[:5].lower()}-{code[5:]} ") == "p3"
    reply = api.post(path, {"name": "B", "bot": "Random"}, token=lobby.host)
    assert "token" not in ok(reply, 201)
    assert ok(api.get(reply.headers["Location"]))["bot"] == "random"
    assert api.create(start=False, listed=True).join(join_code=None) == "p3"


def test_seats_and_movers_run_out_and_ids_are_never_reused(api):
    table = api.create("junior", 0, start=False, listed=True)
    path = f"{table.path}/players"
    assert problem(api.post(f"{table.path}/start", token=table.host)) == (409, "too_few_players")
    table.join(mover="Blue", entropy="mine")
    assert problem(api.post(path, {"name": "B", "mover": "blue"})) == (409, "mover_taken")
    assert "red, blue" in faults(api.post(path, {"name": "B", "mover": "dumbo"}))["mover"]
    assert [table.join(), table.join(), table.join()] == ["p2", "p3", "p4"]
    assert problem(api.post(path, {"name": "E"})) == (409, "table_full")
    ok(api.send("DELETE", f"{path}/p4", token=table.tokens["p4"]), 204)
    assert problem(table.post("p4", "roll")) == (401, "wrong_token")
    assert problem(table.post("p1", "roll")) == (409, "not_started")
    assert table.join() == "p5"
    game = table.start()
    assert [player["mover"] for player in game["players"]] == ["blue", "red", "green", "yellow"]
    assert game["fairness"]["entropy"] == ["mine"]
    assert ok(api.get(path))["items"] == game["players"]
    assert problem(api.get(f"{path}/p4")) == (404, "player_not_found")
    assert problem(api.post(path, {"name": "Late"})) == (409, "already_started")
    assert problem(api.post(f"{table.path}/start", token=table.host)) == (409, "already_started")


def test_the_host_runs_the_table_but_plays_no_seat(api, lobby):
    assert problem(api.post(f"{lobby.path}/start", token=lobby.tokens["p1"])) == (403, "host_only")
    lobby.start()
    roll = {"type": "roll"}
    assert problem(api.post(f"{lobby.path}/actions", roll, token=lobby.host)) == (403, "seat_only")
    stranger = api.create().tokens["p1"]
    reply = api.post(f"{lobby.path}/actions", roll, token=stranger)
    assert (*problem(reply), reply.headers["WWW-Authenticate"]) == (401, "wrong_token", "Bearer")


def test_a_guest_cannot_be_robbed_of_the_seat_in_play(api, lobby):
    guest = f"{lobby.path}/players/p2"
    assert problem(lobby.change("p2", lobby.tokens["p1"], name="X")) == (403, "not_your_seat")
    assert ok(lobby.change("p2", lobby.host, name=" Bo ", mover="dumbo"))["name"] == "Bo"
    lobby.start()
    for reply in (
        lobby.change("p2", lobby.host, name="X"),
        lobby.change("p2", lobby.host, bot="steady"),
        api.post(f"{guest}/token", token=lobby.host),
        api.send("DELETE", guest, token=lobby.host),
    ):
        assert problem(reply) == (403, "not_your_seat")
    ok(api.send("DELETE", f"{lobby.path}/players/p1", token=lobby.host), 204)
    [resigned] = lobby.everything("actions")
    assert (resigned["player"], resigned["by"], resigned["action"]) == (
        "p1",
        "host",
        {"type": "resign"},
    )


def test_a_new_token_kills_the_old_and_each_change_is_told(api, lobby):
    before = lobby.game()
    token = ok(api.post(f"{lobby.path}/players/p2/token", token=lobby.tokens["p2"]), 201)["token"]
    assert problem(lobby.change("p2", name="X")) == (401, "wrong_token")
    ok(lobby.change("p2", token, name="👨‍👩‍👧 أحمد"))
    ok(lobby.change("p2", token))
    ok(api.send("DELETE", f"{lobby.path}/players/p2", token=token), 204)
    told = [event["type"] for event in lobby.everything("events")[before["last_event"] :]]
    assert told == ["token_replaced", "player_changed", "player_left"]
    assert lobby.game()["version"] == before["version"] + 3
