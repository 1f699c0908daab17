"""Monopoly Junior, put together."""

from service.engine.core.position import Player
from service.engine.core.rulebook import Rulebook, by_type
from service.engine.facts.views import GamePlayer, OwnedProperty, Scene
from service.engine.junior import sandbox, turn
from service.engine.junior.board import EDITION
from service.engine.junior.position import JuniorPosition
from service.policies.steady import junior as bot


def _describe(position: JuniorPosition, players: list[GamePlayer]) -> Scene:
    for view, player in zip(players, position.players, strict=True):
        view.booths_left = position.booths_left(player)
    return Scene(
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
    edition=EDITION,
    revision=1,
    position_type=JuniorPosition,
    player_type=Player,
    actions=by_type(turn.Roll, turn.PlaceBooth, turn.Resign),
    arrange=sandbox.arrange,
    open_turn=turn.open_turn,
    proceed=turn.proceed,
    candidates=turn.candidates,
    on_timeout=turn.candidates,
    describe=_describe,
    steady_moves=bot.moves,
)
