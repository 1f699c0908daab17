from collections import Counter

import pytest
from msgspec.structs import replace

import passgo
from service.design import odds
from service.engine.classic.rules import jail, turn
from service.engine.facts.vocabulary import Reason
from service.engine.referee import clock_choice
from service.rulesets.compiler import compile_definition
from service.rulesets.definition import RulesetDefinition
from service.sandbox import GameSetup, PropertySetup
from service.shapes.schemas import load
from tests.engine.dealing import DISNEY, HARBOUR, JUNIOR, apply, deal
from tests.support.bench import LANGUAGES

# Truman Collins' long-run share of rolls that end on each space, in percent, for a player who
# leaves jail at once (tkcs-collins.com/truman/monopoly). The last is "in jail".
_TABLE = """
    3.0961 2.1314 1.8849 2.1624 2.3285 2.9631 2.2621 0.8650 2.3210 2.3003
    2.2695 2.7017 2.6040 2.3721 2.4649 2.9200 2.7924 2.5945 2.9356 3.0852
    2.8836 2.8358 1.0480 2.7357 3.1858 3.0659 2.7072 2.6789 2.8074 2.5861
    0.0000 2.6774 2.6252 2.3661 2.5006 2.4326 0.8669 2.1864 2.1799 2.6260
    3.9499
"""
COLLINS = list(map(float, _TABLE.split()))


@pytest.mark.parametrize("board", [DISNEY, HARBOUR], ids=str)
def test_a_standard_board_adds_up(board):
    assert [space.number for space in board.spaces] == list(range(40))
    assert sum(space.price for space in board.spaces) == 5690
    sites = [space for space in board.spaces if space.type == "site"]
    columns = [sum(rents) for rents in zip(*(site.rents for site in sites), strict=True)]
    assert columns == [391, 1915, 5620, 14110, 18030, 21850]
    assert Counter(site.building_price for site in sites) == {50: 5, 100: 6, 150: 6, 200: 5}


def test_the_junior_board_adds_up():
    spaces = JUNIOR.spaces
    assert [space.number for space in spaces] == list(range(32))
    assert [space.price for space in spaces if space.price][::2] == [1, 2, 2, 3, 3, 4, 4, 5]


def test_the_decks_are_whole():
    decks = DISNEY.definition.decks + JUNIOR.definition.decks
    sizes = {deck.id: sum(card.copies for card in deck.cards) for deck in decks}
    assert sizes == {"show_time": 16, "magic_moments": 16, "chance": 24}


def test_a_card_goes_under_its_deck_and_a_jail_card_returns_to_its_own():
    table = deal(DISNEY, DISNEY.options, 2, "cards", GameSetup(dice=(3, 4)))
    deck, player = table.luck.decks["show_time"], table.position.players[0]
    deck.sort(key=lambda card: card != "collect_50")
    rest = deck[1:]
    apply(table, player, turn.Roll())
    assert deck == [*rest, "collect_50"]
    deck.remove("jail_free")
    player.jail_cards.append("show_time")
    jail.hand_over_card(table, player, "show_time", "bank", Reason.CARD)
    assert deck[-2:] == ["collect_50", "jail_free"]


def landings(board, options, shuffles):
    """The engine's own rolls, a thousand to a shuffle, played as the odds assume. In percent."""
    ends, roll = Counter(), turn.Roll()
    for shuffle in range(shuffles):
        table = deal(board, options, 2, f"landings {shuffle}", GameSetup())
        game, player = table.position, table.position.players[0]
        table.tell = lambda *_, **__: None
        player.space, player.lapped = shuffle * 7 % 30, True
        turn_goes_on = False
        for _ in range(1_000):
            doubles = game.doubles if turn_goes_on else 0
            game.steps.clear()
            turn.open_turn(game)
            game.doubles = doubles
            roll.apply(table, player)
            if game.phase == "choose_move":
                clock_choice(game, player).apply(table, player)
            ends[40 if player.in_jail else player.space] += 1
            turn_goes_on = any(step.phase == "roll" for step in game.steps)
            player.in_jail = False
            for deck in list(player.jail_cards):
                jail.hand_over_card(table, player, deck, "bank", Reason.CARD)
    return [100 * ends[space] / (1_000 * shuffles) for space in range(41)]


