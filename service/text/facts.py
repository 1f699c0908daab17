"""Events, refusals and actions as sentences. Each has its message, and this fills it in."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from msgspec import Struct

from service.engine.core import legality
from service.engine.core.position import AnyPosition, Player
from service.engine.core.rulebook import AnyAction, AnyRulebook
from service.engine.facts.events import Event, GameFinished
from service.engine.facts.refusals import REFUSAL_CODES, Refusal
from service.engine.facts.views import LegalAction
from service.engine.facts.vocabulary import ActionType, Ending, GameAction
from service.rulesets.types import Building, SpaceType
from service.shapes import OneOf, Shape
from service.text import cards
from service.text.notation.verbs import write_on
from service.text.wording import Wording, building_at


def tell(wording: Wording, english: str, fact: object, names: Mapping[str, str]) -> str:
    """`names` are the players'."""
    return wording.catalogue.pattern(english).format_map(_Placeholders(wording, fact, names))


def sentence(wording: Wording, event: Event, names: Mapping[str, str]) -> str:
    told = " ".join([tell(wording, each, event, names) for each in event.sentences(wording.board)])
    return _with_winners(wording, event, told, names) if isinstance(event, GameFinished) else told


def _with_winners(wording: Wording, end: GameFinished, why: str, names: Mapping[str, str]) -> str:
    winners = wording.catalogue.both([names[winner] for winner in end.winners])
    if end.ending is Ending.LAST_PLAYER:
        return wording.say("{player} is the last player left, and won the game.", player=winners)
    who = wording.say_plural(
        "{winners} is the richest, and won the game.",
        "{winners} are equally rich, and share the win.",
        len(end.winners),
        winners=winners,
    )
    return f"{why} {who}"


def explain(wording: Wording, refusal: Refusal, position: AnyPosition, reader: str | None) -> str:
    is_about_reader = refusal.to_its_player and getattr(refusal, "player", None) == reader
    english = refusal.to_its_player if is_about_reader else refusal.sentence
    why = tell(wording, english, refusal, position.names)
    return f"{why} {waiting_for(wording, position, reader)}" if refusal.is_about_the_moment else why


def waiting_for(wording: Wording, position: AnyPosition, reader: str | None) -> str:
    assert position.phase
    awaited = position.awaited()
    if any(player.id == reader for player in awaited):
        return wording.say(position.phase.for_awaited)
    players = wording.catalogue.both([player.name for player in awaited])
    return wording.say(position.phase.for_others, players=players)


_PLAYERS = {"player", "to", "payer", "payee", "visitor", "owner", "proposer", "partner", "broke"}
_MONEY = {"amount", "other_amount", "owed", "cost", "cash", "lowest"}
WORKED_OUT: dict[str, Callable[[Wording, Any], str]] = {
    "space": lambda wording, fact: wording.spaces[fact.space],
    "spaces": lambda wording, fact: wording.either_space(fact.spaces),
    "dice": lambda wording, fact: wording.dice(fact.dice),
    "give": lambda wording, fact: wording.goods(fact.give),
    "receive": lambda wording, fact: wording.goods(fact.receive),
    "mover": lambda wording, fact: wording.phrase("movers", fact.mover, "name"),
    "a_building": lambda wording, fact: wording.word(building_at(fact.buildings), "a"),
    "buildings": lambda wording, fact: wording.word(building_at(fact.buildings), "other"),
    "cottages_left": lambda wording, fact: wording.counted(Building.COTTAGE, fact.buildings),
    "a_castle": lambda wording, _: wording.word(Building.CASTLE, "a"),
    "cottages": lambda wording, _: wording.word(Building.COTTAGE, "other"),
    "a_booth": lambda wording, _: wording.word(Building.BOOTH, "a"),
    "booths": lambda wording, _: wording.word(Building.BOOTH, "other"),
    "text": lambda wording, fact: cards.text_of(wording, fact.deck, fact.card),
    "group": lambda wording, fact: wording.group(wording.board.spaces[fact.space].group),
    "go": lambda wording, _: wording.spaces[0],
    "pot": lambda wording, _: wording.first(SpaceType.LOOSE_CHANGE),
}


class _Placeholders(Struct, gc=False):
    """What a placeholder stands for. One that is not listed above is the fact's own field."""

    wording: Wording
    fact: object
    names: Mapping[str, str]

    def __getitem__(self, name: str) -> object:
        if name in WORKED_OUT:
            return WORKED_OUT[name](self.wording, self.fact)
        value = getattr(self.fact, name)
        if name in _PLAYERS:
            return self.names[value]
        return self.wording.money(value) if name in _MONEY else value


def legal_actions(
    wording: Wording, rules: AnyRulebook, position: AnyPosition, player: Player
) -> list[LegalAction]:
    if not (actions := legality.legal_actions(rules, position, player)):
        return []
    listed, names, subject = [], position.names, position.steps[-1].subject()
    for action in actions:
        facts, is_awaited = action.labelled(position, player), action.is_awaited(position, player)
        legal = LegalAction(
            action.posted(position.decision if is_awaited else None),
            tell(wording, facts.english, facts, names),
            is_awaited,
            write_on(position.board, subject, action),
            action.cash_change(position, player),
            action.max_amount(player),
        )
        listed.append(legal)
    return listed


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
