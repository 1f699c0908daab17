"""What is kept, and for how long, over months of the test's clock."""

from datetime import datetime
from unittest import mock

import pytest
import redis

from service.games.exports.lines import Heading
from service.timing import DAY, HOUR, milliseconds
from tests.support.application import App
from tests.support.client import Api, faults, first_move, ok, problem
from tests.support.processes import passgo
from tests.support.users import CHAT, Person, all_that_is_stored, matched

ENDED = 401, "session_ended"
KEY = "a key of 16 letters"


def pass_days(service, days):
    service.after(round(days * DAY))
    service.after(10_000)  # An erasure has a second sweep.
    service.after(10_000)


def restarted(service, **settings):
    return App(service.clock, **service.settings | settings)


def post_board(api, name, **more):
    return (
        "/v1/rulesets/"
        + ok(api.post("/v1/rulesets", {"base": "junior", "name": name}, **more), 201)["id"]
    )


def exist(api, *things):
    return [api.get(getattr(each, "path", each)).is_success for each in things]


def days_left(service, table):
    at = table.game().get("expires_at")
    return at and round((milliseconds(datetime.fromisoformat(at)) - service.clock.now()) / DAY)


def test_what_people_played_or_made_is_kept_and_the_rest_goes_after_90_days(
    service, person, api, studio
):
    player, maker, visitor, member = (
        person("Ada"),
        person("Bo"),
        person("Marmalade"),
        person("Cy", "studio"),
    )
    played = player.host(players=[{"name": "Bot", "bot": "steady"}], start=True)
    played.play(1)
    board = post_board(api, "Played on")
    on_a_board = api.create(board.rpartition("/")[2])
    on_a_board.play(1)
    by_orders = api.create("junior")
    for seat, token in by_orders.tokens.items():
        ok(
            api.send(
                "PUT", f"{by_orders.path}/players/{seat}/orders", {"roll_turns": 1}, token=token
            )
        )
    kept = [played, on_a_board, by_orders, board, player, maker, member]
    kept += post_board(maker, "Bo's"), post_board(member, "Cy's"), post_board(studio, "The app's")

    sandbox, bots = api.create(setup={}), api.create("junior", ["steady"] * 2)
    sandbox.play(1)
    bots.finished()
    passing = [
        visitor.host(listed=True),
        api.create(),
        sandbox,
        bots,
        visitor,
        post_board(api, "Nobody's"),
    ]
    assert [days_left(service, each) for each in (played, by_orders, *passing[:4])] == [
        None
    ] * 2 + [90] * 4

    pass_days(service, 89.9)
    assert all(exist(api, *kept, *passing))
    pass_days(service, 0.2)
    assert not any(exist(api, *passing))
    assert visitor.id.encode() not in all_that_is_stored(service.settings)
    pass_days(service, 310)
    assert all(exist(api, *kept))
    assert (player.games(), played.play(1)["status"]) == ([played.id], "playing")
    assert problem(member.get("/v1/users/me")) == ENDED


def test_a_lifetime_counts_from_the_last_change_or_request(service, person, api):
    guest, lobby, board = person(), api.create(start=False, options=CHAT), post_board(api, "Used")
    pass_days(service, 60)
    guest.me()
    ok(api.post(f"{lobby.path}/messages", {"text": "Anybody?"}, token=lobby.tokens["p1"]), 201)
    short = api.create(board.rpartition("/")[2])
    ok(api.send("DELETE", short.path, token=short.host), 204)
    pass_days(service, 89)
    assert (exist(api, guest, lobby, board), days_left(service, lobby)) == ([True] * 3, 1)
    pass_days(service, 1.1)
    assert exist(api, guest, lobby, board) == [False] * 3


def test_a_guest_is_kept_by_a_rating_and_not_by_a_game_that_was_deleted(service, person, api):
    ada, bo, cy = person(), person(), person()
    rated = matched(ada, bo)
    rated.act("p2", "resign")
    service.repository.delete(rated.id, lambda _: None)
    table = cy.host(players=[{"name": "Gran"}], start=True)
    table.play(1)
    pass_days(service, 100)
    ok(cy.send("DELETE", table.path), 204)
    pass_days(service, 180)
    assert exist(api, ada, bo, cy) == [True, True, False]


