"""The bots of a table. A bot names what it would like, best first; the referee says what it may."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from service.engine.core import legality
from service.engine.core.actions import AnyAction
from service.engine.core.position import AnyPosition, Player
from service.engine.facts.vocabulary import Bot
from service.engine.rulebooks import RULEBOOKS
from service.policies import clock
from service.policies.expert import advisor as expert
from service.policies.memory import Memory
from service.policies.steady import wishes
from service.rulesets.types import Rules

Move = tuple[Player, AnyAction]

_STEADY = Bot.STEADY
_STEADY_MOVES: dict[Rules, Callable[[Any, Any, Memory], Iterable[AnyAction]]] = {
    Rules.CLASSIC: wishes.moves,
    Rules.JUNIOR: wishes.booth_moves,
}


class Bots:
    def __init__(
        self,
        position: AnyPosition,
        seats: Mapping[str, Bot],
        memory: Memory,
        bot_choice: Callable[[int, int], int],
    ) -> None:
        """`bot_choice` is `Luck.bot_choice`, which tells nothing of the dice."""
        self._position: Any = position
        self._seats, self._memory, self._bot_choice = seats, memory, bot_choice
        self._rules = RULEBOOKS[position.board.rules]
        self._steady_moves = _STEADY_MOVES[position.board.rules]

    def next_reply(self) -> Move | None:
        """A bot's answer to an offer, or its claim for rent. The game does not wait for these."""
        position = self._position
        if position.has_side_business():
            for player in position.still_in():
                bot = self._seats.get(player.id)
                if bot is Bot.EXPERT and (advice := expert.reply(position, player)):
                    return player, advice.action
                if bot is Bot.STEADY and (
                    wish := legality.first_allowed(
                        position, player, wishes.replies(position, player)
                    )
                ):
                    return player, wish
        return None

    def next_move(self) -> Move | None:
        """The move of the first bot that the game waits for."""
        position = self._position
        for player in position.awaited():
            bot = self._seats.get(player.id)
            if bot is _STEADY:
                wishes = self._steady_moves(position, player, self._memory)
                wish = legality.first_allowed(position, player, wishes)
                return player, wish or clock.choose(self._rules, position, player)
            if bot is Bot.EXPERT:
                advice = expert.move(position, player, self._memory)
                return player, advice.action if advice else clock.choose(
                    self._rules, position, player
                )
            if bot is Bot.RANDOM:
                answers = legality.answers(self._rules, position, player)
                return player, answers[self._bot_choice(position.actions, len(answers))]
        return None
