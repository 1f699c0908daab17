"""Invitations, blocks, and the inbox."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import first_move, ok, problem
from tests.support.processes import eventually

BLOCKED = 403, "blocked"


def invite(table, user):
    return table.api.post(f"{table.path}/invitations", {"user": user.id})


def invitations(person):
    return [game["id"] for game in person.inbox()["invitations"]]


def test_an_invitation_lets_a_user_in_with_no_code(people):
    ada, bo, cy = people
    table = ada.host()
    etag = ada.get(table.path).headers["ETag"]
    assert problem(bo.sit(table, join_code=None)) == (401, "wrong_join_code")
    for each in bo, bo, cy:
        assert ok(invite(table, each), 201) == {"user": each.id}
    assert ada.get(table.path).headers["ETag"] == etag
    assert (invitations(bo), bo.games()) == ([table.id], [])
    ok(bo.sit(table, join_code=None), 201)
    assert invitations(bo) == []
    assert problem(bo.send("DELETE", f"{table.path}/invitations/{cy.id}")) == (403, "host_only")
    assert ok(ada.get(f"{table.path}/invitations/{cy.id}")) == {"user": cy.id}
    ok(ada.send("DELETE", f"{table.path}/invitations/{cy.id}"), 204)
    for each in bo, cy:
        gone = ada.get(f"{table.path}/invitations/{each.id}")
        assert problem(gone) == (404, "invitation_not_found")
    assert (invitations(cy), cy.sit(table, join_code=None).status_code) == ([], 401)
    ok(invite(table, cy), 201)
    table.start()
    assert (invitations(cy), problem(invite(table, cy))) == ([], (409, "already_started"))


def test_apps_and_guests_share_no_invitation(person, people):
    for host, other in (
        (people[0], person()),
        (person(), people[0]),
        (people[0], person("R", "rival")),
    ):
        assert problem(invite(host.host(), other)) == (404, "user_not_found")


def test_a_blocked_user_can_neither_invite_nor_join(people):
    ada, bo, _ = people
    earlier = bo.host()
    ok(invite(earlier, ada), 201)
    for _ in range(2):
        ok(ada.send("PUT", f"/v1/users/me/blocks/{bo.id}"), 204)
    assert (ada.me()["blocked"], invitations(ada)) == ([bo.id], [])
    assert problem(invite(bo.host(), ada)) == problem(bo.sit(ada.host())) == BLOCKED
    assert ok(ada.match(), 201)["game"]["id"] == ok(bo.match(), 201)["game"]["id"]
    assert ada.send("PUT", "/v1/users/me/blocks/me").status_code == 422
    assert ada.send("PUT", "/v1/users/me/blocks/nobody").status_code == 404
    ok(ada.send("DELETE", f"/v1/users/me/blocks/{bo.id}"), 204)
    ok(bo.sit(ada.host()), 201)


def test_the_host_can_replace_a_leaked_code(people):
    ada, bo, _ = people
    table = ada.host()
    first, retry = (ok(ada.post(f"{table.path}/join_code", key="k" * 16), 201) for _ in range(2))
    assert first == retry
    assert problem(bo.sit(table)) == (401, "wrong_join_code")
    ok(bo.sit(table, **first), 201)


def test_the_inbox_has_exactly_the_games_that_need_the_user(person, people):
    ada, guest = people[0], person()
    table = ada.host(guest, start=True, ruleset="disney", options={"max_rounds": 3})
    game, cursors, decisions = table.game(), set(), set()
    while game["status"] == "playing":
        for player, each in ("p1", ada), ("p2", guest):
            inbox = each.inbox()
            assert [g["seats"] for g in inbox["games"]] == [[player]] * (
                player in game["attention"]
            )
            cursors.add(inbox["cursor"] if inbox["games"] else None)
        decisions.add(game["turn"]["decision"])  # The passes in an auction share one.
        game = table.act(*first_move(game))["game"]
    assert len(cursors - {None}) == len(decisions)
    assert ada.inbox() == guest.inbox(after="stale", wait=60)


@pytest.mark.server
@pytest.mark.slow
def test_a_waiting_inbox_is_woken_from_another_worker(service, person, studio):
    ada, bo = person("Ada", "studio"), person("Bo", "studio")
    with service.twin() as other, ThreadPoolExecutor(3) as pool:
        there = bo.on(other)

        def waiting(count):
            eventually(lambda: f"passgo_open_streams {count}.0" in there.metrics())

        def woken_by(change):
            before = bo.inbox()
            poll = pool.submit(there.get, "/v1/users/me/inbox", after=before["cursor"], wait=60)
            waiting(1)
            change()
            after = ok(poll.result(20))
            assert after == bo.inbox() != before
            return len(after["games"]), len(after["invitations"])

        table = ada.host(ruleset="disney")
        assert woken_by(lambda: invite(table, bo)) == (0, 1)
        assert woken_by(lambda: ada.send("DELETE", table.path)) == (0, 0)
        seats = [{"name": "Bo", "external_id": bo.external_id}, {"name": "X"}]
        setup = {"dice": [1, 2]}
        body = {"ruleset": "disney", "players": seats, "start": True, "setup": setup}
        assert woken_by(lambda: ok(studio.post("/v1/games", body), 201)) == (1, 0)
        path = f"/v1/games/{bo.games()[0]}"
        assert woken_by(lambda: bo.post(f"{path}/actions", {"type": "roll"})) == (1, 0)
        assert woken_by(lambda: studio.send("PATCH", path, {"paused": True})) == (0, 0)

        polls = [
            pool.submit(there.get, "/v1/users/me/inbox", after=bo.inbox()["cursor"], wait=60),
            pool.submit(there.get, path, after_version=99, wait=60),
            pool.submit(there.get, f"{path}/events", after=99, wait=60),
        ]
        waiting(3)
        ok(bo.send("DELETE", "/v1/sessions/current"), 204)
        assert {problem(poll.result(10)) for poll in polls} == {(401, "session_ended")}
