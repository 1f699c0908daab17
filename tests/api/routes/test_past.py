import hashlib
import hmac
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import Table, faults, first_move, ok, problem, without
from tests.support.processes import ROOT, passgo


def verify(record, folder, encoding="utf-8"):
    (folder / "record.json").write_text(json.dumps(record), encoding=encoding)
    return passgo("verify", folder / "record.json")


def record_of(table):
    return ok(table.api.get(f"{table.path}/record"))


def test_the_game_at_each_action_is_the_game_as_it_stood(api):
    options = {"turn_seconds": 3600, "starting_cash": 9000, "rent": "claimed"}
    table = api.create(players=3, options=options)
    seen = [table.game()]
    for number in range(1, 216):
        if number in (7, 201):
            ok(table.change("p2", name=f"Renamed at {number}"))
        seen.append(table.act(*first_move(seen[-1]))["game"])
    for number in 0, 1, 6, 7, 8, 199, 200, 201, 215:
        assert table.game(at_action=number) == without(seen[number], "expires_at")


def test_a_moment_in_the_middle_of_the_bots_write(api):
    table = api.create(players=["steady"] * 4, setup={"seed": "a long game"})
    last = table.finished()
    events = table.everything("events")
    for number in 150, 333:
        past = table.game(at_action=number)
        told = [event for event in events if event["action_number"] <= number]
        assert (past["last_action"], past["last_event"]) == (number, len(told))
        assert "seed" not in past["fairness"]
    assert table.game(at_action=last["last_action"]) == last


def test_a_fork_has_the_position_and_none_of_the_secrets(api, tmp_path):
    setup = {
        "seed": "the parent's seed",
        "dice": [2, 4, *[6, 5] * 50],
        "players": [{"id": "p2", "cash": 77, "jail_cards": ["show_time"]}],
    }
    parent = api.create(players=[None, None, "steady"], options={"max_rounds": 8}, setup=setup)
    parent.act("p1", "roll")
    then = parent.act("p1", "decline")["game"]
    parent.play(2)
    fork = Table(api, ok(api.post(f"{parent.path}/forks", {"at_action": then["last_action"]}), 201))
    game = fork.created["game"]
    assert (game["sandbox"], game["last_action"], fork.tokens["p3"]) == (True, 0, None)
    for part in "players", "turn", "auction", "properties", "options":
        assert game[part] == then[part]
    assert (
        problem(api.post(f"{fork.path}/actions", {"type": "resign"}, token=parent.tokens["p1"]))[0]
        == 401
    )
    fork.play()
    fork.check_ledger()
    record = record_of(fork)
    rolls = [event["dice"] for event in record["events"] if event["type"] == "rolled"]
    assert rolls[:8] != [[6, 5]] * 8
    assert "the parent's seed" not in json.dumps(record)
    assert not {"setup", "luck", "decks"} & {*record, *json.loads(record["position"])}
    assert verify(record, tmp_path).returncode == 0
    assert problem(api.get(f"{parent.path}/record")) == (409, "not_finished")


def test_only_a_moment_of_play_can_be_forked(api):
    table = api.create(start=False)
    forks = f"{table.path}/forks"
    assert problem(api.post(forks)) == (409, "not_started")
    table.start()
    table.act("p1", "resign")
    assert (
        problem(api.post(forks)) == problem(api.post(forks, {"at_action": 1})) == (409, "game_over")
    )
    assert list(faults(api.post(forks, {"at_action": 2}))) == ["at_action"]
    assert ok(api.post(forks, {"at_action": 0}), 201)["game"]["status"] == "playing"


@pytest.mark.server
def test_a_rematch_is_one_game_in_which_the_old_tokens_work(api, other_api):
    table = api.create("junior", options={"starting_cash": 9}, setup={"seed": "old"})
    path = f"{table.path}/rematch"
    assert problem(api.post(path, token=table.host)) == (409, "not_finished")
    table.act("p1", "resign")
    assert problem(api.post(path)) == (401, "token_required")
    askers = [
        (each, token) for each in (api, other_api) for token in (table.host, *table.tokens.values())
    ]
    with ThreadPoolExecutor(6) as pool:
        games = list(pool.map(lambda asker: ok(asker[0].post(path, token=asker[1]), 201), askers))
    new = games[0]
    assert all(game == new for game in games)
    assert table.game()["rematch_id"] == new["id"]
    assert (new["status"], new["sandbox"], [p["cash"] for p in new["players"]]) == (
        "playing",
        False,
        [9, 9],
    )
    assert new["fairness"]["commitment"] != table.game()["fairness"]["commitment"]
    assert Table(api, table.created | {"game": new}).play(1)["last_action"] == 1


