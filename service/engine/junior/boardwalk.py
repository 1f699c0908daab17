"""A position under the junior rules, and what each space and card of the boardwalk does."""

from typing import Self

from service.engine.core.play import Play
from service.engine.core.position import Player, PlayerStep, Position, RollStep
from service.engine.facts.events import CardDrawn, Event, Paid
from service.engine.facts.vocabulary import BANK, POT, Obstacle, Phase, Reason
from service.rulesets.board import Space
from service.rulesets.types import EffectType, SpaceType
from service.shapes import message


class BoothStep(PlayerStep, tag="booth"):
    """A free booth that is still to be placed."""

    phase = Phase.PLACE_BOOTH

    group: str


JuniorStep = RollStep | BoothStep


class JuniorPosition(Position[Player, JuniorStep], tag="junior", kw_only=True):
    booths: dict[int, str] = {}

    def copy(self) -> Self:
        copied = super().copy()
        copied.booths = self.booths.copy()
        return copied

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


class BoothPlaced(Event):
    """`player` put a ticket booth on `space`."""

    sentence = message("{player} put {a_booth} on {space}.")

    player: str
    space: int


class BoothRemoved(Event):
    """The booth of `player` came off `space`."""

    sentence = message("{player} had to take {a_booth} off {space}.")

    player: str
    space: int


def drive(play: JuniorPlay, player: Player, steps: int, reason: Reason) -> None:
    board = play.position.board
    laps, space = divmod(player.space + steps, board.size)
    play.move(player, space, steps, reason)
    if laps:
        play.pay(Paid(BANK, player.id, board.spaces[0].amount, Reason.SALARY))
    _land(play, player, board.spaces[space])


def _land(play: JuniorPlay, player: Player, space: Space) -> None:
    match space.type:
        case SpaceType.AMUSEMENT:
            _visit(play, player, space)
        case SpaceType.RAILROAD:
            play.position.steps.append(RollStep(player.id))
        case SpaceType.TAX:
            _charge(play, player, Paid(player.id, POT, space.amount, Reason.TAX))
        case SpaceType.LOOSE_CHANGE:
            play.pay(Paid(POT, player.id, play.position.pot, Reason.POT))
        case SpaceType.GO_TO_REST_ROOMS:
            _go_to_rest_rooms(play, player, space.amount, Reason.SPACE)
        case SpaceType.CARD:
            _draw(play, player, space.deck)


def _charge(play: JuniorPlay, player: Player, payment: Paid) -> bool:
    """J12: the player pays what they can. True if that was all of it."""
    if player.cash < payment.amount:
        payment.owed, payment.amount = payment.amount, player.cash
    play.pay(payment)
    return payment.owed is None


def _visit(play: JuniorPlay, player: Player, amusement: Space) -> None:
    position, space = play.position, amusement.number
    owner = position.booths.get(space)
    if owner is None:
        price = Paid(player.id, BANK, amusement.price, Reason.PURCHASE, space)
        if position.booths_left(player) and _charge(play, player, price):
            place_booth(play, player, space)
    elif owner != player.id:
        _charge(play, player, Paid(player.id, owner, position.rent(space), Reason.RENT, space))


def _go_to_rest_rooms(play: JuniorPlay, player: Player, fare: int, reason: Reason) -> None:
    _charge(play, player, Paid(player.id, POT, fare, Reason.TAX))
    if player.cash:
        [rest_rooms] = play.position.board.of_type(SpaceType.REST_ROOMS)
        play.move(player, rest_rooms, None, reason)


def _draw(play: JuniorPlay, player: Player, deck: str) -> None:
    board = play.position.board
    card = play.luck.draw(deck)
    play.luck.put_under(deck, card)
    effect = board.decks[deck][card].effect
    if effect.group:
        _free_booth(play, player, effect.group, CardDrawn(player.id, deck, card))
        return
    play.tell(CardDrawn(player.id, deck, card))
    if effect.type is EffectType.ADVANCE:
        drive(play, player, board.distance(player.space, effect.space or 0), Reason.CARD)
    else:
        _go_to_rest_rooms(play, player, board.rest_rooms_fare, Reason.CARD)


def _free_booth(play: JuniorPlay, player: Player, group: str, drawn: CardDrawn) -> None:
    """J11."""
    position = play.position
    if not position.booths_left(player):
        drawn.obstacle = Obstacle.NO_BOOTH_LEFT
    elif position.is_in_one_hand(group):
        drawn.obstacle = Obstacle.GROUP_TAKEN
    else:
        position.steps.append(BoothStep(player.id, group))
    play.tell(drawn)
    if drawn.obstacle is Obstacle.GROUP_TAKEN:
        _draw(play, player, drawn.deck)


def place_booth(play: JuniorPlay, player: Player, space: int) -> None:
    if space in play.position.booths:
        remove_booth(play, space)
    play.position.booths[space] = player.id
    play.tell(BoothPlaced(player.id, space))


def remove_booth(play: JuniorPlay, space: int) -> None:
    play.tell(BoothRemoved(play.position.booths.pop(space), space))
