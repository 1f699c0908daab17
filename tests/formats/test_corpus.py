"""The games that the first release (commit 453ca46) played still go the same way."""

import json
from pathlib import Path

from service.engine.facts.action_types import ActionType
from service.engine.facts.event_types import EventType
from tests.formats.corpus import Playthrough

CORPUS = list(map(json.loads, (Path(__file__).parent / "1/corpus.jsonl").read_text().splitlines()))
NOT_IN_PLAY = {"player_left", "player_changed", "token_replaced", "rematch_created"}
NOT_YET_KNOWN = {"table_changed", "paused", "resumed", "undone", "said"}


def test_each_move_gives_the_same_events_and_legal_actions(bench):
    events, listed = set(), set()
    for line, game in enumerate(CORPUS, 1):
        played, digests = Playthrough(bench, game["request"], revision=1), game["digests"].split()
        for number, move in enumerate([None, *game["moves"]]):
            if move:
                played.move(move)
            assert played.digests[-1] == digests[number], f"line {line}, move {number}: {move}"
            events |= {event.type for event in played.events}
            listed |= {each.action["type"] for p in played.game.players for each in p.legal_actions}
        assert played.game.result
    assert set(EventType) - events == NOT_IN_PLAY | NOT_YET_KNOWN
    assert set(ActionType) - listed == {"propose_trade", "resign", "undo"}
