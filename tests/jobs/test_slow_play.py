import random

import pytest

from service.engine.referee import clock_choice
from service.games.model import Status
from service.games.use_cases import moves
from service.policies.orders import Orders
from service.timing import DAY

ORDERS = Orders(
    roll_turns=5,
    end_turn=True,
    claim_rent=True,
    buy_reserve=50,
    bid_percent=80,
    build_reserve=200,
    raise_money=True,
)


@pytest.mark.parametrize(("seed", "cash"), [(1, 1_500), (2, 9_000)])
def test_four_people_who_look_in_twice_a_day_finish_within_two_weeks(bench, seed, cash):
    options = {"max_rounds": 100, "starting_cash": cash}
    bench.create(
        None, None, None, None, ruleset="harbour", options=options, setup={"seed": str(seed)}
    )
    began, chance = bench.time, random.Random(seed)
    habits = sorted((chance.randrange(DAY // 2), player) for player in bench.game.seats)
    visits = ((began + half * DAY // 2 + at, player) for half in range(28) for at, player in habits)
    for time, player in visits:
        while (due := bench.game.due) and due <= time:
            bench.wait_until_due()
        if bench.game.status is Status.FINISHED:
            break
        bench.time = time
        bench.write(moves.replace_orders, bench.caller(player), player, ORDERS)
        # What no order decides is a debt that cannot be met.
        while (game := bench.game).position.phase == "debt" and player in game.attention:
            answer = clock_choice(game.position, game.player(player))
            bench.act(player, answer.type, space=getattr(answer, "space", None))
    print(f"{bench.game.position.round} rounds in {(bench.time - began) / DAY:.1f} days")
    assert bench.game.status is Status.FINISHED
    assert cash < 9_000 or bench.game.position.round == 100
