"""A position in words: a headline, a whole briefing, or a brief that fits any chat."""

from collections.abc import Iterator
from itertools import groupby

from service.engine.classic.rules.rent import RentClaimOpened
from service.engine.classic.rules.trades import TradeProposed
from service.engine.core.position import AnyPosition
from service.engine.facts.views import GamePlayer, LegalAction, OwnedProperty, PositionView, Turn
from service.engine.facts.vocabulary import ActionType
from service.rulesets.types import CASTLE, Building
from service.shapes import message
from service.text.facts import sentence
from service.text.notation.verbs import JOINING_WORDS, VERBS, first_word
from service.text.wording import Wording, shortened


def round_of(wording: Wording, turn: Turn, max_rounds: int) -> str:
    """The usual limit is too far off to matter."""
    if turn.last_round:
        return wording.say("Round {round}, the last", round=turn.round)
    if max_rounds - turn.round > 200:
        return wording.say("Round {round}", round=turn.round)
    return wording.say("Round {round} of {last}", round=turn.round, last=max_rounds)


def headline(wording: Wording, view: PositionView, *, paused: bool) -> str:
    if paused:
        return wording.say("The game is paused.")
    names = {player.id: player.name for player in view.players}
    if view.result:
        winners = [names[winner] for winner in view.result.winners]
        return wording.say_plural(
            "{winners} won the game.",
            "{winners} share the win.",
            len(winners),
            winners=wording.catalogue.both(winners),
        )
    if view.turn is None:
        return wording.say("The game has not started yet.")
    subject = wording.board.spaces[view.turn.space or 0]
    english, player = view.turn.phase.headline, view.turn.waiting_for[0]
    amount, shortfall = (view.debt.amount, view.debt.shortfall) if view.debt else (subject.price, 0)
    if view.auction and view.auction.high_bidder:
        english = message("{space} is up for auction, and {player} has bid {amount}.")
        player, amount = view.auction.high_bidder, view.auction.high_bid or 0
    return wording.say(
        english,
        player=names[player],
        space=wording.spaces[subject.number],
        amount=wording.money(amount),
        shortfall=wording.money(shortfall),
        a_booth=wording.word(Building.BOOTH, "a"),
    )


def whereabouts(wording: Wording, space: int, *, in_jail: bool, is_out: bool) -> str:
    """To stand under a player's name."""
    if is_out:
        return wording.say("Out of the game")
    if space == wording.board.jail:
        return wording.say("In jail") if in_jail else wording.say("Just visiting")
    return wording.spaces[space]


def pot(wording: Wording, amount: int) -> str:
    return wording.say("In the pot: {amount}", amount=wording.money(amount))


def mortgaged(wording: Wording) -> str:
    return wording.say("mortgaged")


_SUM_IS_IN_THE_LABEL = (ActionType.BUY, ActionType.PAY_FINE, ActionType.CLAIM_RENT)
_OFFER_WORDS = VERBS[ActionType.PROPOSE_TRADE], JOINING_WORDS["for"]
LATEST_EVENTS = 6


def write(
    wording: Wording,
    position: AnyPosition,
    view: PositionView,
    told: list[str],
    player_id: str | None,
) -> str:
    """`told` are the sentences of the latest events."""
    title = wording.phrase("name")
    opening = [f"{title}.", headline(wording, view, paused=position.paused)]
    if view.turn:
        opening[0] += f" {round_of(wording, view.turn, position.options.max_rounds)}."
        if view.auction:
            opening.append(
                _waiting_for(wording, [position.player(p).name for p in view.turn.waiting_for])
            )
    paragraphs = [
        opening,
        _latest(wording, told),
        *(_of_player(wording, view, player) for player in view.players),
        _unowned(wording, view),
        open_business(wording, view),
        *(how_to_trade(wording, view, player) for player in view.players if player.id == player_id),
        *(_choices(wording, player) for player in view.players if player.id == player_id),
    ]
    return "\n\n".join(filter(None, map("\n".join, paragraphs))) + "\n"


def _latest(wording: Wording, sentences: list[str]) -> Iterator[str]:
    yield wording.say("What has just happened:")
    yield from (f"- {' '.join(each.split())}" for each in sentences)  # Chat may have line breaks.


def _waiting_for(wording: Wording, names: list[str]) -> str:
    return wording.say("The game is waiting for {players}.", players=wording.catalogue.both(names))


def _of_player(wording: Wording, view: PositionView, player: GamePlayer) -> Iterator[str]:
    if player.out:
        yield wording.say("{player} is out of the game.", player=player.name)
        return
    line = wording.say(
        "{player} has {cash} in cash. Place: {place}.",
        player=player.name,
        cash=wording.money(player.cash),
        place=whereabouts(wording, player.position, in_jail=bool(player.in_jail), is_out=False),
    )
    if player.net_worth != player.cash:
        line += " " + wording.say("Net worth: {amount}.", amount=wording.money(player.net_worth))
    if player.lapped is False:
        line += " " + wording.say("Still on the first lap.")
    if cards := len(player.jail_cards or ()):
        line += " " + wording.say("Jail cards: {count}.", count=cards)
    yield line
    owned = {each.space: each for each in view.properties if each.owner == player.id}
    for group, spaces in wording.board.groups.items():
        if held := [_deed(wording, owned[space]) for space in spaces if space in owned]:
            yield _of_group(wording, group, held)


