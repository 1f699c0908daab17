"""Every ground of every hint is true. Each is checked against the Game, or by really playing.

python -m tests.policies.test_reasons GAMES    checks that many more games
"""

import random
import sys
from collections import Counter
from contextlib import suppress

import pytest
from msgspec.structs import replace

from service.engine.classic.rules.debts import DebtOpened
from service.engine.classic.rules.rent import RentClaimOpened
from service.engine.classic.rules.trades import ProposeTrade
from service.engine.core import legality
from service.engine.facts.events import Paid
from service.engine.facts.vocabulary import TradeGoods
from service.engine.referee import Referee
from service.games import advice
from service.policies.expert import advisor
from service.policies.expert.reasons import Kind
from service.policies.memory import Memory
from service.shapes.errors import InvalidError
from tests.engine.dealing import DISNEY, HARBOUR, JUNIOR, deal, describe, late_setup, random_options
from tests.support.bench import LANGUAGES


class Hint:
    """A method for each kind of ground, which says whether one is true."""

    def __init__(self, referee, me, advised):
        self.referee, self.position, self.me = referee, referee.position, me
        self.board, self.scene = self.position.board, describe(self.position)
        self.spaces, self.held = self.board.spaces, {p.space: p for p in self.scene.properties}
        self.first, main = advised.action, advised.purpose or advised
        self.action, self.comparison = main.action, main.comparison
        self.other = next((g.choice for g in main.all_grounds(me.id) if g.choice), None)

    def after(self, action):
        """The position once it is really played, by a player who is lent what it takes."""
        trial, loan = self.referee.copy(), 10**7
        me = trial.position.player(self.me.id)
        me.cash += loan
        if action.type in ("buy", "build", "unmortgage", "accept_trade", "mortgage"):
            trial.position.steps[:] = self.position.steps[-1:]
            with suppress(legality.RefusedError):
                trial.apply(me, action)
        me.cash -= loan
        return trial.position

    def raised(self):
        trial = self.referee.copy()
        told = trial.apply(trial.position.player(self.me.id), self.first)
        loans = (e for e in told if type(e) is Paid and e.reason in ("mortgage", "building"))
        return sum(each.amount for each in loans)

    def goods(self, action):
        """The cash that an action brings, and the deeds that it brings and takes away."""
        match action.type:
            case "buy":
                return -self.spaces[self.scene.turn.space].price, {self.scene.turn.space}, set()
            case "bid":
                return -action.amount, {action.space}, set()
            case "accept_trade" | "propose_trade":
                offer = action if action.type == "propose_trade" else action.found_in(self.position)
                sides = offer.give, offer.receive
                given, got = sides[::-1] if offer.to == self.me.id else sides
                return got.cash - given.cash, set(got.spaces), set(given.spaces)
            case "build" | "unmortgage" | "keep_mortgage":
                return action.cash_change(self.position, self.me), set(), set()
        return 0, set(), set()

    def holds_with(self, action):
        _, got, given = self.goods(action)
        return {s for s, deed in self.held.items() if deed.owner == self.me.id} - given | got

    def forecasts(self):
        """What `expert` foresees for the player, this way and the other way."""
        scenes = self.comparison.advised.settled, self.comparison.instead.settled
        return [each.outlooks[list(each.cash).index(self.me.id)] for each in scenes]

    def bill_for(self, space):
        trial = self.referee.copy()
        told = trial.apply(trial.position.player(self.me.id), replace(self.action, space=space))
        bills = [each for each in told if type(each) in (Paid, DebtOpened, RentClaimOpened)]
        return sum(each.amount for each in bills if each.payer == self.me.id)

    def rather(self, g):
        return g.choice != self.action

    def better(self, g):
        return self.rather(g) and g.number > g.other_number

    def close(self, g):
        return self.rather(g) and g.number - g.other_number in (0, 1)

    def pays_for(self, g):
        return g.amount == self.raised() and -self.goods(g.choice)[0] > self.me.cash

    def no_choice(self, g):
        legal = {each.type for each in self.referee.legal_actions(self.me) if each != self.action}
        return not legal & {"buy", "bid", "pay_fine", "use_jail_card", "move_to"}

    def more_cash(self, g):
        """Interest on mortgaged deeds, and a debt that a trade settles, come on top."""
        (cash, got, _), (other_cash, other_got, _) = map(self.goods, (self.action, self.other))
        is_plain = not any(self.held[s].mortgaged for s in (got | other_got) & self.held.keys())
        return g.amount == cash - other_cash if is_plain and not self.scene.debt else g.amount > 0

    def richer(self, g):
        if self.action.type == "bid":
            return g.amount == self.spaces[self.action.space].price - self.action.amount
        return g.amount > 0 and self.action.type not in ("buy", "build")

    def safer(self, g):
        ours, other = self.forecasts()
        return ours.danger < other.danger

    def more_rent(self, g):
        ours, other = self.forecasts()
        leaves_a_mortgage = self.other.type == "unmortgage"
        return sum(ours.rents) > sum(other.rents) and not leaves_a_mortgage

    def whole_colour(self, g):
        is_whole = set(self.board.group_of[g.space]) <= self.holds_with(self.action)
        return is_whole and self.part_of_colour(g)

    def part_of_colour(self, g):
        only_this_way = self.holds_with(self.action) - self.holds_with(self.other)
        return g.space in only_this_way and self.spaces[g.space].type == "site"

    def rivals_colour(self, g):
        at_stake = self.goods(self.action)[1] | self.goods(self.other)[2]
        others = set(self.board.group_of[g.space]) - at_stake
        return g.space in at_stake and all(self.held[s].owner == g.player for s in others)

    def rivals_chance(self, g):
        return g.number < g.other_number and g.player != self.me.id

    def plan(self, g):
        is_whole = set(self.board.group_of[g.space]) <= self.holds_with(self.action)
        first_step = -self.goods(self.action)[0]
        return is_whole and first_step < g.amount <= self.position.raisable(self.me)

    def changes_rent(self, g):
        was, now = (
            next(deed.rent for deed in describe(each).properties if deed.space == g.space)
            for each in (self.position, self.after(self.action))
        )
        is_waived = self.me.in_jail and self.position.options.no_rent_in_jail
        return is_waived or (g.amount, g.other_amount) == (was, now)

    def idle_cash(self, g):
        return g.amount == self.me.cash

    def roll_first(self, g):
        return self.action.type == "roll" and self.me.cash + self.goods(self.other)[0] < g.amount

    def cannot_raise(self, g):
        cost = self.board.fine if self.other.type == "pay_fine" else -self.goods(self.other)[0]
        return g.amount == cost > self.me.cash == g.other_amount

    def rivals_cannot_pay(self, g):
        rivals = [each for each in self.position.opponents(self.me) if self.position.may_buy(each)]
        loose = (
            rival.cash
            + sum(
                self.spaces[space].mortgage_value
                for space, deed in self.held.items()
                if deed.owner == rival.id and not deed.mortgaged and not self.is_in_a_colour(space)
            )
            for rival in rivals
        )
        price = self.spaces[self.scene.turn.space].price
        return max(loose, default=0) == g.amount < g.other_amount == price

    def is_in_a_colour(self, space):
        owners = {s in self.held and self.held[s].owner for s in self.board.group_of[space]}
        return self.spaces[space].type == "site" and len(owners) == 1

    def under_loan(self, g):
        return self.action.amount <= g.amount == self.spaces[self.action.space].price // 2

    def under_price(self, g):
        return self.action.amount <= g.amount == self.spaces[self.action.space].price

    def worth_a_turn(self, g):
        return self.me.in_jail and g.amount > 0 and self.action.type != "roll"

    def jail_is_safer(self, g):
        return self.me.in_jail and self.me.jail_turns < 2 and g.amount > 0

    def fine_too_dear(self, g):
        return self.me.in_jail and self.me.jail_turns < 2 and g.amount == self.board.fine

    def last_try(self, g):
        return (self.me.jail_turns, g.amount) == (2, self.board.fine)

    def card_saves_fine(self, g):
        return self.last_try(g) and self.action.type == "use_jail_card"

    def shortfall(self, g):
        return (g.amount, g.other_amount) == (self.scene.debt.shortfall, self.raised())

    def cheapest_loan(self, g):
        return g.space == self.action.space and not self.is_in_a_colour(g.space)

    def least_harm(self, g):
        return self.raised() > 0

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

    def rival_gains(self, g):
        return self.hold_out(g) and g.other_number > g.number and g.player != self.me.id

    def hold_out(self, g):
        return (self.action.type, self.other.type) == ("reject_trade", "accept_trade")

    def with_mortgage(self, g):
        return self.held[g.space].mortgaged and g.amount == self.spaces[g.space].unmortgage_cost

    def for_sale(self, g):
        return g.space not in self.held and g.amount == self.spaces[g.space].price

    def costs(self, g):
        return g.amount == self.bill_for(g.space)

    def brings(self, g):
        return g.amount == self.position.pot

    def ticket(self, g):
        trial = self.referee.copy()
        trial.apply(trial.position.player(self.me.id), self.action)
        return g.amount == trial.position.rent(g.space)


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
    while referee.position.steps:
        position = referee.position
        replies = ((each, advisor.reply(position, each)) for each in position.still_in())
        me, advised = next(((each, reply) for each, reply in replies if reply), (None, None))
        if not advised:
            me = position.awaited()[0]
            advised = advisor.move(position, me, memory)
        yield referee, me, advised
        memory.note(position, me, advised.action)
        referee.apply(me, advised.action)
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
        for referee, me, advised in hints_of(seed):
            hint, grounds = Hint(referee, me, advised), advised.all_grounds(me.id)
            told = advice.reason(LANGUAGES.wording(hint.board), referee.position, me, advised)
            assert grounds[0].choice or hint.other is None, "It begins with a comparison."
            for ground in grounds:
                is_true = getattr(hint, ground.kind.name.lower())(ground)
                assert is_true, (seed, ground.kind.name, advised.action, told)
                seen[ground.kind] += 1
    return seen


def test_each_kind_of_ground_has_a_sentence_and_a_test_of_its_truth():
    assert [kind for kind in Kind if not kind.value.endswith(".")] == []
    assert [kind for kind in Kind if not hasattr(Hint, kind.name.lower())] == []


def test_the_reasons_of_a_few_games_are_true():
    assert len(check_games(range(4))) > 12


@pytest.mark.slow
def test_the_reasons_of_many_games_are_true():
    assert len(check_games(range(4, 40))) > 28


if __name__ == "__main__":
    counts = check_games(range(1000, 1000 + int(sys.argv[1])))
    print(counts.total(), "grounds; never met:", [kind.name for kind in Kind if not counts[kind]])
