"""Owning deeds: being dealt them, buying them, and handing them on."""

from collections.abc import Iterable

from service.engine.classic.position import (
    AuctionStep,
    BuyStep,
    ClassicPlayer,
    ClassicPosition,
    Deed,
    MortgageStep,
)
from service.engine.classic.rules import ClassicAction, ClassicPlay
from service.engine.core.rulebook import Label, check_awaited
from service.engine.facts.events import Event, Paid
from service.engine.facts.refusals import Refusal
from service.engine.facts.vocabulary import BANK, ActionType, Phase, Reason
from service.rulesets.board import Board
from service.shapes import message


class DeedBought(Event):
    """`player` bought `space` from the bank for `amount`."""

    sentence = message("{player} bought {space}.")

    player: str
    space: int
    amount: int


class DeedDealt(Event):
    """`player` was dealt `space` at the start, for any `amount`."""

    sentence = message("{player} was dealt {space}.")

    player: str
    space: int
    amount: int | None = None


class DeedDeclined(Event):
    """`player` chose not to buy `space`."""

    sentence = message("{player} did not buy {space}.")

    player: str
    space: int


class DeedTransferred(Event):
    """`space` went from `player` to `to`, for `reason`."""

    player: str
    to: str
    space: int
    reason: Reason

    def choose_sentence(self, board: Board) -> str:
        if self.to == BANK:
            return message("{space} went from {player} back to the bank.")
        return message("{space} went from {player} to {to}.")


class CannotAffordDeed(Refusal):
    """A player does not have the cash in hand."""

    code = "not_enough_cash"
    sentence = message("{space} costs {cost}, and you have {cash}.")

    space: int
    cost: int
    cash: int


class OtherDeed(Refusal):
    """The decision is not about that space."""

    code = "wrong_space"
    sentence = message("The deed that is for sale now is {space}.")

    space: int


class NotADeed(Refusal):
    """Nobody can own that space."""

    code = "not_a_deed"
    sentence = message("Nobody can own that space.")

    space: int


class NotOwner(Refusal):
    """A player does not own that deed."""

    code = "not_owner"
    sentence = message("{player} does not own {space}.")
    to_its_player = message("You do not own {space}.")

    player: str
    space: int


class GroupHasBuildings(Refusal):
    """The group's buildings must be sold first."""

    code = "group_has_buildings"
    sentence = message("All the buildings on the colour of {space} must be sold first.")

    space: int


def check_owner(position: ClassicPosition, owner: ClassicPlayer, space: int) -> Refusal | None:
    deed = position.deeds.get(space)
    if deed and deed.owner == owner.id:
        return None
    if space not in position.board.group_of:
        return NotADeed(space)
    return NotOwner(owner.id, space)


def check_no_buildings(position: ClassicPosition, space: int) -> Refusal | None:
    return GroupHasBuildings(space) if position.group_has_buildings(space) else None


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
            play.pay(Paid(player.id, BANK, price, Reason.PURCHASE, space))
            position.deeds[space] = Deed(player.id)
            play.tell(DeedDealt(player.id, space, price or None))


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
            return CannotAffordDeed(deed.number, deed.price, player.cash)
        return None

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        position = play.position
        deed = position.board.spaces[position.top(BuyStep).space]
        position.steps.pop()
        play.pay(Paid(player.id, BANK, deed.price, Reason.PURCHASE, deed.number))
        position.deeds[deed.number] = Deed(player.id)
        play.tell(DeedBought(player.id, deed.number, deed.price))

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
        play.tell(DeedDeclined(player.id, space))
        if not position.options.no_auctions:
            position.steps.append(AuctionStep(space))


def hand_over(play: ClassicPlay, new_owners: Iterable[tuple[int, str]], reason: Reason) -> None:
    """Give deeds without buildings to players or the bank, and stack what follows (D24, D30)."""
    position = play.position
    following: list[AuctionStep | MortgageStep] = []
    for space, to in sorted(new_owners):
        deed = position.deeds[space]
        play.tell(DeedTransferred(deed.owner, to, space, reason))
        # A choice that is still to come lapses. One in progress is a leaver's, and is dropped.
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
