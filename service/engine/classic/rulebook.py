"""The Disney Edition, put together."""

from service.engine.classic import flow, sandbox, view
from service.engine.classic.board import BOARD, GROUPS
from service.engine.classic.decks import DECK_NAMES, DECKS, JAIL_FREE
from service.engine.classic.position import ClassicAction, ClassicPlayer, ClassicPosition
from service.engine.classic.rules import (
    auctions,
    buildings,
    debts,
    deeds,
    jail,
    mortgages,
    rent,
    trades,
    turn,
)
from service.engine.core.rulebook import Rulebook, by_type
from service.engine.facts.views import RentClaim
from service.policies.steady import classic as bot
from service.rulesets.board import Card, Deck, Edition, Mover
from service.rulesets.options import GameOptions, Rent

_EDITION = Edition(
    id="disney",
    name="Monopoly Disney Edition",
    description="Buy films, build cottages and castles, trade, and be the last player left.",
    min_age=8,
    min_players=2,
    max_players=6,
    dice=2,
    options=GameOptions(
        starting_cash=900,
        max_rounds=1_000,
        bot_delay_ms=0,
        rent=Rent.AUTOMATIC,
        free_parking_jackpot=False,
        double_go=False,
        no_auctions=False,
        tinker_bell=False,
    ),
    movers=(
        Mover("snow_white", "Snow White", "🍎", "#c1121f"),
        Mover("peter_pan", "Peter Pan", "🍃", "#15703a"),
        Mover("alice", "Alice", "🐇", "#1d4ed8"),
        Mover("pinocchio", "Pinocchio", "🤥", "#a14a00"),
        Mover("mowgli", "Mowgli", "🐒", "#7b2cbf"),
        Mover("dumbo", "Dumbo", "🐘", "#0f6674"),
    ),
    spaces=BOARD,
    groups=tuple(GROUPS.values()),
    decks=tuple(
        Deck(deck, DECK_NAMES[deck], tuple(Card(c, i.text, i.copies) for c, i in cards.items()))
        for deck, cards in DECKS.items()
    ),
)


def _held_cards(position: ClassicPosition) -> list[tuple[str, str]]:
    return [(deck, JAIL_FREE) for player in position.players for deck in player.jail_cards]


def _claims_at_stake(
    position: ClassicPosition, player: ClassicPlayer, action: ClassicAction
) -> list[RentClaim]:
    if isinstance(action, turn.EndTurn) and position.round == position.options.max_rounds:
        return position.claims  # It may end the game.
    return rent.lapsed_by_roll(position, player) if isinstance(action, turn.Roll) else []


DISNEY = Rulebook[ClassicPosition, ClassicPlayer](
    edition=_EDITION,
    revision=1,
    position_type=ClassicPosition,
    player_type=ClassicPlayer,
    actions=by_type(
        turn.Roll,
        turn.EndTurn,
        deeds.Buy,
        deeds.Decline,
        auctions.Bid,
        auctions.Pass,
        jail.PayFine,
        jail.UseJailCard,
        buildings.Build,
        buildings.SellBuilding,
        buildings.SellGroup,
        mortgages.Mortgage,
        mortgages.Unmortgage,
        mortgages.KeepMortgage,
        trades.ProposeTrade,
        trades.AcceptTrade,
        trades.RejectTrade,
        rent.ClaimRent,
        debts.DeclareBankruptcy,
        debts.Resign,
    ),
    arrange=sandbox.arrange,
    open_turn=turn.open_turn,
    proceed=flow.proceed,
    candidates=flow.candidates,
    upkeep=flow.upkeep,
    upkeep_key=flow.upkeep_key,
    on_timeout=flow.on_timeout,
    describe=view.describe,
    steady_moves=bot.moves,
    steady_replies=bot.replies,
    held_cards=_held_cards,
    claims_at_stake=_claims_at_stake,
)
