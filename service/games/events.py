"""An event as clients see it, and the events of a table that are no part of its rules."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Union

from msgspec.structs import asdict, replace

from service.engine.facts.events import EVENT_TYPES, Event, LastRound, all_events
from service.engine.facts.vocabulary import Bot, By, Ending, Obstacle, Reason, SpeedDie, TradeGoods
from service.rulesets.board import Board
from service.shapes import DescribedEnum, OneOf, Shape, message
from service.text.facts import sentence
from service.text.ruleset.view import PHRASES
from service.text.wording import Wording, shortened


class SeatChange(DescribedEnum):
    NAME = "name", "The player took another name."
    MOVER = "mover", "The player took another mover."
    BOT = "bot", "A bot took the seat, or gave it back."


class GameCreated(Event):
    """The table was opened. Always the first event."""

    sentence = message("The table is open.")


class PlayerJoined(Event):
    """`player` sat down, with `name`, `mover` and any `bot`."""

    sentence = message("{name} joined the game.")

    player: str
    name: str
    mover: str
    bot: Bot | None = None


class PlayerLeft(Event):
    """`player` left the lobby."""

    sentence = message("{player} left the table.")

    player: str


class PlayerChanged(Event):
    """`player` now has this `name`, `mover` and `bot`, if any."""

    player: str
    name: str
    mover: str
    bot: Bot | None
    changes: list[SeatChange]
    former_name: str | None = None

    def sentences(self, board: Board) -> Iterator[str]:
        if SeatChange.NAME in self.changes and self.former_name in (None, self.name):
            yield message("{name} has a new name.")
        elif SeatChange.NAME in self.changes:
            yield message("{former_name} is now called {name}.")
        if SeatChange.MOVER in self.changes:
            yield message("{name} took another mover: {mover}.")
        if SeatChange.BOT in self.changes:
            yield message("A bot plays for {name}.") if self.bot else message("{name} is back.")


class PlayerMuted(Event):
    """`player` can no longer chat at this table."""

    sentence = message("{player} has been muted.")

    player: str


class PlayerUnmuted(Event):
    """`player` can chat again."""

    sentence = message("{player} is no longer muted.")

    player: str


class TokenReplaced(Event):
    """`player` was given a new token."""

    sentence = message("{player} has a new token.")

    player: str


class RematchCreated(Event):
    """The table plays again, in the Game's `rematch_id`. Any `player` asked for it."""

    player: str | None = None

    def choose_sentence(self, board: Board) -> str:
        if self.player:
            return message("{player} asked to play again.")
        return message("The table is playing again.")


class ReservationCancelled(Event):
    """A rematch no longer expects somebody."""

    sentence = message("Somebody who was expected is not coming.")


class UserErased(Event):
    """A user's names and messages have gone from the earlier events too."""

    sentence = message("A player's details have been erased.")


class TableChanged(Event):
    """The table's name, size, options or listing changed."""

    sentence = message("The table's settings were changed.")


class Paused(Event):
    """The host paused the game."""

    sentence = message("The game is paused.")


class Resumed(Event):
    """The game goes on."""

    sentence = message("The game goes on.")


class Said(Event):
    """`player` said `message`, which may be a `phrase`; unless it was `removed`."""

    player: str
    message: str | None = None
    phrase: str | None = None
    removed: bool = False
    private: bool = False

    def choose_sentence(self, board: Board) -> str:
        if self.removed:
            return message("{player} said something that has been removed.")
        if self.private:
            return message("{player} said something to the table.")
        return message("{player} said: {message}")


class MessageRemoved(Event):
    """The `said` with the seq `message_seq` has lost its words."""

    sentence = message("A message was removed.")

    message_seq: int


MAX_SENTENCE = 1_000


