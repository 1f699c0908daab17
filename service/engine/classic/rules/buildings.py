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
from service.engine.core.actions import Label
from service.engine.facts import events, refusals
from service.engine.facts.action_types import ActionType
from service.engine.facts.event_types import Reason
from service.engine.facts.refusals import Refusal
from service.engine.facts.vocabulary import BANK, Phase
from service.rulesets.types import CASTLE, SpaceType
from service.shapes import message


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
    play.tell(events.BuildingsRemoved(owner.id, space, leaving))
    if paid:
        refund = taken * position.board.spaces[space].building_refund
        play.pay(events.Paid(BANK, owner.id, refund, Reason.BUILDING, space))


def _check_site(position: ClassicPosition, player: ClassicPlayer, space: int) -> Refusal | None:
    if refusal := check_owner(position, player, space):
        return refusal
    if position.board.spaces[space].type is not SpaceType.SITE:
        return refusals.NotASite(space)
    return None


class Build(ClassicAction, frozen=True):
    type = ActionType.BUILD
    label = message("Build {a_building} on {space}")
    verbs = message("build, build on")

    space: int

    @classmethod
    def choices(cls, position: ClassicPosition, player: ClassicPlayer) -> Iterable[Self]:
        return map(cls, filter(position.has_whole_group, position.sites_of(player)))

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
            return refusals.IncompleteGroup()
        site, group = position.deeds[self.space], position.owners_deeds_in_group(self.space)
        if any(other.mortgaged for other in group):
            return refusals.GroupMortgaged()
        if site.buildings == CASTLE:
            return refusals.FullyBuilt(self.space)
        is_ahead = any(other.buildings < site.buildings for other in group)
        if is_ahead and not position.options.uneven_building:
            return refusals.BuildEvenly()
        count = position.levels.above(site.buildings)
        price = position.board.spaces[self.space].building_price
        if not (position.castles_left if count == CASTLE else position.cottages_left):
            return refusals.BankHasNone(count)
        if player.cash < price:
            return refusals.CannotAffordBuilding(self.space, count, price, player.cash)
        return None

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        position, space = play.position, self.space
        count = position.levels.above(position.deeds[space].buildings)
        price = -self.cash_change(position, player)
        play.pay(events.Paid(player.id, BANK, price, Reason.BUILDING, space))
        set_buildings(position, space, count)
        play.tell(events.Built(player.id, space, count))

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return -position.board.spaces[self.space].building_price


class SellBuilding(ClassicAction, frozen=True):
    type = ActionType.SELL_BUILDING
    answers = Phase.DEBT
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
            return refusals.SiteIsBare(self.space)
        is_behind = any(
            other.buildings > site.buildings for other in position.owners_deeds_in_group(self.space)
        )
        if is_behind and not position.options.uneven_building:
            return refusals.SellEvenly()
        if site.buildings == CASTLE and position.cottages_left < position.levels.below(CASTLE):
            return refusals.NoCottagesForCastle(position.levels.below(CASTLE))
        return None

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        built = play.position.deeds[self.space].buildings
        take_down(play, player, self.space, play.position.levels.below(built))

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return position.board.spaces[self.space].building_refund


class SellGroup(ClassicAction, frozen=True):
    type = ActionType.SELL_GROUP
    answers = Phase.DEBT
    label = message("Sell all the buildings of the group {group}")
    verbs = message("sell all, sell group")

    space: int

    @classmethod
    def choices(cls, position: ClassicPosition, player: ClassicPlayer) -> Iterable[Self]:
        built = position.built_on_by(player)
        return map(cls, sorted({position.board.group_of[space][0] for space in built}))

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        refusal = check_may_raise(position, player) or _check_site(position, player, self.space)
        if refusal:
            return refusal
        return None if position.group_has_buildings(self.space) else refusals.GroupIsBare()

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        for space in play.position.board.group_of[self.space]:
            take_down(play, player, space, 0)

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return sum(map(position.refund_on, position.board.group_of[self.space]))
