"""Delivery, with a clock that the test moves."""

import base64
import json
import socket
import threading
from contextlib import contextmanager

import pytest

from service.games import library
from service.games.errors import UnreadableError
from service.games.library import Claim
from service.games.outbox import queue_of
from service.jobs.webhook_client import Failure, WebhookClient
from service.jobs.webhooks import Webhooks
from service.rulesets import compiler
from service.rulesets.definition import RulesetDefinition
from service.settings import Settings
from service.shapes.errors import CodedError
from service.tenants import App
from service.timing import DAY
from tests.support.apps import SECRETS
from tests.support.bench import LANGUAGES


class Line:
    def __init__(self, bench):
        self.bench, self.sent, self.failure = bench, [], None
        bench.app = "studio"
        bench.repository.users.apps["studio"] = App("studio", webhook_url="http://127.0.0.1:1")
        self._webhooks = Webhooks(bench.repository, LANGUAGES)

    def post(self, message_id, body):
        message = json.loads(body)
        self.sent.append(
            (message_id, message["type"], [e["seq"] for e in message["data"]["events"]])
        )
        return self.failure

    def deliver(self, post=None):
        return self._webhooks.deliver("studio", self.bench.id, post or self.post)

    def deliver_all(self):
        while due := self.deliver():
            self.bench.time = max(self.bench.time, due)

    @property
    def backlog(self):
        return self.bench.repository.store.jobs.count(queue_of("studio"))


@pytest.fixture
def line(bench):
    line = Line(bench)
    bench.create(None, None, setup={"dice": [4, 6] * 4})
    return line


