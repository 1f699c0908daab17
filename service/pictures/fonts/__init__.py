"""Fitting text in a box. The font is DejaVu Sans Condensed, which has most alphabets."""

import re
from functools import cache, lru_cache
from pathlib import Path

FAMILY = "'DejaVu Sans Condensed','DejaVu Sans',Arial,sans-serif"
FILES = {
    False: Path(__file__).with_name("DejaVuSansCondensed.ttf"),
    True: Path(__file__).with_name("DejaVuSansCondensed-Bold.ttf"),
}
_EMOJI = re.compile("[\u2190-\u2bff\u20e3\U0001f000-\U0001faff\U000e0020-\U000e007f]")


@cache
def _widths(bold: bool) -> dict[str, float]:
    """Of each character, as a share of the font's size."""
    from fontTools.ttLib import TTFont

    with TTFont(FILES[bold], lazy=True) as font:
        advances, size = font["hmtx"], font["head"].unitsPerEm
        return {chr(code): advances[name][0] / size for code, name in font.getBestCmap().items()}


def covers(text: str) -> bool:
    return text.isascii() or set(text) <= _widths(False).keys()


def drawable(text: str) -> str:
    """For the PNG. It leaves out the emoji that the font lacks, which would be empty boxes.

    resvg can take letters from a second font only if both fonts make as many glyphs of a line, so
    ligatures are broken up then.
    """
    text = _EMOJI.sub(lambda sign: sign[0] * covers(sign[0]), text.replace("\ufe0f", ""))
    if covers(text):
        return text
    return re.sub(">[^<]+", lambda line: re.sub("f(?=[fil])", "f\u200c", line[0]), text)


def width(text: str, size: float, bold: bool = False) -> float:
    widths = _widths(bold)
    return size * sum(widths.get(letter, 1.0) for letter in text)


@lru_cache(4_000)
def fit(
    text: str, room: float, height: float, sizes: tuple[int, int], bold: bool = False
) -> tuple[int, tuple[str, ...]]:
    """The largest of the sizes at which the text fits, and its lines. At the smallest it is cut."""
    largest, smallest = sizes
    for size in range(largest, smallest - 1, -1):
        lines, most = _wrap(text, room, size, bold), max(int(height / (size * 1.1)), 1)
        if len(lines) <= most and all(width(line, size, bold) <= room for line in lines):
            return size, tuple(lines)
    lines[most - 1 :] = [" ".join(lines[most - 1 :])] if len(lines) >= most else []
    return size, tuple(_cut(line, room, size, bold) for line in lines)


def _wrap(text: str, room: float, size: int, bold: bool) -> list[str]:
    """Between words, or after a hyphen."""
    lines: list[str] = []
    for word in text.split(" "):
        for index, part in enumerate(word.replace("-", "-\n").split("\n")):
            joined = f"{lines[-1]}{'' if index else ' '}{part}" if lines else ""
            if joined and width(joined, size, bold) <= room:
                lines[-1] = joined
            else:
                lines.append(part)
    return lines


def _cut(line: str, room: float, size: int, bold: bool) -> str:
    if width(line, size, bold) <= room:
        return line
    while line and width(f"{line}…", size, bold) > room:
        line = line[:-1]
    return f"{line.rstrip()}…"
