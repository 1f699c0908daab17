"""Moving along the boardwalk, and what each space and card does."""

from service.engine.core.position import Player, RollStep
from service.engine.core.table import Table
from service.engine.facts.events import EventType, Reason
from service.engine.facts.vocabulary import BANK, POT
from service.engine.junior.board import (
    BOARD,
    BOOTH_CARDS,
    CARDS,
    CHANCE,
    DESTINATIONS,
    GO_TO_REST_ROOMS,
    REST_ROOMS,
)
from service.engine.junior.position import BoothStep, JuniorPosition
from service.rulesets.board import Space, SpaceType


def drive(table: Table[JuniorPosition], player: Player, steps: int, reason: Reason) -> None:
    laps, place = divmod(player.position + steps, len(BOARD))
    table.move(player, BOARD[place], steps, reason)
    if laps:
        table.pay(BANK, player.id, BOARD[0].amount, Reason.SALARY, "at GO")
    _land(table, player, BOARD[place])


def _land(table: Table[JuniorPosition], player: Player, space: Space) -> None:
    match space.type:
        case SpaceType.AMUSEMENT:
            _visit(table, player, space)
        case SpaceType.RAILROAD:
            table.position.steps.append(RollStep(player.id))
        case SpaceType.TAX:
            _charge(table, player, POT, space.amount, Reason.TAX, f"to see the {space.name}")
        case SpaceType.LOOSE_CHANGE:
            table.pay(POT, player.id, table.position.pot, Reason.POT, "of Loose Change")
        case SpaceType.GO_TO_REST_ROOMS:
            _go_to_rest_rooms(table, player, Reason.SPACE)
        case SpaceType.CARD:
            _draw(table, player)


def _charge(
    table: Table[JuniorPosition],
    player: Player,
    payee: str,
    amount: int,
    reason: Reason,
    what: str,
    space: int | None = None,
) -> bool:
    """J12: the player pays what they can. True if that was all of it."""
    paid = min(amount, player.cash)
    table.pay(player.id, payee, paid, reason, what, space)
    return paid == amount


def _visit(table: Table[JuniorPosition], player: Player, amusement: Space) -> None:
    position, space = table.position, amusement.space
    owner = position.booths.get(space)
    if owner is None:
        what = f"for a booth on {amusement.name}"
        if position.booths_left(player) and _charge(
            table, player, BANK, amusement.price, Reason.PURCHASE, what, space
        ):
            place_booth(table, player, space)
    elif owner != player.id:
        what = f"for a ticket to {amusement.name}"
        _charge(table, player, owner, position.rent(space), Reason.RENT, what, space)


def _go_to_rest_rooms(table: Table[JuniorPosition], player: Player, reason: Reason) -> None:
    fare = BOARD[GO_TO_REST_ROOMS].amount
    _charge(table, player, POT, fare, Reason.TAX, "for the trip to the Rest Rooms")
    if player.cash:
        table.move(player, BOARD[REST_ROOMS], None, reason)


def _draw(table: Table[JuniorPosition], player: Player) -> None:
    position = table.position
    card = table.luck.draw(CHANCE)
    table.luck.put_under(CHANCE, card)
    table.show_card(player, CHANCE, card, CARDS[card].text)
    if card in DESTINATIONS:
        drive(table, player, (DESTINATIONS[card] - player.position) % len(BOARD), Reason.CARD)
    elif card not in BOOTH_CARDS:
        _go_to_rest_rooms(table, player, Reason.CARD)
    elif position.booths_left(player):
        if position.is_paired(BOOTH_CARDS[card]):
            _draw(table, player)
        else:
            position.steps.append(BoothStep(player.id, BOOTH_CARDS[card]))


def place_booth(table: Table[JuniorPosition], player: Player, space: int) -> None:
    if space in table.position.booths:
        remove_booth(table, space)
    table.position.booths[space] = player.id
    text = f"{player.name} put a ticket booth on {BOARD[space].name}."
    table.tell(EventType.BOOTH_PLACED, text, player=player.id, space=space)


def remove_booth(table: Table[JuniorPosition], space: int) -> None:
    owner = table.position.player(table.position.booths.pop(space))
    text = f"{owner.name}'s ticket booth came off {BOARD[space].name}."
    table.tell(EventType.BOOTH_REMOVED, text, player=owner.id, space=space)
