"""How a game came out."""

from typing import Annotated

from service.engine.facts.vocabulary import Ending
from service.shapes import Shape


class Standing(Shape):
    """A player's place at the end."""

    player: Annotated[str, "The player."]
    rank: Annotated[int, "From 1. Equals share a rank; of those who left, the first is last."]

    cash: Annotated[int | None, "Their cash at the end. A record of format 1 has none."] = None
    net_worth: Annotated[int | None, "Their net worth at the end, likewise."] = None


class GameResult(Shape):
    """How the game ended."""

    winners: Annotated[list[str], "More than one when they tie."]
    reason: Annotated[Ending, "Why it ended."]
    standings: Annotated[list[Standing], "Every player, best first."]
