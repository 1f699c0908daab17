"""Moving along the boardwalk, and what each space and card does."""

from service.engine.core.position import Player, RollStep
from service.engine.core.table import Table
from service.engine.facts.events import Happening, Reason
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
from service.engine.junior.position import BoothStep, Junior
from service.rulesets.board import Kind, Space


def drive(table: Table[Junior], player: Player, steps: int, reason: Reason) -> None:
    laps, place = divmod(player.position + steps, len(BOARD))
    table.move(player, BOARD[place], steps, reason)
    if laps:
        table.pay(BANK, player.id, BOARD[0].amount, Reason.SALARY, "at GO")
    _land(table, player, BOARD[place])


def _land(table: Table[Junior], player: Player, space: Space) -> None:
    match space.type:
        case Kind.AMUSEMENT:
            _visit(table, player, space)
        case Kind.RAILROAD:
            table.game.steps.append(RollStep(player.id))
        case Kind.TAX:
            _charge(table, player, POT, space.amount, Reason.TAX, f"to see the {space.name}")
        case Kind.LOOSE_CHANGE:
            table.pay(POT, player.id, table.game.pot, Reason.POT, "of Loose Change")
        case Kind.GO_TO_REST_ROOMS:
            _go_to_rest_rooms(table, player, Reason.SPACE)
        case Kind.CARD:
            _draw(table, player)


def _charge(
    table: Table[Junior],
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


def _visit(table: Table[Junior], player: Player, amusement: Space) -> None:
    game, space = table.game, amusement.space
    owner = game.booths.get(space)
    if owner is None:
        what = f"for a booth on {amusement.name}"
        if game.booths_left(player) and _charge(
            table, player, BANK, amusement.price, Reason.PURCHASE, what, space
        ):
            place_booth(table, player, space)
    elif owner != player.id:
        what = f"for a ticket to {amusement.name}"
        _charge(table, player, owner, game.rent(space), Reason.RENT, what, space)


def _go_to_rest_rooms(table: Table[Junior], player: Player, reason: Reason) -> None:
    fare = BOARD[GO_TO_REST_ROOMS].amount
    _charge(table, player, POT, fare, Reason.TAX, "for the trip to the Rest Rooms")
    if player.cash:
        table.move(player, BOARD[REST_ROOMS], None, reason)


def _draw(table: Table[Junior], player: Player) -> None:
    game = table.game
    card = table.luck.draw(CHANCE)
    table.luck.put_under(CHANCE, card)
    table.show_card(player, CHANCE, card, CARDS[card].text)
    if card in DESTINATIONS:
        drive(table, player, (DESTINATIONS[card] - player.position) % len(BOARD), Reason.CARD)
    elif card not in BOOTH_CARDS:
        _go_to_rest_rooms(table, player, Reason.CARD)
    elif game.booths_left(player):
        if game.is_paired(BOOTH_CARDS[card]):
            _draw(table, player)
        else:
            game.steps.append(BoothStep(player.id, BOOTH_CARDS[card]))


def place_booth(table: Table[Junior], player: Player, space: int) -> None:
    if space in table.game.booths:
        remove_booth(table, space)
    table.game.booths[space] = player.id
    text = f"{player.name} put a ticket booth on {BOARD[space].name}."
    table.tell(Happening.BOOTH_PLACED, text, player=player.id, space=space)


def remove_booth(table: Table[Junior], space: int) -> None:
    owner = table.game.player(table.game.booths.pop(space))
    text = f"{owner.name}'s ticket booth came off {BOARD[space].name}."
    table.tell(Happening.BOOTH_REMOVED, text, player=owner.id, space=space)
