"""An export: lines of JSON. A heading, a line for each user, posted rule set and game, and a count.

A game's line stands alone, with its rule set, so damage to one line costs one game.
"""

import hashlib

import msgspec
from msgspec import Struct

from service.games.codec import encode
from service.games.library import Claim
from service.games.outbox import Cursor
from service.games.reports import KeptReport
from service.store.ports import Entry, Job
from service.users.model import User


class Heading(Struct, tag="passgo_archive"):
    format: int
    began_at: int = 0
    """Earlier formats do not say."""


class Checked(Struct, kw_only=True, omit_defaults=True):
    checksum: str = ""
    """Over the values, so that saving the JSON again does no harm. Format 1 has none."""

    def sum_up(self) -> str:
        values = msgspec.to_builtins(msgspec.structs.replace(self, checksum=""), str_keys=True)
        return hashlib.sha256(msgspec.json.encode(values, order="sorted")).hexdigest()

    def line(self) -> bytes:
        self.checksum = self.sum_up()
        return encode(self) + b"\n"


class StoredGame(Checked, tag="game", kw_only=True):
    id: str = ""
    snapshot: bytes
    entries: list[Entry]
    checkpoints: dict[int, bytes]
    receipts: dict[str, bytes]
    definition: str = ""
    undelivered: Cursor | None = None


class StoredRuleset(Checked, tag="ruleset", kw_only=True):
    definition: str
    for_good: bool
    apps: list[str] = []
    """Those whose own it is."""
    claim: Claim = Claim.INHERITED


class StoredUser(Checked, tag="user", kw_only=True):
    user: User


class StoredSanctions(Checked, tag="sanctions", kw_only=True):
    """The bans and mutes of erased users, by their hashes; and the keys of those hashes."""

    keys: list[str]
    sanctions: dict[str, str]


class StoredReport(Checked, tag="report", kw_only=True):
    report: KeptReport


class StoredJob(Checked, tag="job", kw_only=True):
    """A game's results that have yet to be counted, or the webhook of an erasure or a deletion."""

    job: Job


class End(Struct, tag="end", omit_defaults=True):
    games: int
    users: int = 0


Line = (
    Heading
    | StoredGame
    | StoredRuleset
    | StoredUser
    | StoredSanctions
    | StoredReport
    | StoredJob
    | End
)
