"""The ways in which any rules say no. Each kind of rules declares the rest beside its checks."""

from typing import ClassVar

from msgspec import Struct

from service.engine.facts.vocabulary import ActionType
from service.shapes import Vocabulary, message

REFUSAL_CODES = Vocabulary()


class Refusal(Struct, gc=False):
    """One reason, with the facts that explain it. Several may share a public `code`, and one of
    those has the docstring that the spec prints."""

    code: ClassVar[str]
    sentence: ClassVar[str]
    """In words that a child could read. `text.facts` fills its placeholders from the fields."""
    to_its_player: ClassVar[str] = ""
    """In place of the sentence, where the field `player` is the one who was refused."""
    is_about_the_moment: ClassVar[bool] = False
    """The player is also told what the game is waiting for."""

    def __init_subclass__(cls) -> None:
        assert cls.sentence
        REFUSAL_CODES.add(cls.code, cls.__doc__)


class NotStarted(Refusal):
    """The game is still in its lobby."""

    code = "not_started"
    sentence = message("The game has not started yet.")


class GameOver(Refusal):
    """The game has finished."""

    code = "game_over"
    sentence = message("The game is over.")


class PlayerOut(Refusal):
    """The player has left the game."""

    code = "player_out"
    sentence = message("You are out of the game.")


class StaleDecision(Refusal):
    """The action's `decision` is not the one being made now."""

    code = "stale_decision"
    sentence = message("The game has moved on since then. Look again.")


class NotInThisGame(Refusal):
    """The action belongs to the other kind of rules."""

    code = "not_in_this_game"
    sentence = message("This game has no such move: {action}.")

    action: ActionType


class NotYourTurn(Refusal):
    """The game is waiting for somebody else."""

    code = "not_your_turn"
    sentence = message("It is not your move.")
    is_about_the_moment = True


class WrongPhase(Refusal):
    """The action cannot be taken in this phase."""

    code = "wrong_phase"
    sentence = message("You cannot do that now.")
    is_about_the_moment = True


class TooManyActions(Refusal):
    """The player has had 200 unawaited actions in this turn, or 50 undos."""

    code = "too_many_actions"
    sentence = message("You have done a lot this turn. Wait for the next.")


class GamePaused(Refusal):
    """The host has paused the game. Only `resign` is allowed."""

    code = "paused"
    sentence = message("The game is paused.")
