"""A position as clients see it, but for the legal actions, whose labels `text` words."""

from msgspec.structs import replace

from service.engine.core.position import AnyPosition
from service.engine.core.rulebook import AnyRulebook
from service.engine.facts.views import GamePlayer, GameResult, PositionView, Turn


def describe_turn(position: AnyPosition) -> Turn | None:
    if position.phase is None:
        return None
    return Turn(
        position.current.id,
        position.round,
        position.phase,
        position.decision,
        [player.id for player in position.awaited()],
        position.steps[-1].subject(),
        position.dice or None,
        speed_die=position.speed_die,
        last_round=position.last_round,
    )


def describe_result(position: AnyPosition) -> GameResult | None:
    if position.result is None:
        return None
    standings = []
    for standing in position.result.standings:
        player = position.player(standing.player)
        standings.append(replace(standing, cash=player.cash, net_worth=position.net_worth(player)))
    return replace(position.result, standings=standings)


def describe(rules: AnyRulebook, position: AnyPosition) -> PositionView:
    players = [
        GamePlayer(
            id=player.id,
            name=player.name,
            mover=player.mover,
            cash=player.cash,
            position=player.space,
            out=player.out,
            net_worth=position.net_worth(player),
            legal_actions=[],
        )
        for player in position.players
    ]
    view = rules.describe(position, players)
    view.turn = describe_turn(position)
    view.result = describe_result(position)
    return view
