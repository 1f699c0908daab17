"""The boardwalk, the Chance deck and the cars."""

from service.rulesets.board import Card, Deck, Edition, Mover, Space, SpaceGroup, SpaceType
from service.rulesets.options import GameOptions

CHANCE = "chance"
REST_ROOMS = 10
GO_TO_REST_ROOMS = 26


def _amusement(space: int, name: str, icon: str, group: str, price: int) -> Space:
    return Space(space, SpaceType.AMUSEMENT, name, icon, group, price, rents=(price, 2 * price))


def _chance(space: int) -> Space:
    return Space(space, SpaceType.CARD, "Chance", "❓", deck=CHANCE)


def _railroad(space: int, line: str) -> Space:
    return Space(space, SpaceType.RAILROAD, f"{line} Line Railroad", "🚂")


BOARD = (
    Space(0, SpaceType.GO, "GO", "🏁", amount=2),
    _chance(1),
    _amusement(2, "Balloon Stand", "🎈", "purple", 1),
    _amusement(3, "Cotton Candy", "🍭", "purple", 1),
    _chance(4),
    _railroad(5, "Yellow"),
    _amusement(6, "Puppet Show", "🎭", "white", 2),
    _amusement(7, "Magic Show", "🎩", "white", 2),
    Space(8, SpaceType.TAX, "Fireworks", "🎆", amount=2),
    _chance(9),
    Space(REST_ROOMS, SpaceType.REST_ROOMS, "Rest Rooms", "🚻"),
    _amusement(11, "Merry-Go-Round", "🎠", "magenta", 2),
    _amusement(12, "Paddle Boats", "🚣", "magenta", 2),
    _railroad(13, "Green"),
    _amusement(14, "Water Slide", "🌊", "orange", 3),
    _amusement(15, "Miniature Golf", "⛳", "orange", 3),
    Space(16, SpaceType.LOOSE_CHANGE, "Loose Change", "💰"),
    _chance(17),
    _amusement(18, "Video Arcade", "👾", "red", 3),
    _amusement(19, "Haunted House", "👻", "red", 3),
    _chance(20),
    _railroad(21, "Blue"),
    _amusement(22, "Helicopter Ride", "🚁", "yellow", 4),
    _amusement(23, "Pony Ride", "🐴", "yellow", 4),
    Space(24, SpaceType.TAX, "Water Show", "🐬", amount=2),
    _chance(25),
    Space(GO_TO_REST_ROOMS, SpaceType.GO_TO_REST_ROOMS, "Go to Rest Rooms", "👉", amount=3),
    _amusement(27, "Bumper Cars", "💥", "green", 4),
    _amusement(28, "Ferris Wheel", "🎡", "green", 4),
    _railroad(29, "Red"),
    _amusement(30, "Loop the Loop", "🌀", "blue", 5),
    _amusement(31, "Roller Coaster", "🎢", "blue", 5),
)

_COLOURS = {
    "purple": "#8e4ec6",
    "white": "#ffffff",
    "magenta": "#e255a1",
    "orange": "#f7931e",
    "red": "#e5383b",
    "yellow": "#ffd60a",
    "green": "#2fa84f",
    "blue": "#2f6fde",
}
PAIRS = {colour: tuple(s.space for s in BOARD if s.group == colour) for colour in _COLOURS}

BOOTH_CARDS = {f"booth_{colour}": colour for colour in _COLOURS}
_RIDES = {"ride_green": 13, "ride_blue": 21, "ride_red": 29}
_TRIPS = {f"go_to_{space}": space for space in (0, 8, 11, 14, 18, 24, 27, 30)}
DESTINATIONS = _RIDES | _TRIPS
_TWO_COPIES = ("white", "orange", "yellow", "blue")

CARDS = {
    card.id: card
    for card in (
        *(
            Card(card, f"A free {colour} ticket booth!", 2 if colour in _TWO_COPIES else 1)
            for card, colour in BOOTH_CARDS.items()
        ),
        *(Card(card, f"All aboard the {BOARD[to].name}!", 1) for card, to in _RIDES.items()),
        *(Card(card, f"Off you go to {BOARD[to].name}!", 1) for card, to in _TRIPS.items()),
        Card("rest_rooms", "Pay $3 and hurry to the Rest Rooms.", 1),
    )
}

EDITION = Edition(
    id="junior",
    name="Monopoly Junior",
    description="Drive along the boardwalk, set up ticket booths and collect the most money.",
    min_age=5,
    min_players=2,
    max_players=4,
    dice=1,
    options=GameOptions(starting_cash=31, max_rounds=1_000, bot_delay_ms=0),
    movers=(
        Mover("red", "Red car", "🚗", "#c1121f"),
        Mover("blue", "Blue car", "🚙", "#1d4ed8"),
        Mover("green", "Green car", "🚜", "#15703a"),
        Mover("yellow", "Yellow car", "🚕", "#8a6100"),
    ),
    spaces=BOARD,
    groups=tuple(
        SpaceGroup(colour, colour.title(), css, PAIRS[colour], ("Ticket", "With both booths"))
        for colour, css in _COLOURS.items()
    ),
    decks=(Deck(CHANCE, "Chance", tuple(CARDS.values())),),
)
