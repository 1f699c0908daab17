"""The server's bots. Each names what it would like, best first, and the first legal wish wins."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from service.engine.core import legality
from service.engine.core.actions import AnyAction
from service.engine.facts.vocabulary import Bot
from service.engine.referee import RULEBOOKS, clock_choice
from service.policies.expert import advisor
from service.policies.loop import Policy
from service.policies.memory import Memory
from service.policies.steady import wishes
from service.rulesets.types import Rules

Choose = Callable[[int, int], int]
"""`Luck.bot_choice`, which tells nothing of the dice."""


@dataclass
class _Bot:
    memory: Memory
    choose: Choose


class Expert(_Bot):
    def decide(self, position: Any, player: Any, is_awaited: bool) -> AnyAction | None:
        if not is_awaited:
            return advisor.reply(position, player)
        return advisor.move(position, player, self.memory)


class Steady(_Bot):
    def decide(self, position: Any, player: Any, is_awaited: bool) -> AnyAction | None:
        if not is_awaited:
            return legality.first_allowed(position, player, wishes.replies(position, player))
        if position.board.rules is Rules.CLASSIC:
            wanted: Any = wishes.moves(position, player, self.memory)
        else:
            wanted = wishes.booth_moves(position, player)
        return legality.first_allowed(position, player, wanted) or clock_choice(position, player)


class Random(_Bot):
    def decide(self, position: Any, player: Any, is_awaited: bool) -> AnyAction | None:
        if not is_awaited:
            return None
        answers = legality.answers(RULEBOOKS[position.board.rules], position, player)
        return answers[self.choose(position.actions, len(answers))]


_CLASSES: dict[Bot, Callable[[Memory, Choose], Policy]] = {
    Bot.EXPERT: Expert,
    Bot.STEADY: Steady,
    Bot.RANDOM: Random,
}


def seat_bots(seats: Mapping[str, Bot | None], memory: Memory, choose: Choose) -> dict[str, Policy]:
    """The policy of each seat that has a bot."""
    return {player: _CLASSES[bot](memory, choose) for player, bot in seats.items() if bot}
