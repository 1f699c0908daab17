"""Pauses, undoing and lobbies, with a clock that the test moves."""

import pytest

from service.engine.referee import clock_choice
from service.games import indexes
from service.games.rights import Caller
from service.games.use_cases import chat, matches, moves, seats, table
from service.games.use_cases.chat import MessageRequest
from service.games.use_cases.matches import MatchRequest
from service.games.use_cases.seats import JoinGameRequest, UpdatePlayerRequest
from service.games.use_cases.table import UpdateGameRequest
from service.jobs.clocks import attend
from service.shapes.errors import CodedError
from service.timing import DAY
from tests.support.bench import LANGUAGES


def pause(bench, paused):
    bench.write(table.update, bench.caller("host"), UpdateGameRequest(paused=paused), LANGUAGES)


def test_a_pause_holds_the_clock_and_the_bots(bench):
    options = {"turn_seconds": 60, "bot_delay_ms": 5_000}
    bench.create(None, "steady", options=options, setup={"dice": [4, 6] * 2})
    for waited, left, then in (
        (40_000, 20_000, "p1 roll"),
        (0, 60_000, "p1 end_turn"),
        (1_000, 4_000, "p2 roll"),
    ):
        assert bench.after(waited) == []
        pause(bench, True)
        assert (bench.after(DAY), bench.game.due) == ([], None)
        pause(bench, False)
        assert (bench.after(left - 1), bench.after(1)) == ([], [then])


def test_the_wait_for_a_stand_in_is_an_option_and_a_pause_holds_it(bench):
    bench.create(None, start=False, options={"stand_in_seconds": 3_600}, listed=True, table_size=2)
    bench.write(seats.join, Caller(), JoinGameRequest("Bo"))
    while "p2" not in bench.game.attention:
        game = bench.game
        action = clock_choice(game.position, game.player("p1"))
        bench.write(moves.act, bench.caller("p1"), action.posted())

    def stand_in():
        return bench.write(
            seats.update, bench.caller("host"), "p2", UpdatePlayerRequest(bot="steady")
        )

    bench.after(3_599_000)
    for paused in True, False:
        pause(bench, paused)
        bench.after(DAY * paused)
        with pytest.raises(CodedError, match="3600 s"):
            stand_in()
    bench.after(1_000)
    assert stand_in().game.seats["p2"].bot == "steady"


def test_undo_restarts_no_clock_and_the_clocks_own_move_is_final(bench):
    bench.create(None, None, options={"turn_seconds": 60, "undo": True}, setup={"dice": [2, 3]})
    deadline = bench.act("p1", "roll").game.deadline
    bench.after(30_000)
    for action in "buy", "end_turn":
        bench.act("p1", action)
    pause(bench, True)
    bench.after(5_000)
    pause(bench, False)
    assert [bench.act("p1", "undo").game.deadline for _ in range(2)] == [
        deadline + 35_000,
        deadline + 5_000,
    ]
    bench.act("p1", "buy")
    bench.after(50_000)
    late = bench.act("p1", "undo")
    assert [(each.action.type, each.by) for each in late.write.actions()][:2] == [
        ("undo", "player"),
        ("decline", "clock"),
    ]
    assert late.game.position.undo_history is None


def test_a_lobby_leaves_the_open_list_after_an_hour_and_comes_back_with_a_change(bench):
    bench.create(None, start=False, listed=True)
    etag, games = bench.game.etag, bench.repository.store.games

    def is_open():
        return bool(games.listed(indexes.public_indexes(None, None, True), None, 9))

    bench.after(3_599_999)
    assert is_open()
    bench.after(1)
    assert (is_open(), bench.game.etag, bench.game.due) == (False, etag, None)
    bench.write(seats.join, Caller(), JoinGameRequest("Bo"))
    assert is_open()


def test_a_match_that_nobody_fills_goes_away_after_ten_minutes(bench):
    def ask():
        return matches.find_seat(
            bench.repository, LANGUAGES, Caller(), MatchRequest("junior", 3, "N")
        ).game

    first = ask()
    bench.time += 599_999
    attend(bench.repository, first.id)
    assert ask().id == first.id
    bench.time += 1
    attend(bench.repository, first.id)
    assert list(bench.repository.store.games.ids()) == []
    assert list(ask().seats) == ["p1"]


def test_a_game_holds_only_so_many_messages(bench, monkeypatch):
    monkeypatch.setattr(chat, "MAX_MESSAGES", 2)
    bench.create(None, None, options={"chat": True})
    for player in "p1", "p2":
        bench.write(chat.say, bench.caller(player), MessageRequest("hi"), print)
    with pytest.raises(CodedError, match="as many messages"):
        bench.write(chat.say, bench.caller("p1"), MessageRequest("hi"), print)
