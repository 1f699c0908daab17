"""D9 to D12, D15 and D37: what landing on a deed costs, and how it is collected."""

from collections.abc import Iterable

from service.engine.classic.board import BOARD
from service.engine.classic.position import (
    ClassicAction,
    ClassicPlayer,
    ClassicPosition,
    ClassicTable,
    check_between_rolls,
)
from service.engine.classic.steps import PayStep
from service.engine.core.actions import ActionType
from service.engine.facts.events import EventType, Reason
from service.engine.facts.refusals import Refusal, RefusalCode
from service.engine.facts.views import RentClaim
from service.engine.facts.vocabulary import BANK
from service.rulesets.board import SpaceType
from service.rulesets.options import Rent


def rate(position: ClassicPosition, space: int) -> int:
    """An owned deed's rent; for a Special Power, what the roll is multiplied by."""
    deed, printed = position.deeds[space], BOARD[space]
    if deed.mortgaged:
        return 0
    if printed.type is not SpaceType.SITE:
        return (printed.rents or printed.rent_multipliers)[len(position.group_of(space)) - 1]
    if not deed.buildings and position.has_whole_group(space):
        return printed.group_rent
    return printed.rents[deed.buildings]


def charge(table: ClassicTable, visitor: ClassicPlayer, space: int, *, as_nearest: bool) -> None:
    """`as_nearest` is for a visitor sent by a card to the nearest Transport or Power."""
    position = table.position
    owner, amount = position.deeds[space].owner, rate(position, space)
    if owner == visitor.id or not amount:
        return
    if BOARD[space].type is SpaceType.POWER:
        if as_nearest:
            amount = 10 * sum(table.roll(visitor, 2, Reason.RENT))
        else:
            amount *= sum(position.dice)
    elif as_nearest:
        amount *= 2

    if position.options.tinker_bell and position.tinker_bell == space:
        what = f"from the bank, as Tinker Bell spared {visitor.name} the rent"
        table.pay(BANK, owner, amount, Reason.RENT, what, space)
    elif position.options.rent is Rent.CLAIMED:
        _open_claim(table, owner, visitor, space, amount)
    else:
        _demand(position, visitor.id, owner, space, amount)


def _demand(position: ClassicPosition, payer: str, owner: str, space: int, amount: int) -> None:
    what = f"in rent for {BOARD[space].name}"
    position.steps.append(PayStep(payer, owner, amount, Reason.RENT, what, space))


def _open_claim(
    table: ClassicTable, owner: str, visitor: ClassicPlayer, space: int, amount: int
) -> None:
    position = table.position
    position.claims_made += 1
    claim = RentClaim(f"c{position.claims_made}", owner, visitor.id, space, amount)
    position.claims.append(claim)
    table.tell(
        EventType.RENT_CLAIM_OPENED,
        f"{position.name_of(owner)} may ask {visitor.name} for ${amount:,} in rent.",
        claim=claim.id,
        payer=visitor.id,
        payee=owner,
        space=space,
        amount=amount,
    )


def lapsed_by_roll(position: ClassicPosition, roller: ClassicPlayer) -> list[RentClaim]:
    return [claim for claim in position.claims if claim.payer != roller.id]


def lapse(table: ClassicTable, claims: Iterable[RentClaim]) -> None:
    position = table.position
    for claim in list(claims):
        position.claims.remove(claim)
        text = f"{position.name_of(claim.owner)} missed the rent for {BOARD[claim.space].name}."
        table.tell(EventType.RENT_CLAIM_LAPSED, text, claim=claim.id)


class ClaimRent(ClassicAction, frozen=True):
    action_type = ActionType.CLAIM_RENT

    claim: str

    def _claim(self, position: ClassicPosition) -> RentClaim:
        return next(claim for claim in position.claims if claim.id == self.claim)

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if all(claim.id != self.claim for claim in position.claims):
            return Refusal(
                RefusalCode.UNKNOWN_CLAIM, "There is no such rent to ask for, or it is too late."
            )
        if self._claim(position).owner != player.id:
            return Refusal(RefusalCode.NOT_YOUR_CLAIM, "That rent is not owed to you.")
        return check_between_rolls(position, player)

    def apply(self, table: ClassicTable, player: ClassicPlayer) -> None:
        position, claim = table.position, self._claim(table.position)
        position.claims.remove(claim)
        text = f"{player.name} asked {position.name_of(claim.payer)} for the rent."
        table.tell(EventType.RENT_CLAIMED, text, player=player.id, claim=claim.id)
        _demand(position, claim.payer, player.id, claim.space, claim.amount)

    def label(self, position: ClassicPosition, player: ClassicPlayer) -> str:
        claim = self._claim(position)
        return f"Ask {position.name_of(claim.payer)} for ${claim.amount:,} in rent"

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return self._claim(position).amount
