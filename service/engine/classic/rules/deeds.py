"""Owning deeds: being dealt them, buying them, and handing them on."""

from collections.abc import Iterable

from service.engine.classic.position import ClassicPlayer, ClassicPosition, Deed
from service.engine.classic.rules import ClassicAction, ClassicPlay
from service.engine.classic.steps import AuctionStep, BuyStep, MortgageStep
from service.engine.core.actions import Label, check_awaited
from service.engine.facts import events, refusals
from service.engine.facts.action_types import ActionType
from service.engine.facts.event_types import Reason
from service.engine.facts.refusals import Refusal
from service.engine.facts.vocabulary import BANK, Phase
from service.shapes import message


def check_owner(position: ClassicPosition, owner: ClassicPlayer, space: int) -> Refusal | None:
    deed = position.deeds.get(space)
    if deed and deed.owner == owner.id:
        return None
    if space not in position.board.group_of:
        return refusals.NotADeed(space)
    return refusals.NotOwner(owner.id, space)


def check_no_buildings(position: ClassicPosition, space: int) -> Refusal | None:
    return refusals.GroupHasBuildings(space) if position.group_has_buildings(space) else None


def deal(play: ClassicPlay) -> None:
    """V1."""
    position, players = play.position, play.position.players
    if not position.options.dealt_deeds:
        return
    pile = play.luck.shuffled("deeds", sorted(position.board.group_of.keys() - position.deeds))
    each = min(position.options.dealt_deeds, len(pile) // len(players))
    in_turn = players[position.starter :] + players[: position.starter]
    for player, space in zip(in_turn * each, pile, strict=False):
        price = position.board.spaces[space].price if position.options.pay_for_dealt_deeds else 0
        if price <= player.cash:
            play.pay(events.Paid(player.id, BANK, price, Reason.PURCHASE, space))
            position.deeds[space] = Deed(player.id)
            play.tell(events.DeedDealt(player.id, space, price or None))


class Buy(ClassicAction, frozen=True):
    type = ActionType.BUY
    answers = Phase.BUY
    label = message("Buy {space} for {amount}")
    verbs = message("buy, purchase")

    def labelled(self, position: ClassicPosition, player: ClassicPlayer) -> Label:
        return Label(self.label, position.top(BuyStep).space, -self.cash_change(position, player))

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := check_awaited(position, player, self.answers):
            return refusal
        deed = position.board.spaces[position.top(BuyStep).space]
        if player.cash < deed.price:
            return refusals.CannotAffordDeed(deed.number, deed.price, player.cash)
        return None

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        position = play.position
        deed = position.board.spaces[position.top(BuyStep).space]
        position.steps.pop()
        play.pay(events.Paid(player.id, BANK, deed.price, Reason.PURCHASE, deed.number))
        position.deeds[deed.number] = Deed(player.id)
        play.tell(events.DeedBought(player.id, deed.number, deed.price))

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return -position.board.spaces[position.top(BuyStep).space].price


class Decline(ClassicAction, frozen=True):
    type = ActionType.DECLINE
    answers = Phase.BUY
    label = message("Put it up for auction")
    verbs = message("decline, auction")

    def labelled(self, position: ClassicPosition, player: ClassicPlayer) -> Label:
        return Label(message("Do not buy") if position.options.no_auctions else self.label)

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        position = play.position
        space = position.top(BuyStep).space
        position.steps.pop()
        play.tell(events.DeedDeclined(player.id, space))
        if not position.options.no_auctions:
            position.steps.append(AuctionStep(space))


def hand_over(play: ClassicPlay, new_owners: Iterable[tuple[int, str]], reason: Reason) -> None:
    """Give deeds without buildings to players or the bank, and stack what follows (D24, D30)."""
    position = play.position
    following: list[AuctionStep | MortgageStep] = []
    for space, to in sorted(new_owners):
        deed = position.deeds[space]
        play.tell(events.DeedTransferred(deed.owner, to, space, reason))
        # A choice that is still to come lapses. One in progress is a leaver's, which `flow` drops.
        lapsed = MortgageStep(deed.owner, space)
        if lapsed in position.steps[:-1]:
            position.steps.remove(lapsed)
        if to == BANK:
            del position.deeds[space]
            if not position.options.no_auctions:
                following.append(AuctionStep(space))
        else:
            deed.owner = to
            if deed.mortgaged:
                following.append(MortgageStep(to, space))
    position.push_after_decision(following)
