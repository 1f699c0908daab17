"""Commands: all the ways in which a game can change. The log stores them, and replay reruns them.

A command has been authorised and checked by the time that it is made: `use_cases` does that.
"""

from typing import TYPE_CHECKING, Union

from msgspec import Struct
from msgspec.structs import replace

from service import sandbox
from service.engine.core import legality, opening
from service.engine.core.play import Play
from service.engine.core.position import Player
from service.engine.facts.events import Event
from service.engine.facts.vocabulary import ActionType, Bot, By, GameAction
from service.engine.referee import Referee
from service.games.events import (
    AnyEvent,
    GameCreated,
    Paused,
    PlayerChanged,
    PlayerJoined,
    PlayerLeft,
    PlayerMuted,
    PlayerUnmuted,
    RematchCreated,
    Resumed,
    Said,
    SeatChange,
    TableChanged,
    TokenReplaced,
)
from service.games.model import Game, Seat
from service.policies.orders import Orders
from service.rulesets.board import Space
from service.rulesets.options import GameOptions


class Command(Struct, tag_field="do", forbid_unknown_fields=True, omit_defaults=True, gc=False):
    def __init_subclass__(cls) -> None:
        assert cls.__module__ == __name__, f"The log reads only the commands of {__name__}"

    def apply(self, game: Game, now: int) -> list[Event]:
        """Change the game, and return what everybody may know of that.

        What it does must depend on nothing but the command, the game and `now`.
        """
        raise NotImplementedError

    def carry_out(self, game: Game, version: int, now: int) -> list[Event]:
        """`version` is the write's. A command with no events leaves no public trace."""
        if told := self.apply(game, now):
            game.version, game.updated_at = version, now
            game.last_event += len(told)
        return told


AUTOMATIC = (By.BOT, By.CLOCK, By.ORDER)
NOT_BY_PEOPLE = (By.BOT, By.CLOCK)
_RAISING = (ActionType.MORTGAGE, ActionType.SELL_BUILDING, ActionType.SELL_GROUP)


class Start(Command, tag="start"):
    def apply(self, game: Game, now: int) -> list[Event]:
        game.started_at = game.waits.since = game.waits.paced_from = now
        game.lobby.writes, game.visitors.invited, game.lobby.reserved = {}, [], {}
        play = Play(game.position, game.luck)
        if game.forked:
            opening.resume(game.rules, play)
        elif game.setup:
            sandbox.start(game.rules, play, game.setup)
        else:
            opening.start(game.rules, play, game.entropy)
        return play.events


class Act(Command, tag="act"):
    number: int
    player: str
    action: GameAction
    by: By = By.PLAYER
    continues_batch: bool = False

    def apply(self, game: Game, now: int) -> list[Event]:
        """Raises `RefusedError`, with nothing changed, if the rules do not allow it."""
        position, player, rules = game.position, game.player(self.player), game.rules
        action = legality.admit(rules, position, player, self.action)
        game_time, before = game.waits.paused_at or now, game.waits.current(position)
        game.memory.note(position, player, action)
        game.is_played |= self.by not in NOT_BY_PEOPLE
        if self.by is By.ORDER and action.type is ActionType.ROLL:
            _count_down(game.seats[player.id], position.round)
        if action.type is ActionType.RESIGN:
            game.seats[player.id].abandoned = self.by is By.CLOCK or not _is_ruined(game, player)
        if game.rated:
            _count_missed_turns(game, player, self.by)
        if action.type in _RAISING and self.by not in AUTOMATIC:
            _leave_group_alone(game.seats[player.id], game.board.spaces[self.action.space or 0])
        told = Referee(position, game.luck).carry_out(
            player, action, can_undo=self.by not in AUTOMATIC, continues=self.continues_batch
        )
        game.waits.after_action(
            position, action.type, before, game_time, continues=self.continues_batch
        )
        if self.by is By.BOT:
            game.waits.paced_from = game_time
        if position.has_side_business() or game.waits.claims_opened:
            game.waits.time_claims(told, game_time)
        if position.result:
            game.finished_at = now
        return told


def _leave_group_alone(seat: Seat, space: Space) -> None:
    """Or the order to build would at once buy back what its player has just sold."""
    if seat.orders and seat.orders.build_reserve and space.group not in seat.left_alone:
        seat.left_alone += (space.group,)


def _is_ruined(game: Game, player: Player) -> bool:
    """Whether they are in a debt that they cannot pay."""
    bankruptcy = game.rules.actions.get(ActionType.DECLARE_BANKRUPTCY)
    return bankruptcy is not None and bankruptcy().check(game.position, player) is None


def _count_missed_turns(game: Game, player: Player, by: By) -> None:
    seat, position = game.seats[player.id], game.position
    if by not in AUTOMATIC:
        seat.missed_turns = seat.missed_round = 0
    elif by is By.CLOCK and player is position.current and seat.missed_round != position.round:
        is_running = seat.missed_round == position.round - 1
        seat.missed_turns = seat.missed_turns + 1 if is_running else 1
        seat.missed_round = position.round


def _count_down(seat: Seat, this_round: int) -> None:
    """A turn counts once, however many rolls it has."""
    if seat.orders and seat.rolls_in_round != this_round:
        seat.orders = replace(seat.orders, roll_turns=seat.orders.roll_turns - 1)
        seat.rolls_in_round = this_round


def _number_of(player: str) -> int:
    return int(player.removeprefix("p"))


