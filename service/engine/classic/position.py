"""A position under the classic rules: what can be unfinished, and what can be read off it."""

from collections.abc import Sequence
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from service.engine.core.position import Player, PlayerStep, Position, RollStep, Step
from service.engine.facts.views import RentClaim
from service.engine.facts.vocabulary import BANK, POT, Phase, Reason, TradeGoods
from service.rulesets.options import GameOptions
from service.rulesets.types import CASTLE


class BuyStep(PlayerStep, tag="buy"):
    phase = Phase.BUY

    space: int

    def subject(self) -> int:
        return self.space


class AuctionStep(Step, tag="auction"):
    phase = Phase.AUCTION

    space: int
    announced: bool = False
    high_bid: int = 0
    high_bidder: str | None = None
    passed: list[str] = []
    barred: list[str] = []
    """V12: those who have yet to make a lap."""

    def has_bidder(self, player: Player) -> bool:
        return not (player.out or player.id in self.passed or player.id in self.barred)

    def copy(self) -> Self:
        return replace(self, passed=self.passed.copy())

    def awaits(self, player: Player) -> bool:
        return player.id != self.high_bidder and self.has_bidder(player)

    def subject(self) -> int:
        return self.space


class PayStep(PlayerStep, tag="pay"):
    """A payment. One that has to wait for its money is a debt."""

    phase = Phase.DEBT

    creditor: str
    amount: int
    reason: Reason
    space: int | None = None
    announced: bool = False


class MortgageStep(PlayerStep, tag="mortgage"):
    phase = Phase.MORTGAGE_CHOICE

    space: int

    def subject(self) -> int:
        return self.space


class ReleaseStep(PlayerStep, tag="release"):
    """D19: the move that follows the fine after a third miss."""


class ChooseMoveStep(PlayerStep, tag="choose_move"):
    """V7 and V9: the bus, or three of a kind."""

    phase = Phase.CHOOSE_MOVE


class OnwardStep(PlayerStep, tag="onward"):
    """V8: the second move, once the first space has been resolved."""


class EndTurnStep(PlayerStep, tag="end_turn"):
    """Lies at the bottom of every turn."""

    phase = Phase.END_TURN


ClassicStep = (RollStep | ChooseMoveStep | OnwardStep | ReleaseStep | EndTurnStep) | (
    BuyStep | AuctionStep | PayStep | MortgageStep
)


class Levels(tuple[int, ...]):
    """The values that a site's `buildings` can have. A level's index is how many were paid for."""

    def above(self, buildings: int) -> int:
        return self[self.index(buildings) + 1]

    def below(self, buildings: int) -> int:
        return self[self.index(buildings) - 1]


_USUAL, _QUICK = Levels((0, 1, 2, 3, 4, CASTLE)), Levels((0, 1, 2, 3, CASTLE))


def levels_of(options: GameOptions) -> Levels:
    return _QUICK if options.quick_castles else _USUAL


T = TypeVar("T", bound=Step)


class ClassicPlayer(Player, kw_only=True):
    in_jail: bool = False
    jail_turns: int = 0
    jail_cards: list[str] = []
    lapped: bool = False

    def copy(self) -> Self:
        return replace(self, jail_cards=self.jail_cards.copy())


class Deed(Struct, forbid_unknown_fields=True, array_like=True, gc=False):
    owner: str
    buildings: int = 0
    mortgaged: bool = False


class Offer(Struct, forbid_unknown_fields=True):
    id: str
    player: str
    to: str
    give: TradeGoods
    receive: TradeGoods
    settles_debt: bool
    # Which of its deeds were mortgaged when it was made.
    mortgaged: list[int]


