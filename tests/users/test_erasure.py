import itertools
import json
import re
from contextlib import suppress
from pathlib import Path
from unittest import mock

import msgspec
import pytest

from service.games import erasure, rewriting
from service.games.model import Game, Host, Lobby, Quota, Seat, Visitors
from service.games.outbox import queue_of
from service.jobs.webhook_client import Failure
from service.jobs.webhooks import Webhooks
from service.store.ports import StoreError
from service.timing import HOUR
from service.users import moderation
from tests.support import contract
from tests.support.application import App
from tests.support.apps import SECRETS
from tests.support.client import Api, first_move, ok, problem
from tests.support.erasure import WORD, Life
from tests.support.processes import passgo
from tests.support.users import WITH_APPS, Person, all_that_is_stored, matched


def finish(service):
    for _ in range(3):
        service.after(5_000)


@pytest.mark.parametrize("app", ["studio", None])
def test_nothing_of_an_erased_user_is_left(service, app, monkeypatch):
    monkeypatch.setattr(rewriting, "_ENTRIES_AT_ONCE", 7)
    life = Life(service, app)
    ok(life.user.send("DELETE", "/v1/users/me"), 202)
    assert problem(life.user.get("/v1/users/me")) == (401, "session_ended")
    assert problem(life.rival.get(life.user.path)) == (404, "user_not_found")
    finish(service)
    life.check_is_erased()


