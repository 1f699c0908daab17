"""Owning deeds: buying them, and handing them on."""

from collections.abc import Iterable

from service.engine.classic.board import BOARD, GROUP_OF
from service.engine.classic.position import Deed, Disney, DisneyAction, DisneyPlayer, DisneyTable
from service.engine.classic.steps import AuctionStep, BuyStep, MortgageStep
from service.engine.core.actions import Verb, check_awaited, check_cash
from service.engine.facts.events import Happening, Reason
from service.engine.facts.refusals import Refusal, Why
from service.engine.facts.vocabulary import BANK, Phase


def check_owner(
    game: Disney, owner: DisneyPlayer, space: int, *, is_reader: bool = True
) -> Refusal | None:
    deed = game.deeds.get(space)
    if deed and deed.owner == owner.id:
        return None
    if space not in GROUP_OF:
        name = BOARD[space].name if space < len(BOARD) else f"space {space}"
        return Refusal(Why.NOT_A_DEED, f"Nobody can own {name}.")
    who = "You do" if is_reader else f"{owner.name} does"
    return Refusal(Why.NOT_OWNER, f"{who} not own {BOARD[space].name}.")


def check_no_buildings(game: Disney, space: int) -> Refusal | None:
    if not game.group_has_buildings(space):
        return None
    return Refusal(
        Why.GROUP_HAS_BUILDINGS,
        f"All the buildings on the colour of {BOARD[space].name} must be sold first.",
    )


class Buy(DisneyAction, frozen=True):
    verb = Verb.BUY
    answers = Phase.BUY

    def check(self, game: Disney, player: DisneyPlayer) -> Refusal | None:
        if refusal := check_awaited(game, player, self.answers):
            return refusal
        deed = BOARD[game.top(BuyStep).space]
        return check_cash(player, deed.price, deed.name)

    def apply(self, table: DisneyTable, player: DisneyPlayer) -> None:
        deed = BOARD[table.game.top(BuyStep).space]
        table.game.steps.pop()
        table.pay(player.id, BANK, deed.price, Reason.PURCHASE, f"for {deed.name}", deed.space)
        table.game.deeds[deed.space] = Deed(player.id)
        text = f"{player.name} bought {deed.name}."
        table.tell(
            Happening.DEED_BOUGHT, text, player=player.id, space=deed.space, amount=deed.price
        )

    def label(self, game: Disney, player: DisneyPlayer) -> str:
        deed = BOARD[game.top(BuyStep).space]
        return f"Buy {deed.name} for ${deed.price}"

    def cash_change(self, game: Disney, player: DisneyPlayer) -> int:
        return -BOARD[game.top(BuyStep).space].price


class Decline(DisneyAction, frozen=True):
    verb = Verb.DECLINE
    answers = Phase.BUY

    def apply(self, table: DisneyTable, player: DisneyPlayer) -> None:
        game = table.game
        space = game.top(BuyStep).space
        game.steps.pop()
        text = f"{player.name} did not buy {BOARD[space].name}."
        table.tell(Happening.DEED_DECLINED, text, player=player.id, space=space)
        if not game.options.no_auctions:
            game.steps.append(AuctionStep(space))

    def label(self, game: Disney, player: DisneyPlayer) -> str:
        return "Do not buy" if game.options.no_auctions else "Put it up for auction"


def hand_over(table: DisneyTable, new_owners: Iterable[tuple[int, str]], reason: Reason) -> None:
    """Give deeds without buildings to players or the bank, and stack what follows (D24, D30)."""
    game = table.game
    following: list[AuctionStep | MortgageStep] = []
    for space, to in sorted(new_owners):
        deed = game.deeds[space]
        text = f"{BOARD[space].name} went from {game.name_of(deed.owner)} to {game.name_of(to)}."
        table.tell(
            Happening.DEED_TRANSFERRED, text, player=deed.owner, to=to, space=space, reason=reason
        )
        # A choice that is still to come lapses. One in progress is a leaver's, which `flow` drops.
        lapsed = MortgageStep(deed.owner, space)
        if lapsed in game.steps[:-1]:
            game.steps.remove(lapsed)
        if to == BANK:
            del game.deeds[space]
            if not game.options.no_auctions:
                following.append(AuctionStep(space))
        else:
            deed.owner = to
            if deed.mortgaged:
                following.append(MortgageStep(to, space))
    game.push_after_decision(following)
