"""A brief: the news, everybody's cash and what a player can do, short enough for any chat."""

from collections.abc import Iterator
from itertools import groupby

from service.engine.facts.event_types import Reason
from service.engine.facts.views import GamePlayer, LegalAction, PositionView
from service.text import briefing
from service.text.headline import headline
from service.text.story.events import GameEvent
from service.text.wording import Wording, shortened

MAX_LENGTH = 1_000
MOST_NEWS = 60
"""Events. No more could fit."""
_LONGEST_LINE = 250


def write(
    wording: Wording,
    view: PositionView,
    news: list[GameEvent],
    player_id: str | None,
    *,
    paused: bool,
) -> str:
    # The next event tells of the building, so its price can be spared.
    news = [event for event in news if event.reason != Reason.BUILDING]
    told = [shortened(" ".join(event.text.split()), _LONGEST_LINE) for event in news]
    me = next((player for player in view.players if player.id == player_id), None)
    now = headline(wording, view, paused=paused)
    forms = list(_forms(wording, view, me, now))
    # It gives up detail for the sake of the latest news, but for no more than a little of it.
    rest, *terser = forms
    if _length([*told, "", rest]) > MAX_LENGTH:
        rest = next((each for each in terser if len(each) < MAX_LENGTH - _LONGEST_LINE), forms[-1])
    gap: list[str] = []
    while told and _length([*gap, *told, "", rest]) > MAX_LENGTH:
        gap, told = ["…"], told[1:]
    return (
        shortened("\n".join([*(gap if told else ()), *told, "", rest]).lstrip(), MAX_LENGTH - 1)
        + "\n"
    )


def _length(lines: list[str]) -> int:
    return sum(len(line) + 1 for line in lines)


def _forms(wording: Wording, view: PositionView, me: GamePlayer | None, now: str) -> Iterator[str]:
    """All but the news, ever more tersely."""
    legal = me.legal_actions if me else []
    offers = list(briefing.open_business(wording, view))
    trading = list(briefing.how_to_trade(wording, view, me)) if me else []
    for detail in 3, 2, 1, 0:
        longest = (40, 100, _LONGEST_LINE, _LONGEST_LINE)[detail]
        cash = ", ".join(
            f"{shortened(player.name, longest // 4)} {wording.money(player.cash)}"
            for player in view.players
            if not player.out
        )
        lines = [shortened(now, 2 * longest), cash]
        lines += (shortened(each, longest) for each in offers[: (0, 2, 4, None)[detail]])
        if legal:
            lines += wording.say("You can say:"), *_choices(wording, legal, detail)
        yield "\n".join(lines + (trading if detail > 1 else []))


def _choices(wording: Wording, legal: list[LegalAction], detail: int) -> Iterator[str]:
    verbs = list(dict.fromkeys(each.action.type for each in legal))
    by_verb = groupby(
        sorted(legal, key=lambda e: verbs.index(e.action.type)), lambda e: e.action.type
    )
    for verb, alike in ((verb, list(alike)) for verb, alike in by_verb):
        spaces = [each.action.space for each in alike if each.action.space is not None]
        if detail == 3 or (len(alike) == 1 and detail == 2):
            yield from (briefing.choice(wording, each) for each in alike)
        elif len(spaces) < 2:
            yield "; ".join(each.notation for each in alike[: 1 + 3 * detail])
        elif detail:
            yield f"{verb} SPACE ({', '.join(map(str, spaces))})"
        else:
            yield f"{verb} SPACE"
