"""The engine's front door."""

import pytest

from service.engine.classic.rules.turn import EndTurn
from service.engine.core.legality import RefusedError
from service.engine.referee import Referee
from tests.engine.dealing import DISNEY, JUNIOR


def started(board):
    referee = Referee.with_players(board, board.options, ["Ada", "Bo"], "a seed")
    referee.start()
    return referee


def play(referee, actions):
    events = []
    while (awaited := referee.position.awaited()) and referee.position.actions < actions:
        events += referee.apply(awaited[0], referee.legal_actions(awaited[0])[0])
    return events


@pytest.mark.parametrize("board", [DISNEY, JUNIOR], ids=str)
def test_a_copy_plays_the_same_game_and_leaves_the_original_alone(board):
    referee, untouched = started(board), started(board)
    events = play(copy := referee.copy(), 40)
    assert (referee.position, referee.luck) == (untouched.position, untouched.luck)
    assert len(events) > 40
    assert (play(referee, 40), referee.position) == (events, copy.position)


def test_an_illegal_action_is_refused_and_changes_nothing():
    referee = started(DISNEY)
    with pytest.raises(RefusedError, match="WrongPhase"):
        referee.apply(referee.position.current, EndTurn())
    assert referee.position == started(DISNEY).position
