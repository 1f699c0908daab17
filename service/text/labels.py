"""A player's buttons: the legal actions, and those to grey out, each with its text."""

from typing import Annotated, Any

from service.engine.core import legality
from service.engine.core.actions import AnyAction
from service.engine.core.position import AnyPosition, Player
from service.engine.core.rulebook import AnyRulebook
from service.engine.facts.action_types import ActionType, GameAction
from service.engine.facts.refusals import REFUSAL_CODES
from service.engine.facts.views import LegalAction
from service.shapes import OneOf, Shape
from service.text.notation.writing import write
from service.text.story.sentences import explain, tell
from service.text.wording import Wording


def legal_actions(
    wording: Wording, rules: AnyRulebook, position: AnyPosition, player: Player
) -> list[LegalAction]:
    return [
        LegalAction(
            action.posted(position.decision if awaited else None),
            label(wording, position, player, action),
            awaited,
            write(position, action),
            action.cash_change(position, player),
            action.max_amount(player),
        )
        for action in legality.legal_actions(rules, position, player)
        for awaited in [action.is_awaited(position, player)]
    ]


def label(wording: Wording, position: AnyPosition, player: Player, action: AnyAction) -> str:
    facts = action.labelled(position, player)
    return tell(wording, facts.english, facts, position.names)


def label_with_terms(wording: Wording, position: Any, player: Any, action: Any) -> str:
    """For a button that is shown apart from its offer."""
    if action.type is not ActionType.ACCEPT_TRADE:
        return label(wording, position, player, action)
    offer = action.found_in(position)
    return wording.say(
        "Accept {player}'s offer: you get {give}, and give {receive}",
        player=position.player(offer.player).name,
        give=wording.goods(offer.give),
        receive=wording.goods(offer.receive),
    )


class UnavailableAction(Shape):
    """Something that a player might want to do, and that would be refused now."""

    action: Annotated[GameAction, "What would be posted."]
    label: Annotated[str, "A button's text."]
    code: Annotated[str, "The code of the refusal that it would get.", OneOf(REFUSAL_CODES)]
    detail: Annotated[str, "That refusal's sentence."]


def unavailable_actions(
    wording: Wording, rules: AnyRulebook, position: AnyPosition, player: Player
) -> list[UnavailableAction]:
    return [
        UnavailableAction(
            action.posted(),
            label(wording, position, player, action),
            refusal.code,
            explain(wording, refusal, position, player.id),
        )
        for action, refusal in legality.refused_actions(rules, position, player)
    ]
