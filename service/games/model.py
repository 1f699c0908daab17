"""A game as it is stored. It holds secrets, and is never itself a reply."""

import re
import secrets

from msgspec import Struct, field

from service.engine.classic.position import ClassicPosition
from service.engine.core.luck import Luck
from service.engine.core.position import Player
from service.engine.core.rulebook import AnyRulebook
from service.engine.facts.vocabulary import Bot
from service.engine.junior.position import JuniorPosition
from service.engine.referee import RULEBOOKS
from service.games.errors import GameError, GameErrorCode
from service.policies.bots import seat_bots
from service.policies.loop import Policy
from service.policies.memory import Memory
from service.policies.orders import Orders
from service.rulesets.board import Board
from service.rulesets.options import GameOptions
from service.sandboxes.setup import GameSetup
from service.shapes import DescribedEnum
from service.text import notices

FORMAT = 3
"""Goes up when a release stores something that the one before could not read."""

GAME_ID = re.compile("[0-9a-f]{32}")

StoredPosition = ClassicPosition | JuniorPosition


class Status(DescribedEnum):
    LOBBY = "lobby", "Players may still join."
    PLAYING = "playing", "Under way."
    FINISHED = "finished", "Over."


class Seat(Struct, omit_defaults=True):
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


class Game(Struct, kw_only=True, omit_defaults=True):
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
    kept_for: int = 0
    listed: bool = False
    setup: GameSetup | None = None
    forked: bool = False
    rematch_id: str | None = None
    app: str = ""
    tags: tuple[str, ...] = ()

    salt: str
    host_hash: str = ""
    join_code_hash: str = ""
    origins: list[str] = []
    """The keyed requests that created it, or were matched to it, for their retries to find it."""
    seats: dict[str, Seat] = {}
    seats_made: int = 0

    name: str | None = None
    table_size: int | None = None
    fill_after_seconds: int | None = None
    match: str = ""
    """For a quick match: a hash of its rule set, size, options, wait for bots and app."""
    expected: list[str] = []
    """In a rematch with a lobby: the players whose seats are reserved."""
    host_left_a_seat: bool = False
    idle_at_version: int = 0
    table_changes: int = 0
    lobby_writes: dict[str, int] = {}
    """How often each of its latest callers has made each kind of write. See `guards`."""
    messages: int = 0

    waiting_since: int = 0
    """When the decision began, or the latest bid was made. In a lobby: when somebody first sat."""
    waits_to_undo: list[int] = []
    """`waiting_since` before each action that can be taken back."""
    paused_at: int = 0
    interrupted_since: dict[int, int] = field(default_factory=dict, name="put_aside")
    """`waiting_since` of each step that a trade has interrupted, by its `first_decision`."""
    paced_from: int = 0
    """When a bot's pause began."""
    claims_opened: dict[str, int] = {}
    due: int | None = None
    """When the server next has something to do by itself."""

    sponsor: str = ""
    """A hash of its creator's key or address. Automatic actions count against their `work`."""
    prepaid: int = 0
    """How many of its actions have been counted already."""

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
    def expires_at(self) -> int | None:
        return self.updated_at + self.kept_for if self.kept_for else None

    @property
    def deadline(self) -> int | None:
        seconds = self.position.options.turn_seconds
        is_ticking = self.position.steps and not self.position.paused
        return self.waiting_since + 1000 * seconds if seconds and is_ticking else None

    @property
    def free_seats(self) -> int:
        if self.status is not Status.LOBBY:
            return 0
        return (self.table_size or self.board.max_players) - len({*self.seats, *self.expected})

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
        is_fresh = self.idle_at_version != self.version and self.format > 1
        return self.listed and is_fresh and self.free_seats > 0 and self.has_people

    @property
    def any_seat_may_start(self) -> bool:
        """In a rematch by consent, and in a listed lobby whose host has gone."""
        if self.listed and self.host_left_a_seat and not self.expected:
            return not any(seat.hosted and seat.token_hash for seat in self.seats.values())
        return bool(self.expected)

    @property
    def awaits_match(self) -> bool:
        return bool(self.match) and self.free_seats > 0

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
        return {player.id: player.name for player in self.position.players}

    def bots(self) -> dict[str, Policy]:
        kinds = {player: seat.bot for player, seat in self.seats.items()}
        return seat_bots(kinds, self.memory, self.luck.bot_choice)

    def player(self, player_id: str) -> Player:
        player: Player | None = self.position.find(player_id)
        if player is None:
            raise GameError(GameErrorCode.PLAYER_NOT_FOUND, notices.NO_SUCH_PLAYER)
        return player


def new_game(board: Board, options: GameOptions, now: int) -> Game:
    return Game(
        format=FORMAT,
        id=secrets.token_hex(16),
        created_at=now,
        updated_at=now,
        waiting_since=now,
        salt=secrets.token_hex(16),
        position=RULEBOOKS[board.rules].new_position(board, options),
        luck=Luck(secrets.token_hex(32)),
        memory=Memory(),
    )
