"""An event as clients see it: one flat shape for every type, with its sentence."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated

from msgspec.structs import asdict, replace

from service.engine.facts.action_types import TradeGoods
from service.engine.facts.event_types import Obstacle, Reason, SeatChange
from service.engine.facts.events import EVENT_TYPES, Event, Said
from service.engine.facts.vocabulary import Bot, By, Ending, SpeedDie
from service.shapes import OneOf, Shape
from service.text.phrases import PHRASES
from service.text.story.sentences import sentence
from service.text.wording import Wording, shortened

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


def worded(
    wording: Wording, names: Mapping[str, str], event: Event, seq: int, action: int, at: datetime
) -> GameEvent:
    """`names` are the players' at the time."""
    if type(event) is Said and event.phrase:
        event = replace(event, message=wording.say(PHRASES[event.phrase]))
    text = shortened(sentence(wording, event, names), MAX_SENTENCE)
    return GameEvent(seq, action, at, event.type, text, **asdict(event))
