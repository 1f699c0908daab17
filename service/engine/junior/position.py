"""A position under the junior rules."""

from service.engine.core.play import Play
from service.engine.core.position import Player, PlayerStep, Position, RollStep
from service.engine.facts.vocabulary import Phase


class BoothStep(PlayerStep, tag="booth"):
    """A free booth that is still to be placed."""

    phase = Phase.PLACE_BOOTH

    group: str


class JuniorPosition(Position[Player, RollStep | BoothStep], tag="junior", kw_only=True):
    booths: dict[int, str] = {}

    def booths_left(self, player: Player) -> int:
        supply = 12 if len(self.players) == 2 else 10
        return supply - sum(owner == player.id for owner in self.booths.values())

    def is_in_one_hand(self, group: str) -> bool:
        """Whether one player has all the amusements of the colour."""
        owners = {self.booths.get(space) for space in self.board.groups[group]}
        return len(owners) == 1 and None not in owners

    def rent(self, space: int) -> int:
        amusement = self.board.spaces[space]
        single, double = amusement.rents
        return double if self.is_in_one_hand(amusement.group) else single

    def free_booth_spaces(self, player: Player, group: str) -> list[int]:
        """J11: where a free booth may go. Nowhere, if one player has the whole colour."""
        spaces = self.board.groups[group]
        if empty := [space for space in spaces if space not in self.booths]:
            return empty
        if self.is_in_one_hand(group):
            return []
        return [space for space in spaces if self.booths[space] != player.id]


JuniorPlay = Play[JuniorPosition]
