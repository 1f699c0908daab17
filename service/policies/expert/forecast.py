"""Everybody's cash over the coming rounds.

The next round is worked out from where the movers stand. After it, each player earns and pays the
average rents, builds with what they can spare, and borrows and sells when they run short.
"""

from collections.abc import Sequence
from typing import NamedTuple

from service.policies.expert.estate import Estate, Odds
from service.policies.expert.weights import WEIGHTS

ROUNDS, _PERIODS = 16, 4
_INTEREST = 0.1


class _Account:
    """One player, as the forecast goes on. Cash below zero is borrowed on their loose deeds."""

    __slots__ = ("borrowed", "buildings", "cash", "estate", "group_rent", "kept", "left", "rung")

    def __init__(self, estate: Estate, cash: float) -> None:
        self.estate, self.cash = estate, cash
        self.group_rent, self.buildings = estate.group_rent, estate.buildings
        self.borrowed = self.kept = 0.0
        self.rung, self.left = 0, estate.upgrades[0].cost if estate.upgrades else 0.0

    def settle(self) -> float:
        """Meet any shortfall. Returns the rent that it then earns."""
        estate = self.estate
        if self.cash >= 0:
            return self.group_rent + estate.loose_rent
        if (owed := min(-self.cash, estate.loans)) > self.borrowed:
            self.kept -= _INTEREST * (owed - self.borrowed)
            self.borrowed = owed
        if (short := -self.cash - estate.loans) > 0 and self.buildings > 0:
            sold = min(2 * short, self.buildings)
            self.group_rent *= 1 - sold / self.buildings
            self.buildings -= sold
            self.cash += sold / 2
        return self.group_rent + (estate.loose_rent * (1 - owed / estate.loans) if owed else 0)

    def invest(self, reserve: float, least_yield: float) -> None:
        upgrades, loans = self.estate.upgrades, self.estate.loans
        while self.rung < len(upgrades):
            _, yields, is_building = upgrades[self.rung]
            # Nobody mortgages one loose deed to lift the mortgage on another.
            spare = self.cash - reserve + (loans if is_building or self.estate.group_visits else 0)
            if spare <= 0 or (not is_building and yields < least_yield):
                return
            spent = min(spare, self.left)
            self.cash -= spent
            self.group_rent += spent * yields
            if is_building:
                self.buildings += spent
            else:
                self.kept += spent / (1 + _INTEREST)
            if spent < self.left:
                self.left -= spent
                return
            self.rung += 1
            self.left = upgrades[self.rung].cost if self.rung < len(upgrades) else 0.0


class Outlook(NamedTuple):
    """What is forecast for one player."""

    estate: Estate
    means: float
    """Cash and loans, after the next round."""
    danger: float
    """The rent that they may not be able to raise in it."""
    rents: list[float]
    """What each rival pays them in a turn: now, and after each period."""
    liquid_worth: float
    """What they could raise at the end."""
    net_worth: float
    """What would then count at the round limit."""


def forecast(
    odds: Odds,
    estates: Sequence[Estate],
    cash: Sequence[float],
    next_turns: Sequence[Sequence[float]],
    rounds_left: float,
) -> list[Outlook]:
    """`next_turns` has, for each player, the chance of landing on each space in their next turn."""
    accounts = list(map(_Account, estates, cash))
    dangers = _play_next_round(accounts, next_turns)
    means = [account.cash + account.estate.loans for account in accounts]
    rounds = min(max(rounds_left - 1, 0), ROUNDS)
    rents = [[account.settle() for account in accounts]]
    for period in range(_PERIODS if rounds else 0):
        ahead = min(rounds_left, 2 * ROUNDS) - rounds * period / _PERIODS
        rents.append(_play_period(odds, accounts, rents[-1], rounds / _PERIODS, ahead))
    return [
        Outlook(
            each.estate,
            has,
            danger,
            list(earned),
            each.cash
            + each.kept
            + each.buildings / 2
            + each.estate.loans
            + each.estate.group_loans,
            each.cash + each.kept + each.buildings + each.estate.printed,
        )
        for each, has, danger, *earned in zip(accounts, means, dangers, *rents, strict=True)
    ]


def _play_next_round(
    accounts: list[_Account], next_turns: Sequence[Sequence[float]]
) -> list[float]:
    means = [account.cash + account.estate.loans for account in accounts]
    dangers = []
    for payer, lands, has in zip(accounts, next_turns, means, strict=True):
        short = 0.0
        for owner in accounts:
            if owner is not payer:
                paid = 0.0
                for space, rent in owner.estate.rents.items():
                    paid += lands[space] * rent
                    if rent > has:
                        short += lands[space] * (rent - max(has, 0))
                owner.cash += paid
                payer.cash -= paid
        payer.cash -= WEIGHTS.shortfall * short
        dangers.append(short)
    return dangers


def _play_period(
    odds: Odds, accounts: list[_Account], rents: list[float], length: float, ahead: float
) -> list[float]:
    players, total = len(accounts), sum(rents)
    least_yield = _INTEREST / (players * ahead)
    for account, rent in zip(accounts, rents, strict=True):
        if account.left:
            account.invest(WEIGHTS.reserve * (total - rent), least_yield)
    rents = [account.settle() for account in accounts]
    total = sum(rents)
    dear = sum([account.group_rent for account in accounts])
    visits = sum([account.estate.group_visits for account in accounts])
    for account, rent in zip(accounts, rents, strict=True):
        has = max(account.cash + account.estate.loans, 0)
        # A visit to a built group costs far more than the average, and may be more than they have.
        short = dear - account.group_rent - has * (visits - account.estate.group_visits)
        income = odds.income_at(account.cash + account.estate.printed + account.buildings)
        flow = income + players * rent - total - (WEIGHTS.shortfall * short if short > 0 else 0)
        account.cash += length * flow
    return [account.settle() for account in accounts]
