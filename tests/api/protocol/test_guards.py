import re
from contextlib import ExitStack

import pytest
import redis

from service.api.http import callers
from tests.support.application import App
from tests.support.client import Api, ok, problem
from tests.support.processes import Server, eventually
from tests.support.users import lasting_keys

JUNIOR = {"ruleset": "junior"}


def test_api_keys_guard_creating_forking_and_metrics_but_not_play(capfd):
    with App(PASSGO_API_KEYS="first, second") as server:
        api = Api(server.url)
        table = api.create(api_key="second")
        for method, path, body in (
            ("POST", "/v1/games", JUNIOR),
            ("POST", f"{table.path}/forks", None),
            ("GET", "/metrics", None),
        ):
            for wrong in None, "firs", "first, second":
                assert problem(api.send(method, path, body, api_key=wrong)) == (
                    401,
                    "api_key_required",
                )
            assert api.send(method, path, body, api_key="first").is_success
        assert api.get("/metrics", token="first").is_success
        assert table.play(2)["last_action"] == 2
        logged = "".join(capfd.readouterr())
        assert (table.id in logged, "second" in logged) == (True, False)


def until_limited(send):
    """How many get through, and the refusal."""
    replies = []
    while not replies or replies[-1].status_code != 429:
        replies.append(send(len(replies)))
        assert len(replies) < 200
    return len(replies) - 1, replies[-1]


def test_rate_limits_are_shared_between_servers_and_name_themselves(new_store):
    limits = {"PASSGO_RATE_LIMITS": "requests=30, creates=4, replays=3"} | new_store
    with App(**limits) as one, one.twin() as other:
        apis = Api(one.url, "192.0.2.99"), Api(other.url, "192.0.2.99")
        table = apis[0].create(setup={})
        passed, refusal = until_limited(lambda n: apis[n % 2].post("/v1/games", JUNIOR))
        assert (passed, problem(refusal)) == (3, (429, "rate_limited"))
        assert "'creates' of 4 a minute" in refusal.json()["detail"]
        assert 1 <= int(refusal.headers["Retry-After"]) <= 60
        assert until_limited(lambda n: apis[n % 2].get(table.path, at_action=0))[0] == 3
        # Neither a made-up token nor a made-up address is a way round.
        passed, refusal = until_limited(
            lambda n: apis[n % 2].get(
                table.path, token=f"fake{n}", headers={"X-Forwarded-For": f"192.0.2.{n}"}
            )
        )
        assert (passed, "'requests'" in refusal.json()["detail"]) == (30 - 5 - 4, True)
        table.act("p1", "roll")
        ok(apis[0].get("/healthz"))


def test_a_trusted_proxy_is_believed_and_a_key_counts_by_itself():
    settings = {"PASSGO_TRUSTED_PROXIES": "127.0.0.0/8, 192.0.2.9", "PASSGO_API_KEYS": "key"}
    with App(PASSGO_RATE_LIMITS="requests=1", **settings) as server:
        api = Api(server.url)
        hops = [
            "192.0.2.1",
            "192.0.2.2",
            "198.51.100.7, 192.0.2.1",
            "192.0.2.2, 192.0.2.9",
            "2001:db8::1",
            "2001:db8::2",
        ]
        replies = [api.get("/v1/rulesets/junior", headers={"X-Forwarded-For": hop}) for hop in hops]
        assert [reply.status_code for reply in replies] == [200, 200, 429, 429, 200, 429]
        assert api.get(
            "/v1/rulesets/junior", headers={"X-Forwarded-For": hops[0]}, api_key="key"
        ).is_success


def test_the_limits_are_on_by_default_and_leave_a_fast_bot_alone():
    with App(PASSGO_RATE_LIMITS="") as server:
        api = Api(server.url)
        table = api.create(options={"starting_cash": 9000})
        assert until_limited(lambda _: api.post("/v1/games", JUNIOR))[0] == 119
        assert table.play(300)["last_action"] == 300


