"""The rate limit `work`: what a game does by itself counts against whoever created it.

A game of bots alone pays at its start for what it is likely to do, so that too many are refused
at once. Past that, any game pays as it goes, and rests while its creator is at the limit.
"""

from collections.abc import Iterator
from functools import lru_cache

from service.engine.referee import MAX_ACTIONS
from service.games.commands import AUTOMATIC
from service.games.log import Write
from service.games.model import Game
from service.games.rate_limits import Limiter
from service.hashes import digest

LIMIT = "work"
_WRITE = 4
"""Storing a write costs about as much as this many actions."""
_ACTIONS_IN_A_TURN = 3
_USUAL_ROUNDS = 60


@lru_cache(1_000)
def sponsor_id(who: str) -> str:
    """It is stored with the game, so it is too short to give an address away."""
    return digest("sponsor", who)[:6]


def _sponsors(game: Game) -> Iterator[str]:
    return filter(None, (game.quota.sponsor, game.quota.cosponsor))


class Prepayment:
    """One request's. It is charged once, however often a race has the write worked out again."""

    def __init__(self, limiter: Limiter) -> None:
        self._limiter, self._is_made = limiter, False

    def make(self, game: Game) -> None:
        """As the game starts. Raises `RateLimitError`."""
        if not game.quota.sponsor or game.has_people:
            return
        options = game.position.options
        wealth = max(options.starting_cash / game.board.options.starting_cash, 1)
        rounds = min(options.max_rounds, round(_USUAL_ROUNDS * wealth))
        game.quota.prepaid = min(rounds * len(game.seats) * _ACTIONS_IN_A_TURN, MAX_ACTIONS)
        writes = game.quota.prepaid if options.bot_delay_ms else 0
        if not self._is_made:
            for sponsor in _sponsors(game):
                self._limiter.spend(LIMIT, sponsor, game.quota.prepaid + _WRITE * writes)
            self._is_made = True


def check(game: Game, limiter: Limiter) -> None:
    """Raises `RateLimitError` while the game must rest."""
    # Whoever sat down first at such a table is not its host, and must not be able to stop it.
    is_among_strangers = (game.rated or game.lobby.match) and game.has_people
    if game.position.actions >= game.quota.prepaid and not is_among_strangers:
        for sponsor in _sponsors(game):
            limiter.check(LIMIT, sponsor)


def charge(game: Game, write: Write, limiter: Limiter) -> None:
    """For what the game did by itself in this write, whoever or whatever set it off."""
    prepaid = game.quota.prepaid
    unpaid = [act for act in write.acts() if act.by in AUTOMATIC and act.number > prepaid]
    for sponsor in _sponsors(game) if unpaid else ():
        is_unasked = len(unpaid) == len(write.done)
        limiter.charge(LIMIT, sponsor, len(unpaid) + _WRITE * is_unasked)
