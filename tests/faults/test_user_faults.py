"""Ratings and erasures, while workers and Redis are killed."""

import itertools
import threading
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

from tests.support.client import Api, ok
from tests.support.erasure import Life
from tests.support.processes import RedisServer, Server, eventually
from tests.support.users import WITH_APPS, Person, all_that_is_stored


@pytest.fixture
def victims(kind):
    """Two servers, and their Redis if they have one."""
    with ExitStack() as stack:
        redis, settings = [], WITH_APPS
        if kind == "redis":
            redis = [stack.enter_context(RedisServer("appendonly yes", "appendfsync always"))]
            settings = settings | {"REDIS_URL": redis[0].url}
        one = stack.enter_context(Server(**settings))
        yield one, stack.enter_context(one.twin()), *redis


def test_each_game_counts_exactly_once(victims):
    apis, turns = [Api(server.url) for server in victims[:2]], itertools.count()
    people = [Person(victims[0].url, str(n), "studio") for n in range(4)]
    stop, games = threading.Event(), []

    def send(method, path, body=None, **more):
        key = str(uuid.uuid4())

        def answer():
            reply = apis[next(turns) % 2].send(method, path, body, key=key, **more)
            return reply.status_code != 503 and reply

        return eventually(answer, 120, (httpx.TransportError,))

    def play(order):
        seats = [{"name": "N", "external_id": each.external_id} for each in order]
        body = {"ruleset": "junior", "players": seats, "start": True, "rated": True}
        while not stop.is_set():
            made = ok(send("POST", "/v1/games", body, api_key="studio secret api key"), 201)
            path = f"/v1/games/{made['game']['id']}/actions"
            for loser in order[1:]:
                game = ok(send("POST", path, {"type": "resign"}, token=loser.token), 201)["game"]
            games.append(game)

    with ThreadPoolExecutor(12) as pool, ExitStack() as at_the_end:
        at_the_end.callback(stop.set)
        players = [pool.submit(play, order) for order in [*itertools.permutations(people, 3)][::2]]
        for victim in victims * 4:
            wanted = len(games) + 30
            eventually(lambda n=wanted: len(games) >= n or any(p.done() for p in players), 120)
            victim.kill()
            victim.start()
    for each in players:
        each.result()

    expected = {each.id: Counter(rating=1000) for each in people}
    for game in games:
        for player in game["players"]:
            counts = {"won": not player["out"], "abandoned": player["out"], "played": 1}
            expected[player["user"]].update(counts, rated_games=1, rating=player["rating_change"])

    def counted():
        return {each.id: each.me()["stats"][0] for each in people}

    wanted = {user: {"ruleset": "junior", **counts} for user, counts in expected.items()}
    eventually(lambda: counted() == wanted, 30)
    assert len(games) >= 240
    leaders = ok(people[0].get("/v1/leaderboards/junior"))["items"]
    assert {e["user"]: e["rating"] for e in leaders} == {u: s["rating"] for u, s in wanted.items()}


def test_an_erasure_that_is_killed_halfway_is_finished(victims):
    one, other, *redis = victims
    other.kill()
    life = Life(one, "studio")
    tables = [life.rival.host(life.user, start=True) for _ in range(150)]
    ok(life.user.send("DELETE", "/v1/users/me"), 202)

    def is_erased(table):
        return table.game()["players"][1]["name"] == "Former player"

    eventually(lambda: is_erased(tables[-1]))
    for victim in one, *redis:
        victim.kill()
    for victim in redis:
        victim.start()
    assert 1 < all_that_is_stored(one.settings).count(life.user.id.encode())
    one.start()
    eventually(lambda: f"{life.user.id}.user".encode() not in all_that_is_stored(one.settings), 60)
    assert all(map(is_erased, tables))
    life.check_is_erased()
