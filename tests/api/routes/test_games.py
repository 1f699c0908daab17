import hashlib
import json

import pytest
import redis

from tests.support.application import App
from tests.support.client import Api, Table, faults, ok, problem
from tests.support.processes import Server


@pytest.mark.parametrize("ruleset", ["disney", "junior"])
def test_a_client_that_knows_no_rule_plays_to_the_end(api, ruleset):
    table = api.create(ruleset, 3, options={"max_rounds": 25})
    game = table.play()
    assert game["status"] == "finished"
    assert game["result"]["winners"]
    assert "turn" not in game
    table.check_ledger()
    actions = table.everything("actions")
    assert [action["number"] for action in actions] == list(range(1, game["last_action"] + 1))
    assert game["version"] == 1 + len(actions)
    seed = game["fairness"]["seed"]
    assert (
        hashlib.sha256(seed.encode()).hexdigest() == table.created["game"]["fairness"]["commitment"]
    )


@pytest.mark.server
def test_every_game_has_a_seed_of_its_own(api, other_api):
    made = [each.create().created["game"] for each in (api, other_api) * 3]
    assert len({game["fairness"]["commitment"] for game in made}) == 6


def test_rule_sets_have_what_it_takes_to_draw_them(any_api):
    disney, junior, _ = ok(any_api.get("/v1/rulesets"))["items"]
    assert ok(any_api.get("/v1/rulesets/JUNIOR")) == junior
    assert disney["spaces"][37] == {
        "space": 37,
        "type": "site",
        "name": "The Lion King",
        "icon": "🦁",
        "description": "It can be bought for $350, and its owner charges rent, "
        "which grows with the whole colour and with each building.",
        "group": "dark_blue",
        "price": 350,
        "rents": [35, 175, 500, 1100, 1300, 1500],
        "group_rent": 70,
        "building_price": 200,
        "mortgage_value": 175,
        "unmortgage_cost": 193,
    }
    assert junior["options"] == {
        "undo": False,
        "chat": False,
        "stand_in_seconds": 120,
        "starting_cash": 31,
        "max_rounds": 1000,
        "bot_delay_ms": 0,
        "language": "en",
    }
    assert [option["id"] for option in junior["option_fields"]] == [
        *list(junior["options"])[:3],
        "turn_seconds",
        "max_minutes",
        "language",
        "undo",
        "chat",
        "stand_in_seconds",
    ]
    assert problem(any_api.get("/v1/rulesets/chess")) == (404, "ruleset_not_found")


def test_only_the_ruleset_is_required(api):
    reply = api.post("/v1/games", {"ruleset": "disney"})
    created = ok(reply, 201)
    game = created["game"]
    assert (game["status"], game["version"], game["players"], created["seats"]) == (
        "lobby",
        1,
        [],
        [],
    )
    assert (game["sandbox"], game["listed"], game["trades"], game["rent_claims"]) == (
        False,
        False,
        [],
        [],
    )
    assert ok(api.get(reply.headers["Location"])) == game


def test_an_etag_spares_a_read_and_guards_a_write(api):
    table = api.create(setup={"dice": [4, 6]})
    etag = api.get(table.path).headers["ETag"]
    assert api.get(table.path, headers={"If-None-Match": etag}).status_code == 304
    rolled = table.post("p1", "roll", if_match=f"W/{etag}")
    assert (
        rolled.headers["ETag"]
        == api.get(table.path, headers={"If-None-Match": etag}).headers["ETag"]
    )
    assert problem(table.post("p1", "end_turn", if_match=etag)) == (412, "stale_etag")
    assert problem(api.send("DELETE", table.path, token=table.host, if_match=etag)) == (
        412,
        "stale_etag",
    )
    table.act("p1", "end_turn", if_match="*")


def test_the_host_deletes_a_game(api, other_api):
    table = api.create(listed=True)
    table.through(other_api).play(1)
    assert problem(api.send("DELETE", table.path)) == (401, "token_required")
    assert problem(api.send("DELETE", table.path, token=table.tokens["p1"])) == (403, "host_only")
    ok(api.send("DELETE", table.path, token=table.host), 204)
    for rest in "", "/events", "/actions", "/players", "/stream", "/record":
        assert problem(api.get(table.path + rest)) == (404, "game_not_found")
    assert problem(table.through(other_api).post("p1", "resign")) == (404, "game_not_found")
    assert table.id not in api.get("/v1/games").text


def test_the_lobby_lists_filters_and_pages(new_store):
    with App(**new_store) as server:
        api = Api(server.url)
        tables = [
            api.create("junior" if n % 2 else "disney", listed=True, start=n % 3 == 0)
            for n in range(9)
        ]
        private = api.create()
        newest_first = [table.id for table in reversed(tables)]

        def listed(**query):
            page = ok(api.get("/v1/games", **query))
            ids = [game["id"] for game in page["items"]]
            return ids + (listed(**query | {"after": page["next"]}) if "next" in page else [])

        assert listed(limit=2) == listed(ruleset="", status="") == newest_first
        assert listed(ruleset="Junior", limit=1) == newest_first[1::2]
        assert listed(status="playing") == newest_first[2::3]
        tables[0].act("p1", "resign")
        tables[8].start()
        assert listed(status="finished") == [tables[0].id]
        assert listed(ruleset="disney", status="lobby") == [tables[4].id, tables[2].id]

        [summary] = ok(api.get("/v1/games", ids=f"{private.id},{'0' * 32},nonsense"))["items"]
        assert (summary["version"], summary["turn"]) == (1, private.game()["turn"])


def test_games_survive_a_restart(new_store):
    with Server(**new_store) as server:
        table = Api(server.url).create()
        game = table.play(5)
    with App(**new_store) as server:
        table = table.through(Api(server.url))
        assert table.game() == game
        assert table.play(1)["last_action"] == 6


