"""The server's bots, and the one loop in which any policies play.

A bot names what it would like, best first, and the first legal wish wins.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from service.engine.core import legality
from service.engine.core.position import AnyPosition, Player
from service.engine.core.rulebook import AnyAction
from service.engine.facts.vocabulary import Bot
from service.engine.referee import RULEBOOKS, clock_choice
from service.policies.expert import advisor
from service.policies.memory import Memory
from service.policies.steady import wishes
from service.rulesets.types import Rules


class Policy(Protocol):
    """Chooses a seat's actions: a bot, standing orders, or an entrant's program."""

    def decide(self, position: Any, player: Any, is_awaited: bool) -> AnyAction | None:
        """A legal action, or None to do nothing yet.

        With `is_awaited` it is asked for its move. Without, it is asked for a reply: something
        that the game does not wait for, such as answering an offer or claiming rent.
        """


class Move(NamedTuple):
    player: Player
    action: AnyAction
    is_awaited: bool


def moves_of(
    position: AnyPosition, bots: Mapping[str, Policy], people: Mapping[str, Policy]
) -> Iterator[Move]:
    """The moves of these seats, for as long as any has one. Apply each before the next."""
    while position.steps and (move := _next_move(position, bots, people)):
        yield move


def _next_move(
    position: AnyPosition, bots: Mapping[str, Policy], people: Mapping[str, Policy]
) -> Move | None:
    """Replies come first, before they can lapse. Seeded games depend on this order."""
    for is_awaited, seats in (False, bots), (False, people), (True, people), (True, bots):
        if seats and (is_awaited or seats is people or position.has_side_business()):
            for player in position.awaited() if is_awaited else position.still_in():
                policy = seats.get(player.id)
                if policy and (action := policy.decide(position, player, is_awaited)):
                    return Move(player, action, is_awaited)
    return None


Choose = Callable[[int, int], int]
"""`Luck.bot_choice`, which tells nothing of the dice."""


@dataclass
class _Bot:
    memory: Memory
    choose: Choose


class Expert(_Bot):
    def decide(self, position: Any, player: Any, is_awaited: bool) -> AnyAction | None:
        if is_awaited:
            return advisor.move(position, player, self.memory).action
        advice = advisor.reply(position, player)
        return advice.action if advice else None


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


BOTS: dict[Bot, Callable[[Memory, Choose], Policy]] = {
    Bot.EXPERT: Expert,
    Bot.STEADY: Steady,
    Bot.RANDOM: Random,
}
assert BOTS.keys() == set(Bot), "A Bot has no class"


def seat_bots(seats: Mapping[str, Bot | None], memory: Memory, choose: Choose) -> dict[str, Policy]:
    """The policy of each seat that has a bot."""
    return {player: BOTS[bot](memory, choose) for player, bot in seats.items() if bot}