@pytest.mark.parametrize("step", [pytest.param(1, marks=pytest.mark.slow), 29])
@pytest.mark.slow
def test_an_erasure_finishes_after_a_crash_at_any_write(new_store, monkeypatch, step):
    """Each sweep gets a little further than the one before, and then fails."""
    monkeypatch.setattr(rewriting, "_ENTRIES_AT_ONCE", 5)
    with App(**new_store, **WITH_APPS) as app:
        life, games = Life(app, "studio"), app.repository.store.games
        ok(life.user.send("DELETE", "/v1/users/me"), 202)
        commit = games.commit
        for crashes in itertools.count():
            writes = itertools.count(1)

            def crashing(made, writes=writes, last=1 + crashes * step // 8):
                is_made = commit(made)
                if next(writes) == last:
                    raise StoreError("killed")
                return is_made

            monkeypatch.setattr(games, "commit", crashing)
            with suppress(StoreError):
                app.after(5_000)
            if not app.repository.users.load(life.user.id):
                break
        assert crashes > 3
        monkeypatch.setattr(games, "commit", commit)
        life.check_is_erased()


def test_a_crash_before_the_last_write_leaves_no_old_copy_in_use(service, people):
    ada, bo, cy = people
    ok(ada.send("PATCH", ada.path, {"name": WORD}))
    table = bo.host(cy)
    ok(ada.sit(table), 201)
    ok(ada.send("DELETE", f"{table.path}/players/p3"), 204)
    assert WORD in bo.get(f"{table.path}/board.txt").text
    ok(ada.send("DELETE", ada.path), 202)
    with (
        mock.patch.object(erasure, "_finish", side_effect=StoreError("killed")),
        pytest.raises(StoreError),
    ):
        service.after(5_000)
    finish(service)
    assert WORD not in bo.get(f"{table.path}/board.txt").text


def test_the_past_of_a_game_with_undo_still_replays(service, people):
    ada, bo, _ = people
    ok(ada.send("PATCH", ada.path, {"name": WORD}))
    options = {"undo": True, "starting_cash": 100_000, "max_rounds": 60}
    table = ada.host(bo, start=True, ruleset="disney", options=options)
    game = table.game()
    while game["last_action"] < 205:
        player, action = first_move(game)
        game = table.act(player, action)["game"]
        if action["type"] == "end_turn" and game["last_action"] > 185:
            game = table.act(player, "undo")["game"]
            game = table.act(*first_move(game))["game"]
    before = [table.game(at_action=number)["properties"] for number in range(198, 205)]
    ok(ada.send("DELETE", ada.path), 202)
    finish(service)
    table = table.through(bo)
    assert [table.game(at_action=number)["properties"] for number in range(198, 205)] == before
    assert WORD.encode() not in all_that_is_stored(service.settings)


@pytest.mark.parametrize("sanction", ["banned", "muted", None])
def test_only_a_ban_or_a_mute_outlives_an_erasure(service, person, studio, sanction):
    ada = person("Ada", "studio", WORD)
    ada.moderate(**{sanction or "name": sanction is not None or "A"})
    ok(studio.send("DELETE", ada.path), 202)
    finish(service)
    reply = studio.post("/v1/sessions", {"external_id": WORD})
    if sanction == "banned":
        assert problem(reply) == (403, "banned")
        assert WORD.encode() not in all_that_is_stored(service.settings)
        assert not person("Ada", "rival", WORD).me()["banned"]
    else:
        user = ok(reply, 201)["user"]
        assert (user["id"] != ada.id, user["muted"]) == (True, bool(sanction))


def test_whoever_signs_in_again_at_once_is_a_new_user_whom_the_erasure_spares(service, person):
    old, bo = person("Old", "studio", "7"), person("Bo", "studio")
    earlier = bo.host(old, start=True)
    ok(old.send("DELETE", old.path), 202)
    new = person("New", "studio", "7")
    later = bo.host(new, start=True)
    finish(service)
    assert [t.game()["players"][1]["name"] for t in (earlier, later)] == ["Former player", "New"]
    assert (new.games(), later.game()["status"]) == ([later.id], "playing")


def test_the_app_is_told_and_its_undelivered_webhooks_lose_the_user(new_store):
    entry = {"id": "studio", "keys": ["studio secret api key"], "user_webhooks": True}
    entry |= {"webhook_url": "http://127.0.0.1:9", "webhook_secrets": SECRETS}
    with App(**new_store, PASSGO_APPS=json.dumps([entry])) as app:
        ada, bo = Person(app.url, WORD, "studio", f"{WORD} 7"), Person(app.url, "Bo", "studio")
        kept, deleted = (ada.host(bo, name=WORD, players=[{"name": WORD}]) for _ in range(2))
        ok(ada.send("DELETE", deleted.path), 204)
        ok(ada.send("DELETE", ada.path), 202)
        finish(app)
        with App(PASSGO_APPS=app.settings["PASSGO_APPS"]) as restored:
            passgo("import", stdin=passgo("export", **app.settings).stdout, **restored.settings)
            assert restored.repository.store.jobs.count(queue_of("studio")) == 3
        webhooks, sent = Webhooks(app.repository, app.services.languages), {}
        for _ in range(100):
            assert webhooks.deliver("studio", ada.id, lambda *_: Failure("down"))
            app.clock.ahead += 2 * HOUR
        for subject in kept.id, deleted.id, ada.id:
            webhooks.deliver("studio", subject, lambda _, body, s=subject: sent.update({s: body}))
        assert app.repository.store.jobs.count(queue_of("studio")) == 0
        told = json.loads(sent.pop(ada.id))
        contract.validator("UserWebhookMessage").validate(told)
        assert (told["type"], told["data"]) == (
            "user.erased",
            {"user": ada.id, "external_id": f"{WORD} 7"},
        )
        for body in *sent.values(), all_that_is_stored(app.settings):
            assert b"Bo" in body
            assert WORD.encode() not in body
            assert ada.id.encode() not in body
        for file in Path(app.settings["PASSGO_DATABASE"]).parent.glob("games.sqlite3*"):
            assert WORD.encode() not in file.read_bytes()


def test_users_sessions_and_ratings_move_between_stores(service, person, people, studio, tmp_path):
    (ada, bo, cy), guest = people, person("Gus")
    own = ok(studio.post("/v1/rulesets", {"base": "junior", "name": "Ours"}), 201)["id"]
    for number in range(6):
        service.after(0)  # But for the last, which is exported as a job.
        matched(ada, bo).act("p2" if number else "p1", "resign")
    ok(guest.send("PUT", f"/v1/users/me/blocks/{ada.id}"), 204)
    lobby = ada.host()
    ok(ada.post(f"{lobby.path}/invitations", {"user": bo.id}), 201)
    cy.moderate(banned=True)
    ok(studio.send("DELETE", cy.path), 202)
    exported = passgo("export", **service.settings)
    assert exported.stderr == "Exported 7 games and 4 users.\n"
    service.after(0)

    def seen(worker):
        paths = "users/me", "users/me/games", "users/me/inbox", "leaderboards/junior"
        return [
            ok(each.on(worker).get(f"/v1/{path}")) for each in (ada, bo, guest) for path in paths
        ]

    with App(service.clock, **WITH_APPS) as moved:
        moderation.add_hash_keys(moved.repository.users, [])
        assert passgo("import", stdin=exported.stdout, **moved.settings).returncode == 0
        finish(moved)
        assert seen(moved) == seen(service)
        assert Person(moved.url, "Ada", "studio").id == ada.id
        reply = Api(moved.url).post("/v1/sessions", {"external_id": cy.external_id}, api_key=cy.key)
        assert problem(reply) == (403, "banned")
        ok(ada.on(moved).post("/v1/matches", {"ruleset": own, "table_size": 2, "rated": True}), 201)
        again = passgo("import", stdin=exported.stdout, **moved.settings)
        assert f"already has user {ada.id}" in again.stderr
        finish(moved)
        assert ok(ada.on(moved).get(ada.path))["stats"][0]["played"] == 6
    cut = "".join(line for line in exported.stdout.splitlines(True) if '"Gus"' not in line)
    failed = passgo("import", stdin=cut, PASSGO_DATABASE=str(tmp_path / "cut"))
    assert "1 of 7 games and 4 users are missing" in failed.stderr


def test_the_operator_can_mute_ban_and_erase_a_guest_with_no_server(new_store, monkeypatch):
    monkeypatch.setattr(moderation, "SETTLES_IN", 10)
    with App(**new_store) as app:
        app.clock.ahead = 0
        guest, other = Person(app.url, WORD), Person(app.url)
        table = other.host(guest, start=True)

        def user(*flags):
            return passgo("user", guest.id, "--json", *flags, **app.settings)

        failed = passgo("user", guest.id, "--ban", **app.settings, PASSGO_LOCALES="nowhere")
        assert failed.stderr == "Error: nowhere is not a folder with .po or .mo files in it\n"
        assert not json.loads(user().stdout).get("banned")
        assert json.loads(user("--mute").stdout)["muted"]
        assert json.loads(user("--ban", "--unmute").stdout)["banned"]
        assert table.game()["result"]["winners"] == ["p1"]
        assert json.loads(user("--unban").stdout) | {"banned": False, "muted": False} == json.loads(
            user().stdout
        )
        assert json.loads(user("--erase").stdout) == {"erased": guest.id}
        assert WORD.encode() not in all_that_is_stored(app.settings)
        assert (user("--ban").returncode, user().stderr) == (1, "Error: There is no such user.\n")


@pytest.mark.parametrize("sanction", ["banned", "muted"])
def test_a_sanction_that_outlives_an_erasure_binds_the_apps_seats(
    service, person, studio, sanction
):
    (ada := person("Ada", "studio")).moderate(**{sanction: True})
    ok(studio.send("DELETE", ada.path), 202)
    finish(service)
    players = [{"name": "Ada", "external_id": ada.external_id}]
    body = {"ruleset": "junior", "players": players, "options": {"chat": True}}
    reply = studio.post("/v1/games", body)
    if sanction == "muted":
        path = f"/v1/games/{ok(reply, 201)['game']['id']}/messages"
        reply = studio.post(path, {"text": "Hi"}, player="p1")
    assert problem(reply) == (403, sanction)


def test_an_erasure_spares_a_game_that_the_app_then_makes_with_the_same_id(service, person, studio):
    ok(studio.send("DELETE", (ada := person("Ada", "studio")).path), 202)
    service.after(1)
    players = [{"name": "Anew", "external_id": ada.external_id}]
    made = ok(studio.post("/v1/games", {"ruleset": "junior", "players": players}), 201)
    finish(service)
    assert ok(studio.get(f"/v1/games/{made['game']['id']}"))["players"] == made["game"]["players"]


def test_only_the_names_that_an_erased_host_typed_are_replaced(service, people):
    ada, bo, _ = people
    table = ada.host(options={"undo": True})
    strangers = table.through(Api(service.url))
    for player in strangers.join("Di"), strangers.join("Ed"):
        ok(table.change(player, ada.token, name=WORD))
    ok(strangers.change("p2", name="Di again"))
    table.start()
    fork = ok(bo.post(f"{table.path}/forks", {}), 201)["game"]
    assert ["Di again" in str(fork), WORD in str(fork)] == [True, False]
    ok(ada.send("DELETE", ada.path), 202)
    finish(service)
    assert [player["name"] for player in strangers.game()["players"][1:]] == [
        "Di again",
        "Former player",
    ]
    assert "Di joined" in str(strangers.everything("events"))
    assert WORD.encode() not in all_that_is_stored(service.settings)


def test_a_name_that_a_rematchs_host_typed_goes_though_its_seat_left_and_came_back(service, people):
    ada, bo, _ = people
    table = ada.host(bo)
    strangers = table.through(Api(service.url))
    token = table.tokens[player := strangers.join("Di")]
    table.start()
    for each in "p1", "p2":
        table.act(each, "resign")
    again = f"/v1/games/{ok(ada.post(f'{table.path}/rematch'), 201)['id']}/players/{player}"
    ok(strangers.api.post(f"{table.path}/rematch", token=token), 201)
    ok(ada.send("PATCH", again, {"name": WORD}))
    ok(strangers.api.send("DELETE", again, token=token), 204)
    ok(strangers.api.post(f"{table.path}/rematch", token=token), 201)
    ok(ada.send("DELETE", ada.path), 202)
    finish(service)
    assert WORD.encode() not in all_that_is_stored(service.settings)


def test_a_users_sandboxes_and_boards_go_and_so_does_all_from_before_they_signed_in(
    service, person, studio
):
    lobby = studio.create(players=1, start=False)
    seat = {"name": WORD, "external_id": "7", "entropy": WORD}
    ok(studio.post(f"{lobby.path}/players", seat), 201)
    lobby.start()
    ok(studio.post(f"{lobby.path}/forks", {}), 201)
    ada = person(WORD, "studio", "7")
    board = ok(ada.post("/v1/rulesets", {"base": "junior", "name": WORD}), 201)["id"]
    seats = [{"me": True}, {"name": "Gran"}]
    ok(
        ada.post(
            "/v1/games",
            {"ruleset": board, "players": seats, "start": True, "setup": {"seed": WORD}},
        ),
        201,
    )
    ok(ada.send("DELETE", ada.path), 202)
    finish(service)
    assert WORD.encode() not in all_that_is_stored(service.settings)


def test_a_worker_that_still_has_an_erased_users_session_takes_no_word_of_theirs(service, person):
    ada, bo = person(WORD, "studio"), person("Bo", "studio")
    over, lobby = ada.host(bo, start=True), ada.host(players=[{"name": "Bot", "bot": "steady"}])
    over.act("p2", "resign")
    with service.twin() as twin:
        there = ada.on(twin)
        ok(there.get(over.path))
        ok(ada.send("DELETE", ada.path), 202)
        for reply in (
            there.post(f"{over.path}/rematch"),
            there.send("PATCH", f"{lobby.path}/players/p2", {"name": WORD}),
            there.send("PATCH", lobby.path, {"name": WORD}),
            there.post("/v1/rulesets", {"base": "junior", "name": WORD}),
        ):
            assert problem(reply) == (401, "session_ended")
    finish(service)
    assert WORD.encode() not in all_that_is_stored(service.settings)


def test_each_text_that_a_game_stores_was_weighed_for_erasure():
    """If a new field can hold a user's words or id, clear it in `games/erasure.py`."""
    cleared = "name invited known barred muted muted_by_app user external_id token_hash"
    made_up = "id commit etag salt join_code_hash origins match expected writes"
    made_up += " rematch_id rematch_of sponsor cosponsor seats reserved left_alone"
    # An app's words are its own, and a user's entropy is stored only as a hash.
    known = f"{cleared} {made_up} app tags entropy"
    parts = Game, Seat, Host, Lobby, Visitors, Quota
    fields = (field for stored in parts for field in msgspec.structs.fields(stored))
    texts = {each.name for each in fields if re.search(r"\bstr\b", str(each.type))}
    assert texts == set(known.split())
