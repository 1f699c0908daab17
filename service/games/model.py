"""A game as it is stored. It holds secrets, and is never itself a reply."""

import re
import secrets
from collections.abc import Container

from msgspec import Struct, field

from service.engine.classic.position import ClassicPosition
from service.engine.core import legality
from service.engine.core.luck import Luck
from service.engine.core.position import Player
from service.engine.core.rulebook import AnyRulebook
from service.engine.facts.vocabulary import Bot
from service.engine.junior.boardwalk import JuniorPosition
from service.engine.referee import RULEBOOKS
from service.games.deadlines import Waits
from service.games.errors import AlreadyStartedError, NoSuchPlayerError
from service.policies.bots import Policy, seat_bots
from service.policies.memory import Memory
from service.policies.orders import Orders
from service.rulesets.board import Board
from service.rulesets.options import GameOptions
from service.sandbox import GameSetup
from service.settings import Lifetime
from service.shapes import DescribedEnum
from service.tenants import OWN_APP
from service.users.model import User, alias

FORMAT = 4
"""Goes up when what is stored changes its meaning. A new field or word does not need it."""

GAME_ID = re.compile("[0-9a-f]{32}")

StoredPosition = ClassicPosition | JuniorPosition


class Status(DescribedEnum):
    LOBBY = "lobby", "Players may still join."
    PLAYING = "playing", "Under way."
    FINISHED = "finished", "Over."


class Seat(Struct, forbid_unknown_fields=True, omit_defaults=True):
    token_hash: str | None
    bot: Bot | None
    hosted: bool
    """The host created it, and so may go on acting for it."""
    entropy: str | None = None
    changes: int = 0
    """Of its name, mover, bot and token. Each makes the log longer, so they are limited."""
    bot_is_imposed: bool = False
    """The host chose the stand-in, and not the player."""
    external_id: str | None = None
    orders: Orders | None = None
    order_changes: int = 0
    rolls_in_round: int = 0
    """The round in which its orders last rolled. They go on rolling until that turn ends."""
    left_alone: tuple[str, ...] = ()
    """The groups that its orders do not build on, until they are next set."""

    user: str | None = None
    """Its holder's id, if they were a user when they took it."""
    named_by_host: bool = False
    """A user who is the host gave it its present name, though it is not theirs."""
    put_out: bool = False
    muted: bool = False
    muted_by_app: bool = False
    """Or by a moderator. The host cannot lift that."""
    abandoned: bool = False
    missed_turns: int = 0
    """How many turns running the clock has decided in, up to that of `missed_round`."""
    missed_round: int = 0
    rating: int | None = None
    """With `sigma`, as they were when a rated game began."""
    sigma: float = 0.0
    rating_change: int | None = None
    sigma_ratio: float = 1.0
    rated_games: int = 0
    """Its user's, counting this one. By it an import can tell whether this one was counted."""

    @property
    def is_persons(self) -> bool:
        """Whether a person can play it, even if a bot stands in just now."""
        return bool(self.token_hash or self.user)

    @property
    def is_users(self) -> bool:
        return bool(self.user or self.external_id)


class Reservation(Struct, forbid_unknown_fields=True):
    """A seat that a rematch keeps for somebody."""

    name: str
    mover: str
    seat: Seat


