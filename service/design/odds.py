"""A board's odds: where rolls end, and how soon each group pays for itself."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Annotated

from service.engine.classic.position import levels_of
from service.engine.classic.rules.rent import MEAN_ROLL, needs_new_roll, printed_rate, rent_at
from service.policies.expert.estate import odds_of
from service.policies.landings import Arrival
from service.rulesets.board import Space
from service.rulesets.options import GameOptions
from service.rulesets.types import SpaceType
from service.shapes import Shape
from service.text.wording import Wording


class SpaceOdds(Shape):
    """How often a space is landed on."""

    space: Annotated[int, "The space."]
    name: Annotated[str, "Its name."]
    share: Annotated[float, "Of all rolls, those that end here: from 0 to 1."]


class LevelOdds(Shape):
    """A whole group in one hand, with the same buildings on each of its sites."""

    buildings: Annotated[int, "On each site: 0 to 4 cottages, or 5 for a castle."]
    cost: Annotated[int, "Of all the deeds and all the buildings."]
    rent: Annotated[float, "What it takes in one rival's turn, on average."]
    payback_turns: Annotated[
        float | None, "How many rivals' turns bring in its cost. None do if it earns nothing."
    ] = None


class GroupOdds(Shape):
    """What a group earns."""

    id: Annotated[str, "The group."]
    name: Annotated[str, "Its name."]
    levels: Annotated[list[LevelOdds], "From bare to castles. Only sites have more than one."]


class BoardOdds(Shape):
    """Worked out for a player who leaves jail at once. Prisoners count on the jail's space."""

    spaces: Annotated[list[SpaceOdds], "In board order."]
    groups: Annotated[list[GroupOdds], "In the order of the Ruleset's."]


def describe(wording: Wording, options: GameOptions) -> BoardOdds:
    board = wording.board
    landings = odds_of(board, options)
    rolls, arrivals = sum(landings.visits), defaultdict[int, list[Arrival]](list)
    for arrival in landings.arrivals(board):
        arrivals[arrival.space].append(arrival)
    return BoardOdds(
        [
            SpaceOdds(space, wording.spaces[space], round(visits / rolls, 6))
            for space, visits in enumerate(landings.visits)
        ],
        [
            GroupOdds(
                group,
                wording.group(group),
                _levels([board.spaces[s] for s in spaces], arrivals, options),
            )
            for group, spaces in board.groups.items()
        ],
    )


def _rent(space: Space, buildings: int, group_size: int, arrival: Arrival) -> float:
    """For an owner of its whole group."""
    if space.type is SpaceType.AMUSEMENT:
        return space.rents[-1]
    rate = printed_rate(space, buildings, group_size, group_size)
    roll = MEAN_ROLL if needs_new_roll(arrival.sent_by) else arrival.roll
    return rent_at(space, rate, roll, arrival.sent_by)


def _levels(
    spaces: list[Space], arrivals: Mapping[int, list[Arrival]], options: GameOptions
) -> list[LevelOdds]:
    found = []
    levels = levels_of(options) if spaces[0].building_price else (0,)
    for count, buildings in enumerate(levels):
        cost = sum(space.price + count * space.building_price for space in spaces)
        rent = round(
            sum(
                a.chance * _rent(s, buildings, len(spaces), a)
                for s in spaces
                for a in arrivals[s.number]
            ),
            4,
        )
        found.append(LevelOdds(buildings, cost, rent, round(cost / rent, 1) if rent else None))
    return found
