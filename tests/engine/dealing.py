"""Starting a game in the engine alone, with options and positions chosen at random."""

from datetime import UTC, datetime

import msgspec

from service.engine.core import opening
from service.engine.core.luck import Luck
from service.engine.core.setup import GameSetup, PlayerSetup, PropertySetup
from service.engine.core.table import Table
from service.rulesets.board import SpaceType
from service.rulesets.options import Rent

NO_TIME = datetime.fromtimestamp(0, UTC)


def deal(rules, options, players, seed, setup=None):
    game = rules.position_type(options=options)
    for seat in range(players):
        mover, cash = rules.edition.movers[seat].id, options.starting_cash
        game.players.append(
            rules.player_type(id=f"p{seat + 1}", name=mover, mover=mover, cash=cash)
        )
    table = Table(game, Luck(seed), NO_TIME)
    opening.start(rules, table, setup=setup)
    return table


def random_options(rules, rng):
    chosen = {"max_rounds": rng.choice([1, 3, 15, 40, 60])}
    if rules.edition.id == "junior":
        chosen["starting_cash"] = rng.choice([1, 5, 31, 60])
    else:
        chosen["starting_cash"] = rng.choice([1, 60, 300, 900, 1500])
        chosen["rent"] = rng.choice(list(Rent))
        for house_rule in "free_parking_jackpot", "double_go", "no_auctions", "tinker_bell":
            chosen[house_rule] = rng.random() < 0.3
    return msgspec.structs.replace(rules.edition.options, **chosen)


def late_setup(rules, players, rng):
    """A crowded board. It may be impossible, and is then drawn again."""
    ids = [f"p{seat + 1}" for seat in range(players)]
    spaces, is_disney = rules.edition.spaces, rules.edition.id == "disney"
    properties = []
    for group in rules.edition.groups:
        if spaces[group.spaces[0]].type is SpaceType.SITE and rng.random() < 0.6:
            owner, level = rng.choice(ids), rng.randrange(5)
            properties += [PropertySetup(s, owner, level + rng.randrange(2)) for s in group.spaces]
        else:
            properties += [
                PropertySetup(space, rng.choice(ids), mortgaged=is_disney and rng.random() < 0.4)
                for space in group.spaces
                if rng.random() < 0.8
            ]
    seats = []
    for player in ids:
        seat = PlayerSetup(player, rng.choice([1, 9, 40, 400, 3000]), rng.randrange(len(spaces)))
        if is_disney and rng.random() < 0.3:
            seat.position, seat.in_jail, seat.jail_turns = None, True, rng.randrange(3)
        if is_disney and rng.random() < 0.2:
            seat.jail_cards = (rng.choice(rules.edition.decks).id,)
        seats.append(seat)
    return GameSetup(first=rng.choice(ids), players=tuple(seats), properties=tuple(properties))