def test_a_failure_is_tried_again_ever_more_slowly_and_given_up_after_three_days(
    bench, line, caplog
):
    line.failure, began, pauses = Failure("status 500"), bench.time, []
    while due := line.deliver():
        pauses.append((due - bench.time) // 1000)
        bench.time = due - 1
        assert line.deliver() is None
        bench.time = due
    usual = [min(2**tries, 3600) for tries in range(len(pauses))]
    assert all(least <= pause <= 1.2 * least for least, pause in zip(usual, pauses, strict=True))
    assert pauses != usual
    assert caplog.text.count("failed: status 500") == len(pauses)
    assert 3 * DAY <= bench.time - began < 3.1 * DAY
    assert (len(line.sent), line.sent[0], line.backlog) == (len(pauses) + 1, line.sent[-1], 0)
    assert f"Gave up the webhook {line.sent[0][0]} to the app studio: status 500" in caplog.text


def test_a_sender_that_dies_is_followed_by_the_same_message_though_the_game_has_moved_on(
    bench, line
):
    def die(*message):
        line.post(*message)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        line.deliver(die)
    bench.act("p1", "roll")
    assert (line.deliver(), line.backlog) == (None, 1)
    bench.time += 20_000
    line.deliver_all()
    first, again, rest = line.sent
    assert (first, first[2] + rest[2]) == (again, list(range(1, bench.game.last_event + 1)))


def test_a_move_made_during_a_delivery_is_not_missed(bench, line):
    def move_meanwhile(*message):
        bench.act("p1", "roll")
        return line.post(*message)

    bench.time = line.deliver(move_meanwhile)
    line.deliver_all()
    assert (line.sent[-1][2][-1], line.backlog) == (bench.game.last_event, 0)


@pytest.mark.parametrize("failure", [None, Failure("status 500")])
def test_a_deletion_during_a_delivery_drops_the_rest(bench, line, failure):
    def delete_meanwhile(*message):
        bench.act("p1", "roll")
        bench.repository.delete(bench.id, lambda _: None)
        line.post(*message)
        return failure

    line.deliver(delete_meanwhile)
    line.deliver_all()
    assert [kind for _, kind, _ in line.sent] == ["game.updated", "game.deleted"]
    assert (line.sent[-1][2], line.backlog) == ([], 0)


def test_an_app_keeps_only_so_many_rule_sets(bench, monkeypatch):
    monkeypatch.setattr(library, "MAX_FOR_AN_APP", 2)
    shelf = bench.repository.library
    one, two, three = (
        compiler.compile_definition(RulesetDefinition(base="junior", name=name)) for name in "abc"
    )
    for board, app in (one, "studio"), (two, "studio"), (one, "studio"), (three, "rival"):
        shelf.keep(board, Claim.FOR_GOOD, app)
    with pytest.raises(CodedError, match="2 rule sets"):
        shelf.keep(three, Claim.FOR_GOOD, "studio")
    assert [shelf.is_vetted(board, "studio") for board in (one, two, three)] == [True, True, False]


def test_a_receiver_that_asks_for_a_rest_gets_it_from_every_game(bench, line):
    line.failure, began = Failure("status 429", wait=120), bench.time
    assert line.deliver() >= began + 120_000
    bench.create(None, None)
    assert (line.deliver() >= began + 120_000, len(line.sent)) == (True, 1)


def test_after_a_410_the_messages_wait_for_a_restart(bench, line):
    line.failure = Failure("status 410", is_gone=True)
    line.deliver_all()
    bench.time += 30 * DAY
    line.deliver_all()
    assert (len(line.sent), line.backlog) == (1, 1)
    restarted = Line(bench)
    restarted.deliver_all()
    assert (restarted.sent, restarted.backlog) == (line.sent, 0)


def test_a_receiver_that_is_down_is_not_tried_for_every_game(bench, line):
    line.failure = Failure("status 500")
    for _ in range(20):
        bench.create(None, None)
        line.deliver()
    assert (len(line.sent), line.backlog) == (6, 21)


def test_a_game_that_is_deleted_as_its_message_is_made_is_no_error(bench, line, monkeypatch):
    games = bench.repository.store.games
    search = games.search

    def delete_first(*args):
        bench.repository.delete(bench.id, lambda _: None)
        return search(*args)

    monkeypatch.setattr(games, "search", delete_first)
    line.deliver_all()
    assert [kind for _, kind, _ in line.sent] == ["game.deleted"]


@contextmanager
def answering(reply):
    """A server for one request. Yields its address, and a list that gets the request."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        asked = []

        def answer():
            with listener.accept()[0] as connection:
                asked.append(connection.recv(65_536))
                connection.sendall(reply + b"Content-Length: 0\r\n\r\n")
                while connection.recv(65_536):
                    pass

        threading.Thread(target=answer, daemon=True).start()
        yield f"127.0.0.1:{listener.getsockname()[1]}", asked


def post_to(url):
    app = {"id": "a", "keys": ["a long enough key"], "webhook_url": url, "webhook_secrets": SECRETS}
    [app] = Settings.read({"PASSGO_APPS": json.dumps([app])}).apps
    return WebhookClient(app).post("msg_1", b"{}")


@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        (b"HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 200 OK\r\n", None),
        (b"HTTP/1.1 410 Gone\r\n", Failure("status 410", is_gone=True)),
        (b"HTTP/1.1 429 Slow\r\n", Failure("status 429", 1)),
        (b"HTTP/1.1 503 Down\r\nRetry-After: 90\r\n", Failure("status 503", 90)),
        (b"HTTP/1.1 503 Down\r\nRetry-After: soon\r\n", Failure("status 503", 0)),
    ],
)
def test_what_a_receivers_answer_means(reply, failure):
    with answering(reply) as (address, asked):
        assert post_to(f"http://zoë:contraseña@{address}/hook") == failure
    assert base64.b64encode("zoë:contraseña".encode()) in asked[0]


def test_a_secure_url_goes_through_the_proxy_whatever_its_alphabet(monkeypatch):
    for name in "no_proxy", "NO_PROXY", "https_proxy", "all_proxy", "ALL_PROXY":
        monkeypatch.delenv(name, raising=False)
    with answering(b"HTTP/1.1 403 No\r\n") as (address, asked):
        monkeypatch.setenv("HTTPS_PROXY", f"http://{address}")
        assert "ProxyError" in post_to("https://bücher.invalid/hook").why
    assert asked[0].startswith(b"CONNECT xn--bcher-kva.invalid:443 ")


def test_a_message_names_those_who_are_newly_needed_once_in_a_turn(bench, line):
    def needed_after(*moves):
        for player, action_type, *fields in moves:
            bench.act(player, action_type, **dict(fields))
        told = []
        line.deliver(lambda _, body: told.append(json.loads(body)["data"]["needed"]))
        bench.time += 1_000
        return told[0]

    bench.create(None, "steady", None, setup={"dice": [2, 4, 4, 6, 4, 6, 1, 3, 4, 6]})
    assert needed_after() == ["p1"]
    assert needed_after(("p1", "roll")) == []
    assert needed_after(("p1", "decline")) == ["p3"]
    assert needed_after(("p3", "pass", ("space", 6)), ("p1", "pass", ("space", 6))) == []
    assert needed_after(("p1", "end_turn"), ("p3", "roll"), ("p3", "end_turn")) == ["p1"]
    assert needed_after(("p3", "resign"), ("p1", "roll"), ("p1", "end_turn")) == ["p1"]


def test_a_game_whose_log_is_gone_fails_its_job_and_keeps_it(bench, line, monkeypatch):
    monkeypatch.setattr(bench.repository.store.games, "search", lambda *_: [])
    with pytest.raises(UnreadableError):
        line.deliver()
    assert (line.sent, line.backlog) == ([], 1)
