"""An export: lines of JSON. A heading, a line for each game, and a count.

A game's line stands alone, so damage to one line costs one game. A rule set that no game carries,
or that is kept for good, has a line of its own.
"""

import hashlib

import msgspec
from msgspec import Struct

from service.games.outbox import Cursor
from service.games.storage.codec import encode
from service.store.ports import Entry


class Heading(Struct, tag="passgo_archive"):
    format: int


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


class End(Struct, tag="end"):
    games: int


Line = Heading | StoredGame | StoredRuleset | End
