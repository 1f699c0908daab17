import itertools
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.games.exports.lines import Checked, StoredUser
from service.users import ratings
from service.users.ratings import Skill
from tests.support.application import App
from tests.support.client import Api, Table, faults, first_move, ok, problem
from tests.support.processes import passgo
from tests.support.users import WITH_APPS, Person, matched

RATED = 409, "rated_game"


def stats(person):
    [only] = person.me()["stats"]
    return only


def win(winner, *losers):
    table = matched(winner, *losers)
    for seat in range(len(losers), 0, -1):
        game = table.act(f"p{seat + 1}", "resign")["game"]
    return game


def test_a_sole_winner_never_loses_and_a_better_place_never_gets_less():
    chance = random.Random(1)
    for _ in range(500):
        count = chance.randint(2, 8)
        skills = [Skill(chance.randint(-500, 3000), chance.uniform(1.5, 8.3)) for _ in range(count)]
        changes = ratings.rate(skills, range(1, count + 1))
        assert changes[0].points >= 0 >= changes[-1].points
    first, shared, third, last = (
        c.points for c in ratings.rate([Skill(1000, 8)] * 4, [1, 1, 3, 4])
    )
    assert first == shared > third > last


def test_a_rating_is_a_thousand_plus_every_change_even_when_games_overlap(service, people):
    tables, sums = [matched(*order) for order in itertools.permutations(people)], Counter()
    for table in tables:
        assert [player["rating"] for player in table.game()["players"]] == [1000] * 3
        assert "rating_change" not in table.act("p3", "resign")["game"]["players"][0]
    for table in tables[:5]:
        game = table.act("p2", "resign")["game"]
        changes = [player["rating_change"] for player in game["players"]]
        assert changes[0] > changes[1] > changes[2]
        sums.update({player["user"]: player["rating_change"] for player in game["players"]})
        assert (
            passgo("verify", "-", stdin=table.api.get(f"{table.path}/record").text).returncode == 0
        )
    service.after(0)
    assert [stats(each)["rating"] for each in people] == [1000 + sums[each.id] for each in people]
    assert stats(people[0]) | {"rating": 0} == {
        "ruleset": "junior",
        "played": 5,
        "won": 2,
        "abandoned": 3,
        "rating": 0,
        "rated_games": 5,
    }
    assert matched(*people).game()["players"][0]["rating"] == stats(people[0])["rating"]


def test_games_that_were_opened_together_rate_as_they_would_in_turn(person):
    ada, bo, cy, di = (person(name, "studio") for name in ("Ada", "Bo", "Cy", "Di"))
    for _ in range(12):
        win(ada, bo)
    for table in [matched(cy, di) for _ in range(12)]:
        table.act("p2", "resign")
    assert (stats(cy), stats(di)) == (stats(ada), stats(bo))


@pytest.mark.server
@pytest.mark.slow
def test_so_do_games_that_end_at_one_moment_on_two_workers(service, person):
    ada, bo, cy, di = (person(name, "studio") for name in ("Ada", "Bo", "Cy", "Di"))
    for _ in range(12):
        win(ada, bo)
    with service.twin() as twin, ThreadPoolExecutor(12) as pool:
        tables = [matched(cy, di).through(Api((service, twin)[n % 2].url)) for n in range(12)]
        list(pool.map(lambda table: table.act("p2", "resign"), tables))
    assert (stats(cy), stats(di)) == (stats(ada), stats(bo))


def test_nobody_gains_by_abandoning_a_game_or_by_one_in_which_nobody_moved(service, person):
    four = [person(name, "studio") for name in ("Ada", "Bo", "Cy", "Di")]
    changes = [player["rating_change"] for player in win(*four)["players"]]
    assert changes[0] > 0 == changes[1] > changes[2]
    before, idle = stats(four[0]), matched(*four[:2])
    game = idle.finished()
    service.after(0)
    assert ("rated" in game, [each.get("rating_change") for each in game["players"]]) == (
        False,
        [None] * 2,
    )
    assert (stats(four[0])["rating"], stats(four[0])["rated_games"]) == (before["rating"], 1)


def test_the_first_at_a_table_cannot_stop_its_clock_by_using_up_their_work(service):
    with App(**service.settings | {"PASSGO_RATE_LIMITS": "work=5"}) as limited:
        ada, bo = (Person(limited.url, name, "studio") for name in ("Ada", "Bo"))
        table = matched(ada, bo)
        limited.clock.ahead += 60_000
        limited.repository.limiter.charge(
            "work", sponsor := limited.repository.load(table.id).quota.sponsor, 5
        )
        limited.repository.limiter.charge("work", sponsor, 5)
        limited.after(0)
        assert table.game()["last_action"] == 1
        assert problem(ada.match(options={"turn_seconds": 1})) == (429, "rate_limited")