def test_nothing_shows_a_token_the_seed_or_a_decks_order(new_store, tmp_path, capfd):
    setup = {"seed": "the secret seed", "decks": [{"id": "show_time", "top": ["back_three"]}]}
    with App(**new_store) as server:
        api = Api(server.url)
        body = {"ruleset": "disney", "players": [{"name": "A"}, {"name": "B"}], "start": True}
        made = api.post(
            "/v1/games", body | {"setup": setup, "listed": True}, key="a key of 16 letters"
        )
        table = Table(api, ok(made, 201))
        replies = [
            *(
                api.get(table.path + rest)
                for rest in ("", "/events", "/actions", "/players", "/record")
            ),
            api.get(table.path, at_action=0),
            api.get("/v1/games"),
            api.get("/metrics"),
            api.post(f"{table.path}/forks"),
            table.post("p2", "roll"),
            api.get(f"/v1/games/{table.host}", token=table.host),
            api.get("/v1/games", access_token=table.host),
        ]
        logged = "".join(capfd.readouterr())
        assert table.id in logged
        shown = "".join(reply.text + str(reply.headers) for reply in replies) + logged
        if "REDIS_URL" in new_store:
            client = redis.Redis.from_url(new_store["REDIS_URL"])
            client.config_set("rdbcompression", "no")
            stored = b"".join(key + client.dump(key) for key in client.keys())
        else:
            stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    tokens = [table.host, *table.tokens.values(), table.created["join_code"], "a key of 16 letters"]
    assert b"the secret seed" in stored
    assert [token for token in tokens if token in shown or token.encode() in stored] == []
    assert [
        s for s in ("the secret seed", "back_three") if s in shown + json.dumps(made.json()["game"])
    ] == []


def held(*spaces, owner="p1", **fields):
    return [{"space": space, "owner": owner, **fields} for space in spaces]


@pytest.mark.parametrize(
    ("ruleset", "setup", "field", "says"),
    [
        (
            "disney",
            {"properties": held(1, buildings=2) + held(3)},
            "properties[0].buildings",
            "uneven",
        ),
        ("disney", {"properties": held(1, buildings=1)}, "properties[0].buildings", "whole group"),
        (
            "disney",
            {"properties": held(1, buildings=1) + held(3, mortgaged=True)},
            "properties[0].buildings",
            "mortgage",
        ),
        (
            "disney",
            {"properties": held(5, buildings=1)},
            "properties[0].buildings",
            "Nothing can be built",
        ),
        (
            "disney",
            {"properties": held(6, 8, 9, 11, 13, 14, buildings=4) + held(16, 18, 19, buildings=3)},
            "properties",
            "33 cottages",
        ),
        (
            "disney",
            {"properties": held(1, 3, 6, 8, 9, 11, 13, 14, 16, 18, 19, 37, 39, buildings=5)},
            "properties",
            "13 castles",
        ),
        ("disney", {"properties": held(0)}, "properties[0].space", "Nobody can own"),
        ("disney", {"properties": held(1, 1)}, "properties[1].space", "twice"),
        ("disney", {"properties": held(1, owner="p3")}, "properties[0].owner", "no player p3"),
        ("disney", {"first": "p7"}, "first", "no player p7"),
        ("disney", {"pot": 5}, "pot", "free_parking_jackpot"),
        ("disney", {"dice": [7]}, "dice[0]", "1 to 6"),
        ("disney", {"dice": [1] * 1001}, "dice", "1,000"),
        ("disney", {"decks": [{"id": "chance"}]}, "decks[0].id", "show_time"),
        (
            "disney",
            {"decks": [{"id": "show_time", "top": ["joker"]}]},
            "decks[0].top",
            "no card joker",
        ),
        (
            "disney",
            {
                "decks": [{"id": "show_time", "top": ["jail_free"]}],
                "players": [{"id": "p1", "jail_cards": ["show_time"]}],
            },
            "decks[0].top",
            "two places",
        ),
        (
            "disney",
            {"players": [{"id": p, "jail_cards": ["show_time"]} for p in ("p1", "p2")]},
            "players[1].jail_cards",
            "two places",
        ),
        ("disney", {"players": [{"id": "p1", "position": 40}]}, "players[0].position", "0 to 39"),
        (
            "disney",
            {"players": [{"id": "p1", "position": 30}]},
            "players[0].position",
            "Go to Jail",
        ),
        (
            "disney",
            {"players": [{"id": "p1", "position": 5, "in_jail": True}]},
            "players[0].position",
            "space 10",
        ),
        (
            "disney",
            {"players": [{"id": "p1", "jail_turns": 1}]},
            "players[0].jail_turns",
            "in_jail",
        ),
        (
            "junior",
            {"players": [{"id": "p1", "in_jail": True}]},
            "players[0].in_jail",
            "Junior has no",
        ),
        ("junior", {"players": [{"id": "p1", "cash": 0}]}, "players[0].cash", "over"),
        ("junior", {"properties": held(5)}, "properties[0].space", "not an amusement"),
        (
            "junior",
            {"properties": held(2, 3, 6, 7, 11, 12, 14, 15, 18, 19, 22, 23, 27)},
            "properties[12].owner",
            "no booth left",
        ),
    ],
)
def test_a_position_that_play_could_not_reach_is_refused(any_api, ruleset, setup, field, says):
    body = {
        "ruleset": ruleset,
        "players": [{"name": "A"}, {"name": "B"}],
        "start": True,
        "setup": setup,
    }
    assert says in faults(any_api.post("/v1/games", body))[f"setup.{field}"]
