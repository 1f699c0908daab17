"""What the releases played still goes the same way, and what was posted to them keeps its id.

Format 1's corpus is from commit 453ca46, and format 2's from commit eacb442.
"""

import json
from functools import partial
from pathlib import Path

import pytest

from service.engine.facts.events import EVENT_TYPES
from service.engine.facts.vocabulary import ActionType
from service.rulesets.compiler import canonical
from tests.formats.corpus import LoggedBot, Playthrough

NOT_IN_PLAY = {"player_left", "player_changed", "token_replaced", "rematch_created"}
NOT_YET_KNOWN = {"table_changed", "paused", "resumed", "undone", "said"}
NOT_YET_KNOWN |= {
    "message_removed",
    "player_muted",
    "player_unmuted",
    "reservation_cancelled",
    "user_erased",
    "deed_dealt",
    "last_round",
}
ON_BOTH_STORES = pytest.mark.parametrize(
    "kind", ["redis", pytest.param("sqlite", marks=pytest.mark.slow)]
)


def lines_of(name):
    return list(map(json.loads, (Path(__file__).parent / name).read_text().splitlines()))


def seat(bot, kinds, *_):
    return {player: bot for player, kind in kinds.items() if kind}


def replay(bench, release, monkeypatch):
    """Returns every event, and the types of action that were listed."""
    events, listed = [], set()
    games = lines_of(f"{release}/corpus.jsonl"), lines_of(f"{release}/corpus-bots.jsonl")
    for line, (game, choices) in enumerate(zip(*games, strict=True), 1):
        monkeypatch.setattr("service.games.model.seat_bots", partial(seat, LoggedBot(choices)))
        played, digests = Playthrough(bench, game, release), game["digests"].split()
        for number, move in enumerate([None, *game["moves"]]):
            if move:
                played.move(move)
            assert played.digests[-1] == digests[number], f"line {line}, move {number}: {move}"
            events += played.events
            listed |= {each.action["type"] for p in played.game.players for each in p.legal_actions}
        assert played.game.result
    return events, listed


@ON_BOTH_STORES
@pytest.mark.slow
def test_each_move_of_the_first_release_gives_the_same_events_and_legal_actions(bench, monkeypatch):
    events, listed = replay(bench, 1, monkeypatch)
    assert set(EVENT_TYPES) - {event.type for event in events} == NOT_IN_PLAY | NOT_YET_KNOWN
    assert set(ActionType) - listed == {"propose_trade", "resign", "undo", "move_to"}


@ON_BOTH_STORES
def test_so_does_each_move_of_the_second_with_posted_boards_undo_and_orders(bench, monkeypatch):
    events, listed = replay(bench, 2, monkeypatch)
    assert {event.by for event in events} == {None, "bot", "order", "clock"}
    assert {"undone", "built", "trade_accepted", "booth_placed"} <= {each.type for each in events}
    assert "undo" in listed


@pytest.mark.parametrize("kind", ["sqlite"])
def test_definitions_keep_their_ids(bench):
    posted = lines_of("2/definitions.jsonl")
    assert {"base" in each["definition"] for each in posted} == {True, False}
    assert [bench.post_ruleset(each["definition"]).id for each in posted] == [
        each["id"] for each in posted
    ]


@pytest.mark.parametrize("kind", ["sqlite"])
@pytest.mark.parametrize("base", ["harbour", "junior"])
def test_a_new_option_at_its_default_is_no_part_of_an_id(bench, base):
    plain = bench.post_ruleset({"base": base})
    assert bench.post_ruleset({"base": base, "options": {"no_rent_in_jail": False}}).id == plain.id
    assert b"no_rent_in_jail" not in canonical(plain)
