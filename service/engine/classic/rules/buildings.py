"""D20 to D22: cottages and castles."""

from service.engine.classic.board import BOARD, CASTLE, GROUP_OF, GROUPS
from service.engine.classic.position import (
    ClassicAction,
    ClassicPlayer,
    ClassicPosition,
    ClassicTable,
    check_between_rolls,
    check_may_raise,
)
from service.engine.classic.rules.deeds import check_owner
from service.engine.core.actions import ActionType, check_cash
from service.engine.facts.events import EventType, Reason
from service.engine.facts.refusals import Refusal, RefusalCode
from service.engine.facts.vocabulary import BANK, Phase
from service.rulesets.board import SpaceType


def set_buildings(position: ClassicPosition, space: int, count: int) -> None:
    """Change what stands on a site, and the bank's stock with it."""
    site = position.deeds[space]
    old_castles, old_cottages = divmod(site.buildings, CASTLE)
    castles, cottages = divmod(count, CASTLE)
    position.castles += old_castles - castles
    position.cottages += old_cottages - cottages
    site.buildings = count


def take_down(
    table: ClassicTable, owner: ClassicPlayer, space: int, leaving: int, *, paid: bool = True
) -> None:
    """Return a site's buildings to the bank until `leaving` are left."""
    site = BOARD[space]
    taken = table.position.deeds[space].buildings - leaving
    if not taken:
        return
    set_buildings(table.position, space, leaving)
    left = f"{leaving or 'no'} cottage{'' if leaving == 1 else 's'}"
    text = f"{site.name} now has {left}."
    table.tell(EventType.BUILDINGS_REMOVED, text, player=owner.id, space=space, buildings=leaving)
    if paid:
        what = f"for selling from {site.name}"
        table.pay(BANK, owner.id, taken * site.building_price // 2, Reason.BUILDING, what, space)


def _nth(count: int) -> str:
    return "castle" if count == CASTLE else "cottage"


def _check_site(position: ClassicPosition, player: ClassicPlayer, space: int) -> Refusal | None:
    if refusal := check_owner(position, player, space):
        return refusal
    if BOARD[space].type is not SpaceType.SITE:
        return Refusal(RefusalCode.NOT_A_SITE, f"Nothing can be built on {BOARD[space].name}.")
    return None


class Build(ClassicAction, frozen=True):
    action_type = ActionType.BUILD

    space: int

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := check_between_rolls(position, player) or _check_site(
            position, player, self.space
        ):
            return refusal
        if not position.has_whole_group(self.space):
            return Refusal(
                RefusalCode.INCOMPLETE_GROUP, "You need every site of this colour to build."
            )
        site, group = position.deeds[self.space], position.group_of(self.space)
        if any(other.mortgaged for other in group):
            return Refusal(RefusalCode.GROUP_MORTGAGED, "Lift the mortgages on this colour first.")
        if site.buildings == CASTLE:
            return Refusal(
                RefusalCode.FULLY_BUILT, f"{BOARD[self.space].name} already has its castle."
            )
        if any(other.buildings < site.buildings for other in group):
            return Refusal(
                RefusalCode.UNEVEN_BUILDING, "Build on the other sites of this colour first."
            )
        building = _nth(site.buildings + 1)
        if not (position.castles if site.buildings + 1 == CASTLE else position.cottages):
            return Refusal(RefusalCode.BUILDING_SHORTAGE, f"The bank has no {building}s left.")
        return check_cash(player, BOARD[self.space].building_price, f"A {building}")

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        site, count = BOARD[self.space], table.position.deeds[self.space].buildings + 1
        what = f"for a {_nth(count)}"
        table.pay(player.id, BANK, site.building_price, Reason.BUILDING, what, self.space)
        set_buildings(table.position, self.space, count)
        text = f"{player.name} built a {_nth(count)} on {site.name}."
        table.tell(EventType.BUILT, text, player=player.id, space=self.space, buildings=count)

    def label(self, position: ClassicPosition, player: ClassicPlayer) -> str:
        return (
            f"Build a {_nth(position.deeds[self.space].buildings + 1)} on {BOARD[self.space].name}"
        )

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return -BOARD[self.space].building_price


class SellBuilding(ClassicAction, frozen=True):
    action_type = ActionType.SELL_BUILDING
    answers = Phase.DEBT

    space: int

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := check_may_raise(position, player) or _check_site(
            position, player, self.space
        ):
            return refusal
        site = position.deeds[self.space]
        if not site.buildings:
            return Refusal(
                RefusalCode.NO_BUILDINGS, f"{BOARD[self.space].name} has no building to sell."
            )
        if any(other.buildings > site.buildings for other in position.group_of(self.space)):
            return Refusal(
                RefusalCode.UNEVEN_BUILDING, "Sell from the other sites of this colour first."
            )
        if site.buildings == CASTLE and position.cottages < CASTLE - 1:
            return Refusal(
                RefusalCode.BUILDING_SHORTAGE,
                "The bank does not have four cottages to give you for the castle. "
                "You can sell all the buildings of this colour at once.",
            )
        return None

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        take_down(table, player, self.space, table.position.deeds[self.space].buildings - 1)

    def label(self, position: ClassicPosition, player: ClassicPlayer) -> str:
        return f"Sell a {_nth(position.deeds[self.space].buildings)} on {BOARD[self.space].name}"

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return BOARD[self.space].building_price // 2


class SellGroup(ClassicAction, frozen=True):
    action_type = ActionType.SELL_GROUP
    answers = Phase.DEBT

    space: int

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := check_may_raise(position, player) or _check_site(
            position, player, self.space
        ):
            return refusal
        if not position.group_has_buildings(self.space):
            return Refusal(RefusalCode.NO_BUILDINGS, "This colour has no buildings to sell.")
        return None

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        for space in GROUP_OF[self.space]:
            take_down(table, player, space, 0)

    def label(self, position: ClassicPosition, player: ClassicPlayer) -> str:
        return f"Sell all the {GROUPS[BOARD[self.space].group].name.lower()} buildings"

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        count = sum(site.buildings for site in position.group_of(self.space))
        return count * BOARD[self.space].building_price // 2
