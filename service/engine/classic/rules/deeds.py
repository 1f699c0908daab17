"""Owning deeds: buying them, and handing them on."""

from collections.abc import Iterable

from service.engine.classic.board import BOARD, GROUP_OF
from service.engine.classic.position import (
    ClassicAction,
    ClassicPlayer,
    ClassicPosition,
    ClassicTable,
    Deed,
)
from service.engine.classic.steps import AuctionStep, BuyStep, MortgageStep
from service.engine.core.actions import ActionType, check_awaited, check_cash
from service.engine.facts.events import EventType, Reason
from service.engine.facts.refusals import Refusal, RefusalCode
from service.engine.facts.vocabulary import BANK, Phase


def check_owner(
    position: ClassicPosition, owner: ClassicPlayer, space: int, *, is_reader: bool = True
) -> Refusal | None:
    deed = position.deeds.get(space)
    if deed and deed.owner == owner.id:
        return None
    if space not in GROUP_OF:
        name = BOARD[space].name if space < len(BOARD) else f"space {space}"
        return Refusal(RefusalCode.NOT_A_DEED, f"Nobody can own {name}.")
    who = "You do" if is_reader else f"{owner.name} does"
    return Refusal(RefusalCode.NOT_OWNER, f"{who} not own {BOARD[space].name}.")


def check_no_buildings(position: ClassicPosition, space: int) -> Refusal | None:
    if not position.group_has_buildings(space):
        return None
    return Refusal(
        RefusalCode.GROUP_HAS_BUILDINGS,
        f"All the buildings on the colour of {BOARD[space].name} must be sold first.",
    )


class Buy(ClassicAction, frozen=True):
    action_type = ActionType.BUY
    answers = Phase.BUY

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := check_awaited(position, player, self.answers):
            return refusal
        deed = BOARD[position.top(BuyStep).space]
        return check_cash(player, deed.price, deed.name)

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        deed = BOARD[table.position.top(BuyStep).space]
        table.position.steps.pop()
        table.pay(player.id, BANK, deed.price, Reason.PURCHASE, f"for {deed.name}", deed.space)
        table.position.deeds[deed.space] = Deed(player.id)
        text = f"{player.name} bought {deed.name}."
        table.tell(
            EventType.DEED_BOUGHT, text, player=player.id, space=deed.space, amount=deed.price
        )

    def label(self, position: ClassicPosition, player: ClassicPlayer) -> str:
        deed = BOARD[position.top(BuyStep).space]
        return f"Buy {deed.name} for ${deed.price}"

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return -BOARD[position.top(BuyStep).space].price


class Decline(ClassicAction, frozen=True):
    action_type = ActionType.DECLINE
    answers = Phase.BUY

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        position = table.position
        space = position.top(BuyStep).space
        position.steps.pop()
        text = f"{player.name} did not buy {BOARD[space].name}."
        table.tell(EventType.DEED_DECLINED, text, player=player.id, space=space)
        if not position.options.no_auctions:
            position.steps.append(AuctionStep(space))

    def label(self, position: ClassicPosition, player: ClassicPlayer) -> str:
        return "Do not buy" if position.options.no_auctions else "Put it up for auction"


def hand_over(table: ClassicTable, new_owners: Iterable[tuple[int, str]], reason: Reason) -> None:
    """Give deeds without buildings to players or the bank, and stack what follows (D24, D30)."""
    position = table.position
    following: list[AuctionStep | MortgageStep] = []
    for space, to in sorted(new_owners):
        deed = position.deeds[space]
        text = f"{BOARD[space].name} went from {position.name_of(deed.owner)} to {position.name_of(to)}."  # noqa: E501
        table.tell(
            EventType.DEED_TRANSFERRED, text, player=deed.owner, to=to, space=space, reason=reason
        )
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
