"""A game as it is stored. It holds secrets, and is never itself a reply."""

import re
import secrets

from msgspec import Struct

from service.engine.core.luck import Luck
from service.engine.core.position import Player
from service.engine.core.rulebook import AnyRulebook
from service.engine.core.setup import GameSetup
from service.engine.facts.vocabulary import Bot
from service.engine.rulebooks import RULESETS, AnyPosition
from service.games.errors import GameError, GameErrorCode
from service.rulesets.options import GameOptions
from service.shapes import Term
from service.store.ports import Listing

FORMAT = 1
"""Goes up with any change to what is stored, along with a migration in `codec`."""

GAME_ID = re.compile("[0-9a-f]{32}")


class Status(Term):
    LOBBY = "lobby", "Players may still join."
    PLAYING = "playing", "Under way."
    FINISHED = "finished", "Over."


def shelf(ruleset: str, status: Status) -> str:
    return f"{ruleset}:{status}"


SHELVES = [shelf(ruleset, status) for ruleset in RULESETS for status in Status]


class Seat(Struct):
    token_hash: str | None
    bot: Bot | None
    hosted: bool
    """The host created it, and so may go on acting for it."""
    entropy: str | None = None


class Game(Struct, kw_only=True):
    format: int = FORMAT
    id: str
    ruleset: str
    rules_revision: int
    version: int = 0
    commit: str = ""
    """Random, and the ETag: after a failover a version can come again, with other contents."""
    last_event: int = 0
    created_at: int
    updated_at: int
    kept_for: int = 0
    listed: bool = False
    setup: GameSetup | None = None
    forked: bool = False
    rematch_id: str | None = None

    salt: str
    host_hash: str = ""
    join_code_hash: str = ""
    origin: str | None = None
    seats: dict[str, Seat] = {}
    seats_made: int = 0

    waiting_since: int = 0
    """When the decision began, or the latest bid was made."""
    paced_from: int = 0
    """When a bot's pause began."""
    claims_opened: dict[str, int] = {}
    due: int | None = None
    """When the server next has something to do by itself."""

    position: AnyPosition
    luck: Luck

    @property
    def rules(self) -> AnyRulebook:
        return RULESETS[self.ruleset]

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
        return self.waiting_since + 1000 * seconds if seconds and self.position.steps else None

    @property
    def listing(self) -> Listing | None:
        if not self.listed:
            return None
        return Listing(shelf(self.ruleset, self.status), f"{self.created_at:013}-{self.id}")

    @property
    def entropy(self) -> list[str]:
        return [seat.entropy for seat in self.seats.values() if seat.entropy]

    def player(self, player_id: str) -> Player:
        player: Player | None = self.position.find(player_id)
        if player is None:
            raise GameError(GameErrorCode.PLAYER_NOT_FOUND, "This game has no such player.")
        return player


def new_game(rules: AnyRulebook, options: GameOptions, now: int) -> Game:
    return Game(
        id=secrets.token_hex(16),
        ruleset=rules.edition.id,
        rules_revision=rules.revision,
        created_at=now,
        updated_at=now,
        salt=secrets.token_hex(16),
        position=rules.position_type(options=options),
        luck=Luck(secrets.token_hex(32)),
    )
