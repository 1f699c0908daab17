"""Notation in the engine alone: it reads back as its action, and never as another."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from service.engine.classic.rules.trades import ProposeTrade
from service.engine.core import legality
from service.engine.facts.vocabulary import ActionType, GameAction, TradeGoods
from service.engine.referee import Referee
from service.rulesets.compiler import compile_definition
from service.rulesets.definition import RulesetDefinition
from service.sandbox import GameSetup
from service.shapes.errors import InvalidError
from service.shapes.schemas import load
from service.text.notation import verbs
from service.text.notation.finder import NotationError
from service.text.notation.reading import Reader
from service.text.notation.verbs import write
from service.text.notation.words import words_of
from tests.engine.dealing import deal, late_setup, random_options
from tests.rulesets.random_boards import random_definition
from tests.support.bench import LANGUAGES

AWKWARD = [
    "39",
    "8 9",
    "a;b",
    "for",
    "Tea for 2",
    "p2",
    "t1",
    "$100",
    "give",
    "card",
    "8 receive",
    "Bo",
]
CURRENCIES = [
    "${amount}",
    "{amount} €",
    "{amount}p",
    "t{amount}",
    "{amount}",
    "${amount}M",
    "{amount} $",
]


def awkward_game(seed):
    rng = random.Random(f"notation {seed}")
    while True:
        definition = random_definition(rng.random())
        for space in definition["spaces"]:
            space["name"] = rng.choice(AWKWARD)
        units = [None, 0.001, 0.01, 2.5, 10**9]
        definition |= {"currency": rng.choice(CURRENCIES), "money_unit": rng.choice(units)}
        with suppress(InvalidError):
            board = compile_definition(load(RulesetDefinition, definition))
            options = replace(random_options(board, rng), max_rounds=8)
            setup = late_setup(board, options, 2, rng) if seed % 2 else None
            table = deal(board, options, 2, str(seed), setup)
            break
    for player in table.position.players:
        player.name = rng.choice(["p1", "p2", "Bo", "Bo", "for"])
    return Referee(table.position, table.luck), rng


def random_offer(position, player, rng):
    [partner] = position.opponents(player)

    def goods(owner, cash):
        return TradeGoods(
            cash, tuple(position.deeds_of(owner)[: rng.randrange(3)]), tuple(owner.jail_cards)
        )

    sides = goods(player, rng.choice([0, 1, 1_000, 12_345])), goods(partner, 0)
    replaces = position.offers[0].id if position.offers else None
    return ProposeTrade(partner.id, *sides, rng.random() < 0.1, replaces)


def meaning(position, action):
    return action, position.steps[-1].subject() if action.type in ("buy", "decline") else None


@pytest.mark.parametrize(
    ("seeds", "least_verbs"),
    [(range(12), 13), pytest.param(range(12, 200), 21, marks=pytest.mark.slow)],
)
def test_a_notation_reads_back_as_its_action_and_later_as_that_or_as_nothing(seeds, least_verbs):
    verbs_seen = set()
    for seed in seeds:
        (referee, rng), earlier = awkward_game(seed), {}
        position = referee.position
        while position.steps and position.actions < 150:
            player = rng.choice([*position.awaited(), *position.still_in()])
            spoken = [
                LANGUAGES.wording(position.board, rng.choice(["en", "de", "es", "fr"]))
                for _ in "12"
            ]
            reader, legal = Reader(spoken, position, player), referee.legal_actions(player)
            offers = (
                [random_offer(position, player, rng)]
                if "propose_trade" in referee.rules.actions
                else []
            )
            for action in legal + offers:
                text = write(position, action)
                [read] = reader.read(text)
                assert referee.rules.actions[read.type].read(read) == action, (seed, text)
                assert action in offers or (len(text.encode()) <= 64 and ";" not in text)
                earlier[text] = meaning(position, action)
                verbs_seen.add(action.type)
            for text in rng.sample(list(earlier), min(len(earlier), 5)):
                with suppress(legality.RefusedError):
                    now = legality.admit(referee.rules, position, player, *reader.read(text))
                    assert meaning(position, now) == earlier[text], (seed, text)
            if choices := legality.allowed(position, player, legal + offers):
                kind = rng.choice(sorted({choice.type for choice in choices}))
                referee.apply(player, rng.choice([each for each in choices if each.type is kind]))
    assert len(verbs_seen) >= least_verbs


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_no_word_means_two_things(language):
    catalogue = LANGUAGES.catalogue(language)
    for lists, known in (
        (verbs.VERBS, verbs.verbs_in),
        (verbs.JOINING_WORDS, verbs.joining_words_in),
    ):
        for meant, english in lists.items():
            for phrase in catalogue.pattern(english).split(","):
                assert known(catalogue)[tuple(words_of(phrase))] == meant
    assert set(verbs.VERBS) == set(ActionType)


NAMES = {1: "Room", 3: "Room for Two", 6: "Beauty and the Beast", 8: "101 Dogs", 9: "Gran's Café"}


def read(text, language="en", **definition):
    """Ada holds orange, and the auction of space 39 is open if the text is a bid."""
    spaces = [{"space": space, "name": name} for space, name in NAMES.items()]
    board = compile_definition(
        load(RulesetDefinition, {"base": "harbour", "spaces": spaces} | definition)
    )
    setup = {
        "properties": [
            {"space": s, "owner": "p1", "buildings": int(s == 16)} for s in (16, 18, 19)
        ],
        "players": [{"id": "p1", "jail_cards": ["tides"]}],
    }
    position = deal(board, board.options, 4, "s", load(GameSetup, setup)).position
    for player, name in zip(position.players, ("Ada", "Bo", "Bob Ross", "Zoë"), strict=True):
        player.name = name
    return Reader([LANGUAGES.wording(board, language)], position, position.players[0]).read(text)


def offer(to, give, receive):
    def goods(*items):
        cash = sum(int(each[1:]) for each in items if str(each)[0] == "$")
        return TradeGoods(
            cash, tuple(e for e in items if type(e) is int), ("tides",) * ("card" in items)
        )

    return [
        GameAction(
            ActionType.PROPOSE_TRADE,
            to=to,
            give=goods(*give),
            receive=goods(*receive),
            settles_debt=False,
        )
    ]


def builds(*spaces):
    return [GameAction(ActionType.BUILD, space=space) for space in spaces]


@pytest.mark.parametrize(
    ("language", "text", "actions"),
    [
        ("en", "  ROLL! ", [GameAction(ActionType.ROLL)]),
        ("de", "Wurfeln", [GameAction(ActionType.ROLL)]),
        ("en", "build on lobst", builds(19)),
        ("en", "build Orange 2", builds(19, 18, 19, 18, 16)),
        ("fr", "construire orange 1", builds(19, 18)),
        ("en", "sell", [GameAction(ActionType.SELL_BUILDING, space=16)]),
        ("en", "sell all orange", [GameAction(ActionType.SELL_GROUP, space=16)]),
        ("en", "mortgage grans cafe", [GameAction(ActionType.MORTGAGE, space=9)]),
        (
            "en",
            "offer Bo lobster and $1,000 for beauty and the beast",
            offer("p2", [19, "$1000"], [6]),
        ),
        (
            "en",
            "offer to ross 16, 18 + jail card for 101 dogs 1",
            offer("p3", [16, 18, "card"], [8, 1]),
        ),
        ("en", "offer zoe 1 dogs", offer("p4", [1, 8], [])),
        ("de", "Angebot ZOE 16 und 1.000 $ für Café", offer("p4", [16, "$1000"], [9])),
        ("fr", "proposer à bo 1\u202f200\xa0$ contre 9", offer("p2", ["$1200"], [9])),
        ("es", "ofrezco a Bo 16 a cambio de 50$", offer("p2", [16], ["$50"])),
    ],
)
def test_what_people_type_is_understood(language, text, actions):
    assert read(text, language) == actions


@pytest.mark.parametrize(
    ("text", "unit", "amount"),
    [
        ("1.20", 0.01, 120),
        ("€1,20", 0.01, 120),
        ("1,200,000 €", 10_000, 120),
        ("1,000.50", 0.5, 2001),
    ],
)
def test_a_sum_is_as_players_see_it(text, unit, amount):
    [bid] = read(f"bid 39 {text}", money_unit=unit, currency="{amount} €")
    assert (bid.space, bid.amount) == (39, amount)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("rol", "Did you mean roll?"),
        ("dance", "Did you mean roll, "),
        ("roll 6", "Say it like this: roll."),
        ("build", "Which do you mean: build 18 ("),
        ("build lobstre", "Did you mean Lobster Quay (19)?"),
        ("build orange 6", "could mean orange 1, "),
        ("mortgage ferry", "“ferry” could mean Early Ferry (5), "),
        ("offer b 16", "“b” could mean Bo (p2) or Bob Ross (p3)."),
        ("offer Cy 16", "No other player is called “cy”."),
        ("offer Bo 16 for 100", "There is no space 100. In an offer, write money like this: $100."),
        (
            "offer Bo 20 for 9",
            "Nobody can own Deck Chairs (20). In an offer, write money like this: $20.",
        ),
        ("build 16 3", "Say it like this: build orange 3."),
        pytest.param("offer p2 " + "+ " * 1990, "too long", id="many words"),
        pytest.param("mortgage " + "⑳" * 2500, "too long", id="5,000 digits"),
        ("offer Bo room for two", "could mean Room (1) or Room for Two (3)."),
        ("offer Bo 1 200 $ for 9", "could mean $1200 or 1 $200."),
        ("offer Bo $1 $2 for 9", "only one sum"),
        ("offer Bo $1.50 for 9", "steps of $1."),
        ("offer Bo $2.000 for 9", "could mean 2 or 2000."),
        ("offer Bo -$5 for 9", "Nothing here is called"),
    ],
)
def test_what_is_unclear_is_never_guessed(text, says):
    with pytest.raises(NotationError) as raised:
        read(text)
    assert says in str(raised.value)
