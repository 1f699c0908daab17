import json
import re
import time

import pytest

from tests.support.application import App
from tests.support.client import Api, Table, faults, first_move, ok, problem
from tests.support.processes import ROOT, Server, eventually, passgo

BOARDS = ROOT / "examples/boards"
MOON, SEVILLA = (json.loads((BOARDS / f"{name}.json").read_bytes()) for name in ("moon", "sevilla"))
FAIR = {"base": "junior", "name": "Fair {name}", "spaces": [{"space": 2, "name": "{0} <b>"}]}
JSON = {"Content-Type": "application/json"}


def post(api, definition):
    return ok(api.post("/v1/rulesets", definition), 201)["id"]


def test_a_posted_rule_set_is_read_back_from_any_worker(api, other_api):
    reply = api.post("/v1/rulesets", SEVILLA)
    made, path = ok(reply, 201), reply.headers["Location"]
    assert re.fullmatch("rs_[0-9a-f]{32}", made["id"])
    assert ok(other_api.get(path)) == made
    assert (made["rules"], made["language"], made["currency"]) == ("classic", "es", "{amount} €")
    assert (made["spaces"][39]["name"], made["spaces"][39]["mortgage_value"]) == (
        "Plaza de España",
        225,
    )
    assert ok(api.get(path, language="en"))["spaces"][39]["name"] == "Spain Square"
    whole = ok(other_api.get(f"{path}/definition"))
    assert "base" not in whole
    assert post(other_api, whole) == post(api, {"base": made["id"]}) == made["id"]
    assert [each["id"] for each in ok(api.get("/v1/rulesets"))["items"]] == [
        "disney",
        "junior",
        "harbour",
    ]


@pytest.mark.parametrize("definition", [MOON, SEVILLA, FAIR], ids=lambda each: each["name"])
def test_everything_works_on_a_board_of_ones_own(api, other_api, definition):
    ruleset = post(api, definition)
    options = {"max_rounds": 6}
    table = other_api.create(ruleset, [None, "steady", "random"], options=options, listed=True)
    assert table.id in [g["id"] for g in ok(api.get("/v1/games", ruleset=ruleset))["items"]]
    assert table.id in [g["id"] for g in ok(api.get("/v1/games"))["items"]]
    table.play(2)
    fork = Table(api, ok(api.post(f"{table.path}/forks", {"at_action": 1}), 201))
    sandbox = api.create(ruleset, options=options, setup={"players": [{"id": "p1", "position": 3}]})
    for each in table, fork, sandbox:
        assert each.play()["ruleset"] == ruleset
        each.check_ledger()
        record = api.get(f"{each.path}/record").text
        assert passgo("verify", "-", stdin=record).returncode == 0
    forged = json.loads(record)
    forged["definition"]["name"] = "Another"
    assert "definition is not that of" in passgo("verify", "-", stdin=json.dumps(forged)).stderr
    assert ruleset not in api.metrics()
    assert 'ruleset="custom"' in api.metrics()


def test_braces_in_a_name_stay_braces(any_api):
    table = any_api.create(post(any_api, FAIR), setup={"dice": [2]})
    assert table.act("p1", "roll")["events"][1]["text"] == "Player 1 moved to {0} <b>."


def test_two_boards_that_differ_in_one_price_never_get_each_others_numbers(any_api):
    setup = {"seed": "twins", "properties": [{"space": s, "owner": "p1"} for s in (37, 39)]}
    tables = {
        price: any_api.create(
            post(any_api, {"base": "harbour", "spaces": [{"space": 39, "price": price}]}),
            setup=setup,
        )
        for price in (400, 1000)
    }
    for _ in range(6):
        for price, table in tables.items():
            game = table.game()
            loans = {
                legal["cash_change"]
                for legal in game["players"][0]["legal_actions"]
                if legal["action"] == {"type": "mortgage", "space": 39}
            }
            assert loans <= {price // 2}
            assert loans or game["turn"]["phase"] not in ("roll", "end_turn")
            table.act(*first_move(game))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: b"\xef\xbb\xbf" + text.encode(),
        lambda text: re.sub(r'(?<=": )(\d+)', r"\1.0", text).encode(),
        lambda text: json.dumps(json.loads(text), sort_keys=True, indent=3).encode(),
        lambda text: re.sub(
            r'"(site|classic|seas|#2fa84f)"', lambda m: m[0].upper(), text
        ).encode(),
        lambda text: json.dumps(
            MOON | {"spaces": MOON["spaces"][::-1], "language": "EN-gb"}
        ).encode(),
    ],
    ids=["byte order mark", "60.0", "key order", "letter case", "order of spaces"],
)
def test_a_definition_as_people_write_it_has_the_same_id(any_api, save):
    reply = any_api.post("/v1/rulesets", content=save(json.dumps(MOON)), headers=JSON)
    assert ok(reply, 201)["id"] == post(any_api, MOON)