@pytest.mark.parametrize(
    ("before", "after", "is_there"),
    [("5", "0", True), ("5", "", True), ("5", "200", True), ("", "30", False), ("0", "30", False)],
)
def test_a_changed_setting_reaches_what_is_stored(service, before, after, is_there):
    with restarted(service, PASSGO_KEEP_DAYS=before) as first:
        guest, member = Person(first.url), Person(first.url, "Cy", "studio")
        table = guest.host(players=[{"name": "Gran"}], start=True)
        table.play(1)
        board = post_board(member, "Cy's")
        pass_days(first, 2 if before == "5" else 100)
    with restarted(service, PASSGO_KEEP_DAYS=after) as second:
        api = Api(second.url)
        if is_there:
            assert days_left(second, table.through(api)) == (198 if after == "200" else None)
        pass_days(second, 98)
        assert exist(api, table, guest, board, member) == [is_there] * 3 + [True]
        listed = ok(Person(second.url, "Cy", "studio").get("/v1/users/me/rulesets"))["items"]
        assert len(listed) == is_there


def test_a_short_lifetime_never_takes_a_guest_who_keeps_coming(service):
    with restarted(service, PASSGO_KEEP_DAYS="0.1") as brief:
        guest = Person(brief.url)
        for _ in range(30):
            brief.after(2 * HOUR)
            guest.me()


def test_a_recovery_code_signs_in_until_it_is_replaced_or_all_sessions_end(service, person, api):
    def code(**body):
        return ok(ada.post("/v1/users/me/codes", body), 201)

    ada = person("Ada")
    post_board(ada, "Hers")
    first = code(lasting=True)
    assert (
        len(first["code"]),
        first["expires_at"] > "2100",
        ada.session["expires_at"] > "2100",
    ) == (28, True, True)
    for _ in range(25):
        code()
    pass_days(service, 400)
    typed = first["code"].lower()
    assert {person(code=each).id for each in (first["code"], f"{typed[:14]}-{typed[14:]} ")} == {
        ada.id
    }
    second = code(lasting=True)["code"]
    assert problem(api.post("/v1/sessions", {"code": first["code"]})) == (401, "wrong_code")
    ok(person(code=second).send("DELETE", "/v1/users/me/sessions"), 204)
    assert problem(api.post("/v1/sessions", {"code": second})) == (401, "wrong_code")
    assert list(faults(person("Cy", "studio").post("/v1/users/me/codes", {"lasting": True}))) == [
        "lasting"
    ]


def test_a_forgotten_board_stays_while_a_game_or_another_list_has_it(service, person, api):
    def forget(user):
        ok(user.send("DELETE", board.replace("/v1", "/v1/users/me")), 204)

    ada, bo, other = person(), person(), post_board(api, "Another")
    board = post_board(ada, "Marmalade")
    assert [post_board(bo, name) for name in ("Marmalade", "Another", "Marmalade")] == [
        board,
        other,
        board,
    ]
    listed = ok(bo.get("/v1/users/me/rulesets"))["items"]
    assert [each["name"] for each in listed] == ["Another", "Marmalade"]
    table = api.create(listed[1]["id"])
    with service.twin() as twin:
        there = Api(twin.url)
        for step in (lambda: forget(ada), lambda: forget(bo), lambda: table.play(2)):
            step()
            assert exist(there, board, table) == [True, True]
        ok(api.send("DELETE", table.path, token=table.host), 204)
        assert exist(there, board) == exist(api, board) == [False]
    assert b"Marmalade" not in all_that_is_stored(service.settings)
    board = other
    forget(bo)
    assert (exist(api, other), ok(bo.get("/v1/users/me/rulesets"))) == ([True], {"items": []})


def test_a_user_lists_only_so_many_boards(person, monkeypatch):
    monkeypatch.setattr("service.games.use_cases.boards.MAX_FOR_A_USER", 2)
    ada = person()
    assert post_board(ada, "a") != post_board(ada, "b") == post_board(ada, "b")
    assert problem(ada.post("/v1/rulesets", {"base": "junior", "name": "c"})) == (
        409,
        "too_many_rulesets",
    )