class GameEvent(Shape, gc=False):
    """Something that happened. `paid` and `moved` add up to everybody's cash and place."""

    seq: Annotated[int, "Counts from 1, with no gap."]
    action_number: Annotated[int, "The latest action at the time; 0 before the first."]
    at: Annotated[datetime, "When it happened."]
    type: Annotated[str, "What happened.", OneOf(EVENT_TYPES)]
    text: Annotated[str, "A sentence that tells it. It holds users' own text: show it as text."]
    player: Annotated[str | None, "The player that it is about."] = None
    to: Annotated[str | None, "Who receives an offer, a deed or a card: a player or `bank`."] = None
    payer: Annotated[str | None, "Who pays: a player, `bank` or `pot`."] = None
    payee: Annotated[str | None, "Who is paid: a player, `bank` or `pot`."] = None
    amount: Annotated[int | None, "The money."] = None
    from_space: Annotated[int | None, "Where a move began."] = None
    space: Annotated[int | None, "The space that it is about."] = None
    steps: Annotated[int | None, "Spaces walked, negative for going back."] = None
    dice: Annotated[list[int] | None, "The faces rolled."] = None
    reason: Annotated[Reason | None, "Why it happened."] = None
    deck: Annotated[str | None, "A deck's id."] = None
    card: Annotated[str | None, "A card's id within its deck."] = None
    buildings: Annotated[int | None, "What stands on the site now: 5 is a castle."] = None
    trade: Annotated[str | None, "An offer's id."] = None
    give: Annotated[TradeGoods | None, "What the proposer would give."] = None
    receive: Annotated[TradeGoods | None, "What the proposer would receive."] = None
    claim: Annotated[str | None, "A rent claim's id."] = None
    round: Annotated[int | None, "The round, from 1."] = None
    winners: Annotated[list[str] | None, "The players who won."] = None
    name: Annotated[str | None, "The player's name."] = None
    mover: Annotated[str | None, "The player's mover."] = None
    bot: Annotated[Bot | None, "The bot that plays the seat."] = None
    # An event that was stored in format 1 has none of the rest.
    changes: Annotated[list[SeatChange] | None, "What changed about the seat."] = None
    former_name: Annotated[str | None, "The player's name until now."] = None
    forked: Annotated[bool, "The game began from another game's position."] = False
    ending: Annotated[Ending | None, "Why the game ended."] = None
    broke: Annotated[str | None, "Junior: the player who ran out of money."] = None
    out_of_actions: Annotated[bool, "The game reached 50,000 actions."] = False
    owed: Annotated[int | None, "Junior: the whole sum, where `amount` is only a part."] = None
    forced: Annotated[bool, "It followed a third miss in jail, and was not a choice."] = False
    obstacle: Annotated[Obstacle | None, "Junior: why a free booth cannot be placed."] = None
    owner: Annotated[str | None, "The player to whom rent was due."] = None
    visitor: Annotated[str | None, "The player whose landing the rent is for."] = None
    proposer: Annotated[str | None, "The player who made the offer."] = None
    partner: Annotated[str | None, "The player to whom the offer was made."] = None
    settles_debt: Annotated[bool, "The offer would cancel the debt between the two."] = False

    speed_die: Annotated[SpeedDie | None, "What the speed die showed, if it was rolled."] = None
    message: Annotated[str | None, "What was said. It is a player's own text."] = None
    phrase: Annotated[str | None, "The id of the phrase that `message` is."] = None
    removed: Annotated[bool, "The message has been removed."] = False
    private: Annotated[bool, "The message is for the table, and the reader is not at it."] = False
    message_seq: Annotated[int | None, "The `seq` of the message that was removed."] = None
    by: Annotated[By | None, "Who made the action or change that led to it, if not its player."] = (
        None
    )


if TYPE_CHECKING:
    AnyEvent = Event
else:
    AnyEvent = Union[*all_events()]

OUTSIDE_PLAY = {LastRound.type} | {e.type for e in all_events() if e.__module__ == __name__}
"""The types that follow from no action, so that a record's actions do not give them again."""

_UNSHOWN = {name for each in all_events() for name in each.__struct_fields__}
_UNSHOWN -= set(GameEvent.__struct_fields__)
assert not _UNSHOWN, f"GameEvent lacks {_UNSHOWN}"


def worded(
    wording: Wording, names: Mapping[str, str], event: Event, seq: int, action: int, at: datetime
) -> GameEvent:
    """`names` are the players' at the time."""
    if type(event) is Said and event.phrase:
        event = replace(event, message=wording.say(PHRASES[event.phrase]))
    text = shortened(sentence(wording, event, names), MAX_SENTENCE)
    return GameEvent(seq, action, at, event.type, text, **asdict(event))
