"""What depends on the time, with a clock that the test moves."""

import pytest

from service import timing
from service.engine.facts.vocabulary import TradeGoods
from service.games.rate_limits import Limiter, RateLimitError
from service.games.rights import HOST, Caller
from service.games.use_cases import creation, seats
from service.games.use_cases.seats import JoinGameRequest, UpdatePlayerRequest
from service.hashes import Retry
from service.shapes.errors import CodedError


def deeds(owner, *spaces, **fields):
    return [{"space": space, "owner": owner, **fields} for space in spaces]


def test_only_a_new_decision_or_a_bid_moves_the_deadline(bench):
    setup = {"dice": [2, 4], "properties": deeds("p2", 5)}
    bench.create(None, None, None, None, options={"turn_seconds": 10}, setup=setup)
    assert bench.after(9_999) == []
    bench.act("p2", "mortgage", space=5)
    assert bench.after(1) == ["p1 roll"]
    assert bench.after(10_000) == ["p1 decline"]
    bench.after(6_000)
    bench.act("p2", "bid", space=6, amount=1)
    assert bench.after(6_000) == []
    bench.act("p3", "pass", space=6)
    assert bench.after(4_000) == ["p1 pass 6", "p4 pass 6"]
    assert bench.after(0) == []
    assert bench.after(10_000) == ["p1 end_turn"]


@pytest.mark.parametrize(
    ("owned", "made"),
    [
        (
            deeds("p1", 12, 6) + deeds("p1", 1, 3, buildings=2),
            ["mortgage 6", "mortgage 12", "sell_building 1", "sell_building 3", "sell_building 1"],
        ),
        (deeds("p1", 6), ["declare_bankruptcy"]),
    ],
)
def test_the_clock_settles_a_whole_debt(bench, owned, made):
    setup = {"dice": [1, 3], "players": [{"id": "p1", "cash": 0}], "properties": owned}
    bench.create(None, None, options={"turn_seconds": 1}, setup=setup)
    bench.act("p1", "roll")
    assert bench.after(1_000) == [f"p1 {action}" for action in made]


def test_the_clock_keeps_a_mortgage_and_takes_the_first_booth(bench):
    bench.create(
        None,
        None,
        options={"turn_seconds": 1},
        setup={"dice": [4, 6], "properties": deeds("p1", 5, mortgaged=True)},
    )
    bench.act("p1", "propose_trade", to="p2", give=TradeGoods(spaces=(5,)))
    bench.act("p2", "accept_trade", trade="t1")
    assert [bench.after(1_000), bench.after(1_000)] == [["p2 keep_mortgage 5"], ["p1 roll"]]
    setup = {"dice": [1], "decks": [{"id": "chance", "top": ["booth_blue"]}]}
    bench.create(None, None, ruleset="junior", options={"turn_seconds": 1}, setup=setup)
    assert bench.after(1_000) + bench.after(1_000) == ["p1 roll", "p1 place_booth 30"]


@pytest.mark.parametrize("claims", [False, True])
def test_a_bot_leaves_a_person_ten_seconds_to_claim_rent(bench, claims):
    setup = {"dice": [2, 3, 4, 6], "properties": deeds("p3", 5)}
    bench.create("steady", "steady", None, options={"rent": "claimed"}, setup=setup)
    assert bench.after(9_999) == []
    assert bench.game.position.current.id == "p2"
    if claims:
        assert bench.act("p3", "claim_rent", claim="c1").write.actions()[1].action.type == "roll"
    else:
        assert bench.after(1) == ["p2 roll", "p2 end_turn"]


def test_a_paced_bot_claims_its_rent_at_once(bench):
    setup = {"dice": [2, 3], "properties": deeds("p2", 5)}
    bench.create(None, "steady", options={"rent": "claimed", "bot_delay_ms": 5_000}, setup=setup)
    assert bench.act("p1", "roll").game.player("p2").cash == 925


def test_the_host_may_hand_a_guest_to_a_bot_after_two_minutes_of_waiting_on_them(bench):
    bench.create(start=False, listed=True)
    for name in "AB":
        bench.write(seats.join, Caller(), JoinGameRequest(name))
    host = bench.caller(HOST)
    awaited = bench.write(creation.start, host).game.position.current.id
    other = "p2" if awaited == "p1" else "p1"
    for wait, player, change in (
        (119_999, awaited, {"bot": "steady"}),
        (1, other, {"bot": "steady"}),
        (0, awaited, {"bot": "steady", "name": "Robbed"}),
    ):
        bench.after(wait)
        with pytest.raises(CodedError) as raised:
            bench.write(seats.update, host, player, UpdatePlayerRequest(**change))
        assert raised.value.code == "not_your_seat"
    assert bench.write(
        seats.update, host, awaited, UpdatePlayerRequest(bot="steady")
    ).write.actions()