def test_posted_boards_count_against_a_caller_and_their_address_for_a_day(service, studio):
    def post(api, name):
        return api.post("/v1/rulesets", {"base": "junior", "name": name})

    service.after(-service.clock.now() % DAY)
    with restarted(service, PASSGO_RATE_LIMITS="stored=40000") as limited:
        statuses = [post(Person(limited.url), f"{n}").status_code for n in range(9)]
        assert (statuses[0], statuses[-1]) == (201, 429)
        refusal = post(Api(limited.url), "One more")
        assert "'stored' of 40,000 bytes a day" in refusal.json()["detail"]
        assert int(refusal.headers["Retry-After"]) > 80_000
        ok(post(Api(limited.url), "0"), 201)
        ok(post(Api(limited.url, "192.0.2.1"), "Elsewhere"), 201)
        for n in range(9):
            post_board(Api(limited.url), f"App {n}", api_key=studio.http.headers["X-API-Key"])
        limited.after(DAY)
        ok(post(Api(limited.url), "Tomorrow"), 201)


def test_an_old_backup_gives_everything_a_whole_lifetime(service, person, tmp_path):
    service.clock.ahead -= 121 * DAY
    guest, member = person(), person("Cy", "studio")
    lobby, board = guest.host(), post_board(Api(service.url), "Nobody's")
    timed = Api(service.url).create(options={"turn_seconds": 60, "max_minutes": 5})
    with mock.patch(
        "service.games.exports.writing.Heading",
        lambda format, _: Heading(format, service.clock.now()),
    ):
        exported = passgo("export", **service.settings).stdout
    with App(PASSGO_APPS=service.settings["PASSGO_APPS"]) as restored:
        restored.clock.ahead = 0
        assert passgo("import", stdin=exported, **restored.settings).returncode == 0
        restored.stay_up(50_000)
        assert timed.through(api := Api(restored.url)).game()["version"] == 1
        restored.stay_up(12_000)
        assert timed.through(api).game()["last_action"] == 1
        ok(member.on(restored).get("/v1/users/me"))
        pass_days(restored, 89)
        assert exist(api, guest, lobby, board) == [True] * 3


def test_an_export_of_an_empty_store_replaces_no_backup(service, person, tmp_path):
    backup = tmp_path / "backup.jsonl"
    for _ in range(2):
        assert passgo("export", backup, **service.settings).returncode == 0
    table = Api(service.url).create()
    assert passgo("export", backup, **service.settings).returncode == 0
    good = backup.read_bytes()
    ok(table.api.send("DELETE", table.path, token=table.host), 204)
    failed = passgo("export", backup, **service.settings)
    assert (failed.returncode, "is empty" in failed.stderr, backup.read_bytes()) == (1, True, good)


@pytest.mark.parametrize("kind", ["redis"])
def test_a_store_that_is_nearly_full_takes_nothing_new_and_all_else_goes_on(service, person, api):
    ada, bo, leaver = person(), person("Bo", "studio"), person()
    table, spare = api.create(), api.create()
    with redis.Redis.from_url(service.settings["REDIS_URL"]) as client:
        client.setrange("ballast", 100_000_000, "x")
        try:
            client.config_set("maxmemory", int(client.info()["used_memory"] / 0.95))
            for reply in (
                api.post("/v1/games", {"ruleset": "junior"}),
                api.post(f"{table.path}/forks", {}),
                ada.match(),
                api.post("/v1/rulesets", {"base": "junior", "name": "New"}),
                api.post("/v1/sessions"),
            ):
                assert problem(reply) == (503, "store_unavailable")
                assert "no room" in reply.json()["detail"]
            assert table.play(3)["last_action"] == 3
            assert person("Bo", "studio").id == bo.id
            client.config_set("maxmemory", 1)
            ok(bo.send("DELETE", "/v1/sessions/current"), 204)
            ok(leaver.send("DELETE", "/v1/users/me"), 202)
            ok(api.send("DELETE", spare.path, token=spare.host), 204)
        finally:
            client.config_set("maxmemory", 0)


@pytest.mark.parametrize("kind", ["redis"])
def test_a_game_whose_log_was_evicted_takes_no_move_and_shows_no_false_past(service, api):
    table = api.create()
    table.play(2)
    move = first_move(table.game())
    with redis.Redis.from_url(service.settings["REDIS_URL"]) as client:
        client.lpop(f"passgo:{{{table.id[0]}}}:log:{table.id}")
    assert (
        problem(table.post(*move))
        == problem(api.get(f"{table.path}/events"))
        == (500, "game_unreadable")
    )
