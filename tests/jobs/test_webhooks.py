"""Delivery, with a clock that the test moves."""

import json

import pytest

from service.games.errors import GameError
from service.games.outbox import queue_of
from service.games.storage import library
from service.jobs.receiver import Failure
from service.jobs.webhooks import Webhooks
from service.rulesets import compiler
from service.rulesets.definition import RulesetDefinition
from service.timing import DAY
from tests.support.bench import LANGUAGES


class Line:
    def __init__(self, bench):
        self.bench, self.sent, self.failure = bench, [], None
        bench.repository.apps_with_webhooks, bench.app = frozenset(["studio"]), "studio"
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
    bench.time += 15_000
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
    store, shelf = bench.repository.store, bench.repository.library
    one, two, three = (
        compiler.compile_definition(RulesetDefinition(base="junior", name=name)) for name in "abc"
    )
    for board, app in (one, "studio"), (two, "studio"), (one, "studio"), (three, "rival"):
        shelf.keep_for_app(board, app, store.counters)
    with pytest.raises(GameError, match="2 rule sets"):
        shelf.keep_for_app(three, "studio", store.counters)
    assert {store.documents.lives()[board.id] for board in (one, two, three)} == {None}
