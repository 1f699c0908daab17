"""What can go wrong in loading any game, and the refusals that several features share."""

from service.shapes import message
from service.shapes.errors import CodedError


class GameError(CodedError):
    """A game cannot be loaded."""


class NoSuchGameError(GameError):
    """There is no such game, or it was deleted or has expired."""

    status, code = 404, "game_not_found"
    sentence = message("There is no such game. It may have been deleted.")


class UnreadableError(GameError):
    """What is stored for this game is damaged."""

    status, code = 500, "game_unreadable"
    sentence = message("What is stored for this game is damaged.")


class NewerFormatError(GameError):
    """A newer release stored this game. It is left untouched."""

    status, code = 503, "newer_format"
    sentence = "This game uses {what}, which needs a newer Pass Go."


class NoSuchPlayerError(CodedError):
    """The game has no such player."""

    status, code = 404, "player_not_found"
    sentence = message("This game has no such player.")


class AlreadyStartedError(CodedError):
    """This is possible only in the lobby."""

    status, code = 409, "already_started"
    sentence = message("This game has already started.")


class NotFinishedError(CodedError):
    """This is possible only once the game has finished."""

    status, code = 409, "not_finished"
