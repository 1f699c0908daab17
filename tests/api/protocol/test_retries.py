"""No move is lost or made twice: retries and races, through two server processes."""

import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.application import App
from tests.support.client import Api, Table, faults, ok, problem
from tests.support.proxy import LossyProxy

TWO = {"ruleset": "disney", "players": [{"name": "A"}, {"name": "B"}]}


def new_key():
    return str(uuid.uuid4())


def at_once(calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


def twice(api, other_api, path, body=None, **more):
    """Send a request again to the other server. Returns the reply, which must be the same."""
    key = new_key()
    first, second = (each.post(path, body, key=key, **more) for each in (api, other_api))
    assert first.is_success, first.text
    assert "Idempotent-Replayed" not in first.headers
    assert second.headers["Idempotent-Replayed"] == "true"
    assert (second.status_code, second.content) == (first.status_code, first.content)
    assert second.headers.get("Location") == first.headers.get("Location")
    return first.json() if first.content else None


def test_every_post_can_be_retried_on_any_server(api, other_api):
    table = Table(api, twice(api, other_api, "/v1/games", TWO))
    join = {"name": "C", "join_code": table.created["join_code"]}
    old = twice(api, other_api, f"{table.path}/players", join)["token"]
    token = twice(api, other_api, f"{table.path}/players/p3/token", token=old)["token"]
    twice(api, other_api, f"{table.path}/start", token=table.host)
    twice(api, other_api, f"{table.path}/checks", {"type": "resign"}, token=token)
    etag = api.get(table.path).headers["ETag"]
    twice(api, other_api, f"{table.path}/actions", {"type": "resign"}, token=token, if_match=etag)
    twice(api, other_api, f"{table.path}/forks")
    assert table.act("p1", "resign")["game"]["version"] == 6
    for asker in table.host, token:
        twice(api, other_api, f"{table.path}/rematch", token=asker)


def test_a_retry_that_would_be_legal_again_still_acts_once(api):
    table = api.create(setup={"dice": [5, 5, 5, 5, 4, 5]})
    first = table.act("p1", "roll", key="1")
    assert table.act("p1", "roll", key="1") == first
    table.act("p1", "roll", key="2")
    late = table.act("p1", {"type": "ROLL", "space": None}, key="1")
    assert (late["number"], late["events"], late["game"]["last_action"]) == (1, first["events"], 2)


def test_a_key_belongs_to_one_body_and_one_credential(api):
    table = api.create(players=3, setup={"dice": [4, 6]})
    assert problem(table.post("p1", "end_turn", key="k")) == (409, "wrong_phase")
    table.act("p1", "roll", key="k")
    assert problem(table.post("p1", "end_turn", key="k")) == (422, "idempotency_key_reused")
    assert table.act("p2", "resign", key="k")["number"] == 2
    key = new_key()
    ok(api.post("/v1/games", TWO, key=key), 201)
    assert problem(api.post("/v1/games", {"ruleset": "junior"}, key=key)) == (
        422,
        "idempotency_key_reused",
    )


def test_a_key_that_stands_for_a_token_must_be_long(any_api):
    table = any_api.create(listed=True)
    for path, body in (
        ("/v1/games", TWO),
        (f"{table.path}/players", {"name": "C"}),
        (f"{table.path}/players/p1/token", None),
        (f"{table.path}/forks", None),
    ):
        assert (
            "16"
            in faults(any_api.post(path, body, token=table.host, key="x" * 15))["Idempotency-Key"]
        )


@pytest.mark.server
def test_simultaneous_copies_of_a_request_act_once(api, other_api):
    key, apis = new_key(), [api, other_api] * 6
    body = TWO | {"start": True, "setup": {"dice": [5, 5, 5, 5]}}
    made = at_once(
        [lambda each=each: ok(each.post("/v1/games", body, key=key), 201) for each in apis]
    )
    assert all(created == made[0] for created in made)
    table = Table(api, made[0])
    rolls = at_once(
        [lambda each=each: table.through(each).act("p1", "roll", key=key) for each in apis]
    )
    assert {roll["number"] for roll in rolls} == {table.game()["last_action"]} == {1}


@pytest.mark.server
def test_simultaneous_joins_fill_each_seat_once(api, other_api):
    table = api.create(players=0, start=False, listed=True)
    path = f"{table.path}/players"
    replies = at_once(
        [lambda each=each: each.post(path, {"name": "A"}) for each in [api, other_api] * 8]
    )
    seated = sorted(reply.json()["player"] for reply in replies if reply.status_code == 201)
    assert (
        seated
        == [player["id"] for player in table.game()["players"]]
        == [f"p{n}" for n in range(1, 7)]
    )
    assert [problem(reply) for reply in replies if not reply.is_success] == [
        (409, "table_full")
    ] * 10


@pytest.mark.server
def test_simultaneous_moves_are_all_made_one_after_the_other(api, other_api):
    spaces = [1, 3, 5, 6, 8, 9, 11, 12, 13, 14, 15, 16, 18, 19, 21, 23, 24, 25]
    owners = {space: f"p{index % 6 + 1}" for index, space in enumerate(spaces)}
    table = api.create(
        players=6, setup={"properties": [{"space": s, "owner": o} for s, o in owners.items()]}
    )

    def churn(space):
        mine = table.through(api if space % 2 else other_api)
        verbs = ["mortgage", "unmortgage"] * 3
        return [
            mine.act(owners[space], {"type": action_type, "space": space})["number"]
            for action_type in verbs
        ]

    numbers = at_once([lambda space=space: churn(space) for space in spaces])
    assert sorted(number for each in numbers for number in each) == list(range(1, 109))
    table.check_ledger()


@pytest.mark.parametrize(("lost", "first_status"), [(1, 201), (2, 503)])
def test_a_move_is_made_once_when_redis_reply_is_lost(
    redis_server, redis_service, lost, first_status
):
    with closing(LossyProxy(redis_server.port)) as proxy, App(REDIS_URL=proxy.url) as server:
        table = Api(server.url).create(setup={"dice": [5, 5, 5, 5]})
        proxy.replies_to_lose = lost
        assert table.post("p1", "roll", key="once").status_code == first_status
        assert proxy.replies_lost == lost
        for each in table, table.through(Api(redis_service.url)):
            result = each.act("p1", "roll", key="once")
            assert (result["number"], result["game"]["last_action"]) == (1, 1)


def test_a_retried_message_is_replayed_even_at_the_limit_on_messages():
    with App(PASSGO_RATE_LIMITS="messages=1") as server:
        table = Api(server.url).create(options={"chat": True})
        first, again, other = (
            table.api.post(
                f"{table.path}/messages", {"text": "Hi"}, token=table.tokens["p1"], key=k
            )
            for k in ("one", "one", "two")
        )
        assert ok(again, 201) == ok(first, 201)
        assert problem(other) == (429, "rate_limited")