class SitDown(Command, tag="sit"):
    player: str
    name: str
    mover: str
    seat: Seat

    def apply(self, game: Game, now: int) -> list[Event]:
        # A fork's position comes with its players.
        if not game.position.find(self.player):
            game.rules.seat(game.position, self.player, self.name, self.mover)
        if not game.seats:
            game.waits.since = now
        # In the order of their ids, whatever the order in which they come back to a rematch.
        game.position.players.sort(key=lambda player: _number_of(player.id))
        seats = game.seats | {self.player: replace(self.seat)}
        game.seats = {player: seats[player] for player in sorted(seats, key=_number_of)}
        game.seats_made = max(game.seats_made, _number_of(self.player))
        return [PlayerJoined(self.player, self.name, self.mover, self.seat.bot)]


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

    def apply(self, game: Game, now: int) -> list[Event]:
        player, changes = game.player(self.player), self.changes(game)
        former = player.name if SeatChange.NAME in changes else None
        player.name, player.mover, game.seats[player.id].bot = self.name, self.mover, self.bot
        if former:
            game.seats[player.id].named_by_host = self.by is By.HOST and bool(game.host.user)
        if SeatChange.BOT in changes:
            game.seats[player.id].bot_is_imposed = self.by is not By.PLAYER
        if self.bot and SeatChange.BOT in changes and player in game.position.awaited():
            game.waits.paced_from = game.waits.paused_at or now
        return [PlayerChanged(player.id, self.name, self.mover, self.bot, changes, former)]


class Mute(Command, tag="mute"):
    player: str
    muted: bool
    by: By

    def apply(self, game: Game, now: int) -> list[Event]:
        seat = game.seats[self.player]
        seat.muted, seat.muted_by_app = self.muted, self.muted and self.by is By.APP
        return [PlayerMuted(self.player) if self.muted else PlayerUnmuted(self.player)]


class GetUp(Command, tag="leave"):
    player: str
    by: By = By.PLAYER

    def apply(self, game: Game, now: int) -> list[Event]:
        del game.position.players[list(game.names).index(self.player)]
        seat = game.seats.pop(self.player)
        game.host.has_left_a_seat |= seat.hosted and seat.is_persons
        game.visitors.note(game.alias_of(seat))
        return [PlayerLeft(self.player)]


class ReplaceToken(Command, tag="token"):
    player: str
    token_hash: str
    for_host: bool = False
    """A user who is the host has taken the token, and so answers for the seat from now on."""
    old_hash: str | None = None
    is_by_host: bool = False

    def apply(self, game: Game, now: int) -> list[Event]:
        game.seats[self.player].hosted |= self.for_host
        game.seats[self.player].token_hash = self.token_hash
        if reserved := game.lobby.reserved_seat(self.player):
            reserved.token_hash = self.token_hash
        return [TokenReplaced(self.player)]


class SetOrders(Command, tag="orders"):
    """Standing orders are secret, so it has no event."""

    player: str
    orders: Orders

    def apply(self, game: Game, now: int) -> list[Event]:
        seat = game.seats[self.player]
        seat.orders = self.orders if self.orders != Orders() else None
        seat.rolls_in_round, seat.left_alone = 0, ()
        return []


class OpenTable(Command, tag="open"):
    def apply(self, game: Game, now: int) -> list[Event]:
        return [GameCreated()]


class ChangeTable(Command, tag="table"):
    """The lobby as it is to be."""

    name: str | None
    listed: bool
    table_size: int | None
    options: GameOptions

    @classmethod
    def as_it_is(cls, game: Game) -> "ChangeTable":
        return cls(game.name, game.listed, game.lobby.table_size, game.position.options)

    def apply(self, game: Game, now: int) -> list[Event]:
        game.name, game.listed, game.lobby.table_size = self.name, self.listed, self.table_size
        game.position.options = self.options
        for player in game.position.players:
            player.cash = self.options.starting_cash
        return [TableChanged()]


class GoIdle(Command, tag="idle"):
    """Takes a lobby out of the open list until its next change."""

    def apply(self, game: Game, now: int) -> list[Event]:
        game.lobby.idle_at_version = game.version
        return []


class Pause(Command, tag="pause"):
    def apply(self, game: Game, now: int) -> list[Event]:
        game.position.paused, game.waits.paused_at = True, now
        return [Paused()]


class Resume(Command, tag="resume"):
    def apply(self, game: Game, now: int) -> list[Event]:
        game.waits.postpone(now - game.waits.paused_at)
        game.position.paused, game.waits.paused_at = False, 0
        return [Resumed()]


class CallLastRound(Command, tag="last_round"):
    by: By

    def apply(self, game: Game, now: int) -> list[Event]:
        return Referee(game.position, game.luck).call_last_round()


class Say(Command, tag="say"):
    player: str
    message: str | None = None
    phrase: str | None = None

    def apply(self, game: Game, now: int) -> list[Event]:
        game.messages += 1
        return [Said(self.player, self.message, self.phrase)]


class LinkRematch(Command, tag="rematch"):
    game_id: str
    player: str | None = None

    def apply(self, game: Game, now: int) -> list[Event]:
        game.rematch_id = self.game_id
        return [RematchCreated(self.player)]


class Amend(Command, tag="amend"):
    """Stores what a use case has changed by itself: something that no replay needs, and that the
    log must not hold, such as whom the host has invited. With no event, it does not show."""

    event: AnyEvent | None = None
    by: By = By.PLAYER

    def apply(self, game: Game, now: int) -> list[Event]:
        return [self.event] if self.event else []


if TYPE_CHECKING:
    AnyCommand = Command
else:
    AnyCommand = Union[*Command.__subclasses__()]
