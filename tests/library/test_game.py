"""`import passgo`, as a bot's author uses it."""

import copy
import doctest
import json
import pickle
import random
import re
import sys

import pytest

import passgo
from tests.support.processes import ROOT, run

MANUAL = (ROOT / "docs/library.md").read_text()


def play(game, moves=10**6, bot="steady"):
    choose, events = passgo.bot(bot), []
    while not game.finished and (moves := moves - 1) >= 0:
        player = game.attention[0]
        events += game.apply(player, choose(game, player))
    return [event.json() for event in events]


def short(ruleset="harbour", seed="7"):
    return passgo.Game(ruleset, 3, seed, {"max_rounds": 12})


def test_the_docstrings_example_is_true():
    assert doctest.testmod(passgo._game) == (0, 3)


def test_importing_it_loads_no_server_and_no_numpy():
    check = "import passgo, sys; passgo.Game().view(); print(*sys.modules)"
    loaded = set(run(sys.executable, "-c", check).split())
    assert not loaded & {"flask", "redis", "gevent", "numpy"}


@pytest.mark.parametrize("ruleset", ["harbour", "disney", "junior"])
def test_a_seed_gives_the_same_game_whose_record_is_true(ruleset):
    game, twin = short(ruleset), short(ruleset)
    assert play(game) == play(twin)
    assert game.winners == game.view()["result"]["winners"]
    assert sum(game.chances().values()) == pytest.approx(1)
    assert passgo.Game.from_record(json.dumps(game.record())).winners == game.winners


def test_a_record_opens_at_any_action_with_its_own_luck():
    game, twin = short(), short()
    play(game)
    play(twin, 20)
    opened = passgo.Game.from_record(game.record(), at_action=20)
    assert opened.view()["players"] == twin.view()["players"]
    assert play(opened, 5, "random") == play(twin, 5, "random")


def test_a_servers_record_opens(api):
    table = api.create("harbour", ["steady", "expert"], options={"max_rounds": 5})
    winners = table.finished()["result"]["winners"]
    assert passgo.Game.from_record(api.get(f"{table.path}/record").text).winners == winners


def test_an_action_may_be_listed_or_json_or_notation():
    games, rng = [short() for _ in range(3)], random.Random(1)
    for _ in range(150):
        player = games[0].attention[0]
        action = rng.choice(games[0].legal_actions(player))
        forms = action, action.json(), str(action)
        told = [list(map(str, g.apply(player, form))) for g, form in zip(games, forms, strict=True)]
        assert told[0] == told[1] == told[2]


def test_a_copy_has_the_position_but_neither_the_luck_nor_anything_that_changes():
    game, twin = short(), short()
    play(game, 40)
    play(twin, 40)
    copies = [game.copy(), copy.copy(game), game.copy(seed=1), game.copy(seed=1)]
    assert all(each.view()["properties"] == game.view()["properties"] for each in copies)
    futures = [[event["text"] for event in play(each)] for each in copies]
    assert play(game) == play(twin)
    assert futures[0] != futures[1] != futures[2] == futures[3]
    assert passgo.Game.from_record(copies[0].record()).winners == copies[0].winners


def test_a_game_can_be_pickled():
    game = short(min(ROOT.glob("examples/boards/*")))
    play(game, 30)
    assert play(pickle.loads(pickle.dumps(game))) == play(game)


@pytest.mark.parametrize(
    ("player", "action", "why"),
    [
        ("p2", "roll", "Player 1"),
        ("p1", "buy 39", "roll"),
        ("p1", "mortgage 1; mortgage 3", "own"),
        ("p1", {"type": "rol"}, "roll"),
        ("p1", "", "Must have a move"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(player, action, why):
    game = passgo.Game(players=2, setup={"properties": [{"space": 1, "owner": "p1"}]})
    before = game.view()
    with pytest.raises(passgo.Refused, match=why):
        game.apply(player, action)
    assert game.view() == before


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ruleset", "harbor"),
        ("ruleset", 7),
        ("ruleset", {"name": "Half a board"}),
        ("players", 1),
        ("players", 10**9),
        ("players", "Ada"),
        ("seed", 1.5),
        ("options", {"max_round": 9}),
        ("options", {"max_rounds": 0}),
        ("preset", "quik"),
        ("setup", {"dice": [7, 7]}),
    ],
)
def test_a_wrong_argument_is_named(name, value):
    with pytest.raises((TypeError, ValueError), match=f"^{name}"):
        passgo.Game(**{name: value})


def test_it_is_told_in_words_and_drawn_in_a_notebook():
    play(game := short(), 10)
    assert "You can say:" in game.brief(game.attention[0])
    assert game._repr_svg_().startswith("<svg")


@pytest.mark.slow
def test_the_manuals_examples_run():
    for example in re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL):
        assert run(sys.executable, "-c", example)


def test_several_moves_at_once_are_one_batch_for_the_brief_for_undo_and_in_the_record():
    setup = {"properties": [{"space": space, "owner": "p1"} for space in (1, 3)]}
    game = passgo.Game(players=2, options={"undo": True}, setup=setup)
    game.apply("p1", "build 1; build 3")
    assert game.brief("p1").count("Player 1 built") == 2
    game.apply("p1", "undo")
    assert [deed["buildings"] for deed in game.view()["properties"]] == [0, 0]
    game.apply("p2", "resign")
    assert game.record()["actions"][1]["continues_batch"]
    assert passgo.Game.from_record(game.record()).winners == ["p1"]