def test_a_definition_past_a_limit_is_refused(any_api):
    padded = json.dumps(MOON).ljust(256 * 1024).encode()
    ok(any_api.post("/v1/rulesets", content=padded, headers=JSON), 201)
    too_big = any_api.post("/v1/rulesets", content=padded + b" ", headers=JSON)
    assert (*problem(too_big), "256 KiB" in too_big.text) == (413, "body_too_large", True)
    crowded = any_api.post("/v1/rulesets", MOON | {"spaces": [{"space": 1}] * 10_000})
    assert faults(crowded) == {"spaces": "Must not have more than 60 items."}


def test_an_unknown_rule_set_or_mover_is_named(any_api):
    unknown = "rs_" + "0" * 32
    assert problem(any_api.get(f"/v1/rulesets/{unknown}/definition")) == (404, "ruleset_not_found")
    assert (
        "Post its definition" in faults(any_api.post("/v1/games", {"ruleset": unknown}))["ruleset"]
    )
    body = {"ruleset": post(any_api, MOON), "players": [{"name": "A", "mover": "dumbo"}]}
    assert "rocket" in faults(any_api.post("/v1/games", body))["players[0].mover"]
    body = {"ruleset": "harbour", "options": {"tinker_bell": True}}
    assert list(faults(any_api.post("/v1/games", body))) == ["options.tinker_bell"]


def test_posting_takes_an_idempotency_key(api):
    key = f"moon {time.time()}"
    first, again = (api.post("/v1/rulesets", MOON, key=key) for _ in range(2))
    assert (again.json(), again.headers["Idempotent-Replayed"]) == (first.json(), "true")
    assert problem(api.post("/v1/rulesets", FAIR, key=key)) == (422, "idempotency_key_reused")


@pytest.mark.slow
def test_a_rule_set_lasts_as_long_as_any_game_of_it_and_moves_with_it(new_store, tmp_path):
    with (
        Server(**new_store, PASSGO_KEEP_DAYS=str(1 / 86_400)) as brief,
        App(**new_store) as long,
    ):
        played, unplayed = post(Api(brief.url), MOON), post(Api(brief.url), FAIR)
        table = Api(brief.url).create(played).through(Api(long.url))
        game = table.play(1)
        eventually(lambda: "Fair {" not in passgo("export", **new_store).stdout)
    moved = {"PASSGO_DATABASE": str(tmp_path / "moved.sqlite3")}
    assert passgo("import", stdin=passgo("export", **new_store).stdout, **moved).returncode == 0
    for store in new_store, moved:
        with App(**store) as server:
            api = Api(server.url)
            assert table.through(api).game() == game
            assert api.get(f"/v1/rulesets/{played}").status_code == 200
            assert api.get(f"/v1/rulesets/{unplayed}").status_code == 404


def test_the_operator_chooses_what_is_listed_and_in_what_order():
    with App(PASSGO_RULESETS=f"{BOARDS / 'moon.json'}, Junior", PASSGO_API_KEYS="k") as server:
        api = Api(server.url)
        moon, junior = ok(api.get("/v1/rulesets"))["items"]
        assert (moon["name"], junior["id"]) == ("Moon Base", "junior")
        assert api.create(moon["id"], api_key="k").play(1)["last_action"] == 1
        assert api.create("disney", api_key="k").game()["status"] == "playing"
        assert problem(api.post("/v1/rulesets", MOON)) == (401, "api_key_required")
