"""`expert`, in positions where a weaker player goes wrong."""

import copy
from collections import Counter

import pytest
from msgspec.structs import replace

import passgo
from benchmarks.players.adversaries import ADVERSARIES
from benchmarks.players.strength import play
from service.engine.core import legality
from service.engine.facts.vocabulary import ActionType, Bot, GameAction, TradeGoods
from service.policies.bots import moves_of, seat_bots
from service.policies.expert import advisor
from service.policies.expert.estate import Odds
from service.policies.memory import Haggle, Memory
from service.sandbox import GameSetup
from service.shapes.schemas import load
from tests.engine.dealing import CLASSIC, DISNEY, apply, deal


def owned(owner, *spaces, **state):
    return [{"space": space, "owner": owner, **state} for space in spaces]


class Game:
    """p1 is `expert`, and the others are people."""

    def __init__(self, cash, deeds, dice=(), first="p2", at=0, **options):
        players = [{"id": f"p{seat}", "cash": each} for seat, each in enumerate(cash, 1)]
        players[int(first[1]) - 1]["position"] = at
        setup = {"first": first, "dice": list(dice), "players": players, "properties": deeds}
        self.table = deal(
            DISNEY, replace(DISNEY.options, **options), len(cash), "s", load(GameSetup, setup)
        )
        self.position, self.memory = self.table.position, Memory()

    def do(self, player, action):
        self.memory.note(self.position, player, action)
        apply(self.table, player, action)

    def act(self, player_id, action_type, **fields):
        """Returns what `expert` does in reply."""
        player = self.position.player(player_id)
        self.do(
            player,
            legality.admit(
                CLASSIC, self.position, player, GameAction(ActionType(action_type), **fields)
            ),
        )
        bots, made = seat_bots({"p1": Bot.EXPERT}, self.memory, None), []
        for player, action, _ in moves_of(self.position, bots, {}):
            self.do(player, action)
            made.append(action)
        return made

    def buys(self, space, price):
        give, receive = TradeGoods(spaces=(space,)), TradeGoods(price)
        return (
            self.act("p2", "propose_trade", to="p1", give=give, receive=receive)[0].type
            == "accept_trade"
        )


def test_it_does_not_spend_its_last_cash_on_a_spare_deed():
    deeds = owned("p1", 37, 6, 15) + owned("p2", 12, 11)
    assert not Game([229, 900, 900, 900], deeds).buys(12, 149)


@pytest.mark.parametrize(
    ("spare", "borrows"), [((6, 15, 12, 25, 21, 31), True), ((6, 15, 12), False)]
)
def test_it_mortgages_for_its_missing_site_only_if_it_can_outbid_the_price(spare, borrows):
    """Otherwise it would be outbid, and have mortgaged for nothing."""
    game = Game([80, 900, 900, 900], owned("p1", 37, *spare), dice=[1, 2], at=36)
    game.act("p2", "roll")
    made = game.act("p2", "decline") + game.act("p2", "bid", space=39, amount=150)
    assert ("mortgage" in [action.type for action in made]) == borrows
    assert (game.position.steps[-1].high_bidder == "p1") == borrows


def test_it_does_not_pay_so_much_for_a_group_that_it_cannot_then_build_on():
    deeds = owned("p1", 37) + owned("p2", 39, mortgaged=True)
    assert not Game([900, 900, 900, 900], deeds).buys(39, 800)
    assert Game([2500, 900, 900, 900], deeds).buys(39, 450)


GREEN = owned("p1", 31, 32) + owned("p2", 34)


def test_a_group_is_worth_less_when_the_bank_has_no_cottages():
    full = owned("p3", 1, 3, 6, 8, 9, 11, 13, 14, buildings=4)
    assert not Game([2500, 900, 900, 900], GREEN + full).buys(34, 1000)
    assert Game([4000, 900, 900, 900], GREEN).buys(34, 800)


def test_on_the_last_turn_only_net_worth_counts():
    assert not Game([2500, 2400, 900, 900], GREEN, max_rounds=1).buys(34, 1000)
    assert Game([2500, 2900, 900, 900], GREEN, max_rounds=1).buys(34, 100)


def test_haggling_does_not_find_its_limit():
    limit = next(
        price for price in range(1500, 0, -20) if Game([4000, 900, 900, 900], GREEN).buys(34, price)
    )
    game = Game([4000, 900, 900, 900], GREEN)
    assert not any(game.buys(34, limit + 20 * step) for step in range(10, -1, -1))


