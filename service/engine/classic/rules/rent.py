"""D9 to D12, D15, D37 and V11: what landing on a deed costs, and how it is collected."""

from service.engine.classic.position import ClassicPlayer, ClassicPosition
from service.engine.classic.rules import ClassicAction, ClassicPlay, check_between_rolls
from service.engine.classic.steps import PayStep
from service.engine.facts import events, refusals
from service.engine.facts.action_types import ActionType
from service.engine.facts.event_types import Reason
from service.engine.facts.refusals import Refusal
from service.engine.facts.views import RentClaim
from service.engine.facts.vocabulary import BANK
from service.rulesets.definition import CardEffect
from service.rulesets.options import Rent
from service.rulesets.types import USUAL_MULTIPLIER, EffectType, SpaceType


def rate(position: ClassicPosition, space: int) -> int:
    """An owned deed's rent; for a power, what the roll is multiplied by."""
    deed, printed = position.deeds[space], position.board.spaces[space]
    if deed.mortgaged:
        return 0
    if position.options.no_rent_in_jail and position.player(deed.owner).in_jail:
        return 0
    if deed.buildings:
        return printed.rents[deed.buildings]
    if printed.type is SpaceType.SITE:
        return printed.group_rent if position.has_whole_group(space) else printed.rents[0]
    return (printed.rents or printed.rent_multipliers)[
        len(position.owners_deeds_in_group(space)) - 1
    ]


def charge(
    play: ClassicPlay, visitor: ClassicPlayer, space: int, sent_by: CardEffect | None
) -> None:
    """A card that sends its player to the nearest transport or power raises the rent."""
    position = play.position
    owner = position.deeds[space].owner
    if owner == visitor.id or not (amount := rate(position, space)):
        return
    if sent_by and sent_by.type is EffectType.NEAREST_POWER:
        amount = 10 * sum(play.roll(visitor, 2, Reason.RENT))
    elif sent_by and sent_by.type is EffectType.NEAREST_TRANSPORT:
        amount *= sent_by.multiplier or USUAL_MULTIPLIER
    elif position.board.spaces[space].rent_multipliers:
        amount *= position.rolled_total

    if position.options.tinker_bell and position.tinker_bell == space:
        play.pay(events.Paid(BANK, owner, amount, Reason.RENT, space, visitor=visitor.id))
    elif position.options.rent is Rent.CLAIMED:
        position.claims_made += 1
        claim = RentClaim(f"c{position.claims_made}", owner, visitor.id, space, amount)
        position.claims.append(claim)
        play.tell(events.RentClaimOpened(claim.id, visitor.id, owner, space, amount))
    else:
        position.steps.append(PayStep(visitor.id, owner, amount, Reason.RENT, space))


def lapsed_by_roll(position: ClassicPosition, roller: ClassicPlayer) -> list[RentClaim]:
    return [claim for claim in position.claims if claim.payer != roller.id]


def lapse(play: ClassicPlay, claims: list[RentClaim]) -> None:
    for claim in claims:
        play.position.claims.remove(claim)
        play.tell(events.RentClaimLapsed(claim.id, claim.owner, claim.payer))


class ClaimRent(ClassicAction, frozen=True):
    type = ActionType.CLAIM_RENT

    claim: str

    def found_in(self, position: ClassicPosition) -> RentClaim:
        return next(claim for claim in position.claims if claim.id == self.claim)

    def check(self, position: ClassicPosition, player: ClassicPlayer) -> Refusal | None:
        if all(claim.id != self.claim for claim in position.claims):
            return refusals.UnknownClaim()
        if self.found_in(position).owner != player.id:
            return refusals.NotYourClaim()
        return check_between_rolls(position)

    def apply(self, play: ClassicPlay, player: ClassicPlayer) -> None:
        position, claim = play.position, self.found_in(play.position)
        position.claims.remove(claim)
        play.tell(events.RentClaimed(player.id, claim.id, claim.payer))
        position.push([PayStep(claim.payer, player.id, claim.amount, Reason.RENT, claim.space)])

    def cash_change(self, position: ClassicPosition, player: ClassicPlayer) -> int:
        return self.found_in(position).amount