class ClassicPosition(Position[ClassicPlayer, ClassicStep], tag="classic", kw_only=True):
    latest_revision = 2

    deeds: dict[int, Deed] = {}
    cottages_built: int = 0
    castles_built: int = 0
    doubles: int = 0
    offers: list[Offer] = []
    offers_made: int = 0
    claims: list[RentClaim] = []
    claims_made: int = 0
    tinker_bell: int = 0

    def copy(self) -> Self:
        copied = super().copy()
        copied.deeds = dict(zip(self.deeds, map(Deed.__copy__, self.deeds.values()), strict=True))  # type: ignore[attr-defined]
        copied.offers, copied.claims = self.offers.copy(), self.claims.copy()
        return copied

    @property
    def guards_debtors_estate(self) -> bool:
        """D27, since revision 2: net worth counts too, and open rent claims are a debt."""
        return self.revision >= 2

    @property
    def between_rolls(self) -> bool:
        return type(self.steps[-1]) in (RollStep, EndTurnStep)

    @property
    def debt(self) -> PayStep | None:
        step = self.steps[-1] if self.steps else None
        return step if isinstance(step, PayStep) else None

    @property
    def cottages_left(self) -> int:
        return self.board.cottages - self.cottages_built

    @property
    def castles_left(self) -> int:
        return self.board.castles - self.castles_built

    @property
    def levels(self) -> Levels:
        return levels_of(self.options)

    @property
    def counts_laps(self) -> bool:
        return bool(self.options.speed_die or self.options.lap_before_buying)

    def may_buy(self, player: ClassicPlayer) -> bool:
        """V12."""
        return player.lapped or not self.options.lap_before_buying

    @property
    def rolled_total(self) -> int:
        """V6 and V10: a number on the speed die counts too."""
        return sum(self.dice) + (self.speed_die.pips if self.speed_die else 0)

    @property
    def bid_step(self) -> int:
        """V16: the least by which a bid must beat the one before it."""
        return self.options.min_raise or 1

    @property
    def players_at_the_end(self) -> int:
        """V3: the game is over once only this many are left."""
        bankruptcies = self.options.end_after_bankruptcies or len(self.players)
        return max(len(self.players) - bankruptcies, 1)

    @property
    def collector(self) -> str:
        """D34: who gets taxes, fines and what cards demand."""
        return POT if self.options.free_parking_jackpot else BANK

    def top(self, step_type: type[T]) -> T:
        """The top step, where the phase has already shown its type."""
        step = self.steps[-1]
        assert isinstance(step, step_type)
        return step

    def push(self, steps: Sequence[ClassicStep]) -> None:
        """Have these happen next, the first one first."""
        self.steps.extend(reversed(steps))

    def push_after_decision(self, steps: Sequence[ClassicStep]) -> None:
        """As `push`, but nothing interrupts a decision: they wait for one in progress."""
        place = len(self.steps) - (0 if self.between_rolls else 1)
        self.steps[place:place] = reversed(steps)

    def deeds_of(self, player: Player) -> list[int]:
        owner = player.id
        return sorted([space for space, deed in self.deeds.items() if deed.owner == owner])

    def sites_of(self, player: Player) -> list[int]:
        return [space for space in self.deeds_of(player) if self.board.spaces[space].building_price]

    def whole_colours_of(self, player: Player) -> list[int]:
        """The sites of the colour groups of which the player has every one."""
        owner, board = player.id, self.board
        held = {space for space, deed in self.deeds.items() if deed.owner == owner}
        whole = filter(held.issuperset, board.groups.values())
        return sorted([s for group in whole for s in group if board.spaces[s].building_price])

    def built_on_by(self, player: Player) -> list[int]:
        if not (self.cottages_built or self.castles_built):
            return []
        owner, deeds = player.id, self.deeds.items()
        return sorted([space for space, deed in deeds if deed.buildings and deed.owner == owner])

    def owners_deeds_in_group(self, space: int) -> list[Deed]:
        """Those deeds of an owned space's group that are its owner's."""
        deeds, owner, group = self.deeds, self.deeds[space].owner, self.board.group_of[space]
        return [deed for other in group if (deed := deeds.get(other)) and deed.owner == owner]

    def count_held(self, owner: str, spaces: Sequence[int]) -> int:
        deeds, count = self.deeds, 0
        for space in spaces:
            if space in deeds and deeds[space].owner == owner:
                count += 1
        return count

    def has_whole_group(self, space: int) -> bool:
        deeds, owner = self.deeds, self.deeds[space].owner
        for other in self.board.group_of[space]:
            if other not in deeds or deeds[other].owner != owner:
                return False
        return True

    def group_has_buildings(self, space: int) -> bool:
        deeds = self.deeds
        for other in self.board.group_of[space]:
            if other in deeds and deeds[other].buildings:
                return True
        return False

    def raisable(self, player: Player) -> int:
        """D29: cash, and all that the bank would give."""
        return player.cash + sum(
            self.refund_on(space) + self.loan_on(space)
            for space, deed in self.deeds.items()
            if deed.owner == player.id
        )

    def refund_on(self, space: int) -> int:
        """What the bank would give for all the buildings of an owned deed."""
        count = self.levels.index(self.deeds[space].buildings)
        return count * self.board.spaces[space].building_refund

    def loan_on(self, space: int) -> int:
        """What can still be borrowed on an owned deed."""
        return 0 if self.deeds[space].mortgaged else self.board.spaces[space].mortgage_value

    def worth_of(self, space: int) -> int:
        """D33: an owned deed, with its buildings."""
        deed, printed = self.deeds[space], self.board.spaces[space]
        if deed.mortgaged:
            return printed.mortgage_value
        return self.cost_of(space) if deed.buildings else printed.price

    def cost_of(self, space: int) -> int:
        """An owned deed's price, and that of its buildings."""
        printed, count = self.board.spaces[space], self.levels.index(self.deeds[space].buildings)
        return printed.price + count * printed.building_price

    def net_worth(self, player: ClassicPlayer) -> int:
        owner, deeds = player.id, self.deeds.items()
        return player.cash + sum([self.worth_of(s) for s, deed in deeds if deed.owner == owner])

    def rent_owed_by(self, player_id: str) -> int:
        """In claims that are still open."""
        return sum(claim.amount for claim in self.claims if claim.payer == player_id)

    def has_side_business(self) -> bool:
        return bool(self.offers or self.claims)
