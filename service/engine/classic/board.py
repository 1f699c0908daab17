"""The board and its groups."""

from collections.abc import Collection

from msgspec.structs import replace

from service.rulesets.board import Space, SpaceGroup, SpaceType

SHOW_TIME = "show_time"
MAGIC_MOMENTS = "magic_moments"
JAIL = 10
GO_TO_JAIL = 30
FINE = 50
CASTLE = 5
"""A castle counts as a site's fifth building."""
COTTAGES = 32
CASTLES = 12


def _deed(space: int, kind: SpaceType, name: str, icon: str, group: str, price: int) -> Space:
    loan = price // 2
    interest = -(-loan // 10)
    return Space(
        space, kind, name, icon, group, price, mortgage_value=loan, unmortgage_cost=loan + interest
    )


def _site(space: int, name: str, icon: str, group: str, price: int, *rents: int) -> Space:
    side_of_board = space // 10 + 1
    return replace(
        _deed(space, SpaceType.SITE, name, icon, group, price),
        rents=rents,
        group_rent=2 * rents[0],
        building_price=50 * side_of_board,
    )


def _transport(space: int, name: str, icon: str) -> Space:
    deed = _deed(space, SpaceType.TRANSPORT, name, icon, "transport", 200)
    return replace(deed, rents=(25, 50, 100, 200))


def _power(space: int, name: str, icon: str) -> Space:
    return replace(
        _deed(space, SpaceType.POWER, name, icon, "power", 150), rent_multipliers=(4, 10)
    )


def _show_time(space: int) -> Space:
    return Space(space, SpaceType.CARD, "Show Time", "🎬", deck=SHOW_TIME)


def _magic_moments(space: int) -> Space:
    return Space(space, SpaceType.CARD, "Magic Moments", "🌠", deck=MAGIC_MOMENTS)


BOARD = (
    Space(0, SpaceType.GO, "Go", "🏁", amount=200),
    _site(1, "Snow White and the Seven Dwarfs", "💎", "brown", 60, 2, 10, 30, 90, 160, 250),
    _magic_moments(2),
    _site(3, "Pinocchio", "🦗", "brown", 60, 4, 20, 60, 180, 320, 450),
    Space(4, SpaceType.TAX, "Scrooge McDuck's Tax", "💰", amount=200),
    _transport(5, "Aladdin's Flying Carpet", "🌙"),
    _site(6, "Fantasia", "🎼", "light_blue", 100, 6, 30, 90, 270, 400, 550),
    _show_time(7),
    _site(8, "Dumbo", "🎪", "light_blue", 100, 6, 30, 90, 270, 400, 550),
    _site(9, "Bambi", "🦌", "light_blue", 120, 8, 40, 100, 300, 450, 600),
    Space(JAIL, SpaceType.JAIL, "Jail", "🔒"),
    _site(11, "Cinderella", "👠", "pink", 140, 10, 50, 150, 450, 625, 750),
    _power(12, "Magic Wand", "💫"),
    _site(13, "Alice in Wonderland", "🎩", "pink", 140, 10, 50, 150, 450, 625, 750),
    _site(14, "Peter Pan", "🐊", "pink", 160, 12, 60, 180, 500, 700, 900),
    _transport(15, "Captain Hook's Ship", "⛵"),
    _site(16, "Lady and the Tramp", "🍝", "orange", 180, 14, 70, 200, 550, 750, 950),
    _magic_moments(17),
    _site(18, "Sleeping Beauty", "💤", "orange", 180, 14, 70, 200, 550, 750, 950),
    _site(19, "101 Dalmatians", "🐾", "orange", 200, 16, 80, 220, 600, 800, 1000),
    Space(20, SpaceType.FREE_PARKING, "Free Parking", "🌳"),
    _site(21, "The Sword in the Stone", "🦉", "red", 220, 18, 90, 250, 700, 875, 1050),
    _show_time(22),
    _site(23, "The Jungle Book", "🐻", "red", 220, 18, 90, 250, 700, 875, 1050),
    _site(24, "The Aristocats", "🐈", "red", 240, 20, 100, 300, 750, 925, 1100),
    _transport(25, "Cinderella's Coach", "🎃"),
    _site(26, "Robin Hood", "🏹", "yellow", 260, 22, 110, 330, 800, 975, 1150),
    _site(27, "The Rescuers", "🐁", "yellow", 260, 22, 110, 330, 800, 975, 1150),
    _power(28, "Pixie Dust", "✨"),
    _site(29, "The Fox and the Hound", "🦊", "yellow", 280, 24, 120, 360, 850, 1025, 1200),
    Space(GO_TO_JAIL, SpaceType.GO_TO_JAIL, "Go to Jail", "🚨"),
    _site(31, "The Little Mermaid", "🐚", "green", 300, 26, 130, 390, 900, 1100, 1275),
    _site(32, "Beauty and the Beast", "🌹", "green", 300, 26, 130, 390, 900, 1100, 1275),
    _magic_moments(33),
    _site(34, "Aladdin", "🧞", "green", 320, 28, 150, 450, 1000, 1200, 1400),
    _transport(35, "Cruella's Car", "🚗"),
    _show_time(36),
    _site(37, "The Lion King", "🦁", "dark_blue", 350, 35, 175, 500, 1100, 1300, 1500),
    Space(38, SpaceType.TAX, "Prince John's Tax", "👑", amount=100),
    _site(39, "Toy Story", "🚀", "dark_blue", 400, 50, 200, 600, 1400, 1700, 2000),
)

_BUILDINGS = ("Bare", "1 cottage", "2 cottages", "3 cottages", "4 cottages", "Castle")


def _group(group: str, name: str, colour: str, labels: tuple[str, ...] = _BUILDINGS) -> SpaceGroup:
    return SpaceGroup(
        group, name, colour, tuple(s.space for s in BOARD if s.group == group), labels
    )


GROUPS = {
    group.id: group
    for group in (
        _group("brown", "Brown", "#8b5a3c"),
        _group("light_blue", "Light blue", "#8fd3f4"),
        _group("pink", "Pink", "#e660a4"),
        _group("orange", "Orange", "#f7931e"),
        _group("red", "Red", "#e5383b"),
        _group("yellow", "Yellow", "#ffd60a"),
        _group("green", "Green", "#2fa84f"),
        _group("dark_blue", "Dark blue", "#2748b8"),
        _group(
            "transport",
            "Modes of Transport",
            "#5c677d",
            ("With one", "With two", "With three", "With all four"),
        ),
        _group("power", "Special Powers", "#b79ced", ("With one", "With both")),
    )
}

GROUP_OF = {space: group.spaces for group in GROUPS.values() for space in group.spaces}
"""For each deed, in no set order: the spaces of its group, its own included."""

COLOUR_GROUPS = tuple(
    group.spaces for group in GROUPS.values() if BOARD[group.spaces[0]].type is SpaceType.SITE
)


def next_of(spaces: Collection[int], after: int) -> int:
    """The first of the spaces that lies ahead."""
    return min(spaces, key=lambda space: (space - after - 1) % len(BOARD))
