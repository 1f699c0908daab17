"""What the bots remember of a game. All of it was public, and no rule depends on it."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from service.engine.classic.rules.trades import ProposeTrade, RejectTrade
from service.engine.core.actions import AnyAction
from service.engine.core.position import Player

_REFUSALS_KEPT = 40


def _asked(to: str, wanted: Iterable[int]) -> str:
    """What an offer asks of whom, whatever it pays."""
    return " ".join([to, *map(str, sorted(wanted))])


class Memory(Struct, omit_defaults=True):
    refused: dict[str, list[str]] = {}
    """Each player's latest offers that were turned down. A bot may take any seat later."""

    def note(self, position: Any, player: Player, action: AnyAction) -> None:
        """Call with each action, just before it is applied."""
        if type(action) is ProposeTrade and action.replaces:
            action = RejectTrade(action.replaces)
        if type(action) is RejectTrade and (offer := action.found_in(position)).to == player.id:
            refused = self.refused.setdefault(offer.player, [])
            refused.append(_asked(offer.to, offer.receive.spaces))
            del refused[:-_REFUSALS_KEPT]

    def was_refused(self, player: str, to: str, wanted: Iterable[int]) -> bool:
        return player in self.refused and _asked(to, wanted) in self.refused[player]
