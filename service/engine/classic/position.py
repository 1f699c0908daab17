"""A position of the Disney Edition, and what can be read off it."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct, msgpack

from service.engine.classic.board import BOARD, CASTLES, COTTAGES, GROUP_OF
from service.engine.classic.steps import ClassicStep, EndTurnStep, PayStep
from service.engine.core.actions import Action, waiting_text
from service.engine.core.position import Player, Position, RollStep, Step
from service.engine.core.table import Table
from service.engine.facts.goods import TradeGoods
from service.engine.facts.refusals import Refusal, RefusalCode
from service.engine.facts.views import RentClaim
from service.engine.facts.vocabulary import BANK, POT

T = TypeVar("T", bound=Step)

_encode = msgpack.Encoder().encode


class ClassicPlayer(Player, kw_only=True):
    in_jail: bool = False
    jail_turns: int = 0
    jail_cards: list[str] = []
    # Their latest offers that were turned down, so that a bot need not make one again.
    refused: list[str] = []


class Deed(Struct, array_like=True, gc=False):
    owner: str
    buildings: int = 0
    mortgaged: bool = False


class Offer(Struct):
    id: str
    player: str
    to: str
    give: TradeGoods
    receive: TradeGoods
    settles_debt: bool
    # Which of its deeds were mortgaged when it was made.
    mortgaged: list[int]


class ClassicPosition(Position[ClassicPlayer, ClassicStep], tag="disney", kw_only=True):
    pot_name = "the jackpot"

    deeds: dict[int, Deed] = {}
    cottages: int = COTTAGES
    castles: int = CASTLES
    doubles: int = 0
    offers: list[Offer] = []
    offers_made: int = 0
    claims: list[RentClaim] = []
    claims_made: int = 0
    tinker_bell: int = 0

    @property
    def between_rolls(self) -> bool:
        return isinstance(self.steps[-1], (RollStep, EndTurnStep))

    @property
    def debt(self) -> PayStep | None:
        step = self.steps[-1] if self.steps else None
        return step if isinstance(step, PayStep) else None

    @property
    def has_buildings(self) -> bool:
        return self.cottages < COTTAGES or self.castles < CASTLES

    @property
    def collector(self) -> str:
        """D34: who gets taxes, fines and what cards demand."""
        return POT if self.options.free_parking_jackpot else BANK

    def top(self, kind: type[T]) -> T:
        """The top step, where the phase has already shown its kind."""
        step = self.steps[-1]
        assert isinstance(step, kind)
        return step

    def push(self, steps: Sequence[ClassicStep]) -> None:
        """Have these happen next, the first one first."""
        self.steps.extend(reversed(steps))

    def push_after_decision(self, steps: Sequence[ClassicStep]) -> None:
        """As `push`, but nothing interrupts a decision: they wait for one in progress."""
        place = len(self.steps) - (0 if self.between_rolls else 1)
        self.steps[place:place] = reversed(steps)

    def deeds_key(self) -> bytes:
        """Equal for positions with the same owners, buildings and mortgages."""
        return _encode(self.deeds)

    def deeds_of(self, player: Player) -> list[int]:
        return sorted([space for space, deed in self.deeds.items() if deed.owner == player.id])

    def group_of(self, space: int) -> list[Deed]:
        """Those deeds of an owned space's group that are its owner's."""
        deeds, owner = self.deeds, self.deeds[space].owner
        return [d for other in GROUP_OF[space] if (d := deeds.get(other)) and d.owner == owner]

    def count_held(self, player: Player, spaces: Sequence[int]) -> int:
        deeds, count = self.deeds, 0
        for space in spaces:
            if space in deeds and deeds[space].owner == player.id:
                count += 1
        return count

    def has_whole_group(self, space: int) -> bool:
        deeds, owner = self.deeds, self.deeds[space].owner
        for other in GROUP_OF[space]:
            if other not in deeds or deeds[other].owner != owner:
                return False
        return True

    def group_has_buildings(self, space: int) -> bool:
        deeds = self.deeds
        for other in GROUP_OF[space]:
            if other in deeds and deeds[other].buildings:
                return True
        return False

    def raisable(self, player: Player) -> int:
        """D29: cash, and all that the bank would give."""
        return player.cash + sum(
            deed.buildings * BOARD[space].building_price // 2 + self.loan_on(space)
            for space, deed in self.deeds.items()
            if deed.owner == player.id
        )

    def loan_on(self, space: int) -> int:
        """What can still be borrowed on an owned deed."""
        return 0 if self.deeds[space].mortgaged else BOARD[space].mortgage_value

    def net_worth(self, player: ClassicPlayer) -> int:
        worth = player.cash
        for space, deed in self.deeds.items():
            if deed.owner == player.id:
                printed = BOARD[space]
                worth += printed.mortgage_value if deed.mortgaged else printed.price
                worth += deed.buildings * printed.building_price
        return worth

    def has_side_business(self) -> bool:
        return bool(self.offers or self.claims)


ClassicTable = Table[ClassicPosition]
ClassicAction = Action[ClassicPosition, ClassicPlayer]


def check_between_rolls(position: ClassicPosition, player: Player) -> Refusal | None:
    if position.between_rolls:
        return None
    return Refusal(
        RefusalCode.WRONG_PHASE, f"That has to wait a moment. {waiting_text(position, player)}"
    )


def check_may_raise(position: ClassicPosition, player: Player) -> Refusal | None:
    """Anyone may raise money between rolls; otherwise, whoever the game waits for."""
    return None if position.steps[-1].awaits(player) else check_between_rolls(position, player)
