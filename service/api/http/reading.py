"""Every route that shows a game gets it from here, so none can forget who may see what."""

from collections.abc import Callable
from typing import NamedTuple

from service.api.http import callers, language
from service.api.services import services
from service.games.access import admit_reader
from service.games.live.update import Update
from service.games.model import Game
from service.text.wording import Wording


class Reading(NamedTuple):
    """A game, for the caller of this request."""

    game: Game
    wording: Wording
    with_chat: bool


def admit(game: Game) -> Reading:
    with_chat = admit_reader(game, callers.caller())
    return Reading(game, language.set_for_game(game), with_chat)


def load(game_id: str) -> Reading:
    return admit(services().repository.load(game_id))


def poll(game_id: str, is_ready: Callable[[Game], bool], seconds: float) -> tuple[Update, Reading]:
    """The game, once it is ready or the time is up."""
    who, caller = callers.identity(), callers.caller()

    def is_ready_for_reader(game: Game) -> bool:
        admit_reader(game, caller)
        return is_ready(game)

    update = services().watcher.poll(
        game_id, who.sponsor, is_ready_for_reader, seconds, who.session
    )
    return update, admit(update.game)


def for_later() -> Callable[[Game], Reading]:
    """As `admit`, for a stream. Its reader may be put out, or signed out, while it is open."""
    opened, asked, caller = services(), language.asked_for(), callers.caller()

    def admit_again(game: Game) -> Reading:
        if caller.user and caller.token and (game.is_private or game.messages):
            opened.sessions.check(caller.token)
        wording = opened.languages.wording(game.board, asked, game.language)
        return Reading(game, wording, admit_reader(game, caller))

    return admit_again