class Report(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A complaint about a player's name or message, with a copy of them."""

    at: int
    reporter: str
    player: str
    name: str
    user: str | None = None
    external_id: str | None = None
    seq: int | None = None
    message: str | None = None


class Host(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Whoever runs the table: a user, or else the holder of a token."""

    user: str = ""
    token_hash: str = ""
    is_gone: bool = False
    """That user has been put out, or was banned or erased in the lobby."""
    has_left_a_seat: bool = False


class Lobby(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """How the table fills."""

    table_size: int | None = None
    fill_after_seconds: int | None = None
    match: str = ""
    """For a quick match: a hash of its rule set, size, options, wait for bots and app."""
    expected: list[str] = []
    """In a rematch: the players whose seats are reserved."""
    reserved: dict[str, Reservation] = {}
    idle_at_version: int = 0
    writes: dict[str, int] = {}
    """How often each of its latest callers has made each kind of write, for a limit."""

    def reserved_seat(self, player_id: str) -> Seat | None:
        return self.reserved[player_id].seat if player_id in self.reserved else None

    def cancel_reservation(self, player_id: str) -> None:
        self.expected = [each for each in self.expected if each != player_id]
        self.reserved.pop(player_id, None)


class Visitors(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """What the table knows of people apart from their seats, by alias: see `users.model.alias`."""

    known: list[str] = []
    """Those who were invited, or have left, so that an erasure finds the game."""
    invited: list[str] = []
    barred: list[str] = []
    """Those who were put out, here or before a rematch. A reserved seat is here by its id."""
    muted: list[str] = []
    """Those whose seat was muted, so that sitting down again does not lift that."""
    muted_by_app: list[str] = []
    """Those of them whose mute the host cannot lift."""

    def note(self, person: str | None) -> None:
        if person and person not in self.known:
            self.known.append(person)

    def is_invited(self, user_id: str) -> bool:
        return alias("", user_id) in self.invited

    def uninvite(self, people: Container[str | None]) -> None:
        self.invited = [each for each in self.invited if each not in people]

    def bar(self, person: str | None) -> None:
        if person and person not in self.barred:
            self.barred.append(person)

    def set_muted(self, person: str | None, muted: bool, *, by_app: bool) -> None:
        if person:
            self.muted = [each for each in self.muted if each != person] + [person] * muted
            others = [each for each in self.muted_by_app if each != person]
            self.muted_by_app = others + [person] * (muted and by_app)

    def forget(self, aliases: list[str], stand_in: list[str]) -> None:
        """For an erasure. They stay barred or muted under the name that stands in for them."""
        for people in self.barred, self.muted, self.muted_by_app:
            if not set(people).isdisjoint(aliases):
                people += stand_in
        for people in self.known, self.invited, self.barred, self.muted, self.muted_by_app:
            people[:] = [each for each in people if each not in aliases]


class Quota(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Who pays for what the game does by itself: see `games.quota`."""

    sponsor: str = ""
    """A hash of its creator's key or address."""
    cosponsor: str = ""
    """A hash of its creator as a user, where `sponsor` is their address. Both are charged."""
    prepaid: int = 0
    """How many of its actions have been counted already."""


class Game(Struct, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    format: int
    """That in which it was last stored."""
    id: str
    commit: str = ""
    """Random, and new with each write. A version would not do: it can repeat after a failover."""
    entries: int = 0
    """How many writes its log has."""
    # These four change only with a write that has events, so that a secret one does not show.
    etag: str = ""
    version: int = 0
    last_event: int = 0
    updated_at: int

    created_at: int
    started_at: int = 0
    finished_at: int = 0
    imported_at: int = 0
    is_played: bool = False
    """A person has moved in it, themselves or by their standing orders."""
    listed: bool = False
    setup: GameSetup | None = None
    forked: bool = False
    rematch_id: str | None = None
    rematch_of: str | None = None
    app: str = OWN_APP
    tags: tuple[str, ...] = ()

    salt: str
    join_code_hash: str = ""
    origins: list[str] = []
    """The keyed requests that created it, or were matched to it, for their retries to find it."""
    seats: dict[str, Seat] = {}
    seats_made: int = 0

    name: str | None = None
    table_changes: int = 0
    messages: int = 0
    rated: bool = False
    members_only: bool = False
    """Its app was when it was created, so it is listed apart."""

    host: Host = field(default_factory=Host)
    lobby: Lobby = field(default_factory=Lobby)
    visitors: Visitors = field(default_factory=Visitors)
    quota: Quota = field(default_factory=Quota)
    reports: list[Report] = []
    """Only in format 3. `reports.take_out_of` moves them."""

    waits: Waits
    due: int | None = None
    """When the server next has something to do by itself."""

    # These two follow from today's settings, so they are worked out whenever it is loaded.
    expires_at: int | None = None
    is_private: bool = False

    position: StoredPosition
    luck: Luck
    memory: Memory

    @property
    def board(self) -> Board:
        return self.position.board

    @property
    def rules(self) -> AnyRulebook:
        return RULEBOOKS[self.position.board.rules]

    @property
    def language(self) -> str | None:
        return self.position.options.language

    @property
    def status(self) -> Status:
        if self.position.result:
            return Status.FINISHED
        return Status.PLAYING if self.position.steps else Status.LOBBY

    @property
    def is_sandbox(self) -> bool:
        return self.forked or self.setup is not None

    @property
    def aging_since(self) -> int:
        return max(self.updated_at, self.imported_at)

    def expiry(self, lifetime: Lifetime) -> int | None:
        # Of a game in an older format it is not yet known whether it was played.
        is_spared = (self.is_played or self.format < 4) and not self.is_sandbox and lifetime.spares
        return None if is_spared or not lifetime.span else self.aging_since + lifetime.span

    @property
    def deadline(self) -> int | None:
        seconds = self.position.options.turn_seconds
        is_ticking = self.position.steps and not self.position.paused
        return self.waits.since + 1000 * seconds if seconds and is_ticking else None

    @property
    def fills_at(self) -> int | None:
        """Counted from when somebody first sat down. An empty table is left empty."""
        if self.lobby.fill_after_seconds and self.seats and self.status is Status.LOBBY:
            return self.waits.since + 1000 * self.lobby.fill_after_seconds
        return None

    @property
    def ends_at(self) -> int | None:
        """When the time limit will make a round the last."""
        position, minutes = self.position, self.position.options.max_minutes
        if not minutes or not position.steps or position.paused or position.last_round:
            return None
        return self.started_at + self.waits.paused_for + 60_000 * minutes

    @property
    def taken_seats(self) -> int:
        """With those that are reserved."""
        return len({*self.seats, *self.lobby.expected})

    @property
    def free_seats(self) -> int:
        if self.status is not Status.LOBBY:
            return 0
        return (self.lobby.table_size or self.board.max_players) - self.taken_seats

    @property
    def free_movers(self) -> list[str]:
        taken = {player.mover for player in self.position.players}
        return [mover for mover in self.board.movers if mover not in taken]

    @property
    def next_player_id(self) -> str:
        return f"p{self.seats_made + 1}"

    def mover_for(self, wanted: str | None) -> str:
        """That one if it is free, and otherwise the first that is."""
        free = self.free_movers
        return wanted if wanted and wanted in free else free[0]

    @property
    def is_open(self) -> bool:
        """Whether a stranger would find it worth joining."""
        is_fresh = self.lobby.idle_at_version != self.version and self.format > 1
        return self.listed and is_fresh and self.free_seats > 0 and self.has_people

    @property
    def any_seat_may_start(self) -> bool:
        """In a rematch by consent, and in a listed lobby whose host has gone."""
        if self.host.is_gone or self.lobby.expected:
            return True
        has_hosts_seat = any(seat.hosted and seat.is_persons for seat in self.seats.values())
        return self.listed and self.host.has_left_a_seat and not has_hosts_seat

    @property
    def awaits_match(self) -> bool:
        return bool(self.lobby.match) and self.free_seats > 0

    @property
    def has_people(self) -> bool:
        return not all(self.seats[player.id].bot for player in self.position.still_in())

    @property
    def attention(self) -> list[str]:
        """The players whom it waits for, or who have an offer or a claim to answer."""
        position = self.position
        if position.paused:
            return []
        needed = {player.id for player in position.awaited()}
        if position.has_side_business():
            needed.update(self.rules.players_to_answer(position))
        return [player for player in self.seats if player in needed]

    @property
    def entropy(self) -> list[str]:
        return [seat.entropy for seat in self.seats.values() if seat.entropy]

    @property
    def names(self) -> dict[str, str]:
        return self.position.names

    def alias_of(self, seat: Seat) -> str | None:
        """Of its holder, if that is a user, or will be once they sign in."""
        if seat.user:
            return alias("", seat.user)
        return alias(self.app, seat.external_id) if seat.external_id else None

    def is_held_by(self, seat: Seat, user: User) -> bool:
        if seat.user:
            return seat.user == user.id
        # An app may give the id of a user whom it has erased to somebody new.
        is_later = user.erased and self.created_at > user.signed_out_at
        return seat.external_id == user.external_id and self.app == user.app and not is_later

    def answers_for(self, seat: Seat, user: User) -> bool:
        """Whether the user holds the seat, or created it as the host."""
        return self.user_id_behind(seat) == user.id or self.is_held_by(seat, user)

    def user_id_behind(self, seat: Seat) -> str:
        """The id of the user who holds or created it, where the game has that."""
        return seat.user or (self.host.user if seat.hosted and not seat.external_id else "")

    def seats_of(self, user: User) -> list[str]:
        return [player for player, seat in self.seats.items() if self.is_held_by(seat, user)]

    def mover_name(self, mover: str) -> str:
        """A name for a seat that must not have one that somebody typed."""
        name = next(each.name for each in self.board.definition.movers if each.id == mover)
        return (name or mover)[:40]

    def bots(self) -> dict[str, Policy]:
        kinds = {player: seat.bot for player, seat in self.seats.items()}
        return seat_bots(kinds, self.memory, self.luck.bot_choice)

    def player(self, player_id: str) -> Player:
        player: Player | None = self.position.find(player_id)
        if player is None:
            raise NoSuchPlayerError
        return player


def new_game(board: Board, options: GameOptions, now: int) -> Game:
    return Game(
        format=FORMAT,
        id=secrets.token_hex(16),
        created_at=now,
        updated_at=now,
        waits=Waits(since=now),
        salt=secrets.token_hex(16),
        position=RULEBOOKS[board.rules].new_position(board, options),
        luck=Luck(secrets.token_hex(32)),
        memory=Memory(),
    )


def require_lobby(game: Game) -> None:
    if game.status is not Status.LOBBY:
        raise AlreadyStartedError


def require_unfinished(game: Game) -> None:
    if game.status is Status.FINISHED:
        legality.require_running(game.position)
