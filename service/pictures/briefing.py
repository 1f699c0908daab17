"""A position in words: enough for a screen reader's user, or a language model, to choose a move."""

from service.games.model import Game
from service.games.views import present
from service.text.position import briefing
from service.text.position.headline import headline, round_of
from service.text.story.events import GameEvent
from service.text.wording import Wording

LATEST_EVENTS = 6


def write(game: Game, wording: Wording, told: list[GameEvent], player_id: str | None) -> str:
    """`told` are the latest events."""
    view, title = present(game, wording), wording.phrase("name")
    opening = [f"{title}.", headline(wording, view, paused=view.paused)]
    if view.turn:
        opening[0] += f" {round_of(wording, view.turn, view.options.max_rounds)}."
        if view.auction:
            opening.append(
                briefing.waiting_for(wording, [game.names[p] for p in view.turn.waiting_for])
            )
    paragraphs = [
        opening,
        briefing.latest(wording, [event.text for event in told]),
        *(briefing.of_player(wording, view, player) for player in view.players),
        briefing.unowned(wording, view),
        briefing.open_business(wording, view),
        *(briefing.choices(wording, player) for player in view.players if player.id == player_id),
    ]
    return "\n\n".join(filter(None, map("\n".join, paragraphs))) + "\n"