def test_a_key_is_remembered_for_24_hours(bench):
    bench.create(None, None, setup={"dice": [5, 5, 5, 5]})
    retry = Retry("key", "receipt", "body")
    bench.act("p1", "roll", retry)
    bench.after(timing.DAY - 1)
    assert bench.act("p1", "roll", retry).replayed
    bench.after(1)
    assert bench.act("p1", "roll", retry).write.actions()[0].number == 2


def test_workers_share_a_rate_limit_until_the_next_minute(bench):
    bench.time += 60_000 - bench.time % 60_000 + 15_000
    workers = [
        Limiter(bench.repository.store.counters, {"requests": 900}, bench.repository.now)
        for _ in range(2)
    ]
    for request in range(900):
        workers[request % 2].spend("requests", "Ada")
    for worker in workers:
        with pytest.raises(RateLimitError, match="'requests' of 900") as raised:
            worker.spend("requests", "Ada")
        assert raised.value.retry_after == 45
        worker.spend("requests", "Bo")
    bench.time += 45_000
    workers[0].spend("requests", "Ada")


def test_a_bot_moves_early_rather_than_have_the_clock_move_for_it(bench):
    options = {"bot_delay_ms": 5_000, "turn_seconds": 1}
    bench.create("steady", None, options=options, setup={"dice": [2, 4]})
    assert bench.after(1_000) + bench.after(1_000) == ["p1 roll", "p1 buy"]


def test_a_bot_does_not_end_the_game_over_a_persons_fresh_claim(bench):
    setup = {"first": "p1", "dice": [4, 6, 2, 3], "properties": deeds("p1", 5)}
    bench.create(None, "steady", options={"rent": "claimed", "max_rounds": 1}, setup=setup)
    bench.act("p1", "roll")
    assert bench.act("p1", "end_turn").game.status == "playing"
    assert bench.after(10_000) == ["p2 end_turn"]


def test_pacing_does_not_change_a_seeded_game(bench):
    games = []
    for delay in 0, 1:
        options = {"bot_delay_ms": delay, "max_rounds": 5}
        bench.create("random", "random", options=options, setup={"seed": "s"})
        while bench.after(1):
            pass
        games.append((bench.game.position.actions, bench.game.position.players))
    assert games[0] == games[1]


def test_a_clock_stands_still_while_others_choose_about_a_mortgaged_deed(bench):
    setup = {"dice": [4, 6], "properties": deeds("p2", 5, mortgaged=True)}
    bench.create(None, None, None, options={"turn_seconds": 2}, setup=setup)
    assert bench.after(500) == []
    for number, (giver, taker) in enumerate([("p2", "p3"), ("p3", "p2")], 1):
        bench.act(giver, "propose_trade", to=taker, give=TradeGoods(spaces=(5,)))
        bench.act(taker, "accept_trade", trade=f"t{number}")
        assert bench.after(1_900) == []
        bench.act(taker, "keep_mortgage", space=5)
        assert bench.game.deadline == bench.time + 1_500
    assert [bench.after(1_499), bench.after(1)] == [[], ["p1 roll"]]


def test_a_players_own_choice_about_a_mortgaged_deed_uses_up_their_clock(bench):
    setup = {"dice": [4, 6], "properties": deeds("p2", 5, mortgaged=True)}
    bench.create(None, None, options={"turn_seconds": 2}, setup=setup)
    assert bench.after(1_000) == []
    bench.act("p2", "propose_trade", to="p1", give=TradeGoods(spaces=(5,)))
    bench.act("p1", "accept_trade", trade="t1")
    assert bench.after(1_500) == []
    made = bench.act("p1", "keep_mortgage", space=5).write.actions()
    assert [(each.by, each.action.type) for each in made[1:]] == [("clock", "roll")]


def test_bots_pause_once_for_a_person_and_never_for_each_others_bids(bench):
    bench.create(None, "steady", "expert", options={"bot_delay_ms": 700}, setup={"dice": [2, 4]})
    bench.act("p1", "roll")
    bench.act("p1", "decline")
    assert bench.after(699) == []
    bids = bench.after(1)
    assert (len(bids) > 4, bids[-1][3:], bench.game.attention) == (True, "pass 6", ["p1"])
