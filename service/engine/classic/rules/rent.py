"""D9 to D12, D15 and D37: what landing on a deed costs, and how it is collected."""

from collections.abc import Iterable

from service.engine.classic.board import BOARD
from service.engine.classic.position import (
    Disney,
    DisneyAction,
    DisneyPlayer,
    DisneyTable,
    check_between_rolls,
)
from service.engine.classic.steps import PayStep
from service.engine.core.actions import Verb
from service.engine.facts.events import Happening, Reason
from service.engine.facts.refusals import Refusal, Why
from service.engine.facts.views import RentClaim
from service.engine.facts.vocabulary import BANK
from service.rulesets.board import Kind
from service.rulesets.options import Rent


def rate(game: Disney, space: int) -> int:
    """An owned deed's rent; for a Special Power, what the roll is multiplied by."""
    deed, printed = game.deeds[space], BOARD[space]
    if deed.mortgaged:
        return 0
    if printed.type is not Kind.SITE:
        return (printed.rents or printed.rent_multipliers)[len(game.group_of(space)) - 1]
    if not deed.buildings and game.has_whole_group(space):
        return printed.group_rent
    return printed.rents[deed.buildings]


def charge(table: DisneyTable, visitor: DisneyPlayer, space: int, *, as_nearest: bool) -> None:
    """`as_nearest` is for a visitor sent by a card to the nearest Transport or Power."""
    game = table.game
    owner, amount = game.deeds[space].owner, rate(game, space)
    if owner == visitor.id or not amount:
        return
    if BOARD[space].type is Kind.POWER:
        if as_nearest:
            amount = 10 * sum(table.roll(visitor, 2, Reason.RENT))
        else:
            amount *= sum(game.dice)
    elif as_nearest:
        amount *= 2

    if game.options.tinker_bell and game.tinker_bell == space:
        what = f"from the bank, as Tinker Bell spared {visitor.name} the rent"
        table.pay(BANK, owner, amount, Reason.RENT, what, space)
    elif game.options.rent is Rent.CLAIMED:
        _open_claim(table, owner, visitor, space, amount)
    else:
        _demand(game, visitor.id, owner, space, amount)


def _demand(game: Disney, payer: str, owner: str, space: int, amount: int) -> None:
    what = f"in rent for {BOARD[space].name}"
    game.steps.append(PayStep(payer, owner, amount, Reason.RENT, what, space))


def _open_claim(
    table: DisneyTable, owner: str, visitor: DisneyPlayer, space: int, amount: int
) -> None:
    game = table.game
    game.claims_made += 1
    claim = RentClaim(f"c{game.claims_made}", owner, visitor.id, space, amount)
    game.claims.append(claim)
    table.tell(
        Happening.RENT_CLAIM_OPENED,
        f"{game.name_of(owner)} may ask {visitor.name} for ${amount:,} in rent.",
        claim=claim.id,
        payer=visitor.id,
        payee=owner,
        space=space,
        amount=amount,
    )


def lapsed_by_roll(game: Disney, roller: DisneyPlayer) -> list[RentClaim]:
    return [claim for claim in game.claims if claim.payer != roller.id]


def lapse(table: DisneyTable, claims: Iterable[RentClaim]) -> None:
    game = table.game
    for claim in list(claims):
        game.claims.remove(claim)
        text = f"{game.name_of(claim.owner)} missed the rent for {BOARD[claim.space].name}."
        table.tell(Happening.RENT_CLAIM_LAPSED, text, claim=claim.id)


class ClaimRent(DisneyAction, frozen=True):
    verb = Verb.CLAIM_RENT

    claim: str

    def _claim(self, game: Disney) -> RentClaim:
        return next(claim for claim in game.claims if claim.id == self.claim)

    def check(self, game: Disney, player: DisneyPlayer) -> Refusal | None:
        if all(claim.id != self.claim for claim in game.claims):
            return Refusal(
                Why.UNKNOWN_CLAIM, "There is no such rent to ask for, or it is too late."
            )
        if self._claim(game).owner != player.id:
            return Refusal(Why.NOT_YOUR_CLAIM, "That rent is not owed to you.")
        return check_between_rolls(game, player)

    def apply(self, table: DisneyTable, player: DisneyPlayer) -> None:
        game, claim = table.game, self._claim(table.game)
        game.claims.remove(claim)
        text = f"{player.name} asked {game.name_of(claim.payer)} for the rent."
        table.tell(Happening.RENT_CLAIMED, text, player=player.id, claim=claim.id)
        _demand(game, claim.payer, player.id, claim.space, claim.amount)

    def label(self, game: Disney, player: DisneyPlayer) -> str:
        claim = self._claim(game)
        return f"Ask {game.name_of(claim.payer)} for ${claim.amount:,} in rent"

    def cash_change(self, game: Disney, player: DisneyPlayer) -> int:
        return self._claim(game).amount