@pytest.mark.slow
def test_streams_are_capped_so_that_moves_get_through():
    with Server(PASSGO_MAX_STREAMS="3") as server:
        api = Api(server.url)
        table = api.create()
        with ExitStack() as streams:
            for _ in range(3):
                streams.enter_context(table.stream())
            for refused in (
                api.get(f"{table.path}/stream"),
                api.get(table.path, wait=5, after_version=9),
            ):
                assert (*problem(refused), refused.headers["Retry-After"]) == (503, "busy", "1")
            assert table.play(1)["last_action"] == 1
        eventually(lambda: table.play(1) and api.get(table.path, wait=0.01).is_success)


@pytest.mark.slow
def test_a_game_expires_with_its_index_entries(new_store):
    with Server(PASSGO_KEEP_DAYS="0.00001", **new_store) as server:
        api = Api(server.url)
        body = JUNIOR | {
            "listed": True,
            "start": True,
            "players": [{"name": "A"}] * 2,
            "options": {"turn_seconds": 2},
        }
        made = api.post("/v1/games", body, key="a key of 16 letters")
        eventually(lambda: api.get(made.headers["Location"]).status_code == 404)
        assert ok(api.get("/v1/games")) == {"items": []}
        if "REDIS_URL" in new_store:
            eventually(lambda: not lasting_keys(redis.Redis.from_url(new_store["REDIS_URL"])))
    with App(PASSGO_KEEP_DAYS="0", **new_store) as server:
        assert "expires_at" not in Api(server.url).create().game()


@pytest.mark.slow
def test_metrics_are_summed_over_the_workers_and_logs_have_request_ids():
    with Server(workers=2) as server:
        eventually(lambda: len(server.worker_ids()) == 2)
        api = Api(server.url)
        api.http.headers["Connection"] = "close"
        tables = [api.create("junior", setup={"dice": [2]}) for _ in range(40)]
        for table in tables:
            table.act("p1", "roll")
        clocked = api.create(
            "junior", options={"turn_seconds": 1, "max_rounds": 1}, setup={"dice": [2, 3]}
        )
        clocked.finished()

        def figures():
            return dict(re.findall(r"^(passgo_\S+) (\S+)$", api.metrics(), re.MULTILINE))

        route = 'method="POST",route="/v1/games/<game_id>/actions"'
        eventually(lambda: figures()["passgo_deadline_lateness_seconds_count"] == "2.0")
        for _ in range(6):
            now = figures()
            assert now[f'passgo_requests_total{{{route},status="201"}}'] == "40.0"
            assert now[f"passgo_request_seconds_count{{{route}}}"] == "40.0"
            assert now['passgo_actions_total{ruleset="junior",type="roll"}'] == "42.0"
            assert (now["passgo_open_streams"], "passgo_conflicts_total" in now) == ("0.0", True)

        ids = [
            api.get(table.path, headers={"X-Request-Id": sent}).headers["X-Request-Id"]
            for sent in ("mine-1", 'a "b"')
        ]
        lines = {line.get("request_id"): line for line in server.log_lines()}
        assert (ids[0], len(ids[1])) == ("mine-1", 16)
        assert [(lines[each]["game"], lines[each]["status"]) for each in ids] == [
            (table.id, 200)
        ] * 2


def test_a_proxy_on_loopback_is_believed_and_any_other_is_logged(caplog):
    def sign_ins(server, address="127.0.0.1"):
        api = Api(server.url, address)
        sent = ({"X-Forwarded-For": f"192.0.2.{n}"} for n in range(3))
        return [api.post("/v1/sessions", headers=each).status_code for each in sent]

    callers._warn_of_unknown_proxy.cache_clear()
    with App(PASSGO_RATE_LIMITS="creates=2") as server:
        assert (sign_ins(server), caplog.text) == ([201] * 3, "")
        assert sign_ins(server, "198.51.100.1") == [201, 201, 429]
        assert caplog.text.count("PASSGO_TRUSTED_PROXIES") == 1
    with App(PASSGO_RATE_LIMITS="creates=2", PASSGO_TRUSTED_PROXIES="none") as server:
        assert sign_ins(server) == [201, 201, 429]
