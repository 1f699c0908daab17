"""The junior rules, put together."""

from service.engine.core.position import Player, RollStep
from service.engine.core.rulebook import Rulebook, by_type
from service.engine.core.undo import Undo
from service.engine.facts.views import GamePlayer, OwnedProperty, PositionView
from service.engine.junior import turn
from service.engine.junior.position import BoothStep, JuniorPosition


def _describe(position: JuniorPosition, players: list[GamePlayer]) -> PositionView:
    for view, player in zip(players, position.players, strict=True):
        view.booths_left = position.booths_left(player)
    return PositionView(
        players=players,
        properties=[
            OwnedProperty(space, owner, position.rent(space))
            for space, owner in sorted(position.booths.items())
        ],
        trades=[],
        rent_claims=[],
        pot=position.pot,
    )


JUNIOR = Rulebook[JuniorPosition, Player](
    revision=1,
    dice=1,
    position_type=JuniorPosition,
    player_type=Player,
    actions=by_type([turn.Roll, turn.PlaceBooth, turn.Resign, Undo], [RollStep, BoothStep]),
    open_turn=turn.open_turn,
    proceed=turn.proceed,
    describe=_describe,
)
