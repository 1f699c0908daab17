"""The picture of a position: the ring, and in its middle whose move it is and everybody's cash."""

from collections.abc import Iterator, Mapping

from service.engine.facts.views import GamePlayer, PositionView
from service.games.model import Game
from service.games.views import GameView, present
from service.pictures import elements, fonts, ring
from service.pictures.elements import FAINT, INK, label, rect
from service.pictures.ring import DEPTH, SIZE, Look
from service.rulesets.types import CASTLE, Building
from service.text.briefing import headline, mortgaged, pot, round_of, whereabouts
from service.text.wording import Wording

_LEFT = DEPTH + 26
_WIDTH = SIZE - 2 * _LEFT
_ROWS_FROM, _ROWS_TO = DEPTH + 210, SIZE - DEPTH - 48
_HATCHING = (
    '<pattern id="mortgaged" width="14" height="14" patternUnits="userSpaceOnUse" '
    'patternTransform="rotate(45)"><rect width="14" height="14" fill="#e3e5e8"/>'
    '<rect width="5" height="14" fill="#b4bac1"/></pattern>'
)


def draw(game: Game, wording: Wording) -> str:
    view = present(game, wording)
    looks, news = _looks(game), headline(wording, view, paused=view.paused)
    return _picture(
        news,
        *ring.draw(wording, view, looks),
        *_heading(wording, view),
        label(news, SIZE / 2, DEPTH + 146, (_WIDTH, 104), (44, 18), bold=True),
        *_players(wording, view, looks),
        *_key(wording, view),
    )


def draw_empty(wording: Wording) -> str:
    """The board before anybody has sat down."""
    name, about = wording.phrase("name"), wording.phrase("description")
    nothing = PositionView(players=[], properties=[], trades=[], rent_claims=[])
    return _picture(
        name,
        *ring.draw(wording, nothing, {}),
        label(name, SIZE / 2, SIZE / 2 - 70, (_WIDTH, 180), (72, 24), bold=True),
        label(about, SIZE / 2, SIZE / 2 + 120, (_WIDTH, 170), (28, 14), fill=FAINT)
        if about
        else "",
    )


def _picture(title: str, *parts: str) -> str:
    return "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIZE} {SIZE}" role="img" ',
            f'width="{SIZE}" height="{SIZE}" font-family="{fonts.FAMILY}"  ',
            'font-stretch="condensed">',
            f"<title>{elements.as_text(title)}</title><defs>{_HATCHING}</defs>",
            rect(0, 0, SIZE, SIZE, "#e4f1ec"),
            *parts,
            "</svg>",
        ]
    )


def _looks(game: Game) -> dict[str, Look]:
    """Initials, if they tell the players apart; else the numbers of the seats."""
    players = game.position.players
    colours = {mover.id: mover.color or INK for mover in game.board.definition.movers}
    marks = [player.name[0].upper() for player in players]
    if len(set(marks)) < len(marks) or not all(m.isalnum() and fonts.covers(m) for m in marks):
        marks = [str(seat) for seat in range(1, len(players) + 1)]
    return {p.id: Look(colours[p.mover], mark) for p, mark in zip(players, marks, strict=True)}


def _heading(wording: Wording, view: GameView) -> Iterator[str]:
    turn, right = view.turn, _LEFT + _WIDTH - 60
    if turn and turn.speed_die:
        yield elements.speed_die(right, DEPTH + 22, 60, turn.speed_die)
        right -= 70
    box = right - _LEFT - 90, 32
    name = view.name or wording.phrase("name")
    yield label(name, _LEFT, DEPTH + 34, box, (28, 14), bold=True, anchor="start")
    notes = [round_of(wording, turn, view.options.max_rounds)] if turn else []
    if view.pot:
        notes.append(pot(wording, view.pot))
    yield label(" · ".join(notes), _LEFT, DEPTH + 68, box, (26, 14), fill=FAINT, anchor="start")
    for index, face in enumerate(reversed(turn.dice or ()) if turn else ()):
        yield elements.die(right - 70 * index, DEPTH + 22, 60, face)


def _players(wording: Wording, view: GameView, looks: Mapping[str, Look]) -> Iterator[str]:
    height = min((_ROWS_TO - _ROWS_FROM) / max(len(view.players), 1), 104)
    marked = view.turn.waiting_for if view.turn else view.result.winners if view.result else []
    for index, player in enumerate(view.players):
        top, look = _ROWS_FROM + index * height, looks[player.id]
        if player.id in marked:
            fill, edge = (
                elements.tint(look.colour, 0.16),
                f'stroke="{look.colour}" stroke-width="5"',
            )
        else:
            fill, edge = "#fff", ""
        row = rect(_LEFT, top + 4, _WIDTH, height - 8, fill, f'rx="14" {edge}')
        row += "".join(_row(wording, player, look, top + height / 2, height))
        yield f'<g opacity="0.55">{row}</g>' if player.out else row


def _row(
    wording: Wording, player: GamePlayer, look: Look, y: float, height: float
) -> Iterator[str]:
    left, right, size = _LEFT + 84, _LEFT + _WIDTH - 16, round(min(height * 0.62, 42))
    yield elements.disc(_LEFT + 44, y, min(height / 2 - 12, 25), *look)
    cash = "" if player.out else wording.money(player.cash)
    if cash:
        yield label(cash, right, y, (200, size), (size, 12), bold=True, anchor="end")
    room = right - left - min(fonts.width(cash, size, bold=True), 200) - 20
    place = whereabouts(wording, player.position, in_jail=bool(player.in_jail), is_out=player.out)
    if height > 75:
        yield label(player.name, left, y - 15, (room, 20), (36, 20), bold=True, anchor="start")
        yield label(place, left, y + 22, (room, 16), (24, 16), fill=FAINT, anchor="start")
    else:
        half = room / 2 - 5
        yield label(player.name, left, y, (half, 20), (size, 20), bold=True, anchor="start")
        yield label(place, left + half + 10, y, (half, 16), (22, 16), fill=FAINT, anchor="start")


def _key(wording: Wording, view: GameView) -> Iterator[str]:
    """What the signs mean, of those that are in the picture."""
    built, x, y = {deed.buildings or 0 for deed in view.properties}, _LEFT + 16.0, SIZE - DEPTH - 25
    signs: list[tuple[str, str]] = []
    if built - {0, CASTLE}:
        signs.append((elements.cottage(0, 0, 22), wording.word(Building.COTTAGE, "one")))
    if CASTLE in built:
        signs.append((elements.castle(0, 0), wording.word(Building.CASTLE, "one")))
    if any(deed.mortgaged for deed in view.properties):
        signs.append(
            (rect(-16, -13, 32, 26, "url(#mortgaged)", f'stroke="{INK}"'), mortgaged(wording))
        )
    for sign, meaning in signs:
        text = label(meaning, 24, 0, (156, 20), (24, 12), fill=FAINT, anchor="start")
        yield f'<g transform="translate({x:.1f} {y})">{sign}{text}</g>'
        x += _WIDTH / 3
