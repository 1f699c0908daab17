"""Every POST of the spec, with its own retry arriving at the same moment on another worker."""

import secrets
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import contract
from tests.support.client import Api, first_move, ok
from tests.support.processes import RedisServer, Server
from tests.support.users import CHAT, WITH_APPS, Person

ROUNDS, SENDERS = 5, 4
POSTS = [each["post"]["operationId"] for each in contract.SPEC["paths"].values() if "post" in each]


@pytest.fixture(scope="module", params=["redis", pytest.param("sqlite", marks=pytest.mark.slow)])
def workers(request):
    with RedisServer() as redis:
        store = {"REDIS_URL": redis.url} if request.param == "redis" else {}
        with Server(**store, **WITH_APPS) as one, one.twin() as other:
            yield [Api((one, other)[n % 2].url) for n in range(SENDERS)]


def requests_of(operation, api):
    """The ways to call it: a path, a body, and a token or a key."""
    ada, bo = Person(api.url), Person(api.url)
    lobby, table = ada.host(players=[{"name": "Gran"}]), api.create(options=CHAT)
    player, action = first_move(table.game())
    seat, user = {"token": table.tokens[player]}, {"token": ada.token}
    board = {"base": "junior", "name": secrets.token_hex(8)}
    match = {"ruleset": "junior", "table_size": 4, "name": "X", "pool": ada.id}
    if operation == "rematchGame":
        table.act("p1", "resign")
        lobby.start()
        lobby.act("p1", "resign")
    code = ok(ada.post("/v1/users/me/codes"), 201)["code"] if operation == "signIn" else None
    return {
        "createRuleset": [("/v1/rulesets", board, {}), ("/v1/rulesets", board, user)],
        "checkRuleset": [("/v1/rulesets/checks", board, {})],
        "createGame": [("/v1/games", {"ruleset": "junior"}, each) for each in ({}, user)],
        "startGame": [(f"{lobby.path}/start", None, user)],
        "forkGame": [(f"{table.path}/forks", {}, {})],
        "rematchGame": [(f"{table.path}/rematch", {}, seat), (f"{lobby.path}/rematch", {}, user)],
        "joinGame": [
            (f"{lobby.path}/players", {"name": "X", "join_code": lobby.created["join_code"]}, each)
            for each in ({}, {"token": bo.token})
        ],
        "replaceToken": [(f"{table.path}/players/{player}/token", None, seat)],
        "submitAction": [(f"{table.path}/actions", action, seat)],
        "submitBatch": [(f"{table.path}/batches", {"text": "roll"}, seat)],
        "checkAction": [(f"{table.path}/checks", action, seat)],
        "findMatch": [("/v1/matches", match, each) for each in ({}, user, {})],
        "inviteUser": [(f"{lobby.path}/invitations", {"user": bo.id}, user)],
        "replaceJoinCode": [(f"{lobby.path}/join_code", None, user)],
        "sendMessage": [(f"{table.path}/messages", {"text": "Hello"}, seat)],
        "reportPlayer": [(f"{table.path}/reports", {"player": "p1"}, seat)],
        "signIn": [
            ("/v1/sessions", {}, {}),
            ("/v1/sessions", {"code": code}, {}),
            ("/v1/sessions", {"external_id": ada.id}, {"api_key": "studio secret api key"}),
        ],
        "createSignInCode": [
            ("/v1/users/me/codes", {"lasting": each}, user) for each in (False, True)
        ],
    }[operation]


@pytest.mark.parametrize("operation", POSTS)
def test_a_post_and_its_simultaneous_retries_get_one_answer(workers, operation):
    together = threading.Barrier(SENDERS)

    def send(api, path, body, credential, key):
        together.wait()
        return api.post(path, body, key=key, **credential)

    with ThreadPoolExecutor(SENDERS) as pool:
        for _ in range(ROUNDS):
            for request in requests_of(operation, workers[0]):
                key = secrets.token_hex(16)
                sent = [pool.submit(send, api, *request, key) for api in workers]
                replies = [each.result() for each in sent]
                assert all(reply.is_success for reply in replies), [each.text for each in replies]
                assert len({(reply.status_code, reply.text) for reply in replies}) == 1


def test_a_key_is_measured_without_its_quotes(any_api):
    def create(key):
        return any_api.post("/v1/games", {"ruleset": "junior"}, key=f'"{key}"').status_code

    assert [create("k" * length) for length in (14, 15, 16, 255, 256)] == [422, 422, 201, 201, 422]
