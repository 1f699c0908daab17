"""Starting a game in the engine alone, with options and positions chosen at random."""

from msgspec.structs import replace

from service import sandbox
from service.engine.classic.position import levels_of
from service.engine.core import opening
from service.engine.core.luck import Luck
from service.engine.core.play import Play
from service.engine.core.rulebook import describe_position
from service.engine.referee import RULEBOOKS, Referee
from service.rulesets.compiler import built_in
from service.rulesets.options import Rent, unmet_needs
from service.rulesets.types import Rules, SpaceType
from service.sandbox import GameSetup, PlayerSetup, PropertySetup
from service.text.facts import legal_actions
from tests.support.bench import LANGUAGES

DISNEY, JUNIOR, HARBOUR = map(built_in, ("disney", "junior", "harbour"))
CLASSIC = RULEBOOKS[Rules.CLASSIC]


def seat(board, options, players):
    rules = RULEBOOKS[board.rules]
    position = rules.new_position(board, options)
    for number, mover in enumerate(board.movers[:players], 1):
        rules.seat(position, f"p{number}", f"P{number}", mover)
    return position


def deal(board, options, players, seed, setup=None):
    table = Play(seat(board, options, players), Luck(seed))
    if setup:
        sandbox.start(RULEBOOKS[board.rules], table, setup)
    else:
        opening.start(RULEBOOKS[board.rules], table)
    return table


def apply(table, player, action):
    table.events += Referee(table.position, table.luck).apply(player, action)


def describe(position, wording=None):
    """As clients see it."""
    rules, wording = RULEBOOKS[position.board.rules], wording or LANGUAGES.wording(position.board)
    shown = describe_position(rules, position)
    for seen, player in zip(shown.players, position.players, strict=True):
        seen.legal_actions = legal_actions(wording, rules, position, player)
    return shown


def random_options(board, rng):
    def sometimes(*values):
        return rng.choice(values) if rng.random() < 0.3 else None

    chosen = {"max_rounds": rng.choice([1, 3, 15, 40, 60]), "undo": rng.random() < 0.5}
    if board.rules is Rules.JUNIOR:
        return replace(board.options, **chosen, starting_cash=rng.choice([1, 5, 31, 60]))
    chosen |= {
        "starting_cash": rng.choice([1, 60, 300, 900, 1500]),
        "rent": rng.choice(list(Rent)),
        "dealt_deeds": sometimes(1, 3, 5),
        "end_after_bankruptcies": sometimes(1, 2, 7),
        "snake_eyes_bonus": sometimes(1, 500),
        "pot_start": sometimes(1, 300),
        "min_raise": sometimes(2, 25, 5_000),
    }
    for name in board.offered:
        if getattr(board.options, name) is False and name not in ("undo", "chat"):
            chosen[name] = rng.random() < 0.3
    options = replace(board.options, **chosen)
    return replace(options, **dict.fromkeys(unmet_needs(options)))


def late_setup(board, options, players, rng):
    """A crowded board. It may be impossible, and is then drawn again."""
    ids = [f"p{seat + 1}" for seat in range(players)]
    spaces, is_classic = board.spaces, board.rules is Rules.CLASSIC
    properties = []
    for group in board.groups.values():
        if spaces[group[0]].type is SpaceType.SITE and rng.random() < 0.6:
            owner, levels = rng.choice(ids), levels_of(options)
            low = rng.randrange(len(levels) - 1)
            heights = levels if options.uneven_building else levels[low : low + 2]
            properties += [PropertySetup(s, owner, rng.choice(heights)) for s in group]
        else:
            properties += [
                PropertySetup(space, rng.choice(ids), mortgaged=is_classic and rng.random() < 0.4)
                for space in group
                if rng.random() < 0.8
            ]
    seats = []
    for player in ids:
        wanted = PlayerSetup(player, rng.choice([1, 9, 40, 400, 3000]), rng.randrange(len(spaces)))
        if board.jail and rng.random() < 0.3:
            wanted.position, wanted.in_jail, wanted.jail_turns = None, True, rng.randrange(3)
        if board.jail_cards and rng.random() < 0.2:
            wanted.jail_cards = (rng.choice(list(board.jail_cards)),)
        wanted.lapped = is_classic and rng.random() < 0.7
        seats.append(wanted)
    return GameSetup(first=rng.choice(ids), players=tuple(seats), properties=tuple(properties))
