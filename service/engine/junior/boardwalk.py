"""Moving along the boardwalk, and what each space and card does."""

from service.engine.core.position import Player, RollStep
from service.engine.facts.event_types import Obstacle, Reason
from service.engine.facts.events import BoothPlaced, BoothRemoved, CardDrawn, Paid
from service.engine.facts.vocabulary import BANK, POT
from service.engine.junior.position import BoothStep, JuniorTable
from service.rulesets.board import Space
from service.rulesets.types import EffectType, SpaceType


def drive(table: JuniorTable, player: Player, steps: int, reason: Reason) -> None:
    board = table.position.board
    laps, space = divmod(player.space + steps, board.size)
    table.move(player, space, steps, reason)
    if laps:
        table.pay(Paid(BANK, player.id, board.spaces[0].amount, Reason.SALARY))
    _land(table, player, board.spaces[space])


def _land(table: JuniorTable, player: Player, space: Space) -> None:
    match space.type:
        case SpaceType.AMUSEMENT:
            _visit(table, player, space)
        case SpaceType.RAILROAD:
            table.position.steps.append(RollStep(player.id))
        case SpaceType.TAX:
            _charge(table, player, Paid(player.id, POT, space.amount, Reason.TAX))
        case SpaceType.LOOSE_CHANGE:
            table.pay(Paid(POT, player.id, table.position.pot, Reason.POT))
        case SpaceType.GO_TO_REST_ROOMS:
            _go_to_rest_rooms(table, player, space.amount, Reason.SPACE)
        case SpaceType.CARD:
            _draw(table, player, space.deck)


def _charge(table: JuniorTable, player: Player, payment: Paid) -> bool:
    """J12: the player pays what they can. True if that was all of it."""
    if player.cash < payment.amount:
        payment.owed, payment.amount = payment.amount, player.cash
    table.pay(payment)
    return payment.owed is None


def _visit(table: JuniorTable, player: Player, amusement: Space) -> None:
    position, space = table.position, amusement.number
    owner = position.booths.get(space)
    if owner is None:
        price = Paid(player.id, BANK, amusement.price, Reason.PURCHASE, space)
        if position.booths_left(player) and _charge(table, player, price):
            place_booth(table, player, space)
    elif owner != player.id:
        _charge(table, player, Paid(player.id, owner, position.rent(space), Reason.RENT, space))


def _go_to_rest_rooms(table: JuniorTable, player: Player, fare: int, reason: Reason) -> None:
    _charge(table, player, Paid(player.id, POT, fare, Reason.TAX))
    if player.cash:
        [rest_rooms] = table.position.board.of_type(SpaceType.REST_ROOMS)
        table.move(player, rest_rooms, None, reason)


def _draw(table: JuniorTable, player: Player, deck: str) -> None:
    board = table.position.board
    card = table.luck.draw(deck)
    table.luck.put_under(deck, card)
    effect = board.decks[deck][card].effect
    if effect.group:
        _free_booth(table, player, effect.group, CardDrawn(player.id, deck, card))
        return
    table.tell(CardDrawn(player.id, deck, card))
    if effect.type is EffectType.ADVANCE:
        drive(table, player, board.distance(player.space, effect.space or 0), Reason.CARD)
    else:
        _go_to_rest_rooms(table, player, board.rest_rooms_fare, Reason.CARD)


def _free_booth(table: JuniorTable, player: Player, group: str, drawn: CardDrawn) -> None:
    """J11."""
    position = table.position
    if not position.booths_left(player):
        drawn.obstacle = Obstacle.NO_BOOTH_LEFT
    elif position.is_in_one_hand(group):
        drawn.obstacle = Obstacle.GROUP_TAKEN
    else:
        position.steps.append(BoothStep(player.id, group))
    table.tell(drawn)
    if drawn.obstacle is Obstacle.GROUP_TAKEN:
        _draw(table, player, drawn.deck)


def place_booth(table: JuniorTable, player: Player, space: int) -> None:
    if space in table.position.booths:
        remove_booth(table, space)
    table.position.booths[space] = player.id
    table.tell(BoothPlaced(player.id, space))


def remove_booth(table: JuniorTable, space: int) -> None:
    table.tell(BoothRemoved(table.position.booths.pop(space), space))
