import pytest

from service.engine.core import legality
from service.engine.core.legality import RefusedError
from service.engine.facts.vocabulary import ActionType, GameAction, TradeGoods
from service.sandbox import GameSetup, PlayerSetup, PropertySetup
from tests.engine.dealing import CLASSIC, DISNEY, apply, deal, describe


@pytest.fixture
def table():
    setup = GameSetup(
        dice=(4, 6), players=(PlayerSetup("p2", 10_000),), properties=(PropertySetup(5, "p2"),)
    )
    return deal(DISNEY, DISNEY.options, 2, "limits", setup)


def act(table, player_id, action_type, **fields):
    player = table.position.player(player_id)
    action = legality.admit(CLASSIC, table.position, player, GameAction(action_type, **fields))
    apply(table, player, action)


def test_twenty_offers_a_turn(table):
    offer = {"to": "p1", "give": TradeGoods(spaces=(5,))}
    for _ in range(20):
        act(table, "p2", ActionType.PROPOSE_TRADE, **offer)
    with pytest.raises(RefusedError, match=r"TooManyOffers\(limit=20\)"):
        act(table, "p2", ActionType.PROPOSE_TRADE, **offer)
    assert describe(table.position).players[1].trade_partners == []
    act(table, "p1", ActionType.ROLL)
    act(table, "p1", ActionType.END_TURN)
    act(table, "p2", ActionType.PROPOSE_TRADE, **offer)


def test_two_hundred_side_actions_a_turn_but_resigning_is_always_open(table):
    for _ in range(100):
        act(table, "p2", ActionType.MORTGAGE, space=5)
        act(table, "p2", ActionType.UNMORTGAGE, space=5)
    with pytest.raises(RefusedError) as raised:
        act(table, "p2", ActionType.MORTGAGE, space=5)
    assert raised.value.refusal.code == "too_many_actions"
    assert describe(table.position).players[1].legal_actions == []
    act(table, "p2", ActionType.RESIGN)


def test_the_game_ends_at_fifty_thousand_actions(table):
    table.position.actions = 49_998
    act(table, "p2", ActionType.PROPOSE_TRADE, to="p1", give=TradeGoods(spaces=(5,)))
    assert table.position.result is None
    act(table, "p1", ActionType.ROLL)
    assert (table.position.result.reason, table.position.result.winners) == ("round_limit", ["p2"])
    assert table.position.offers == []