def test_it_makes_one_offer_a_turn_at_most_and_does_not_nag():
    game = Game(
        [3000, 9000],
        owned("p1", 16, 18) + owned("p2", 19),
        [4, 6] * 2 + [6, 4] * 200,
        no_auctions=True,
    )
    offers = []
    while game.position.round <= 40:
        awaited = game.position.awaited()[0]
        if game.position.offers:
            offers.append((game.position.round, game.position.offers[0]))
            game.act("p2", "reject_trade", trade=game.position.offers[0].id)
        else:
            game.act("p2", legality.answers(CLASSIC, game.position, awaited)[0].type)
    assert 3 <= len(offers) <= 12
    assert max(Counter(number for number, _ in offers).values()) == 1
    first, second = (offer for _, offer in offers[:2])
    assert first.receive.spaces == (19,)
    assert DISNEY.spaces[19].price < first.give.cash < second.give.cash


def test_it_gives_way_to_a_hard_partner_only_if_they_do_their_share_of_the_asking():
    def is_asked(goodwill, refusals=0):
        game = Game([900] * 3, owned("p1", 16, 18) + owned("p2", 19), first="p1")
        game.memory.goodwill = {"p1>p2": -3} | goodwill
        game.memory.haggles = {"p2>p1": Haggle(refusals, 1)}
        wish = advisor.move(game.position, game.position.player("p1"), game.memory).action
        return wish.type == "propose_trade"

    assert is_asked({})
    assert is_asked({"p2>p3": 1, "p3>p1": -1})
    assert not is_asked({"p3>p1": -1})
    assert not is_asked({"p2>p1": -3}, refusals=20)


def test_it_makes_the_same_choice_in_the_same_position_and_changes_nothing():
    def check(position):
        if position.actions % 9 == 0:
            before, player = copy.deepcopy(position), position.awaited()[0]
            action = advisor.move(position, player, Memory()).action
            assert action == advisor.move(before, before.player(player.id), Memory()).action
            assert (position, sum(advisor.chances(position).values())) == (before, pytest.approx(1))

    play("harbour", ["expert", "steady", "expert"], "same", 0, check)


@pytest.mark.parametrize("count", [10, pytest.param(40, marks=pytest.mark.slow)])
def test_it_beats_steady_more_often_than_its_share(count):
    games = (
        play("harbour", ["expert", "steady", "steady", "steady"], "test", n) for n in range(count)
    )
    assert sum(seat in position.result.winners for position, seat in games) >= 0.4 * count


def test_its_landing_chances_are_near_the_published_ones():
    """Truman Collins has 3.19% of rolls for space 24, and 2.16% for space 3."""
    visits = DISNEY.derived(Odds).visits
    shares = [100 * visits[space] / sum(visits) for space in (24, 3)]
    assert shares == pytest.approx([3.19, 2.16], abs=0.1)


def test_it_keeps_what_it_has_offered_until_its_next_turn():
    deeds = owned("p1", 16, 18, 37, 39) + owned("p2", 19)
    game = Game([2500, 2500, 2500], deeds, [4, 6] * 2, first="p3", no_auctions=True)
    game.act("p3", "roll")
    made = [action.type for action in game.act("p3", "end_turn")]
    assert "build" in made[made.index("propose_trade") :]
    [offer] = game.position.offers
    assert game.position.players[0].cash >= offer.give.cash > 0


@pytest.mark.parametrize(("option", "choice"), [(False, "roll"), (True, "pay_fine")])
def test_it_leaves_jail_when_staying_would_cost_its_rents(option, choice):
    deeds = owned("p1", 16, 18, 19, 31, 32, 34, buildings=5) + owned("p2", 21, 23, 24, buildings=5)
    setup = {"players": [{"id": "p1", "in_jail": True}], "properties": deeds}
    options = replace(DISNEY.options, no_rent_in_jail=option)
    position = deal(DISNEY, options, 2, "s", load(GameSetup, setup)).position
    assert advisor.move(position, position.players[0], Memory()).action.type == choice


@pytest.mark.parametrize("name", ADVERSARIES)
def test_the_benchmarks_adversaries_can_play_it(name):
    position, _ = play("disney", [name, "expert"], "quick", 0, max_rounds=12, dealt_deeds=5)
    assert position.result


@pytest.mark.parametrize(
    ("options", "favourite"), [({}, "p2"), ({"end_after_bankruptcies": 1}, "p3")]
)
def test_a_bankruptcy_that_will_end_the_game_leaves_the_richest_to_win(options, favourite):
    cash = [{"id": "p1", "cash": 1, "position": 34}, {"id": "p2", "cash": 100}]
    deeds = [{"space": space, "owner": "p2", "buildings": 4} for space in (37, 39)]
    setup = {"players": [*cash, {"id": "p3", "cash": 4000}], "dice": [2, 3], "properties": deeds}
    game = passgo.Game(players=3, options=options, setup=setup)
    game.apply("p1", "roll")
    assert game.chances()[favourite] > 0.9
    game.apply("p1", "declare_bankruptcy")
    assert game.winners == ([favourite] if options else [])
