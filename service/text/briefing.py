"""A briefing: a position in words, from which a listener or a language model can choose a move."""

from collections.abc import Iterator

from service.engine.core.position import AnyPosition
from service.engine.facts import events
from service.engine.facts.action_types import ActionType
from service.engine.facts.views import GamePlayer, LegalAction, OwnedProperty, PositionView
from service.rulesets.types import CASTLE, Building
from service.shapes import message
from service.text.headline import headline, mortgaged, pot, round_of, whereabouts
from service.text.notation.verbs import JOINING_WORDS, VERBS, first_word
from service.text.story.events import GameEvent
from service.text.story.sentences import sentence
from service.text.wording import Wording

_SUM_IS_IN_THE_LABEL = (ActionType.BUY, ActionType.PAY_FINE, ActionType.CLAIM_RENT)
_OFFER_WORDS = VERBS[ActionType.PROPOSE_TRADE], JOINING_WORDS["for"]
LATEST_EVENTS = 6


def write(
    wording: Wording,
    position: AnyPosition,
    view: PositionView,
    told: list[GameEvent],
    player_id: str | None,
) -> str:
    """`told` are the latest events."""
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
        _latest(wording, [event.text for event in told]),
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
        offer = sentence(wording, events.TradeProposed(trade.player, trade.to, "", *terms), names)
        yield wording.say("Still open: {offer}", offer=offer) + f" ({trade.id})"
    for claim in view.rent_claims:
        opened = events.RentClaimOpened("", claim.payer, claim.owner, claim.space, claim.amount)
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
