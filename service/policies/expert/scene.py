"""A position as `expert` imagines it, and the changes that it tries out on one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from service import lanes
from service.engine.classic.position import ClassicPosition, Levels, PayStep
from service.engine.core.position import AnyPosition, RollStep
from service.engine.facts.vocabulary import TradeGoods
from service.policies.expert import judgement
from service.policies.expert.estate import MORTGAGED, Estate, Holdings, Odds, odds_of
from service.policies.expert.forecast import Outlook, forecast
from service.policies.expert.weights import WEIGHTS
from service.rulesets.board import Board
from service.rulesets.types import CASTLE

_AMPLE_STOCK = 16
"""No colour group has room for more cottages."""


def worth_of_jail_card(board: Board) -> float:
    return board.fine / 2


def rolls_to_come(position: AnyPosition) -> dict[str, int]:
    """For each player who is still in: how many more turns the round limit lets them roll in."""
    count, left = len(position.players), position.final_round - position.round
    now = (position.turn - position.starter) % count
    has_roll = any(isinstance(step, RollStep) for step in position.steps)
    places = (
        ((seat - position.starter) % count, each) for seat, each in enumerate(position.players)
    )
    return {
        player.id: left + (place > now or (place == now and has_roll))
        for place, player in places
        if not player.out
    }


@dataclass(frozen=True)
class Scene:
    board: Board
    odds: Odds
    levels: Levels
    cash: dict[str, float]
    holdings: dict[str, Holdings]
    cottages: int
    castles: int
    debts: tuple[tuple[str, str, int], ...]
    """Debtor, creditor and amount. The one that the game waits for comes first."""
    next_turns: dict[str, list[float]]
    rounds_left: float
    fewest: int
    """The game ends once only this many players are left."""
    _estates: dict[object, tuple[Holdings, Estate]] = field(default_factory=dict)
    """Shared with the scenes made from it, in which most players' deeds are the same."""

    @classmethod
    def of(cls, position: ClassicPosition) -> "Scene":
        board, rolls = position.board, rolls_to_come(position)
        odds, players = odds_of(board, position.options), position.still_in()
        holdings: dict[str, dict[int, int]] = {player.id: {} for player in players}
        for space, deed in position.deeds.items():
            holdings[deed.owner][space] = MORTGAGED if deed.mortgaged else deed.buildings
        bills = (step for step in reversed(position.steps) if isinstance(step, PayStep))
        debts = [(bill.player, bill.creditor, bill.amount) for bill in bills]
        debts += ((claim.payer, claim.owner, claim.amount) for claim in position.claims)
        card = worth_of_jail_card(board)
        return cls(
            board,
            odds,
            position.levels,
            {player.id: player.cash + card * len(player.jail_cards) for player in players},
            dict(holdings),
            position.cottages_left,
            position.castles_left,
            tuple(debt for debt in debts if debt[0] in holdings),
            {p.id: odds.next_turn[p.space] if rolls[p.id] else [0.0] * board.size for p in players},
            sum(rolls.values()) / len(rolls),
            position.players_at_the_end,
        )

    def estate(self, player: str) -> Estate:
        held, stock = (
            self.holdings[player],
            (min(self.cottages, _AMPLE_STOCK), min(self.castles, 4)),
        )
        key = id(held), stock
        if key not in self._estates:
            self._estates[key] = held, Estate(self.board, self.odds, self.levels, held, *stock)
        return self._estates[key][1]

    def has_whole(self, player: str, space: int) -> bool:
        """Whether they have every site of this one's colour."""
        is_site = bool(self.board.spaces[space].building_price)
        return is_site and all(each in self.holdings[player] for each in self.board.group_of[space])

    def dearest_rent(self, player: str) -> int:
        """That they could have to pay."""
        rivals = (self.estate(other).rents.values() for other in self.cash if other != player)
        return max((rent for rents in rivals for rent in rents), default=0)

    @cached_property
    def chances(self) -> dict[str, float]:
        return self.chances_by(WEIGHTS.signs, WEIGHTS.luck)

    def chances_by(self, weights: Sequence[float], luck: float) -> dict[str, float]:
        """Of winning. A player who cannot meet a debt has none."""
        lanes.give_way()
        scene = self.settled
        shares = judgement.chances(self.odds, scene.outlooks, scene.rounds_left, weights, luck)
        return dict.fromkeys(self.cash, 0.0) | dict(zip(scene.cash, shares, strict=True))

    @property
    def settled(self) -> "Scene":
        """With its debts met."""
        scene = self
        while scene.debts:
            scene = scene._with_first_debt_met()
        return scene

    @cached_property
    def outlooks(self) -> list[Outlook]:
        return forecast(
            self.odds,
            [self.estate(player) for player in self.cash],
            list(self.cash.values()),
            [self.next_turns[player] for player in self.cash],
            self.rounds_left,
        )

    def _with_first_debt_met(self) -> "Scene":
        (debtor, creditor, amount), scene = self.debts[0], replace(self, debts=self.debts[1:])
        if debtor not in self.cash:
            return scene
        estate = self.estate(debtor)
        sold = self.cash[debtor] + estate.buildings / 2
        if sold + estate.loans + estate.group_loans >= amount or len(self.cash) == 1:
            return scene.pay(debtor, amount, creditor)
        scene = scene.pay(debtor, sold, creditor)
        holdings = {player: held for player, held in scene.holdings.items() if player != debtor}
        if creditor in holdings:
            bare = {space: min(built, 0) for space, built in self.holdings[debtor].items()}
            holdings[creditor] = {**holdings[creditor], **bare}
        scene = replace(scene, holdings=holdings, cash={p: scene.cash[p] for p in holdings})
        if len(holdings) > self.fewest:
            return scene
        no_turns = dict.fromkeys(holdings, [0.0] * self.board.size)
        return replace(scene, debts=(), next_turns=no_turns, rounds_left=0)

    def pay(self, payer: str, amount: float, payee: str | None = None) -> "Scene":
        cash = self.cash | {payer: self.cash[payer] - amount}
        if payee in cash:
            cash[payee] += amount
        return replace(self, cash=cash)

    def with_next_turn(self, player: str, landings: list[float]) -> "Scene":
        """Unless the game will be over before it."""
        is_due = any(self.next_turns[player])
        return replace(self, next_turns=self.next_turns | {player: landings}) if is_due else self

    def owing(self, debtor: str, creditor: str, amount: int) -> "Scene":
        return replace(self, debts=((debtor, creditor, amount), *self.debts))

    def with_deed(self, owner: str, space: int, state: int, cost: float) -> "Scene":
        """The owner buys it, builds on it, sells from it, mortgages it or lifts its mortgage."""
        held = self.holdings[owner]
        old_castles, old_cottages = divmod(max(held.get(space, 0), 0), CASTLE)
        castles, cottages = divmod(max(state, 0), CASTLE)
        return replace(
            self,
            cash=self.cash | {owner: self.cash[owner] - cost},
            holdings=self.holdings | {owner: {**held, space: state}},
            cottages=self.cottages + old_cottages - cottages,
            castles=self.castles + old_castles - castles,
        )

    def with_trade(self, one: str, other: str, gives: TradeGoods, gets: TradeGoods) -> "Scene":
        cash, holdings, spaces = dict(self.cash), dict(self.holdings), self.board.spaces
        for giver, taker, goods in (one, other, gives), (other, one, gets):
            money = goods.cash + len(goods.jail_cards) * worth_of_jail_card(self.board)
            cash[giver] -= money
            cash[taker] += money
            if goods.spaces:
                moved = {space: holdings[giver][space] for space in goods.spaces}
                holdings[giver] = {
                    s: state for s, state in holdings[giver].items() if s not in moved
                }
                holdings[taker] = {**holdings[taker], **moved}
                cash[taker] -= sum(spaces[s].interest for s in moved if moved[s] == MORTGAGED)
        return replace(self, cash=cash, holdings=holdings)

    def without_first_debt(self) -> "Scene":
        return replace(self, debts=self.debts[1:])
