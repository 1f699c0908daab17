"""The classic rules, put together."""

from collections import Counter

from service.engine.classic import flow, view
from service.engine.classic.position import ClassicPlayer, ClassicPosition
from service.engine.classic.rules import ClassicAction, ClassicPlay
from service.engine.core.rulebook import Rulebook, by_type
from service.engine.core.undo import Undo
from service.engine.facts.views import RentClaim

from .rules import (
    auctions,
    buildings,
    debts,
    deeds,
    jail,
    landing,
    mortgages,
    rent,
    speed_die,
    trades,
    turn,
)


def _held_cards(position: ClassicPosition) -> list[tuple[str, str]]:
    held = Counter(deck for player in position.players for deck in player.jail_cards)
    return [(deck, card) for deck in held for card in position.board.jail_cards[deck][: held[deck]]]


def _prepare(play: ClassicPlay) -> None:
    deeds.deal(play)
    landing.fill_pot(play)


def _claims_at_stake(
    position: ClassicPosition, player: ClassicPlayer, action: ClassicAction
) -> list[RentClaim]:
    if isinstance(action, turn.EndTurn) and position.round == position.final_round:
        return position.claims  # It may end the game.
    return rent.lapsed_by_roll(position, player) if isinstance(action, turn.Roll) else []


def _players_to_answer(position: ClassicPosition) -> list[str]:
    claims = position.claims if position.between_rolls else ()
    return [offer.to for offer in position.offers] + [claim.owner for claim in claims]


CLASSIC = Rulebook[ClassicPosition, ClassicPlayer](
    revision=2,
    dice=2,
    position_type=ClassicPosition,
    player_type=ClassicPlayer,
    actions=by_type(
        *(turn.Roll, turn.EndTurn),
        *(deeds.Buy, deeds.Decline),
        *(auctions.Bid, auctions.Pass),
        *(jail.PayFine, jail.UseJailCard),
        *(buildings.Build, buildings.SellBuilding, buildings.SellGroup),
        *(mortgages.Mortgage, mortgages.Unmortgage, mortgages.KeepMortgage),
        *(trades.ProposeTrade, trades.AcceptTrade, trades.RejectTrade),
        speed_die.MoveTo,
        rent.ClaimRent,
        debts.DeclareBankruptcy,
        debts.Resign,
        Undo,
    ),
    prepare=_prepare,
    open_turn=turn.open_turn,
    proceed=flow.proceed,
    candidates=flow.candidates,
    button_actions=flow.button_actions,
    deed_actions=flow.deed_actions,
    deed_actions_key=flow.deed_actions_key,
    describe=view.describe,
    players_to_answer=_players_to_answer,
    held_cards=_held_cards,
    claims_at_stake=_claims_at_stake,
)
