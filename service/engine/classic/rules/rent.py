"""D9 to D12, D15, D37 and V11: what landing on a deed costs, and how it is collected."""

from collections.abc import Iterable
from typing import Self

from service.engine.classic.position import ClassicPlayer, ClassicPosition, PayStep
from service.engine.classic.rules import ClassicAction, ClassicPlay, check_between_rolls, settle
from service.engine.core.rulebook import Label
from service.engine.facts.events import Event, Paid
from service.engine.facts.refusals import Refusal
from service.engine.facts.views import RentClaim
from service.engine.facts.vocabulary import BANK, ActionType, Reason
from service.rulesets.board import Space
from service.rulesets.definition import CardEffect
from service.rulesets.options import Rent
from service.rulesets.types import USUAL_MULTIPLIER, EffectType, SpaceType
from service.shapes import message


class RentClaimOpened(Event):
    """`payee` may ask `payer` for `amount` for `space`, as `claim`."""

    sentence = message("{payee} may ask {payer} for {amount} in rent.")

    claim: str
    payer: str
    payee: str
    space: int
    amount: int


class RentClaimed(Event):
    """`player` asked `visitor` for the rent of `claim`."""

    sentence = message("{player} asked {visitor} for the rent.")

    player: str
    claim: str
    visitor: str


class RentClaimLapsed(Event):
    """`owner` can no longer ask `visitor` for the rent of `claim`."""

    sentence = message("{owner} can no longer ask {visitor} for the rent.")

    claim: str
    owner: str
    visitor: str


class UnknownClaim(Refusal):
    """No such rent claim is open."""

    code = "unknown_claim"
    sentence = message("There is no such rent to ask for, or it is too late.")


class NotYourClaim(Refusal):
    """The rent is owed to another player."""

    code = "not_your_claim"
    sentence = message("That rent is not owed to you.")


MEAN_ROLL = 7


def printed_rate(deed: Space, buildings: int, held: int, group_size: int) -> int:
    """For an owner who has `held` of its group. A power's is what the roll is multiplied by."""
    if buildings:
        return deed.rents[buildings]
    if deed.type is SpaceType.SITE:
        return deed.group_rent if held == group_size else deed.rents[0]
    return (deed.rents or deed.rent_multipliers)[held - 1]


def rent_at(
    deed: Space, rate: int, roll: int = MEAN_ROLL, sent_by: CardEffect | None = None
) -> int:
    """A card that sends its player to the nearest transport or power raises the rent."""
    if needs_new_roll(sent_by):
        return 10 * roll
    if sent_by and sent_by.type is EffectType.NEAREST_TRANSPORT:
        return rate * (sent_by.multiplier or USUAL_MULTIPLIER)
    return rate * roll if deed.rent_multipliers else rate


def needs_new_roll(sent_by: CardEffect | None) -> bool:
    return sent_by is not None and sent_by.type is EffectType.NEAREST_POWER


def rate_with(position: ClassicPosition, space: int, buildings: int) -> int:
    """An owned deed's with these buildings, on a turn in which nothing lowers it."""
    group = position.board.group_of[space]
    held = position.count_held(position.deeds[space].owner, group)
    return printed_rate(position.board.spaces[space], buildings, held, len(group))


def rate(position: ClassicPosition, space: int) -> int:
    """An owned deed's as things stand, whoever lands there."""
    deed = position.deeds[space]
    if deed.mortgaged:
        return 0
    if position.options.no_rent_in_jail and position.player(deed.owner).in_jail:
        return 0
    return rate_with(position, space, deed.buildings)


def rent_for(
    position: ClassicPosition,
    visitor: ClassicPlayer,
    space: int,
    roll: int,
    sent_by: CardEffect | None = None,
) -> Paid | None:
    """What a visit to an owned deed comes to. The bots and the hints ask this too."""
    owner = position.deeds[space].owner
    if owner == visitor.id or not (per_visit := rate(position, space)):
        return None
    amount = rent_at(position.board.spaces[space], per_visit, roll, sent_by)
    if position.options.tinker_bell and position.tinker_bell == space:
        return Paid(BANK, owner, amount, Reason.RENT, space, visitor=visitor.id)
    return Paid(visitor.id, owner, amount, Reason.RENT, space)


def charge(
    play: ClassicPlay, visitor: ClassicPlayer, space: int, sent_by: CardEffect | None
) -> None:
    position = play.position
    due = rent_for(position, visitor, space, position.rolled_total, sent_by)
    if due and needs_new_roll(sent_by):
        due = rent_for(position, visitor, space, sum(play.roll(visitor, 2, Reason.RENT)), sent_by)
    if due and due.payer != BANK and position.options.rent is Rent.CLAIMED:
        position.claims_made += 1
        claim = RentClaim(f"c{position.claims_made}", due.payee, visitor.id, space, due.amount)
        position.claims.append(claim)
        play.tell(RentClaimOpened(claim.id, visitor.id, due.payee, space, due.amount))
    elif due:
        settle(play, [due])


def lapsed_by_roll(position: ClassicPosition, roller: ClassicPlayer) -> list[RentClaim]:
    return [claim for claim in position.claims if claim.payer != roller.id]


def lapse(play: ClassicPlay, claims: list[RentClaim]) -> None:
    for claim in claims:
        play.position.claims.remove(claim)
        play.tell(RentClaimLapsed(claim.id, claim.owner, claim.payer))


class ClaimRent(ClassicAction, frozen=True):
    type = ActionType.CLAIM_RENT
    label = message("Ask {player} for {amount} in rent")
    verbs = message("claim, claim rent")

    claim: str

    @classmethod
    def choices(cls, position: ClassicPosition, player: ClassicPlayer) -> Iterable[Self]:
        return [cls(claim.id) for claim in position.claims if claim.owner == player.id]

    def labelled(self, position: ClassicPosition, player: ClassicPlayer) -> Label:
        claim = self.found_in(position)
        return Label(self.label, amount=claim.amount, player=claim.payer)

    def found_in(self, position: ClassicPosition) -> RentClaim:
        return next(claim for claim in position.claims if claim.id == self.claim)

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if all(claim.id != self.claim for claim in position.claims):
            return UnknownClaim()
        if self.found_in(position).owner != player.id:
            return NotYourClaim()
        return check_between_rolls(position)

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        position, claim = play.position, self.found_in(play.position)
        position.claims.remove(claim)
        play.tell(RentClaimed(player.id, claim.id, claim.payer))
        position.push([PayStep(claim.payer, player.id, claim.amount, Reason.RENT, claim.space)])

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return self.found_in(position).amount
