"""Every ground of every hint is true. Each is checked against the Game, or by really playing.

python -m tests.policies.test_reasons GAMES    checks that many more games
"""

import random
import sys
from collections import Counter
from contextlib import suppress
from itertools import product, takewhile

import pytest
from msgspec.structs import replace

from service.engine.classic.rules.debts import DebtOpened
from service.engine.classic.rules.rent import RentClaimOpened
from service.engine.classic.rules.trades import AcceptTrade, ProposeTrade
from service.engine.core import legality
from service.engine.facts.events import Moved
from service.engine.facts.payments import Paid
from service.engine.facts.vocabulary import ActionType, Bot, TradeGoods
from service.engine.referee import Referee
from service.games import advice
from service.policies.bots import moves_of, seat_bots
from service.policies.expert import advisor
from service.policies.expert.reasons import Kind, grounds_for
from service.policies.memory import Memory
from service.shapes.errors import InvalidError
from tests.engine.dealing import DISNEY, HARBOUR, JUNIOR, deal, describe, late_setup, random_options
from tests.support.bench import LANGUAGES


class Hint:
    """A method for each kind of ground, which says whether one is true."""

    def __init__(self, referee, me, action):
        self.referee, self.position, self.me, self.action = referee, referee.position, me, action
        self.board, self.scene = self.position.board, describe(self.position)
        self.spaces, self.held = self.board.spaces, {p.space: p for p in self.scene.properties}
        self.legal = [each.type for each in referee.legal_actions(me)]
        self.offer = None
        self.after = after = referee.copy()
        if action.type is not ActionType.REJECT_TRADE:
            self.told = after.apply(after.position.player(me.id), action)
        if action.type is ActionType.PROPOSE_TRADE:
            self.offer = after.position.offers[-1]
        elif "trade" in action.type.takes:
            self.offer = action.found_in(self.position)
        if self.offer and action.type is not ActionType.ACCEPT_TRADE:
            with suppress(legality.RefusedError):
                after.apply(after.position.player(self.offer.to), AcceptTrade(self.offer.id))
        self.cash_after = after.position.player(me.id).cash

    def lacks(self, player, space):
        group = self.board.group_of[space]
        return [s for s in group if s not in self.held or self.held[s].owner != player]

    def whole_sites(self):
        sites = [space for space in self.held if self.spaces[space].type == "site"]
        return [space for space in sites if not self.lacks(self.me.id, space)]

    def rents_by_roll(self):
        """Each rent within reach, as the Game shows it, and the share of rolls that lead to it."""
        is_done = self.action.type in ("buy", "build", "unmortgage")
        scene = describe(self.after.position) if is_done else self.scene
        me = next(player for player in scene.players if player.id == self.me.id)
        assert not (self.position.options.speed_die and me.lapped), "that die can lead anywhere"
        totals = list(map(sum, product(range(1, 7), repeat=2)))
        return {
            deed.space: (rent, 100 * totals.count(total) / len(totals))
            for deed in scene.properties
            if deed.owner != me.id and deed.space != scene.tinker_bell_space
            if (total := (deed.space - me.position) % self.board.size) in totals
            if (rent := deed.rent or (deed.rent_multiplier or 0) * total)
        }

    def bill_for(self, space):
        trial = self.referee.copy()
        told = trial.apply(trial.position.player(self.me.id), replace(self.action, space=space))
        bills = [each for each in told if type(each) in (Paid, DebtOpened, RentClaimOpened)]
        return sum(each.amount for each in bills if each.payer == self.me.id)

    def sides(self):
        sides = self.offer.give, self.offer.receive
        return sides if self.offer.player == self.me.id else sides[::-1]

    def would_be_whole(self, space, player, gained):
        return space in gained.spaces and set(self.lacks(player, space)) <= set(gained.spaces)

    def cash_left(self, g):
        before_moving_on = takewhile(lambda event: type(event) is not Moved, self.told)
        return g.amount == self.me.cash - sum(e.amount for e in before_moving_on if type(e) is Paid)

    def cash_left_if_won(self, g):
        return g.amount == self.me.cash - self.action.amount

    def worst_rent(self, g):
        rents = self.rents_by_roll()
        is_worst = g.amount == rents[g.space][0] == max(rent for rent, _ in rents.values())
        return is_worst and abs(g.number - rents[g.space][1]) <= 0.55 and self.any_roll_moves()

    def rent_outside_jail(self, g):
        return self.me.in_jail and self.rents_by_roll()[g.space][0] == g.amount

    def any_roll_moves(self):
        is_leaving = self.action.type in ("pay_fine", "use_jail_card")
        return not self.me.in_jail or is_leaving or self.me.jail_turns == 2

    def no_rent(self, g):
        return not self.rents_by_roll()

    def chance(self, g):
        chances = [advisor.chances(each)[g.player] for each in (self.position, self.after.position)]
        return [g.number, g.other_number] == [round(100 * each) for each in chances]

    def rivals_chance(self, g):
        return self.chance(g) and g.other_number > g.number and g.player != self.me.id

    def your_roll(self, g):
        return "roll" in self.legal

    def keep_cash(self, g):
        return "build" in self.legal and g.amount == self.me.cash

    def no_whole_colour(self, g):
        return not self.whole_sites()

    def fully_built(self, g):
        return {self.held[space].buildings for space in self.whole_sites()} == {5}

    def bank_has_none(self, g):
        needs_castle = self.position.levels.above(self.held[g.space].buildings) == 5
        return not (self.scene.bank.castles if needs_castle else self.scene.bank.cottages)

    def building_too_dear(self, g):
        rich = self.referee.copy()
        (me := rich.position.player(self.me.id)).cash = 10**9
        builds = [each for each in rich.legal_actions(me) if each.type == "build"]
        cheapest = min(self.spaces[each.space].building_price for each in builds)
        return g.amount == cheapest > self.me.cash == g.other_amount

    def colour_mortgaged(self, g):
        return any(self.held[space].mortgaged for space in self.board.group_of[g.space])

    def jail_is_free(self, g):
        return self.me.in_jail and self.me.jail_turns < 2

    def last_try(self, g):
        return (self.me.jail_turns, g.amount) == (2, self.board.fine)

    def deeds_for_sale(self, g):
        return 0 < g.number == len(self.board.group_of.keys() - self.held)

    def no_rent_in_jail(self, g):
        return {deed.rent for deed in self.held.values() if deed.owner == self.me.id} == {0}

    def salary(self, g):
        return g.amount == self.spaces[0].amount

    def card_saves_fine(self, g):
        return self.last_try(g) and self.cash_after == self.me.cash

    def completes_colour(self, g):
        return self.spaces[g.space].type == "site" and self.lacks(self.me.id, g.space) == [g.space]

    def blocks_rival(self, g):
        return g.player != self.me.id and self.lacks(g.player, g.space) == [g.space]

    def would_earn(self, g):
        printed, count = (
            self.spaces[g.space],
            len(self.board.group_of[g.space]) - len(self.lacks(self.me.id, g.space)),
        )
        rents = printed.rents or printed.rent_multipliers
        rent = rents[0 if printed.type == "site" else count]
        return (g.amount or g.number, g.other_amount) == (rent, printed.price // 2)

    would_earn_by_roll = would_earn

    def cost(self):
        if auction := self.scene.auction:
            return (auction.high_bid or 0) + (self.position.options.min_raise or 1)
        return self.sides()[0].cash if self.offer else self.spaces[self.scene.turn.space].price

    def cannot_afford(self, g):
        return g.amount == self.cost() > self.me.cash == g.other_amount

    def would_leave(self, g):
        return (g.amount, g.other_amount) == (self.cost(), self.me.cash - self.cost())

    def next_bid(self, g):
        return (g.amount, g.other_amount) == (self.cost(), self.spaces[g.space].price)

    def rivals_cannot_pay(self, g):
        bidders = [each for each in self.after.position.awaited() if each.id != self.me.id]
        most = max(map(self.position.raisable, bidders), default=0)
        return most == g.amount < g.other_amount == self.cost()

    def changes_rent(self, g):
        was, now = (
            next(deed.rent for deed in describe(each).properties if deed.space == g.space)
            for each in (self.position, self.after.position)
        )
        is_waived = self.me.in_jail and self.position.options.no_rent_in_jail
        return is_waived or (g.amount, g.other_amount) == (was, now)

    def earns_again(self, g):
        return self.held[g.space].rent == 0

    def loan_for_deed(self, g):
        return g.space == self.scene.turn.space and self.loan(g)

    def loan_for_colour(self, g):
        return self.whole_sites() and self.loan(g)

    def loan(self, g):
        return (g.amount, g.other_amount) == (self.cash_after - self.me.cash, self.cash_after)

    def interest_or_lift(self, g):
        printed = self.spaces[self.action.space]
        return (g.amount, g.other_amount) == (printed.interest, printed.unmortgage_cost)

    def shortfall(self, g):
        loans = [
            each
            for each in self.told
            if type(each) is Paid and each.reason in ("mortgage", "building")
        ]
        return (g.amount, g.other_amount) == (
            self.scene.debt.shortfall,
            sum(e.amount for e in loans),
        )

    def cannot_pay(self, g):
        poor = self.referee.copy()
        me = poor.position.player(self.me.id)
        while ways := [
            each for each in poor.legal_actions(me) if each.type in ("mortgage", "sell_group")
        ]:
            poor.apply(me, ways[0])
        return g.amount == self.scene.debt.amount > me.cash == g.other_amount

    def claim(self, g):
        claim = self.action.found_in(self.position)
        return (g.player, g.amount) == (claim.payer, claim.amount)

    def printed_values(self, g):
        def value(goods):
            prices = (
                self.spaces[s].price // (2 if self.held[s].mortgaged else 1) for s in goods.spaces
            )
            return goods.cash + sum(prices) + len(goods.jail_cards) * self.board.fine

        return (g.amount, g.other_amount) == tuple(map(value, self.sides()))

    def your_colour(self, g):
        return self.would_be_whole(g.space, self.me.id, self.sides()[1])

    def their_colour(self, g):
        return self.would_be_whole(g.space, g.player, self.sides()[0])

    def settles_debt(self, g):
        return self.offer.settles_debt and g.amount == self.scene.debt.amount

    def for_sale(self, g):
        return g.space not in self.held and (g.amount, g.other_amount) == (
            self.spaces[g.space].price,
            self.me.cash,
        )

    def costs(self, g):
        return g.amount == self.bill_for(g.space)

    dearer_choice = costs

    def brings(self, g):
        return g.amount == next(
            e.amount for e in self.told if type(e) is Paid and e.reason == "pot"
        )

    def no_rent_there(self, g):
        return g.space not in self.held or not self.bill_for(g.space)

    def ticket(self, g):
        return g.amount == self.after.position.rent(g.space)


def hints_of(seed):
    """In a game where `expert` advises everybody, and now and then somebody makes a wild offer."""
    rng = random.Random(f"reasons {seed}")
    board = JUNIOR if seed % 10 == 9 else rng.choice([DISNEY, HARBOUR])
    options = replace(random_options(board, rng), max_rounds=12, undo=False)
    while True:
        with suppress(InvalidError):
            setup = late_setup(board, options, 3, rng) if seed % 3 else None
            table = deal(board, options, 3, str(seed), setup)
            break
    referee, memory = Referee(table.position, table.luck), Memory()
    bots = seat_bots(dict.fromkeys(("p1", "p2", "p3"), Bot.EXPERT), memory, None)
    for me, action, _ in moves_of(referee.position, bots, {}):
        yield referee, me, action
        memory.note(referee.position, me, action)
        referee.apply(me, action)
        if board is not JUNIOR and referee.position.steps:
            offer_wildly(referee, rng)


def offer_wildly(referee, rng):
    position, debt = referee.position, referee.position.debt
    if rng.random() < (0.3 if debt else 0.03):
        giver, taker = rng.sample(position.players, 2)
        deeds = tuple(position.deeds_of(giver)[:1]), tuple(position.deeds_of(taker)[-1:])
        goods = TradeGoods(spaces=deeds[0]), TradeGoods(rng.choice([0, 100]), deeds[1])
        with suppress(legality.RefusedError):
            referee.apply(giver, ProposeTrade(taker.id, *goods, settles_debt=bool(debt)))


def check_games(seeds):
    seen = Counter()
    for seed in seeds:
        for referee, me, action in hints_of(seed):
            hint, grounds = Hint(referee, me, action), grounds_for(referee.position, me, action)
            told = advice.reason(LANGUAGES.wording(hint.board), referee.position, me, action)
            assert grounds
            assert told
            for ground in grounds:
                assert getattr(hint, ground.kind.name.lower())(ground), (seed, action, told)
                seen[ground.kind] += 1
    return seen


def test_each_kind_of_ground_has_a_sentence_and_a_test_of_its_truth():
    assert [kind for kind in Kind if not kind.value.endswith(".")] == []
    assert [kind for kind in Kind if not hasattr(Hint, kind.name.lower())] == []


def test_the_reasons_of_a_few_games_are_true():
    assert len(check_games(range(4))) > 15


@pytest.mark.slow
def test_the_reasons_of_many_games_are_true():
    assert len(check_games(range(4, 40))) > 35


if __name__ == "__main__":
    counts = check_games(range(1000, 1000 + int(sys.argv[1])))
    print(counts.total(), "grounds; never met:", [kind.name for kind in Kind if not counts[kind]])