def test_a_revoked_token_gets_no_seat_in_the_rematch(api, other_api):
    table = api.create(listed=True)
    table.act("p1", "resign")
    old = table.tokens["p1"]
    new = ok(other_api.post(f"{table.path}/players/p1/token", token=old), 201)["token"]
    assert problem(api.post(f"{table.path}/rematch", token=old)) == (401, "wrong_token")
    assert ok(api.get("/v1/games", limit=1))["items"][0]["id"] == table.id
    game = ok(api.post(f"{table.path}/rematch", token=new), 201)
    checks = (
        api.post(f"/v1/games/{game['id']}/checks", {"type": "resign"}, token=t) for t in (old, new)
    )
    assert [reply.status_code for reply in checks] == [401, 204]


@pytest.fixture
def record(any_api):
    table = any_api.create(players=["steady"] * 2, start=False, options={"max_rounds": 30})
    guest = table.join(entropy="é 🎲")
    table.join(entropy="second")
    table.start()
    ok(table.change(guest, name="Renamed", bot="random"))
    ok(table.change("p4", bot="steady"))
    table.finished()
    return record_of(table)


def test_a_true_record_is_verified_however_it_was_saved(record, tmp_path):
    for encoding in "utf-8", "utf-8-sig", "utf-16":
        verified = verify(record, tmp_path, encoding)
        assert (verified.returncode, verified.stderr) == (0, "")


def test_verify_explains_a_saved_refusal(any_api, tmp_path):
    refusal = any_api.get(f"{any_api.create().path}/record").json()
    assert refusal["detail"] in verify(refusal, tmp_path).stderr


def test_verify_says_where_a_doctored_record_goes_wrong(record, tmp_path):
    def first(kind):
        return next(e for e in record["events"] if e["type"] == kind and e["action_number"])

    roll, payment = first("rolled"), first("paid")
    for part, field, value, says in (
        (record["fairness"], "seed", "another", "does not match the commitment"),
        (record["fairness"], "entropy", [], "gives"),
        (roll, "dice", [roll["dice"][0] % 6 + 1, 1], f"Action {roll['action_number']} "),
        (payment, "amount", 9999, f"Action {payment['action_number']} "),
        (
            record["actions"][4],
            "action",
            {"type": "declare_bankruptcy"},
            "Action 5 (declare_bankruptcy",
        ),
        (record["actions"][4], "action", {"type": "bid"}, "Action 5 (bid"),
        (record["actions"][4], "player", "p9", "Action 5 "),
        (record, "actions", record["actions"][:3] + record["actions"][4:], "Action 4 is missing"),
        (record, "actions", record["actions"][:-1], "does not end"),
        (record["result"], "winners", ["nobody"], "The result should be"),
        (record["players"][0], "name", "An impostor", "not those who sat down"),
        (record["fairness"], "seed", "\ud800", "not a game record"),
        (record, "format", 5, "newer Pass Go"),
        (record, "events", 5, "not a game record"),
    ):
        honest, part[field] = part[field], value
        verified = verify(record, tmp_path)
        part[field] = honest
        assert verified.returncode == 1
        assert says in verified.stderr
        assert len(verified.stderr.splitlines()) == 1


def test_the_recipe_in_the_docs_gives_the_dice_and_the_cards(record, any_api):
    recipe = (ROOT / "docs/fairness.md").read_text().split("```python\n")[1].split("```")[0]
    assert [line for line in recipe.splitlines() if "import" in line] == [
        f"import {m.__name__}" for m in (hashlib, hmac)
    ] + ["import itertools"]
    exec(recipe, made := {})
    key = made["key_of"](record["fairness"]["seed"], record["fairness"]["entropy"])
    faces = [
        face for event in record["events"] if event["type"] == "rolled" for face in event["dice"]
    ]
    dice = made["dice"](key)
    assert len(faces) > 50
    assert faces == [next(dice) for _ in faces]
    for deck in ok(any_api.get("/v1/rulesets/disney"))["decks"]:
        drawn = [
            e["card"]
            for e in record["events"]
            if e["type"] == "card_drawn" and e["deck"] == deck["id"]
        ]
        assert drawn[:16] == made["shuffled"](key, deck)[: len(drawn)]
