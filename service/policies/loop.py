"""The one loop in which policies play: on the server, in `simulate` and in `tournament`."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Protocol

from service.engine.core.actions import AnyAction
from service.engine.core.position import AnyPosition, Player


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


def moves(
    position: AnyPosition, bots: Mapping[str, Policy], people: Mapping[str, Policy]
) -> Iterator[Move]:
    """The moves of these seats, for as long as any has one. Apply each before taking the next."""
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
