import json
from functools import partial

import pytest

from service.engine.core.legality import RefusedError
from service.engine.facts.vocabulary import ActionType, GameAction, TradeGoods
from service.games.replay import history, records, verifier
from service.games.rights import Caller
from service.games.use_cases import creation, moves, seats
from service.hashes import Retry
from tests.support.application import App
from tests.support.bench import LANGUAGES, repository_on
from tests.support.client import Api, ok
from tests.support.processes import RedisServer

DOOMED = {
    "dice": [2, 3],
    "players": [{"id": "p1", "position": 34, "cash": 0}],
    "properties": [
        {"space": 16, "owner": "p1", "mortgaged": True},
        *({"space": space, "owner": "p2", "buildings": 5} for space in (37, 39)),
    ],
}


def record_of(bench):
    wording = LANGUAGES.wording(bench.game.board)
    return json.loads(
        b"".join(records.chunks(bench.repository, bench.game, wording, with_chat=True))
    )


def verify(record):
    verifier.verify(verifier.read(json.dumps(record).encode()))


def test_a_game_keeps_its_revision_in_play_in_replay_in_forks_and_in_its_record(bench):
    body = {"ruleset": "disney", "players": [{"name": "P"}] * 3, "start": True, "setup": DOOMED}
    give_away = partial(bench.act, "p1", "propose_trade", to="p3", give=TradeGoods(spaces=(16,)))
    bench.create_from(body)
    bench.act("p1", "roll")
    with pytest.raises(RefusedError, match="DebtorLeftShort"):
        give_away()

    bench.create_from(body, revision=1)
    bench.act("p1", "roll")
    give_away()
    bench.act("p3", "accept_trade", trade="t1")
    assert history.game_at(bench.repository, bench.game, 3).position == bench.game.position
    assert creation.fork(bench.repository, Caller(), bench.id, 1).game.position.revision == 1
    for player in "p1", "p2":
        bench.act(player, "resign")
    record = record_of(bench)
    verify(record)
    with pytest.raises(verifier.FalseRecordError, match=r"Action 2 .* against the rules"):
        verify(record | {"rules_revision": 2})


@pytest.mark.parametrize("retry", [None, Retry("key", "receipt", "body")])
def test_a_check_gives_the_etag_of_what_it_checked(bench, retry):
    bench.create(None, None, setup={"dice": [4, 6]})
    checked, caller = bench.game.etag, bench.caller("p1", retry=retry)

    def check_while_another_move_lands(transaction):
        moves.check(transaction, caller, GameAction(ActionType.ROLL))
        bench.act("p1", "roll")

    repository = repository_on(bench.repository.store)
    assert repository.write(bench.id, caller, check_while_another_move_lands).etag == checked
    assert bench.game.etag != checked
    if retry:
        assert repository.write(bench.id, caller, None).etag == checked


def test_a_game_that_two_workers_share_is_worked_out_once_for_each_move(bench):
    bench.create(None, None, setup={"properties": [{"space": 5, "owner": "p1"}]})
    offer = GameAction(ActionType.PROPOSE_TRADE, to="p2", give=TradeGoods(spaces=(5,)))
    workers, calls = [repository_on(bench.repository.store) for _ in range(2)], []

    def act(transaction, number):
        calls.append(number)
        moves.act(transaction, bench.caller("p1"), offer)

    for number in range(20):
        workers[number % 2].write(bench.id, Caller(), partial(act, number=number), is_pure=True)
    assert len(calls) == 20 + len(workers)


def test_a_retry_does_not_make_a_worker_think_that_the_game_is_shared(bench, monkeypatch):
    bench.create(None, None, setup={"properties": [{"space": 5, "owner": "p1"}]})
    offer = partial(bench.act, "p1", "propose_trade", to="p2", give=TradeGoods(spaces=(5,)))
    for _ in range(2):
        offer(retry=Retry("key", "receipt", "body"))
    monkeypatch.setattr(bench.repository, "load", lambda _: pytest.fail("it was loaded"))
    assert offer().game.position.actions == 2


def test_a_start_that_loses_a_race_is_charged_once(bench):
    bots = [{"name": "Bot", "bot": "steady"}] * 2
    bench.create_from({"ruleset": "junior", "players": bots, "options": {"max_rounds": 10}})
    host, attempts = bench.caller("host"), []
    repository = repository_on(bench.repository.store, now=lambda: bench.time, limits={"work": 100})

    def start_while_another_write_lands(transaction):
        transaction.game.quota.sponsor = "somebody"
        creation.start(transaction, host)
        if not attempts:
            attempts.append(bench.write(seats.replace_token, host, "p1"))

    assert (
        repository.write(bench.id, host, start_while_another_write_lands).game.quota.prepaid == 60
    )


def test_a_quick_match_that_a_failover_took_back_can_be_filled_again():
    with RedisServer() as redis, App(REDIS_URL=redis.url) as server:
        wanted = {"ruleset": "junior", "table_size": 2, "name": "P"}
        ask = partial(Api(server.url).post, "/v1/matches", wanted)
        waiting = ok(ask(), 201)["game"]["id"]
        earlier = {key: redis.client.dump(key) for key in redis.client.keys()}
        ok(ask(), 201)
        redis.client.flushall()
        for key, value in earlier.items():
            redis.client.restore(key, 0, value)
        game = ok(ask(), 201)["game"]
        assert (game["id"], game["status"]) == (waiting, "playing")


def test_a_rematch_after_another_workers_write_stores_one_game(api, other_api, monkeypatch):
    table = api.create(options={"chat": True})
    table.act("p1", "resign")
    ok(other_api.post(f"{table.path}/messages", {"text": "Again?"}, token=table.tokens["p1"]), 201)
    games, created = api.app.repository.store.games, []
    commit = games.commit
    monkeypatch.setattr(games, "commit", lambda new: created.append(not new.parent) or commit(new))
    assert api.post(f"{table.path}/rematch", token=table.tokens["p2"]).is_success
    assert created.count(True) == 1


def test_a_change_with_no_command_fails_any_test_that_makes_it(bench):
    bench.create(None, None)
    with pytest.raises(AssertionError, match="run Amend"):
        bench.write(lambda transaction, _: setattr(transaction.game, "name", "Lost"), Caller())