def test_rated_matches_pair_on_nothing_that_two_users_could_agree_on(people, studio):
    ada, bo, cy = people
    first = ok(ada.match(rated=True, fill_after_seconds=537, options={"chat": True}), 201)["game"]
    terms = {
        "ruleset": "junior",
        "table_size": 2,
        "rated": True,
        "name": "Cy",
        "external_id": cy.external_id,
    }
    for apart in {"pool": "class 2"}, {"options": {"turn_seconds": 30}}:
        assert ok(studio.post("/v1/matches", terms | apart), 201)["game"]["id"] != first["id"]
    second = ok(bo.match(rated=True, options={"language": "de"}), 201)["game"]
    assert (second["id"], second["options"]) == (first["id"], first["options"])


def test_a_backup_taken_while_games_end_restores_every_rating(service, people, monkeypatch):
    """Games end after each line of the export, far more of them than a user keeps notes of."""
    ada, bo, cy = people
    monkeypatch.setattr(ratings, "_GAMES_NOTED", 2)
    open_games, line = [matched(ada, bo), matched(cy, ada)], Checked.line
    unrated = ada.host(bo, start=True)

    def line_during_play(self):
        if isinstance(self, StoredUser) or len(open_games) < 20:
            for pair in (ada, bo), (bo, cy), (cy, ada), (ada, cy):
                open_games.append(matched(*pair))
                open_games[-3].act("p2", "resign")
            unrated.post("p2", "resign")
        return line(self)

    with monkeypatch.context() as patched:
        patched.setattr(Checked, "line", line_during_play)
        exported = passgo("export", **service.settings).stdout
    with App(**WITH_APPS) as restored:
        assert passgo("import", stdin=exported, **restored.settings).returncode == 0
        restored.after(0)
        for each in people:
            there = each.on(restored)
            ids = [game["id"] for game in ok(there.get("/v1/users/me/games"))["items"]]
            games = [ok(there.get(f"/v1/games/{game_id}")) for game_id in ids]
            seats = [p for game in games for p in game["players"] if p["user"] == each.id]
            changes = [seat["rating_change"] for seat in seats if "rating_change" in seat]
            [own] = ok(there.get("/v1/users/me"))["stats"]
            assert (own["rating"], own["rated_games"]) == (1000 + sum(changes), len(changes))
            assert own["played"] == sum(game["status"] == "finished" for game in games) > 5


def test_a_game_counts_once_however_often_its_job_is_done(service, people, monkeypatch):
    ada, bo, _ = people
    users, jobs = service.repository.users, service.repository.store.jobs
    monkeypatch.setattr(ratings, "_GAMES_NOTED", 2)
    slow = win(ada, bo)["id"]
    with monkeypatch.context() as crash:
        crash.setattr(jobs, "remove", lambda *_: None)
        ratings.count(users, slow)
    for _ in range(6):
        ratings.count(users, win(ada, bo)["id"])
    service.after(0)
    assert (stats(ada)["played"], jobs.count(ratings.QUEUE)) == (7, 0)


def test_a_result_outlives_its_game_and_recreates_nobody(service, people, studio):
    ada, bo, _ = people
    ok(studio.send("DELETE", f"/v1/games/{win(ada, bo)['id']}"), 204)
    ok(bo.send("DELETE", bo.path), 202)
    service.after(5_000)
    assert (stats(ada)["won"], studio.get(bo.path).status_code) == (1, 404)


def test_a_rated_game_gives_no_help_until_it_is_over(people, studio, service):
    ada, bo, _ = people
    table = matched(ada, bo, options={"chat": True, "language": "de", "undo": False})
    path = table.path
    service.clock.ahead += 59_000
    for reply in (
        ada.get(f"{path}/players/p1/hint"),
        ada.get(f"{path}/chances", at_action=0),
        ada.post(f"{path}/forks", {"at_action": 0}),
        ada.send("PATCH", f"{path}/players/p1", {"bot": "expert"}),
        studio.send("PATCH", path, {"paused": True}),
        studio.send("DELETE", path),
    ):
        assert problem(reply) == RATED
    ok(ada.send("PUT", f"{path}/players/p1/orders", {"end_turn": True}))
    assert table.act("p2", "resign")["game"]["rated"]
    ok(ada.get(f"{path}/chances", at_action=0))
    assert "rated" not in ok(ada.post(f"{path}/forks", {"at_action": 0}), 201)["game"]
    assert "rated" not in ok(ada.post(f"{path}/rematch"), 201)


