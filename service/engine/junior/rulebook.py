"""Monopoly Junior, put together."""

from service.engine.core.position import Player
from service.engine.core.rulebook import Rulebook, by_verb
from service.engine.facts.views import GamePlayer, OwnedProperty, Scene
from service.engine.junior import sandbox, turn
from service.engine.junior.board import EDITION
from service.engine.junior.position import Junior
from service.policies.steady import junior as bot


def _describe(game: Junior, players: list[GamePlayer]) -> Scene:
    for view, player in zip(players, game.players, strict=True):
        view.booths_left = game.booths_left(player)
    return Scene(
        players=players,
        properties=[
            OwnedProperty(space, owner, game.rent(space))
            for space, owner in sorted(game.booths.items())
        ],
        trades=[],
        rent_claims=[],
        pot=game.pot,
    )


JUNIOR = Rulebook[Junior, Player](
    edition=EDITION,
    revision=1,
    position=Junior,
    player=Player,
    actions=by_verb(turn.Roll, turn.PlaceBooth, turn.Resign),
    arrange=sandbox.arrange,
    open_turn=turn.open_turn,
    proceed=turn.proceed,
    candidates=turn.candidates,
    on_timeout=turn.candidates,
    describe=_describe,
    steady_moves=bot.moves,
)
