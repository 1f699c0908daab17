"""The engine's front door."""

import pytest
from msgspec.structs import asdict

from service.engine.classic.rules.turn import EndTurn
from service.engine.core.legality import RefusedError
from service.engine.referee import ACTIONS, RULEBOOKS, Referee, clock_choice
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


def lists_and_dicts(position):
    """The names of their fields, by their identity."""
    parts = position, *position.players, *position.steps
    fields = (field for part in parts for field in asdict(part).items())
    return {id(value): name for name, value in fields if isinstance(value, list | dict | set)}


@pytest.mark.parametrize("board", [DISNEY, JUNIOR], ids=str)
def test_a_copy_of_a_position_shares_only_the_lists_that_are_replaced_and_never_changed(board):
    referee = started(board)
    while (awaited := referee.position.awaited()) and referee.position.actions < 60:
        position, copy = referee.position, referee.position.copy()
        own, copied = lists_and_dicts(position), lists_and_dicts(copy)
        assert {own[shared] for shared in own.keys() & copied.keys()} <= {"dice", "barred"}
        referee.apply(awaited[0], clock_choice(position, awaited[0]))


def test_an_action_has_the_same_verbs_under_all_rules():
    for rules in RULEBOOKS.values():
        assert all(each.verbs == ACTIONS[kind].verbs for kind, each in rules.actions.items())
