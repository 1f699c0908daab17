"""A position of Monopoly Junior."""

from service.engine.core.position import Player, PlayerStep, Position, RollStep
from service.engine.facts.vocabulary import Phase
from service.engine.junior.board import BOARD, PAIRS


class BoothStep(PlayerStep, tag="booth"):
    """A free booth that is still to be placed."""

    phase = Phase.PLACE_BOOTH
    task = "place a ticket booth"

    colour: str


class JuniorPosition(Position[Player, RollStep | BoothStep], tag="junior", kw_only=True):
    pot_name = "Loose Change"

    booths: dict[int, str] = {}

    def booths_left(self, player: Player) -> int:
        supply = 12 if len(self.players) == 2 else 10
        return supply - sum(owner == player.id for owner in self.booths.values())

    def is_paired(self, colour: str) -> bool:
        """Whether one player has both amusements of the colour."""
        first, second = (self.booths.get(space) for space in PAIRS[colour])
        return first is not None and first == second

    def rent(self, space: int) -> int:
        single, double = BOARD[space].rents
        return double if self.is_paired(BOARD[space].group) else single

    def free_booth_spaces(self, player: Player, colour: str) -> list[int]:
        """J11: where a free booth may go. Nowhere, if one player has the pair."""
        if empty := [space for space in PAIRS[colour] if space not in self.booths]:
            return empty
        if self.is_paired(colour):
            return []
        return [space for space in PAIRS[colour] if self.booths[space] != player.id]
