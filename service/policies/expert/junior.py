"""How `expert` sees Junior: cash, and the tickets that will be paid before somebody runs out."""

from collections.abc import Iterator, Mapping

from service.engine.core.position import Player
from service.engine.junior.position import BoothStep, JuniorPosition
from service.engine.junior.turn import JuniorAction, PlaceBooth, Roll
from service.policies.expert.judgement import shares
from service.policies.expert.odds import Odds
from service.policies.expert.scene import rolls_to_come
from service.policies.expert.weights import WEIGHTS


def moves(position: JuniorPosition, me: Player) -> Iterator[JuniorAction]:
    step = position.steps[-1]
    if isinstance(step, BoothStep):
        spaces = position.free_booth_spaces(me, step.group)
        best = max(
            spaces, key=lambda space: _chances(position, position.booths | {space: me.id})[me.id]
        )
        yield PlaceBooth(best)
    yield Roll()


def chances(position: JuniorPosition) -> dict[str, float]:
    return _chances(position, position.booths)


def _chances(position: JuniorPosition, booths: Mapping[int, str]) -> dict[str, float]:
    board, players = position.board, position.still_in()
    odds, rents = board.derived(Odds), {player.id: 0.0 for player in players}
    for space, owner in booths.items():
        is_pair = all(booths.get(other) == owner for other in board.group_of[space])
        rents[owner] += odds.visits[space] * board.spaces[space].rents[is_pair]
    # The game lasts until the poorest player has nothing.
    poorest, rolls = min(player.cash for player in players), rolls_to_come(position)
    turns = min(
        WEIGHTS.junior_turns * (poorest / odds.middle_price + 1), sum(rolls.values()) / len(rolls)
    )
    worths = [player.cash + turns * len(players) * rents[player.id] for player in players]
    spread = WEIGHTS.junior_spread * odds.middle_price * max(turns, 0.01) ** 0.5
    return dict(zip(rents, shares([worth / spread for worth in worths]), strict=True))
