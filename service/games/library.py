"""The boards that a server knows: the built-in ones, and those that were posted.

A posted board is a record, for as long as its posters have a claim on it. Apart from that, games
keep a copy of their board, which goes with the last of them. So neither waits for the other.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import IntEnum, auto
from weakref import WeakValueDictionary

import msgspec
from cachetools import LRUCache
from msgspec import Struct

from service import lanes
from service.design.files import board_named
from service.rulesets import compiler
from service.rulesets.board import Board
from service.shapes import message
from service.shapes.errors import BusyError, CodedError
from service.store.ports import Record, Score, Store, Swap, aging
from service.timing import attempts
from service.users.model import posters_of

MAX_CACHED_BYTES = 24_000_000
MAX_FOR_AN_APP = 1_000
SUFFIX = ".ruleset"
# Before format 4, a document marked a board as an app's, and a definition could have a stamp.
_APPS_MARK, _STAMP = "kept:", b'{"format":3,'


class TooManyRulesetsError(CodedError):
    """The app has posted 1,000 rule sets, or the user 100."""

    status, code = 409, "too_many_rulesets"
    sentence = message("You have as many boards as you can keep. Forget one first.")


class Claim(IntEnum):
    """Why a posted board is stored. Of its posters' claims, the strongest counts."""

    LISTED = auto()
    """Users have it in their lists. It goes when the last of them forgets it."""
    PASSING = auto()
    """Somebody who is no user posted it, so it has a lifetime."""
    INHERITED = auto()
    """It is from before format 4, which did not note who posted a board."""
    FOR_GOOD = auto()
    """It is the operator's or an app's."""


class Posted(Struct, forbid_unknown_fields=True):
    definition: str
    claim: Claim
    apps: list[str] = []
    """Those whose own it is."""
    posted_at: int = 0

    @property
    def id(self) -> str:
        return compiler.id_of(self.definition.encode())


read = msgspec.json.Decoder(Posted).decode


def record_of(ruleset_id: str) -> str:
    return ruleset_id.removeprefix("rs_") + SUFFIX


def copy_of(ruleset_id: str) -> str:
    """The name of the games' copy, and of the index of those games."""
    return f"ruleset:{ruleset_id}"


def is_posted(board: Board) -> bool:
    return board.id not in compiler.BUILT_IN