def test_what_a_rated_game_cannot_have(people, studio, api, person):
    ada = people[0]
    posted = ok(ada.post("/v1/rulesets", {"base": "junior", "name": "Mine"}), 201)["id"]
    for more, field in (
        ({"options": {"starting_cash": 99}}, "options.starting_cash"),
        ({"options": {"turn_seconds": 5}}, "options.turn_seconds"),
        ({"pool": "friends"}, "pool"),
        ({"ruleset": posted}, "ruleset"),
    ):
        assert list(faults(ada.match(rated=True, **more))) == [field]
    body = {"ruleset": "junior", "table_size": 2, "name": "X", "rated": True}
    assert list(faults(api.post("/v1/matches", body))) == ["rated"]

    def create(*more, **fields):
        seats = [{"name": "Ada", "external_id": ada.external_id}, *more]
        return studio.post(
            "/v1/games", {"ruleset": "junior", "rated": True, "players": seats} | fields
        )

    for seat, field in (
        ({"bot": "steady"}, "bot"),
        ({}, "external_id"),
        ({"external_id": "never signed in"}, "external_id"),
        ({"external_id": ada.external_id}, "external_id"),
    ):
        assert list(faults(create({"name": "X"} | seat))) == [f"players[1].{field}"]
    expert = {"name": "X", "bot": "expert"}
    assert list(faults(create(expert, start=True, setup={}))) == ["setup"]
    ok(studio.post("/v1/rulesets", {"base": "junior", "name": "Mine"}), 201)
    lobby = Table(studio, ok(create(expert, ruleset=posted, options={"turn_seconds": 86_400}), 201))
    assert list(faults(studio.send("PATCH", lobby.path, {"options": {"undo": True}}))) == [
        "options.undo"
    ]
    assert problem(person().sit(lobby)) == (403, "members_only")
    lobby.start()
    game = lobby.act("p1", "resign")["game"]
    assert [(p["rating"], p["rating_change"] < 0) for p in game["players"]] == [
        (1000, True),
        (1200, False),
    ]


@pytest.mark.parametrize("ruleset", ["junior", "disney"])
def test_three_missed_turns_running_are_a_resignation(service, people, ruleset):
    ada, bo, _ = people
    table, missed = matched(ada, bo, ruleset=ruleset), set()
    while (game := table.game())["status"] == "playing":
        player, action = first_move(game)
        if player == "p1" or (game["turn"]["round"], game["turn"]["player"]) == (3, "p2"):
            table.act(player, action)
        else:
            missed |= {game["turn"]["round"]} if game["turn"]["player"] == "p2" else set()
            service.after(60_000)
    last = table.everything("actions")[-1]
    assert (last["player"], last["by"], last["action"]["type"]) == ("p2", "clock", "resign")
    assert missed == {1, 2, 4, 5, 6}
    assert (stats(bo)["played"], stats(bo)["abandoned"], stats(ada)["won"]) == (1, 1, 1)


def test_a_resignation_in_a_hopeless_debt_is_no_abandonment(service, people):
    ada, bo, _ = people
    toll = {"type": "tax", "name": "Toll", "amount": 9_999}
    spaces = [
        {"space": 0, "type": "go", "name": "Go", "amount": 0},
        *({"space": n} | toll for n in range(1, 16)),
    ]
    movers = [{"id": name, "name": name} for name in "ab"]
    body = {"rules": "classic", "name": "Tolls", "spaces": spaces, "movers": movers}
    board = ok(Api(service.url).post("/v1/rulesets", body, api_key="studio secret api key"), 201)[
        "id"
    ]
    table = ada.host(bo, start=True, ruleset=board)
    player, action = first_move(table.play(1))
    assert action["type"] == "declare_bankruptcy"
    table.act(player, "resign")
    service.after(0)
    assert [stats(each)["abandoned"] for each in (ada, bo)] == [0, 0]


def test_a_leaderboard(service, person, api):
    winners, losers = ([person(f"{kind} {n}", "studio") for n in range(3)] for kind in "WL")
    for _ in range(5):
        assert ok(winners[0].get("/v1/leaderboards/junior")) == {"items": []}
        for pair in zip(winners, losers, strict=True):
            win(*pair)
        service.after(0)
    win(winners[1], losers[1])
    service.after(0)

    def board(client=api, **query):
        return ok(client.get("/v1/leaderboards/junior", **query))

    whole = board(app="studio")["items"]
    assert [each["rank"] for each in whole] == [1, 2, 2, 4, 4, 6]
    assert whole[0] == {
        "rank": 1,
        "user": winners[1].id,
        "name": "W 1",
        "rated_games": 6,
        "rating": stats(winners[1])["rating"],
    }
    assert board()["items"] == board(app="rival")["items"] == []
    for limit in range(1, 6):
        page = board(losers[0], limit=limit)
        rest = board(losers[0], after=page["next"])
        assert (page["items"] + rest["items"], "next" in rest) == (whole, False)
    by_id = {each.id: each for each in winners + losers}
    for place, each in enumerate(whole):
        assert (
            board(by_id[each["user"]], around="me", limit=3)["items"]
            == whole[max(place - 1, 0) :][:3]
        )
    assert board(person("New", "studio"), around="me", limit=2)["items"] == whole[2:4]
    winners[1].moderate(banned=True)
    assert [each["rank"] for each in board(app="studio")["items"]] == [1, 1, 3, 3, 5]
    winners[1].moderate(banned=False)
    assert board(app="studio")["items"] == whole
