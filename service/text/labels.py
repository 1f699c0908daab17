"""A player's buttons: the legal actions, and those to grey out, each with its text."""

from collections.abc import Hashable
from typing import Annotated, Any

from cachetools import FIFOCache

from service.engine.classic.rules import jail
from service.engine.core import legality
from service.engine.core.position import AnyPosition, Player
from service.engine.core.rulebook import AnyRulebook
from service.engine.facts.action_types import ActionType, GameAction
from service.engine.facts.refusals import REFUSAL_CODES
from service.engine.facts.views import LegalAction
from service.rulesets.types import CASTLE, Building, Rules
from service.shapes import OneOf, Shape, message
from service.text.notation.writing import write
from service.text.story.sentences import explain
from service.text.wording import Wording, building_at

_PLAIN = {
    ActionType.END_TURN: message("End your turn"),
    ActionType.UNDO: message("Take back your last move"),
    ActionType.PASS: message("Pass"),
    ActionType.USE_JAIL_CARD: message("Use your jail card"),
    ActionType.DECLARE_BANKRUPTCY: message("Declare bankruptcy"),
}
_ABOUT_A_SPACE = {
    ActionType.MORTGAGE: message("Mortgage {space}"),
    ActionType.UNMORTGAGE: message("Lift the mortgage on {space}"),
    ActionType.KEEP_MORTGAGE: message("Leave {space} mortgaged"),
    ActionType.MOVE_TO: message("Move to {space}"),
}


_of_bystanders: FIFOCache[Hashable, list[LegalAction]] = FIFOCache(
    10_000, lambda each: len(each) + 2
)
"""Late in a game their lists are most of a reply, and wording them most of the cost of a move."""


def legal_actions(
    wording: Wording, rules: AnyRulebook, position: AnyPosition, player: Player
) -> list[LegalAction]:
    """The list may be shared: do not change it."""
    situation = legality.bystander_key(rules, position, player)
    key = situation, wording.catalogue, wording.language
    if situation and (known := _of_bystanders.get(key)) is not None:
        return known
    listed = [
        LegalAction(
            action.posted(position.decision if awaited else None),
            label(wording, position, player, action),
            awaited,
            write(position, action),
            action.cash_change(position, player),
            action.max_amount(player),
        )
        for action in legality.legal_actions(rules, position, player)
        for awaited in [legality.is_awaited(position, player, action)]
    ]
    if situation:
        _of_bystanders[key] = listed
    return listed


def label(wording: Wording, position: Any, player: Any, action: Any) -> str:
    """`action.type` says which class the action is, and so which the position is."""
    say, board, action_type = wording.say, wording.board, action.type
    if action_type in _PLAIN:
        return say(_PLAIN[action_type])
    if action_type in _ABOUT_A_SPACE:
        return say(_ABOUT_A_SPACE[action_type], space=wording.spaces[action.space])
    match action_type:
        case ActionType.ROLL if board.rules is Rules.JUNIOR:
            return say("Roll the die")
        case ActionType.ROLL if player.in_jail and jail.is_last_try(player):
            return say("Last try: a double, or pay {amount}", amount=wording.money(board.fine))
        case ActionType.ROLL if player.in_jail:
            return say("Try for a double")
        case ActionType.ROLL:
            return say("Roll again") if position.doubles else say("Roll the dice")
        case ActionType.BUY:
            space = position.steps[-1].space
            price = wording.money(board.spaces[space].price)
            return say("Buy {space} for {amount}", space=wording.spaces[space], amount=price)
        case ActionType.DECLINE:
            return (
                say("Do not buy") if position.options.no_auctions else say("Put it up for auction")
            )
        case ActionType.BID:
            return say("Bid {amount}", amount=wording.money(action.amount))
        case ActionType.PAY_FINE:
            return say("Pay the {amount} fine", amount=wording.money(board.fine))
        case ActionType.BUILD:
            built = position.deeds[action.space].buildings
            next_level = built if built == CASTLE else position.levels.above(built)
            building = wording.word(building_at(next_level), "a")
            site = wording.spaces[action.space]
            return say("Build {a_building} on {space}", a_building=building, space=site)
        case ActionType.SELL_BUILDING:
            building = wording.word(building_at(position.deeds[action.space].buildings), "a")
            site = wording.spaces[action.space]
            return say("Sell {a_building} on {space}", a_building=building, space=site)
        case ActionType.SELL_GROUP:
            group = wording.group(board.spaces[action.space].group)
            return say("Sell all the buildings of the group {group}", group=group)
        case ActionType.PLACE_BOOTH:
            booth, space = wording.word(Building.BOOTH, "a"), wording.spaces[action.space]
            return say("Put {a_booth} on {space}", a_booth=booth, space=space)
        case ActionType.PROPOSE_TRADE:
            give, receive = wording.goods(action.give), wording.goods(action.receive)
            to = position.player(action.to).name
            return say("Offer {to} {give} for {receive}", to=to, give=give, receive=receive)
        case ActionType.CLAIM_RENT:
            claim = action.found_in(position)
            payer, amount = position.player(claim.payer).name, wording.money(claim.amount)
            return say("Ask {player} for {amount} in rent", player=payer, amount=amount)
    offer = action.found_in(position)
    if action_type is ActionType.ACCEPT_TRADE:
        return say("Accept {player}'s offer", player=position.player(offer.player).name)
    if offer.player == player.id:
        return say("Withdraw your offer to {player}", player=position.player(offer.to).name)
    return say("Turn down {player}'s offer", player=position.player(offer.player).name)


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
