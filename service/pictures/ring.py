"""The ring of spaces, with their owners, buildings, mortgages and movers."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from service.engine.facts.views import GamePlayer, OwnedProperty, PositionView
from service.pictures import elements
from service.pictures.elements import FAINT, INK, PAPER, label, rect
from service.rulesets.board import Space
from service.rulesets.types import CASTLE, SpaceType
from service.text.wording import Wording

SIZE, DEPTH = 1000, 176
_BAND, _BADGE = 30, 34
"""A space has its group's colour at the inner end, and its owner's badge at the outer."""
_WIDE_ENOUGH = 120
"""For a name to be written across a space of the top or bottom row."""
_PLAIN_FILLS = {
    SpaceType.GO: "#d9f2df",
    SpaceType.CARD: "#fff0c9",
    SpaceType.TAX: "#e9ecef",
    SpaceType.EFFECT: "#efe3fb",
    SpaceType.JAIL: "#ffe0c2",
    SpaceType.GO_TO_JAIL: "#dbe4f7",
}


class Look(NamedTuple):
    """How a player is told from the others: by colour, and by a mark for those who cannot."""

    colour: str
    mark: str


class _Place(NamedTuple):
    """A space is drawn lying on its side, around its middle, and then turned."""

    x: float
    y: float
    breadth: float
    is_upright: bool
    inward: int
    """1 if the middle of the board is to the right before it is turned, else -1."""
    is_corner: bool

    def at(self, along: float, across: float = 0) -> tuple[float, float]:
        """The point that is `along` towards the middle of the board."""
        along *= self.inward
        if self.is_upright:
            return self.x + across, self.y - along
        return self.x + along, self.y + across

    def turned(self, drawing: str) -> str:
        turn = " rotate(-90)" if self.is_upright else ""
        return f'<g transform="translate({self.x:.1f} {self.y:.1f}){turn}">{drawing}</g>'


def _place_of(number: int, spaces: int) -> _Place:
    """Clockwise from the bottom right."""
    side, step = divmod(number, spaces // 4)
    breadth = (SIZE - 2 * DEPTH) / (spaces // 4 - 1)
    along = DEPTH + (step - 0.5) * breadth if step else DEPTH / 2
    near, far = DEPTH / 2, SIZE - DEPTH / 2
    x, y = [(SIZE - along, far), (near, SIZE - along), (along, near), (far, along)][side]
    if not step:
        return _Place(x, y, DEPTH, False, 1 if x < SIZE / 2 else -1, True)
    return _Place(x, y, breadth, side % 2 == 0, 1 if side < 2 else -1, False)


def draw(wording: Wording, view: PositionView, looks: Mapping[str, Look]) -> Iterator[str]:
    board, owned = wording.board, {deed.space: deed for deed in view.properties}
    colours = {group.id: group.color or FAINT for group in board.definition.groups}
    movers: list[str] = []
    for space in board.spaces:
        place, deed = _place_of(space.number, board.size), owned.get(space.number)
        here = [each for each in view.players if each.position == space.number and not each.out]
        fill = (
            elements.tint(looks[deed.owner].colour, 0.2)
            if deed
            else _PLAIN_FILLS.get(space.type, PAPER)
        )
        yield place.turned("".join(_ground(place, fill, colours.get(space.group), deed)))
        yield _name(wording, space, place, is_owned=deed is not None, is_crowded=bool(here))
        if deed:
            yield from _belongings(place, deed, looks[deed.owner])
        movers += _movers(place, here, looks)
    yield from movers


def _ground(
    place: _Place, fill: str, band: str | None, deed: OwnedProperty | None
) -> Iterator[str]:
    whole = -DEPTH / 2, -place.breadth / 2, DEPTH, place.breadth
    yield rect(*whole, "url(#mortgaged)" if deed and deed.mortgaged else fill)
    if band:
        yield rect(
            place.inward * (DEPTH - _BAND) / 2 - _BAND / 2, whole[1], _BAND, place.breadth, band
        )
    yield rect(*whole, "none", f'stroke="{INK}" stroke-width="1.5"')


def _name(
    wording: Wording, space: Space, place: _Place, *, is_owned: bool, is_crowded: bool
) -> str:
    inner, outer = _BAND * bool(space.group), _BADGE * is_owned
    taken = 2 * _radius(place) + 6 if is_crowded and not place.is_corner else 0
    x, y = place.at((outer - inner) / 2, -taken / 2)
    width, height, turn = DEPTH - inner - outer - 10.0, place.breadth - 6 - taken, ""
    if place.is_upright and place.breadth > _WIDE_ENOUGH:
        width, height = height, width
    elif place.is_upright:
        turn = " rotate(-90)"
    if is_crowded and place.is_corner:
        y, height = y - DEPTH / 2 + 38, 66
    cost = "" if is_owned else _cost(wording, space)
    below = min(18, height / 3) if cost and height > 33 else 0
    sizes = (30, 12) if place.is_corner else (22, 9)
    name, box = wording.spaces[space.number], (width, height - below)
    drawing = label(name, 0, -below / 2, box, sizes, bold=place.is_corner)
    if below:
        middle = min((height - below) / 2, 44)
        drawing += label(cost, 0, middle, (width, below), (17, 9), bold=True)
    return f'<g transform="translate({x:.1f} {y:.1f}){turn}">{drawing}</g>'


def _cost(wording: Wording, space: Space) -> str:
    amount = space.amount if space.type is SpaceType.TAX else space.price
    parts = amount and wording.money(amount), space.percent and f"{space.percent}%"
    return " / ".join(part for part in parts if part)


def _belongings(place: _Place, deed: OwnedProperty, look: Look) -> Iterator[str]:
    x, y = place.at(-(DEPTH - _BADGE) / 2 + 1)
    side = _BADGE - 4
    yield rect(x - side / 2, y - side / 2, side, side, look.colour, 'rx="7"')
    yield label(
        look.mark, x, y, (side - 2, 26), (24, 8), fill=elements.ink_on(look.colour), bold=True
    )
    band, count = (DEPTH - _BAND) / 2, deed.buildings or 0
    if count == CASTLE:
        yield elements.castle(*place.at(band))
    elif count:
        size = min(place.breadth / 4 - 1, 22)
        for index in range(count):
            yield elements.cottage(*place.at(band, (index - (count - 1) / 2) * (size + 0.5)), size)


def _radius(place: _Place) -> float:
    """Of a mover. It leaves half of a space for its name."""
    return min(place.breadth / 4 - 2, 23)


def _movers(place: _Place, players: list[GamePlayer], looks: Mapping[str, Look]) -> Iterator[str]:
    """In a row beside the name; in a corner, in up to two."""
    radius = _radius(place)
    rows = [players[:4], players[4:]] if place.is_corner else [players]
    room = DEPTH - 2 * radius - (12 if place.is_corner else _BAND + _BADGE)
    for number, row in enumerate(rows):
        gap = min(2 * radius + 8, room / max(len(row) - 1, 1))
        across = place.breadth / 2 - radius - 5 - number * 2 * radius
        for index, player in enumerate(row):
            x, y = place.at((index - (len(row) - 1) / 2) * gap, across)
            yield elements.disc(x, y, radius, *looks[player.id])
            for bar in (-14, 14) if player.in_jail else ():
                yield rect(x + bar - 2, y - radius - 6, 4, 2 * radius + 12, INK)
