"""Commands about a seat."""

from typing import Any

from msgspec.structs import replace

from service.engine.core.table import Table
from service.engine.facts import events
from service.engine.facts.event_types import SeatChange
from service.engine.facts.vocabulary import Bot, By
from service.games.commands.base import Command
from service.games.model import Game, Seat


def _number_of(player: str) -> int:
    return int(player.removeprefix("p"))


class SitDown(Command, tag="sit"):
    player: str
    name: str
    mover: str
    seat: Seat

    def apply(self, game: Game, table: Table[Any], now: int) -> None:
        # A fork's position comes with its players.
        if not game.position.find(self.player):
            game.rules.seat(game.position, self.player, self.name, self.mover)
        if not game.seats:
            game.waiting_since = now
        # In the order of their ids, whatever the order in which they come back to a rematch.
        game.position.players.sort(key=lambda player: _number_of(player.id))
        seats = game.seats | {self.player: replace(self.seat)}
        game.seats = {player: seats[player] for player in sorted(seats, key=_number_of)}
        game.seats_made = max(game.seats_made, _number_of(self.player))
        table.tell(events.PlayerJoined(self.player, self.name, self.mover, self.seat.bot))


class ChangeSeat(Command, tag="change"):
    """The seat as it is to be."""

    player: str
    name: str
    mover: str
    bot: Bot | None
    by: By = By.PLAYER

    def changes(self, game: Game) -> list[SeatChange]:
        player, seat = game.player(self.player), game.seats[self.player]
        differs = self.name != player.name, self.mover != player.mover, self.bot != seat.bot
        return [change for change, is_made in zip(SeatChange, differs, strict=True) if is_made]

    def apply(self, game: Game, table: Table[Any], now: int) -> None:
        player, changes = game.player(self.player), self.changes(game)
        former = player.name if SeatChange.NAME in changes else None
        player.name, player.mover, game.seats[player.id].bot = self.name, self.mover, self.bot
        game.seats[player.id].changes += 1
        if SeatChange.BOT in changes:
            game.seats[player.id].bot_is_imposed = self.by is not By.PLAYER
        if self.bot and SeatChange.BOT in changes and player in game.position.awaited():
            game.paced_from = game.paused_at or now
        table.tell(
            events.PlayerChanged(player.id, self.name, self.mover, self.bot, changes, former)
        )


class GetUp(Command, tag="leave"):
    player: str
    by: By = By.PLAYER

    def apply(self, game: Game, table: Table[Any], now: int) -> None:
        table.position.players.remove(game.player(self.player))
        seat = game.seats.pop(self.player)
        game.host_left_a_seat |= seat.hosted and seat.token_hash is not None
        table.tell(events.PlayerLeft(self.player))


class ReplaceToken(Command, tag="token"):
    player: str
    token_hash: str

    def apply(self, game: Game, table: Table[Any], now: int) -> None:
        game.seats[self.player].token_hash = self.token_hash
        game.seats[self.player].changes += 1
        table.tell(events.TokenReplaced(self.player))
