"""The boards that a server knows: the built-in ones, and those whose definitions are stored."""

from functools import partial
from weakref import WeakValueDictionary

from cachetools import LRUCache

from service import lanes
from service.design.files import board_named
from service.games.errors import GameError, GameErrorCode
from service.rulesets import compiler
from service.rulesets.board import Board
from service.store.ports import Counters, Documents
from service.tokens import digest

MAX_CACHED_BYTES = 24_000_000
MAX_FOR_AN_APP = 1_000
KEPT = "kept:"
_FAR_FUTURE = 10**14
_STAMP = b'{"format":3,'


class Library:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self.listed_ids: list[str] = []
        """Those of PASSGO_RULESETS."""
        self._cached: LRUCache[str, Board] = LRUCache(MAX_CACHED_BYTES, lambda each: each.weight)
        # Those that are still in use, so that a board is never in memory twice.
        self._alive: WeakValueDictionary[str, Board] = WeakValueDictionary()

    def find(self, ruleset_id: str) -> Board | None:
        board = compiler.built_in(ruleset_id) or self._cached.get(ruleset_id)
        if board or not compiler.POSTED_ID.fullmatch(ruleset_id):
            return board
        if ruleset_id not in self._alive:
            lanes.take_turn()  # Before fetching, so that those who wait hold no copy.
        if not (board := self._alive.get(ruleset_id)):
            text = from_document(self._documents.get(ruleset_id) or b"")
            if compiler.id_of(text) != ruleset_id:
                return None
            board = self._alive.get(ruleset_id) or compiler.from_canonical(text)
            self._cached[ruleset_id] = self._alive[ruleset_id] = board
        return board

    def keep(self, board: Board, until: int | None) -> None:
        """None is for good. A built-in board needs no keeping."""
        if is_posted(board):
            self._documents.keep(board.id, compiler.canonical(board), until)
            self._cached[board.id] = self._alive.setdefault(board.id, board)

    def keep_listed(self, name: str) -> str:
        """Store one of PASSGO_RULESETS for good. Returns its id."""
        self.keep(board := board_named(name, self.find, "PASSGO_RULESETS"), until=None)
        return board.id

    def keep_for_app(self, board: Board, app: str, counters: Counters) -> None:
        """For good. A document of no content marks it as counted."""
        mark = f"{KEPT}{app}:{board.id}"
        if self._documents.get(mark) is None:
            count = partial(counters.add, digest("rulesets", app), until=_FAR_FUTURE)
            # It looks first, or each rule set that is refused would leave a mark for good.
            if count(0) >= MAX_FOR_AN_APP or count(1, once=board.id) > MAX_FOR_AN_APP:
                detail = "An app may keep {most:,} rule sets, and this one has that many."
                raise GameError(GameErrorCode.TOO_MANY_RULESETS, detail, most=MAX_FOR_AN_APP)
            self._documents.keep(mark, b"-", None)
        self.keep(board, None)

    def is_vetted(self, board: Board, app: str) -> bool:
        """Whether it is built in, or the operator's or this app's own, and so no user's work."""
        if not is_posted(board) or board.id in self.listed_ids:
            return True
        return self._documents.get(f"{KEPT}{app}:{board.id}") is not None


def is_posted(board: Board) -> bool:
    return board.id not in compiler.BUILT_IN


def from_document(stored: bytes) -> bytes:
    return b"{" + stored.removeprefix(_STAMP) if stored.startswith(_STAMP) else stored
