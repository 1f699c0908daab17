"""The few SVG elements that the picture is made of. All text passes through `label`."""

import re
import unicodedata
from html import escape

from service import lanes
from service.engine.facts.vocabulary import SpeedDie
from service.pictures import fonts

INK, PAPER, FAINT = "#1f2933", "#fffdf7", "#5f6b76"
_NOT_XML = re.compile("[\ufffe\uffff]")


def rect(x: float, y: float, width: float, height: float, fill: str, more: str = "") -> str:
    size = f'width="{width:.1f}" height="{height:.1f}"'
    return f'<rect x="{x:.1f}" y="{y:.1f}" {size} fill="{fill}" {more}/>'


def as_text(text: str) -> str:
    return escape(_NOT_XML.sub("", text), quote=False)


def label(
    text: str,
    x: float,
    y: float,
    box: tuple[float, float],
    sizes: tuple[int, int],
    *,
    fill: str = INK,
    bold: bool = False,
    anchor: str = "middle",
) -> str:
    """Text that fits a box, whose middle is at the height `y`."""
    lanes.give_way()
    size, lines = fonts.fit(text, *box, sizes, bold)
    if _is_right_to_left(text):
        lines = tuple(f"\u202b{line}\u202c" for line in lines)
    top = y + size * (0.35 - 0.55 * (len(lines) - 1))
    style = (
        f'font-size="{size}" fill="{fill}" text-anchor="{anchor}"' + bold * ' font-weight="bold"'
    )
    return "".join(
        f'<text x="{x:.1f}" y="{top + 1.1 * size * index:.1f}" {style}>{as_text(line)}</text>'
        for index, line in enumerate(lines)
    )


def _is_right_to_left(text: str) -> bool:
    """By most of its letters, as it may begin with a name in another script."""
    directions = [] if text.isascii() else list(map(unicodedata.bidirectional, text))
    return directions.count("R") + directions.count("AL") > directions.count("L")


def disc(x: float, y: float, radius: float, colour: str, mark: str) -> str:
    """A player's mover."""
    circle = f'<circle cx="{x:.1f}" cy="{y:.1f}"'
    size = round(radius * 1.25)
    return (
        f'{circle} r="{radius + 4:.1f}" fill="{INK}"/>'
        f'{circle} r="{radius + 1:.1f}" fill="{colour}" stroke="#fff" stroke-width="3"/>'
        + label(mark, x, y, (1.6 * radius, size), (size, 6), fill=ink_on(colour), bold=True)
    )


def cottage(x: float, y: float, size: float) -> str:
    return _building(x, y, size, size, "#fff")


def castle(x: float, y: float) -> str:
    """Its white edge shows it on a red group too."""
    return _building(x, y - 1, 32, 32, "#fff") + _building(x, y, 22, 22, "#e11d2e")


def _building(x: float, y: float, width: float, height: float, fill: str) -> str:
    """Around its middle."""
    left, right, top, base = x - width / 2, x + width / 2, y - height / 2, y + height / 2
    eaves = top + height * 0.42
    corners = (left, base), (left, eaves), (x, top), (right, eaves), (right, base)
    points = " ".join(f"{across:.1f},{down:.1f}" for across, down in corners)
    outline = f'stroke="{INK}" stroke-width="1.5" stroke-linejoin="round"'
    return f'<polygon points="{points}" fill="{fill}" {outline}/>'


_PIPS = {0: "", 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
"""Places in a grid of three by three."""
_YELLOW = "#ffd60a"
_ARROW = "M10 25h24v-11l17 16-17 16v-11h-24z"
_BUS = (
    "M8 16h40l5 13v12h-45z M12 20v9h9v-9z M25 20v9h9v-9z M38 20v9h11l-4-9z"
    "M14 43a5 5 0 1 1 0 .1z M37 43a5 5 0 1 1 0 .1z"
)


def die(x: float, y: float, size: float, face: int, fill: str = "#fff") -> str:
    pips = (
        f'<circle cx="{x + size * (0.26 + 0.24 * (place % 3)):.1f}" '
        f'cy="{y + size * (0.26 + 0.24 * (place // 3)):.1f}" r="{size * 0.09:.1f}" fill="{INK}"/>'
        for place in map(int, _PIPS[face])
    )
    return rect(
        x, y, size, size, fill, f'rx="{size / 6:.1f}" stroke="{INK}" stroke-width="2"'
    ) + "".join(pips)


def speed_die(x: float, y: float, size: float, face: SpeedDie) -> str:
    """It is yellow. `onward` is an arrow, and the bus is seen from the side."""
    if face.pips:
        return die(x, y, size, face.pips, _YELLOW)
    sign = _BUS if face is SpeedDie.BUS else _ARROW
    placed = f'transform="translate({x:.1f} {y:.1f}) scale({size / 60:.2f})"'
    return die(x, y, size, 0, _YELLOW) + f'<path d="{sign}" fill="{INK}" {placed}/>'


def _channels(colour: str) -> list[int]:
    return list(bytes.fromhex(colour[1:]))


def tint(colour: str, strength: float) -> str:
    return "#" + bytes(round(255 - (255 - each) * strength) for each in _channels(colour)).hex()


def ink_on(colour: str) -> str:
    red, green, blue = _channels(colour)
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 160 else "#fff"
