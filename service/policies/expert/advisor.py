"""`expert` under either kind of rules."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from service.engine.classic.position import ClassicPosition
from service.engine.core import legality
from service.engine.core.position import Player
from service.engine.junior.boardwalk import BoothStep, JuniorPosition
from service.engine.junior.rulebook import PlaceBooth
from service.engine.referee import clock_choice
from service.policies.expert import classic
from service.policies.expert.estate import odds_of
from service.policies.expert.judgement import shares
from service.policies.expert.reasons import Advice, Ground, Kind, Wishes, chances_against
from service.policies.expert.scene import rolls_to_come
from service.policies.expert.weights import WEIGHTS
from service.policies.memory import Memory


def _first_allowed(position: Any, player: Any, wishes: Iterable[Advice]) -> Advice | None:
    return next((w for w in wishes if legality.check(position, player, w.action) is None), None)


def reply(position: Any, player: Any) -> Advice | None:
    """Its answer to an offer, or its claim for rent."""
    wishes = classic.replies(position, player) if position.has_side_business() else ()
    return _first_allowed(position, player, wishes)


def answer(position: Any, player: Any, trade: str) -> Advice | None:
    """To one open offer."""
    return _first_allowed(position, player, classic.answers_to(position, player, trade))


def move(position: Any, player: Any, memory: Memory) -> Advice:
    """For a player whom the game waits for."""
    if isinstance(position, ClassicPosition):
        wishes = classic.moves(position, player, memory)
    else:
        wishes = _junior_moves(position, player)
    return _first_allowed(position, player, wishes) or Advice(clock_choice(position, player))


def chances(position: Any) -> dict[str, float]:
    """Of winning, for every player of a game that has started."""
    if position.result:
        known = dict.fromkeys(position.result.winners, 1 / len(position.result.winners))
    elif isinstance(position, ClassicPosition):
        known = classic.chances(position)
    else:
        known = _junior_chances(position)
    return {player.id: known.get(player.id, 0.0) for player in position.players}


def _junior_moves(position: JuniorPosition, me: Player) -> Wishes:
    step = position.steps[-1]
    if isinstance(step, BoothStep):
        placed = {
            space: replace(position, booths=position.booths | {space: me.id})
            for space in position.free_booth_spaces(me, step.group)
        }
        chances = {space: _junior_chances(each)[me.id] for space, each in placed.items()}
        best, other, *_ = sorted(chances, key=lambda space: -chances[space])
        ticket = placed[best].rent(best)
        compared = chances_against(PlaceBooth(other), chances[best], chances[other])
        yield Advice(PlaceBooth(best), (compared, Ground(Kind.TICKET, ticket, space=best)))


def _junior_chances(position: JuniorPosition) -> dict[str, float]:
    players = position.still_in()
    odds, rents = odds_of(position.board, position.options), {player.id: 0.0 for player in players}
    for space, owner in position.booths.items():
        rents[owner] += odds.visits[space] * position.rent(space)
    # The game lasts until the poorest player has nothing.
    poorest, rolls = min(player.cash for player in players), rolls_to_come(position)
    turns = min(
        WEIGHTS.junior_turns * (poorest / odds.middle_price + 1), sum(rolls.values()) / len(rolls)
    )
    worths = [player.cash + turns * len(players) * rents[player.id] for player in players]
    spread = WEIGHTS.junior_spread * odds.middle_price * max(turns, 0.01) ** 0.5
    return dict(zip(rents, shares([worth / spread for worth in worths]), strict=True))
