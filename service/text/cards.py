"""What a card says: its own text with the gaps filled in, or else its effect in words."""

import re

from service.rulesets.definition import CardEffect
from service.rulesets.types import NEAREST, USUAL_MULTIPLIER, Building, EffectType, SpaceType
from service.shapes import message
from service.text.wording import Wording, shortened

MAX_CARD_TEXT = 500
"""Characters, once its gaps are filled. It has 300 at most as it is written."""
_GAP = re.compile(r"{(\w+)}")
_EFFECTS = {
    EffectType.ADVANCE: message("Advance to {space}."),
    EffectType.BACK_TO: message("Go back to {space}."),
    EffectType.NEAREST_TRANSPORT: message(
        "Advance to the nearest of these: {group}. If rent is due, pay it twice over."
    ),
    EffectType.NEAREST_POWER: message(
        "Advance to the nearest of these: {group}. If rent is due, it is ten times a fresh roll."
    ),
    EffectType.GO_TO_JAIL: message("Go straight to jail."),
    EffectType.JAIL_FREE: message("Keep this card to get out of jail."),
    EffectType.COLLECT: message("Collect {amount}."),
    EffectType.PAY: message("Pay {amount}."),
    EffectType.COLLECT_EACH: message("Collect {amount} from each player."),
    EffectType.PAY_EACH: message("Pay each player {amount}."),
    EffectType.REPAIRS: message(
        "Pay {amount} for each {cottage} and {per_castle} for each {castle}."
    ),
    EffectType.FREE_BOOTH: message("Put up {a_booth} for free. Its colour: {group}."),
    EffectType.GO_TO_REST_ROOMS: message("Pay {amount}, and go straight to {space}."),
}
_OTHER_MULTIPLIER = message(
    "Advance to the nearest of these: {group}. If rent is due, it is multiplied by {multiplier}."
)


def text_of(wording: Wording, deck: str, card: str) -> str:
    return shortened(_whole_text(wording, deck, card), MAX_CARD_TEXT)


def _whole_text(wording: Wording, deck: str, card: str) -> str:
    effect = wording.board.decks[deck][card].effect
    if own := wording.phrase("decks", deck, "cards", card, "text"):
        values = _values(wording, effect)
        # This is users' text, so it is no format: other braces stay as they are.
        return _GAP.sub(lambda gap: values.get(gap[1], gap[0]), own)
    return in_words(wording, effect)


def in_words(wording: Wording, effect: CardEffect) -> str:
    """What a card, or an `effect` space, does."""
    if effect.type is EffectType.FORWARD:
        steps = effect.steps or 0
        return wording.say_plural("Go forward {count} space.", "Go forward {count} spaces.", steps)
    if effect.steps:
        return wording.say_plural("Go back {count} space.", "Go back {count} spaces.", effect.steps)
    english = _OTHER_MULTIPLIER if effect.multiplier else _EFFECTS[effect.type]
    return wording.say(
        english, a_booth=wording.word(Building.BOOTH, "a"), **_values(wording, effect)
    )


def _values(wording: Wording, effect: CardEffect) -> dict[str, str]:
    board = wording.board
    values = {str(building): wording.word(building, "one") for building in Building}
    for name, amount in ("amount", effect.amount), ("per_castle", effect.per_castle):
        if amount is not None:
            values[name] = wording.money(amount)
    if effect.space is not None:
        values["space"] = wording.spaces[effect.space]
    if effect.steps:
        values["steps"] = str(effect.steps)
    if effect.type is EffectType.NEAREST_TRANSPORT:
        values["multiplier"] = str(effect.multiplier or USUAL_MULTIPLIER)
    if effect.group:
        values["group"] = wording.group(effect.group)
    if effect.type in NEAREST:
        groups = dict.fromkeys(board.spaces[s].group for s in board.of_type(NEAREST[effect.type]))
        values["group"] = wording.catalogue.either(list(map(wording.group, groups)))
    elif effect.type is EffectType.GO_TO_JAIL:
        values["space"] = wording.first(SpaceType.JAIL)
    elif effect.type is EffectType.GO_TO_REST_ROOMS:
        values["space"] = wording.first(SpaceType.REST_ROOMS)
        values["amount"] = wording.money(board.rest_rooms_fare)
    return values
