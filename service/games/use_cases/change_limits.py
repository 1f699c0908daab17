"""How often a seat or a table may be changed, as each change makes the log longer."""

from service.games.model import Game, Status
from service.games.rights import Caller
from service.hashes import digest
from service.shapes import message
from service.shapes.errors import CodedError

MAX_CHANGES = 200
"""Of a seat, its orders or the table. Play earns more, so that nothing is stuck for good."""
_MAX_LOBBY_WRITES = {"join": 500, "seat": 1_000, "table": 1_000, "message": 1_000}
_CALLERS_KEPT = 50


class TooManyChangesError(CodedError):
    """A seat or the table may change 200 times, and once more for every ten actions; orders, once
    more for every action. In a lobby each caller, or user of an app, may join 500 times, and may
    change a seat, change the table and chat 1,000 times each."""

    status, code = 409, "too_many_changes"
    sentence = message("This table has been changed too often.")


def count_lobby_write(
    game: Game, caller: Caller, kind: str, external_id: str | None = None
) -> None:
    """Each caller, and each of an app's users, has their own limit: nobody can use up a table."""
    if game.status is Status.LOBBY:
        who = caller.user.id if caller.user else external_id or ""
        key, counts = digest(kind, caller.sponsor, who)[:8], game.lobby.writes
        counts[key] = counts.pop(key, 0) + 1
        if counts[key] > _MAX_LOBBY_WRITES[kind]:
            raise TooManyChangesError
        if len(counts) > _CALLERS_KEPT:
            del counts[next(iter(counts))]


def count_seat_change(game: Game, caller: Caller, player_id: str) -> None:
    seat = game.seats[player_id]
    count_lobby_write(game, caller, "seat", seat.external_id)
    seat.changes += 1
    if seat.changes > MAX_CHANGES + game.position.actions // 10:
        raise TooManyChangesError(message("This seat has been changed too often."))


def count_orders_change(game: Game, player_id: str) -> None:
    seat = game.seats[player_id]
    seat.order_changes += 1
    if seat.order_changes > MAX_CHANGES + game.position.actions:
        raise TooManyChangesError(message("This seat has been changed too often."))


def count_table_change(game: Game) -> None:
    game.table_changes += 1
    if game.table_changes > MAX_CHANGES + game.position.actions // 10:
        raise TooManyChangesError