class Library:
    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._store, self._now = store, now
        self.listed_ids: list[str] = []
        """Those of PASSGO_RULESETS."""
        self._cached: LRUCache[str, Board] = LRUCache(MAX_CACHED_BYTES, lambda each: each.weight)
        # Those that are still in use, so that a board is never in memory twice.
        self._alive: WeakValueDictionary[str, Board] = WeakValueDictionary()

    def find(self, ruleset_id: str) -> Board | None:
        """For a board that a caller names. It may have been removed since it was cached."""
        if not compiler.POSTED_ID.fullmatch(ruleset_id) or ruleset_id in self.listed_ids:
            return self.find_in_use(ruleset_id)
        return self._fetch(ruleset_id)

    def find_in_use(self, ruleset_id: str) -> Board | None:
        """For a board that is known to exist, such as a game's."""
        board = compiler.built_in(ruleset_id) or self._cached.get(ruleset_id)
        if board or not compiler.POSTED_ID.fullmatch(ruleset_id):
            return board
        return self._alive.get(ruleset_id) or self._fetch(ruleset_id)

    def _fetch(self, ruleset_id: str) -> Board | None:
        if ruleset_id not in self._alive:
            lanes.take_turn()  # Before fetching, so that those who wait hold no copy.
        if compiler.id_of(text := self._definition(ruleset_id)) != ruleset_id:
            return None
        board = self._alive.get(ruleset_id) or compiler.from_canonical(text)
        self._cached[ruleset_id] = self._alive[ruleset_id] = board
        return board

    def _definition(self, ruleset_id: str) -> bytes:
        """The upgrade stores a record before it removes the old document, so that is read first."""
        if text := self._store.documents.get(copy_of(ruleset_id)) or self._inherited(ruleset_id):
            return text
        return read(stored).definition.encode() if (stored := self.load(ruleset_id)) else b""

    def load(self, ruleset_id: str) -> bytes | None:
        return self._store.records.get([record_of(ruleset_id)])[0]

    def keep(self, board: Board, claim: Claim, app: str = "") -> None:
        """A built-in board needs no keeping."""
        if is_posted(board):
            self.merge(Posted(compiler.canonical(board).decode(), claim, [app] if app else []))
            self._cached[board.id] = self._alive.setdefault(board.id, board)

    def keep_listed(self, name: str) -> str:
        """Store one of PASSGO_RULESETS for good. Returns its id."""
        self.keep(board := board_named(name, self.find, "PASSGO_RULESETS"), Claim.FOR_GOOD)
        return board.id

    def merge(self, posted: Posted) -> None:
        """Add its claim and its apps to any that are stored, and start its lifetime afresh."""
        name = record_of(posted.id)
        for _ in attempts():
            stored, now = self.load(posted.id), self._now()
            old = read(stored) if stored else Posted("", posted.claim)
            new_apps = [app for app in posted.apps if app not in old.apps]
            if old.definition and old.claim is Claim.FOR_GOOD and not new_apps:
                return
            for app in new_apps:
                self._check_app_has_room(app)
            # The time always changes the record, so a removal that is under way then fails.
            new = Posted(posted.definition, max(old.claim, posted.claim), old.apps + new_apps)
            new.posted_at = max(now, old.posted_at + 1)
            swap = Swap.putting(Record(name, msgspec.json.encode(new)), instead_of=stored)
            swap.scores = {_rulesets_of(app): Score(0, posted.id) for app in new_apps}
            swap.jobs = [] if new.claim is Claim.FOR_GOOD else aging(name, now)
            if self._store.records.swap(swap):
                return
        raise BusyError

    def _check_app_has_room(self, app: str) -> None:
        if self._store.records.count_above(_rulesets_of(app), -1) >= MAX_FOR_AN_APP:
            detail = "An app may keep {most:,} rule sets, and this one has that many."
            raise TooManyRulesetsError(detail, most=MAX_FOR_AN_APP)

    def note_use(self, board: Board) -> None:
        """A new game of a board starts its lifetime afresh."""
        if is_posted(board):
            self._store.jobs.put(aging(record_of(board.id), self._now()))

    def is_in_a_list(self, ruleset_id: str) -> bool:
        return bool(self._store.records.ranked(posters_of(ruleset_id), None, 1))

    def release(self, ruleset_id: str) -> None:
        """After a user has forgotten it: remove it, unless anybody else has a claim."""
        # Read before the lists, as a user who posts it joins a list first and stores it second.
        stored = self.load(ruleset_id)
        if stored and read(stored).claim is Claim.LISTED and not self.is_in_a_list(ruleset_id):
            self.remove(ruleset_id, stored)

    def remove(self, ruleset_id: str, stored: bytes) -> bool:
        return self._store.records.swap(Swap.removing(record_of(ruleset_id), stored))

    def is_vetted(self, board: Board, app: str) -> bool:
        """Whether it is built in, or the operator's or this app's own, and so no user's work."""
        if not is_posted(board) or board.id in self.listed_ids:
            return True
        if self._store.documents.get(f"{_APPS_MARK}{app}:{board.id}"):
            return True
        return bool((stored := self.load(board.id)) and app in read(stored).apps)

    def inherited(self) -> Iterator[tuple[Posted, list[str]]]:
        """The boards that earlier releases stored, each with the names of its documents."""
        lives, marks = self._store.expiries.of_documents(), defaultdict[str, list[str]](list)
        for name in sorted(name for name in lives if name.startswith(_APPS_MARK)):
            marks[name.rpartition(":")[2]].append(name)
        for name in sorted(
            filter(compiler.POSTED_ID.fullmatch, lives), key=lambda n: lives[n] or 0
        ):
            if compiler.id_of(text := self._inherited(name)) == name:
                claim = Claim.INHERITED if lives[name] else Claim.FOR_GOOD
                apps = [mark.split(":")[1] for mark in marks[name]]
                yield Posted(text.decode(), claim, apps), [*marks[name], name]

    def _inherited(self, ruleset_id: str) -> bytes:
        text = self._store.documents.get(ruleset_id) or b""
        return b"{" + text.removeprefix(_STAMP) if text.startswith(_STAMP) else text


def _rulesets_of(app: str) -> str:
    return f"rulesets:{app}"
