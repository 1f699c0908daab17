import pytest

import passgo
from service.cli.contest.games import Runner
from service.cli.contest.settings import for_simulation
from service.cli.contest.simulation import summarise
from service.engine.core import legality
from service.engine.facts.vocabulary import ActionType, Bot, GameAction, TradeGoods
from service.policies.bots import moves_of, seat_bots
from service.policies.memory import Memory
from service.sandbox import GameSetup, PlayerSetup, PropertySetup
from tests.engine.dealing import CLASSIC, DISNEY, apply, deal

STEADY = {"p2": Bot.STEADY}


def sandbox(person=(), bot=(), cash=1000, first="p1", dice=(), position=0):
    """p1 is a person, and p2 is steady. A deed is a space, or (space, buildings, mortgaged)."""
    properties = [
        PropertySetup(space, owner, *rest)
        for owner, deeds in (("p1", person), ("p2", bot))
        for space, *rest in (deed if isinstance(deed, tuple) else (deed,) for deed in deeds)
    ]
    players = PlayerSetup("p1", 5000), PlayerSetup("p2", cash, position)
    setup = GameSetup(first=first, dice=dice, players=players, properties=tuple(properties))
    table = deal(DISNEY, DISNEY.options, 2, "bots", setup)
    table.memory = Memory()
    return table


def bot_plays(table):
    made, bots = [], seat_bots(STEADY, table.memory, None)
    for player, action, _ in moves_of(table.position, bots, {}):
        apply(table, player, action)
        made.append(action.posted())
    return made


def person_plays(table, action_type, **fields):
    player = table.position.player("p1")
    action = legality.admit(CLASSIC, table.position, player, GameAction(action_type, **fields))
    table.memory.note(table.position, player, action)
    apply(table, player, action)
    return bot_plays(table)


def simulation(entrants, games):
    played = for_simulation("disney", ",".join(entrants), None, [], "0")
    return summarise(played, list(map(Runner(played, {}).play, range(games))))


@pytest.mark.parametrize("games", [20, pytest.param(100, marks=pytest.mark.slow)])
def test_four_steady_bots_play_to_one_winner(games):
    assert simulation([Bot.STEADY] * 4, games)["endings"]["last_player"] >= 0.95 * games


@pytest.mark.parametrize("games", [8, pytest.param(60, marks=pytest.mark.slow)])
def test_steady_beats_three_random_bots(games):
    assert (
        simulation([Bot.STEADY] + [Bot.RANDOM] * 3, games)["wins_by_bot"]["steady"] >= 0.85 * games
    )


@pytest.mark.parametrize(
    ("person", "bot", "give", "receive", "accepted"),
    [
        ((), (39,), TradeGoods(399), TradeGoods(spaces=(39,)), False),
        ((), (39,), TradeGoods(500), TradeGoods(spaces=(39,)), True),
        ((37,), (39,), TradeGoods(600), TradeGoods(spaces=(39,)), False),
        ((37,), (39,), TradeGoods(1200), TradeGoods(spaces=(39,)), True),
        ((), (37, 39), TradeGoods(900), TradeGoods(spaces=(39,)), False),
        (((5, 0, True),), (), TradeGoods(spaces=(5,)), TradeGoods(100), False),
        ((1, 37), (3, 39), TradeGoods(spaces=(1,)), TradeGoods(spaces=(39,)), False),
        ((37,), (39,), TradeGoods(spaces=(37,)), TradeGoods(500), True),
        ((37,), (39,), TradeGoods(spaces=(37,)), TradeGoods(990), False),
        ((5,), (), TradeGoods(spaces=(5,)), TradeGoods(), True),
        (
            [(space, 0, True) for space in (37, 39, 31, 26, 21, 16)],
            (5, 15),
            TradeGoods(spaces=(37, 39, 31, 26, 21, 16)),
            TradeGoods(820, (5, 15)),
            False,
        ),
    ],
)
def test_steady_answers_at_once_and_is_not_fleeced(person, bot, give, receive, accepted):
    table = sandbox(person, bot)
    [answer] = person_plays(table, ActionType.PROPOSE_TRADE, to="p2", give=give, receive=receive)
    assert answer.type == ("accept_trade" if accepted else "reject_trade")


