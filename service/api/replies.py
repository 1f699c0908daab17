"""The envelopes of replies."""

from datetime import datetime
from typing import Annotated, Any

from msgspec import Raw

from service.design.warnings import DefinitionWarning
from service.engine.facts.views import GamePlayer
from service.games.advice import PlayerChance
from service.games.storage.log import LoggedAction
from service.games.views import AppGame, GameSummary, GameView, UserGame
from service.shapes import Shape
from service.text.labels import UnavailableAction
from service.text.ruleset.view import Ruleset
from service.text.story.events import GameEvent
from service.users.views import UserView

_TOKEN = "Plays the seat. Keep it: it is shown only here."


def encoded(json: bytes) -> Any:
    """Stands in a reply for a part that has been encoded already."""
    return Raw(json)


class SeatToken(Shape):
    """A seat of a new game."""

    player: Annotated[str, "The player's id."]
    token: Annotated[str | None, f"{_TOKEN} A bot's seat has none, nor has a user's own."] = None


class CreatedGame(Shape):
    """A new game, and the secrets that are shown only here."""

    game: Annotated[GameView, "The game."]
    host_token: Annotated[str, "Runs the table, but plays no seat. A user gets their own back."]
    join_code: Annotated[str, "Lets others sit down."]
    seats: Annotated[list[SeatToken], "One for each player."]


class JoinedGame(Shape):
    """A seat that was just taken."""

    player: Annotated[str, "The new player's id."]
    game: Annotated[GameView, "The game."]
    token: Annotated[str | None, f"{_TOKEN} A bot's seat has none, nor has a user's own."] = None


class IssuedToken(Shape):
    """A seat's new token."""

    token: Annotated[str, _TOKEN]


class ActionResult(Shape):
    """What came of an action."""

    number: Annotated[int, "The action's number."]
    events: Annotated[list[GameEvent], "What happened, the bots' replies included."]
    game: Annotated[GameView, "The game afterwards."]


class BatchResult(Shape):
    """What came of a batch."""

    count: Annotated[int, "How many of its actions were made. It ends at a die or a card."]
    events: Annotated[list[GameEvent], "What happened, the bots' replies included."]
    game: Annotated[GameView, "The game afterwards."]


class GameList(Shape):
    """A page of games."""

    items: Annotated[list[GameSummary], "The games."]
    next: Annotated[str | None, "If there are more: pass it as `after`."] = None


class AppGameList(Shape):
    """A page of an app's games."""

    items: Annotated[list[AppGame], "The games, newest first."]
    next: Annotated[str | None, "If there are more: pass it as `after`."] = None


class UserGameList(Shape):
    """A page of a user's games."""

    items: Annotated[list[UserGame], "The games, newest first."]
    next: Annotated[str | None, "If there are more: pass it as `after`."] = None


class UserList(Shape):
    """The users that were found."""

    items: Annotated[list[UserView], "One, or none."]


class NewSession(Shape):
    """A user who has signed in."""

    token: Annotated[str, "Send it as `Authorization: Bearer`. Keep it: it is shown only here."]
    expires_at: Annotated[
        datetime,
        "When it ends: 30 days after its last use. A guest's end is far off.",
    ]
    user: Annotated[UserView, "Who it is."]


class SignInCode(Shape):
    """A code that signs the same user in on another device."""

    code: Annotated[
        str, "Good once, unless it is `lasting`. Letter case, spaces and dashes do not count."
    ]
    expires_at: Annotated[datetime, "Ten minutes from now; or far off, if it is `lasting`."]


class Invitation(Shape):
    """A user who may join with no code."""

    user: Annotated[str, "Their id."]


class MadeReport(Shape):
    """A report that has been kept."""

    player: Annotated[str, "Whom it is about."]
    seq: Annotated[int | None, "The message that it is about."] = None


class NewJoinCode(Shape):
    """A game's new join code."""

    join_code: Annotated[str, "Keep it: it is shown only here."]


class PlayerList(Shape):
    """A game's players."""

    items: Annotated[list[GamePlayer], "In seat order."]


class UnavailableActionList(Shape):
    """What a player cannot do now."""

    items: Annotated[list[UnavailableAction], "Empty unless they are in a running game."]


class ChanceList(Shape):
    """Who is likely to win."""

    items: Annotated[list[PlayerChance], "In seat order."]


class ActionList(Shape):
    """A page of actions."""

    items: Annotated[list[LoggedAction], "The actions, in order."]
    next: Annotated[int | None, "If there are more: pass it as `after`."] = None


class EventList(Shape):
    """A page of events."""

    items: Annotated[list[GameEvent], "The events, in order."]
    next: Annotated[int | None, "If there are more: pass it as `after`."] = None


class RulesetCheck(Shape):
    """A definition that can be posted as it is."""

    id: Annotated[str, "The id that it would have."]
    ruleset: Annotated[Ruleset, "The rule set that it would be."]
    warnings: Annotated[list[DefinitionWarning], "Likely slips: the first hundred."]


class RulesetList(Shape):
    """The rule sets."""

    items: Annotated[list[Ruleset], "In the operator's order."]


class Health(Shape):
    """All is well."""

    status: Annotated[str, "`ok`."]
