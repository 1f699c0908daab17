"""Bots. They are given the position, which is public, and never the luck."""

from collections.abc import Callable, Mapping
from typing import Any

from service.engine.core import referee
from service.engine.core.actions import AnyAction
from service.engine.core.position import Player, Position
from service.engine.core.rulebook import AnyRulebook
from service.engine.facts.vocabulary import Bot

Whim = Callable[[int, int], int]
"""`Luck.whim`, which tells nothing of the dice."""

Move = tuple[Player, AnyAction]


def next_reply(
    rules: AnyRulebook, position: Position[Any, Any], bots: Mapping[str, Bot]
) -> Move | None:
    """A bot's answer to an offer, or its claim for rent. The game does not wait for these."""
    if not position.has_side_business():
        return None
    for player in position.still_in():
        if bots.get(player.id) is Bot.STEADY and (
            action := referee.first_allowed(
                position, player, rules.steady_replies(position, player)
            )
        ):
            return player, action
    return None


def next_move(
    rules: AnyRulebook, position: Position[Any, Any], bots: Mapping[str, Bot], whim: Whim
) -> Move | None:
    """The move of the first bot that the game waits for."""
    for player in position.awaited():
        bot = bots.get(player.id)
        if bot is Bot.STEADY:
            wish = referee.first_allowed(position, player, rules.steady_moves(position, player))
            return player, wish or referee.default_action(rules, position, player)
        if bot is Bot.RANDOM:
            answers = referee.answers(rules, position, player)
            return player, answers[whim(position.actions, len(answers))]
    return None