def with_prisoners_on_the_jail(shares):
    return [share + shares[40] * (space == 10) for space, share in enumerate(shares[:40])]


def worked_out(board, options):
    return [100 * each.share for each in odds.describe(LANGUAGES.wording(board), options).spaces]


@pytest.mark.parametrize(
    ("shuffles", "within"), [(100, 0.2), pytest.param(2_000, 0.06, marks=pytest.mark.slow)]
)
def test_landing_shares_match_the_published_table(shuffles, within):
    assert landings(DISNEY, DISNEY.options, shuffles) == pytest.approx(COLLINS, abs=within)


def test_the_odds_match_the_published_table():
    published = with_prisoners_on_the_jail(COLLINS)
    assert worked_out(DISNEY, DISNEY.options) == pytest.approx(published, abs=0.005)


@pytest.mark.parametrize("speed_die", [False, True])
@pytest.mark.parametrize(
    ("shuffles", "within"), [(30, 0.45), pytest.param(600, 0.1, marks=pytest.mark.slow)]
)
def test_the_odds_match_play_on_the_new_spaces(speed_die, shuffles, within):
    effects = {
        4: {"type": "forward", "steps": 3},
        20: {"type": "advance", "space": 5},
        33: {"type": "back_to", "space": 20},
        38: {"type": "go_to_jail"},
    }
    spaces = [{"space": n, "type": "effect", "effect": effect} for n, effect in effects.items()]
    definition = {"base": "harbour", "spaces": [*spaces, {"space": 17, "type": "blank"}]}
    board = compile_definition(load(RulesetDefinition, definition))
    options = replace(board.options, speed_die=speed_die)
    played = with_prisoners_on_the_jail(landings(board, options, shuffles))
    assert worked_out(board, options) == pytest.approx(played, abs=within)


@pytest.mark.parametrize("group", ["transport", "power"])
def test_the_odds_of_transports_and_powers_match_the_rent_that_play_charges(group):
    """The cards that lead to the nearest one raise its rent."""
    kind = next(
        name for name, spaces in HARBOUR.groups.items() if HARBOUR.spaces[spaces[0]].type == group
    )
    deeds = tuple(PropertySetup(space, "p2") for space in HARBOUR.groups[kind])
    table = deal(HARBOUR, HARBOUR.options, 2, "rents", GameSetup(properties=deeds))
    game, player, rent, turns = table.position, table.position.players[0], 0, 40_000
    table.tell = lambda *_, **__: None
    for _ in range(turns):
        doubles, goes_on = 0, True
        while goes_on:
            game.steps.clear()
            turn.open_turn(game)
            game.doubles = doubles
            turn.Roll().apply(table, player)
            rent += sum(
                step.amount for step in game.steps if getattr(step, "reason", "") is Reason.RENT
            )
            doubles, goes_on = game.doubles, any(step.phase == "roll" for step in game.steps)
            player.in_jail = False
            for deck in list(player.jail_cards):
                jail.hand_over_card(table, player, deck, "bank", Reason.CARD)
    groups = odds.describe(LANGUAGES.wording(HARBOUR), HARBOUR.options).groups
    [level] = next(each.levels for each in groups if each.id == kind)
    assert level.rent == pytest.approx(rent / turns, rel=0.03)


def test_juniors_odds_count_the_second_roll_from_a_railroad():
    # No card here gives a booth: that one is drawn again once its colour is taken.
    cards = [{"id": "go", "effect": {"type": "advance", "space": 0}, "text": "Go to Go."}]
    definition = {"base": "junior", "decks": [{"id": "chance", "cards": cards}]}
    board = compile_definition(load(RulesetDefinition, definition))
    bot, turns, tickets = passgo.bot("steady"), 0, 0
    for seed in range(5):
        game = passgo.Game(definition, 2, seed, {"starting_cash": 100_000})
        while not game.finished:
            for event in game.apply(player := game.attention[0], bot(game, player)):
                turns += event.type == "turn_started"
                if event.type == "moved" and event.json()["space"] in board.group_of:
                    tickets += board.spaces[event.json()["space"]].rents[-1]
    groups = odds.describe(LANGUAGES.wording(board), board.options).groups
    assert sum(each.levels[0].rent for each in groups) == pytest.approx(tickets / turns, rel=0.04)