def test_steady_will_not_take_a_trifle_for_a_debt():
    table = sandbox([1], [(37, 5), (39, 5)], dice=(1, 2))
    table.position.player("p1").space, table.position.player("p1").cash = 36, 900
    person_plays(table, ActionType.ROLL)
    offer = {"to": "p2", "give": TradeGoods(spaces=(1,)), "settles_debt": True}
    assert [each.type for each in person_plays(table, ActionType.PROPOSE_TRADE, **offer)] == [
        "reject_trade"
    ]


@pytest.mark.parametrize(
    ("give", "receive", "answer"),
    [((26, 12), (39,), "reject_trade"), ((12,), (), "accept_trade")],
)
def test_a_small_debt_is_no_way_round_steadys_judgement(give, receive, answer):
    table = sandbox([37, 26, 12], [3, 39], dice=(1, 2))
    table.position.player("p1").cash = 0
    person_plays(table, ActionType.ROLL)
    goods = {"give": TradeGoods(spaces=give), "receive": TradeGoods(spaces=receive)}
    [made] = person_plays(table, ActionType.PROPOSE_TRADE, to="p2", settles_debt=True, **goods)
    assert made.type == answer


def test_steady_proposes_once_and_does_not_nag():
    table = sandbox([37], [39], cash=3000, first="p2", dice=(4, 6) * 3)
    [offer] = [each for each in bot_plays(table) if each.type == "propose_trade"]
    assert offer.receive.spaces == (37,)
    assert offer.give.cash > 350
    person_plays(table, ActionType.REJECT_TRADE, trade="t1")
    person_plays(table, ActionType.ROLL)
    assert [each.type for each in person_plays(table, ActionType.END_TURN)] == ["roll", "end_turn"]


def test_steady_lifts_mortgages_and_builds_but_keeps_a_reserve():
    table = sandbox(bot=[16, 18, (19, 0, True)], cash=600, first="p2", dice=(4, 6))
    made = [each.type for each in bot_plays(table)]
    assert made == ["roll", "unmortgage", *["build"] * 4, "end_turn"]
    assert table.position.player("p2").cash == 90


def test_steady_mortgages_a_loose_deed_before_it_sells_a_building():
    table = sandbox(bot=[(1, 3), (3, 3), 26], cash=80, first="p2", dice=(1, 3))
    assert bot_plays(table)[1] == GameAction(ActionType.MORTGAGE, space=26)


def test_steady_bids_in_real_steps_and_more_for_a_deed_that_completes_a_group():
    def bids(bot):
        table = sandbox(bot=bot, dice=(2, 4))
        person_plays(table, ActionType.ROLL)
        amounts, [answer] = [], person_plays(table, ActionType.DECLINE)
        while answer.type == "bid":
            amounts.append(answer.amount)
            answer, *_ = person_plays(table, ActionType.BID, space=6, amount=answer.amount + 1)
        return amounts

    plain, completing = bids([]), bids([8, 9])
    assert len(plain) < 10
    assert 80 <= plain[-1] <= 100
    assert completing[-1] > 200


@pytest.mark.parametrize(("fine", "choice"), [(50, "pay_fine"), (900, "roll")])
def test_steady_tries_for_a_double_rather_than_pay_a_dear_fine(fine, choice):
    setup = {"players": [{"id": "p1", "in_jail": True}]}
    game = passgo.Game({"base": "harbour", "fine": fine}, setup=setup)
    assert passgo.bot("steady")(game, "p1").type == choice


@pytest.mark.parametrize(
    "trap", [{"type": "go_to_jail"}, {"type": "effect", "effect": {"type": "go_to_jail"}}]
)
def test_it_takes_no_bus_to_a_space_that_sends_it_to_jail(trap):
    setup = {
        "players": [{"id": "p1", "position": 13, "lapped": True}],
        "dice": [3, 4],
        "speed_dice": ["bus"],
        "properties": [{"space": 16, "owner": "p2"}],
    }
    board = {"base": "harbour", "spaces": [{"space": 20} | trap]}
    game = passgo.Game(board, 2, options={"speed_die": True}, setup=setup)
    game.apply("p1", "roll")
    assert str(passgo.bot("steady")(game, "p1")) == "move_to 17"
