"""What the bots remember of a game. All of it was public, and no rule depends on it."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from service.engine.classic.position import Offer
from service.engine.classic.rules.buildings import Build
from service.engine.classic.rules.mortgages import Mortgage, Unmortgage
from service.engine.classic.rules.trades import AcceptTrade, ProposeTrade, RejectTrade
from service.engine.core.position import Player
from service.engine.core.rulebook import AnyAction

_REFUSALS_KEPT = 40
_HAGGLES_KEPT = 60
_MOST_GOODWILL = 3
NOTED = frozenset([ProposeTrade, AcceptTrade, RejectTrade, Mortgage, Unmortgage, Build])
"""No other action changes a memory."""


def _turn_of(position: Any) -> int:
    return int(position.round * len(position.players) + position.turn)


def _asked(to: str, wanted: Iterable[int]) -> str:
    """What an offer asks of whom, whatever it pays."""
    return " ".join([to, *map(str, sorted(wanted))])


def _swap(player: str, to: str, given: Iterable[int], wanted: Iterable[int]) -> str:
    return f"{_asked(player, given)} {_asked(to, wanted)}"


class Haggle(Struct, array_like=True, gc=False, forbid_unknown_fields=True):
    """Offers that came to nothing: how many, and the latest one's round and cash."""

    count: int
    round: int
    price: int = 0


class Memory(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A bot may take any seat later, so it is kept for all of them."""

    refused: dict[str, list[str]] = {}
    """Each player's latest offers that were turned down."""
    haggles: dict[str, Haggle] = {}
    """By the deeds that were to change hands; and, since their last deal, by the two players."""
    goodwill: dict[str, int] = {}
    """By the two players: how many more of the first's offers were taken than were refused."""
    turn: int = 0
    done: list[str] = []
    """Some of what has been done in that turn: see `has_done`."""

    def note(self, position: Any, player: Player, action: AnyAction) -> None:
        """Call with each action, just before it is applied."""
        if type(action) not in NOTED:
            return
        self._note_done(position, player, action)
        if type(action) is ProposeTrade and action.replaces:
            action = RejectTrade(action.replaces)
        if type(action) is RejectTrade:
            self._note_refusal(action.found_in(position), player, position.round)
        elif type(action) is AcceptTrade:
            offer = action.found_in(position)
            self.haggles.pop(f"{offer.player}>{offer.to}", None)
            self._note_answer(offer, 1)

    def _note_done(self, position: Any, player: Player, action: AnyAction) -> None:
        if self.turn != _turn_of(position):
            self.turn, self.done = _turn_of(position), []
        if isinstance(action, ProposeTrade):
            done = f"{player.id} offered {action.to}"
        elif isinstance(action, (Mortgage, Unmortgage)):
            done = f"{player.id} {action.type} {action.space}"
        else:
            done = f"{player.id} {action.type} in {position.phase}"
        if done not in self.done:
            self.done.append(done)

    def has_done(self, position: Any, player: str, what: str) -> bool:
        """In this turn. `what` is such as `offered p2`, `mortgage 5` or `build in end_turn`."""
        return self.turn == _turn_of(position) and f"{player} {what}" in self.done

    def _note_answer(self, offer: Offer, change: int) -> None:
        pair = f"{offer.player}>{offer.to}"
        goodwill = self.goodwill.get(pair, 0) + change
        self.goodwill[pair] = max(min(goodwill, _MOST_GOODWILL), -_MOST_GOODWILL)

    def _note_refusal(self, offer: Offer, player: Player, this_round: int) -> None:
        if offer.to == player.id:
            refused = self.refused.setdefault(offer.player, [])
            refused.append(_asked(offer.to, offer.receive.spaces))
            del refused[:-_REFUSALS_KEPT]
            self._note_answer(offer, -1)
        swap = _swap(offer.player, offer.to, offer.give.spaces, offer.receive.spaces)
        for key in swap, f"{offer.player}>{offer.to}":
            count = self.haggles.pop(key).count if key in self.haggles else 0
            self.haggles[key] = Haggle(count + 1, this_round, offer.give.cash - offer.receive.cash)
        while len(self.haggles) > _HAGGLES_KEPT:
            del self.haggles[next(iter(self.haggles))]

    def has_made_offers(self, player: str) -> bool:
        return any(pair.startswith(f"{player}>") for pair in self.goodwill)

    def was_refused(self, player: str, to: str, wanted: Iterable[int]) -> bool:
        return player in self.refused and _asked(to, wanted) in self.refused[player]

    def haggle(
        self, player: str, to: str, given: Iterable[int], wanted: Iterable[int]
    ) -> Haggle | None:
        return self.haggles.get(_swap(player, to, given, wanted))

    def refusals_by(self, player: str, to: str) -> tuple[int, int]:
        """How many offers in a row have come to nothing, and the round of the latest."""
        haggle = self.haggles.get(f"{player}>{to}")
        return (haggle.count, haggle.round) if haggle else (0, 0)
