"""D20 to D22, and V15: cottages and castles."""

from collections.abc import Iterable
from typing import Self

from service.engine.classic.position import ClassicPlayer, ClassicPosition
from service.engine.classic.rules import (
    ClassicAction,
    ClassicPlay,
    check_between_rolls,
    check_may_raise,
)
from service.engine.classic.rules.deeds import check_owner
from service.engine.core.rulebook import Label
from service.engine.facts.events import Event, Paid
from service.engine.facts.refusals import Refusal
from service.engine.facts.vocabulary import BANK, ActionType, Phase, Reason
from service.rulesets.board import Board
from service.rulesets.types import CASTLE, SpaceType
from service.shapes import message


class Built(Event):
    """`player` built on `space`, which now has `buildings`."""

    sentence = message("{player} built {a_building} on {space}.")

    player: str
    space: int
    buildings: int


class BuildingsRemoved(Event):
    """`player` gave up buildings on `space`, which now has `buildings`."""

    player: str
    space: int
    buildings: int

    def choose_sentence(self, board: Board) -> str:
        if self.buildings:
            return message("{space} now has {cottages_left}.")
        return message("{space} now has no buildings.")


class NotASite(Refusal):
    """Only the sites of a colour group take buildings."""

    code = "not_a_site"
    sentence = message("Nothing can be built on {space}.")

    space: int


class IncompleteGroup(Refusal):
    """Building needs the whole colour group."""

    code = "incomplete_group"
    sentence = message("You need every site of this colour to build.")


class GroupMortgaged(Refusal):
    """A site of the group is mortgaged."""

    code = "group_mortgaged"
    sentence = message("Lift the mortgages on this colour first.")


class FullyBuilt(Refusal):
    """The site already has its castle."""

    code = "fully_built"
    sentence = message("{space} already has {a_castle}.")

    space: int


class BuildEvenly(Refusal):
    """Buildings go up and come down evenly in a group."""

    code = "uneven_building"
    sentence = message("Build on the other sites of this colour first.")


class SellEvenly(Refusal):
    code = "uneven_building"
    sentence = message("Sell from the other sites of this colour first.")


class BankHasNone(Refusal):
    """The bank lacks the cottages or the castle."""

    code = "building_shortage"
    sentence = message("The bank has no {buildings} left.")

    buildings: int
    """What the site would then have: 5 is a castle."""


class NoCottagesForCastle(Refusal):
    code = "building_shortage"
    sentence = message(
        "The bank does not have {cottages_left} to give you for {a_castle}. "
        "You can sell all the buildings of this colour at once."
    )

    buildings: int
    """How many the castle would become."""


class CannotAffordBuilding(Refusal):
    code = "not_enough_cash"
    sentence = message("You need {cost} to build {a_building} on {space}, and you have {cash}.")

    space: int
    buildings: int
    cost: int
    cash: int


class SiteIsBare(Refusal):
    """There is no building to sell."""

    code = "no_buildings"
    sentence = message("{space} has no building to sell.")

    space: int


class GroupIsBare(Refusal):
    code = "no_buildings"
    sentence = message("This colour has no buildings to sell.")


def set_buildings(position: ClassicPosition, space: int, count: int) -> None:
    """Change what stands on a site, and the bank's stock with it."""
    site = position.deeds[space]
    old_castles, old_cottages = divmod(site.buildings, CASTLE)
    castles, cottages = divmod(count, CASTLE)
    position.castles_built += castles - old_castles
    position.cottages_built += cottages - old_cottages
    site.buildings = count


def take_down(
    play: ClassicPlay, owner: ClassicPlayer, space: int, leaving: int, *, paid: bool = True
) -> None:
    """Return a site's buildings to the bank until `leaving` are left."""
    position = play.position
    taken = position.levels.index(position.deeds[space].buildings) - position.levels.index(leaving)
    if not taken:
        return
    set_buildings(position, space, leaving)
    play.tell(BuildingsRemoved(owner.id, space, leaving))
    if paid:
        refund = taken * position.board.spaces[space].building_refund
        play.pay(Paid(BANK, owner.id, refund, Reason.BUILDING, space))


def _check_site(position: ClassicPosition, player: ClassicPlayer, space: int) -> Refusal | None:
    if refusal := check_owner(position, player, space):
        return refusal
    if position.board.spaces[space].type is not SpaceType.SITE:
        return NotASite(space)
    return None