def _of_group(wording: Wording, group: str, deeds: list[str]) -> str:
    counts = {"count": len(deeds), "all": len(wording.board.groups[group])}
    named = {"group": wording.group(group), "deeds": ", ".join(deeds)}
    return "- " + wording.say("{group}, {count} of {all}: {deeds}", **counts, **named)


def _deed(wording: Wording, deed: OwnedProperty) -> str:
    if deed.mortgaged:
        notes = [mortgaged(wording)]
    elif deed.rent_multiplier:
        notes = [wording.say("rent {times} times the roll", times=deed.rent_multiplier)]
    else:
        notes = [wording.say("rent {amount}", amount=wording.money(deed.rent or 0))]
    if deed.buildings == CASTLE:
        notes.insert(0, wording.counted(Building.CASTLE, 1))
    elif deed.buildings:
        notes.insert(0, wording.counted(Building.COTTAGE, deed.buildings))
    return f"{wording.spaces[deed.space]} ({', '.join(notes)})"


def _unowned(wording: Wording, view: PositionView) -> Iterator[str]:
    board, owned = wording.board, {each.space for each in view.properties}
    if len(owned) < len(board.group_of):
        yield wording.say("Nobody owns:")
    for group, spaces in board.groups.items():
        free = [
            f"{wording.spaces[space]} ({wording.money(board.spaces[space].price)})"
            for space in spaces
            if space not in owned
        ]
        if free:
            yield _of_group(wording, group, free)


def open_business(wording: Wording, view: PositionView) -> Iterator[str]:
    names = {player.id: player.name for player in view.players}
    for trade in view.trades:
        terms = trade.give, trade.receive, trade.settles_debt
        offer = sentence(wording, TradeProposed(trade.player, trade.to, "", *terms), names)
        yield wording.say("Still open: {offer}", offer=offer) + f" ({trade.id})"
    for claim in view.rent_claims:
        opened = RentClaimOpened("", claim.payer, claim.owner, claim.space, claim.amount)
        yield sentence(wording, opened, names)
    if view.pot:
        yield f"{pot(wording, view.pot)}."


def _choices(wording: Wording, player: GamePlayer) -> Iterator[str]:
    if not player.legal_actions:
        yield wording.say("{player} has nothing to do just now.", player=player.name)
        return
    yield wording.say("What {player} can do:", player=player.name)
    for number, legal in enumerate(player.legal_actions, 1):
        yield f"{number}. {choice(wording, legal)}"


def choice(wording: Wording, legal: LegalAction) -> str:
    """Its label, and what to type for it."""
    label = legal.label + _sum_of(wording, legal)
    if legal.max_amount:
        most = wording.say("or up to {amount}", amount=wording.money(legal.max_amount))
        label += f" ({most})"
    return f"{label}: {legal.notation}"


def how_to_trade(wording: Wording, view: PositionView, player: GamePlayer) -> Iterator[str]:
    """With a real deed of a real partner in it, as an example is easier to follow than a rule."""
    tradable = [deed for deed in view.properties if deed.tradable]
    names = {
        each.id: each.name for each in view.players if each.id in (player.trade_partners or ())
    }
    verb, for_ = (first_word(wording.catalogue, each) for each in _OFFER_WORDS)
    theirs = [deed for deed in tradable if deed.owner in names]
    mine = [deed for deed in tradable if deed.owner == player.id and names]
    for deed in (theirs or mine)[:1]:
        deed_name, price = (
            wording.spaces[deed.space],
            wording.money(wording.board.spaces[deed.space].price),
        )
        partner = names[deed.owner] if theirs else next(iter(names.values()))
        give, receive = (price, deed_name) if theirs else (deed_name, price)
        example = f"{verb} {partner} {give} {for_} {receive}"
        yield wording.say("A trade is offered like this: {example}", example=example)


def _sum_of(wording: Wording, legal: LegalAction) -> str:
    change = legal.cash_change
    if not change or legal.action.type in _SUM_IS_IN_THE_LABEL:
        return ""
    amount = wording.money(abs(change))
    pattern = message("brings {amount}") if change > 0 else message("costs {amount}")
    return f" ({wording.say(pattern, amount=amount)})"


MAX_LENGTH = 1_000
MOST_NEWS = 60
"""Events. No more could fit."""
_LONGEST_LINE = 250


def write_brief(
    wording: Wording,
    view: PositionView,
    news: list[str],
    player_id: str | None,
    *,
    paused: bool,
) -> str:
    told = [shortened(" ".join(each.split()), _LONGEST_LINE) for each in news]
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
    offers = list(open_business(wording, view))
    trading = list(how_to_trade(wording, view, me)) if me else []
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
            lines += wording.say("You can say:"), *_brief_choices(wording, legal, detail)
        yield "\n".join(lines + (trading if detail > 1 else []))


def _brief_choices(wording: Wording, legal: list[LegalAction], detail: int) -> Iterator[str]:
    verbs = list(dict.fromkeys(each.action.type for each in legal))
    by_verb = groupby(
        sorted(legal, key=lambda e: verbs.index(e.action.type)), lambda e: e.action.type
    )
    for verb, alike in ((verb, list(alike)) for verb, alike in by_verb):
        spaces = [each.action.space for each in alike if each.action.space is not None]
        if detail == 3 or (len(alike) == 1 and detail == 2):
            yield from (choice(wording, each) for each in alike)
        elif len(spaces) < 2:
            yield "; ".join(each.notation for each in alike[: 1 + 3 * detail])
        elif detail:
            yield f"{verb} SPACE ({', '.join(map(str, spaces))})"
        else:
            yield f"{verb} SPACE"
