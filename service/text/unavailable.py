"""What a player cannot do now, and why not: the buttons that a front end would grey out."""

from typing import Annotated

from service.engine.core import referee
from service.engine.core.position import AnyPosition, Player
from service.engine.core.rulebook import AnyRulebook
from service.engine.facts.action_types import GameAction
from service.engine.facts.refusal_codes import RefusalCode
from service.shapes import Shape
from service.text.labels import label
from service.text.refusals import explain
from service.text.wording import Wording


class UnavailableAction(Shape):
    """Something that a player might want to do, and that would be refused now."""

    action: Annotated[GameAction, "What would be posted."]
    label: Annotated[str, "A button's text."]
    code: Annotated[RefusalCode, "The code of the refusal that it would get."]
    detail: Annotated[str, "That refusal's sentence."]


def unavailable_actions(
    wording: Wording, rules: AnyRulebook, position: AnyPosition, player: Player
) -> list[UnavailableAction]:
    if player.out or not position.steps:
        return []
    return [
        UnavailableAction(
            action.posted(),
            label(wording, position, player, action),
            refusal.code,
            explain(wording, refusal, position, player.id),
        )
        for action in (*rules.button_actions(position, player), *referee.undoing(position))
        if (refusal := referee.check(position, player, action))
    ]