class Build(ClassicAction, frozen=True):
    type = ActionType.BUILD
    label = message("Build {a_building} on {space}")
    verbs = message("build, build on")

    space: int

    @classmethod
    def choices(cls, position: ClassicPosition, player: ClassicPlayer) -> Iterable[Self]:
        return map(cls, position.whole_colours_of(player)) if position.between_rolls else ()

    @classmethod
    def buttons(cls, position: ClassicPosition, player: ClassicPlayer) -> Iterable[Self]:
        return map(cls, position.sites_of(player))

    def labelled(self, position: ClassicPosition, player: ClassicPlayer) -> Label:
        built = position.deeds[self.space].buildings
        next_level = built if built == CASTLE else position.levels.above(built)
        return Label(self.label, self.space, buildings=next_level)

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if refusal := check_between_rolls(position) or _check_site(position, player, self.space):
            return refusal
        if not position.has_whole_group(self.space):
            return IncompleteGroup()
        site, group = position.deeds[self.space], position.owners_deeds_in_group(self.space)
        if any(other.mortgaged for other in group):
            return GroupMortgaged()
        if site.buildings == CASTLE:
            return FullyBuilt(self.space)
        is_ahead = any(other.buildings < site.buildings for other in group)
        if is_ahead and not position.options.uneven_building:
            return BuildEvenly()
        count = position.levels.above(site.buildings)
        price = position.board.spaces[self.space].building_price
        if not (position.castles_left if count == CASTLE else position.cottages_left):
            return BankHasNone(count)
        if player.cash < price:
            return CannotAffordBuilding(self.space, count, price, player.cash)
        return None

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        position, space = play.position, self.space
        count = position.levels.above(position.deeds[space].buildings)
        price = -self.cash_change(position, player)
        play.pay(Paid(player.id, BANK, price, Reason.BUILDING, space))
        set_buildings(position, space, count)
        play.tell(Built(player.id, space, count))

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return -position.board.spaces[self.space].building_price


class SellBuilding(ClassicAction, frozen=True):
    type = ActionType.SELL_BUILDING
    answers = Phase.DEBT
    is_also_unawaited = True
    label = message("Sell {a_building} on {space}")
    verbs = message("sell, sell building")

    space: int

    @classmethod
    def choices(cls, position: ClassicPosition, player: ClassicPlayer) -> Iterable[Self]:
        return map(cls, position.built_on_by(player))

    @classmethod
    def buttons(cls, position: ClassicPosition, player: ClassicPlayer) -> Iterable[Self]:
        return map(cls, position.sites_of(player))

    def labelled(self, position: ClassicPosition, player: ClassicPlayer) -> Label:
        return Label(self.label, self.space, buildings=position.deeds[self.space].buildings)

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        refusal = check_may_raise(position, player) or _check_site(position, player, self.space)
        if refusal:
            return refusal
        site = position.deeds[self.space]
        if not site.buildings:
            return SiteIsBare(self.space)
        is_behind = any(
            other.buildings > site.buildings for other in position.owners_deeds_in_group(self.space)
        )
        if is_behind and not position.options.uneven_building:
            return SellEvenly()
        if site.buildings == CASTLE and position.cottages_left < position.levels.below(CASTLE):
            return NoCottagesForCastle(position.levels.below(CASTLE))
        return None

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        built = play.position.deeds[self.space].buildings
        take_down(play, player, self.space, play.position.levels.below(built))

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return position.board.spaces[self.space].building_refund


class SellGroup(ClassicAction, frozen=True):
    type = ActionType.SELL_GROUP
    answers = Phase.DEBT
    is_also_unawaited = True
    label = message("Sell all the buildings of the group {group}")
    verbs = message("sell all, sell group")

    space: int

    @classmethod
    def choices(cls, position: ClassicPosition, player: ClassicPlayer) -> Iterable[Self]:
        if not (built := position.built_on_by(player)):
            return ()
        return map(cls, sorted({position.board.group_of[space][0] for space in built}))

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        refusal = check_may_raise(position, player) or _check_site(position, player, self.space)
        if refusal:
            return refusal
        return None if position.group_has_buildings(self.space) else GroupIsBare()

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        for space in play.position.board.group_of[self.space]:
            take_down(play, player, space, 0)

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return sum(map(position.refund_on, position.board.group_of[self.space]))
