"""Games and writes as bytes. It writes the latest format, and reads every one."""

import logging
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from service import lanes
from service.games.commands import NOT_BY_PEOPLE, Act, SitDown
from service.games.errors import GameError, NewerFormatError, UnreadableError
from service.games.format1 import stored as format1
from service.games.log import Write
from service.games.model import FORMAT, Game, StoredPosition
from service.rulesets.board import Board
from service.rulesets.compiler import FindBoard
from service.shapes.json_text import is_unknown_word, on_one_line
from service.store.ports import Entry
from service.tenants import OWN_APP

_log = logging.getLogger(__name__)

# Primes the compressor, which halves a small write. Stored logs and checkpoints cannot be read
# without these very bytes.
_PRIMER = (
    b'{"type":"trade_proposed","to":"p3","trade":"t1","give":{"cash":},"receive":{"spaces":[]}}'
    b'{"type":"mortgaged","unmortgage","reason":"mortgage"{"type":"built","buildings":'
    b'{"type":"auction_passed",{"type":"bid_placed",{"type":"deed_bought","reason":"purchase"'
    b'{"type":"card_drawn","player":"p4","deck":"show_time","magic_moments","card":"'
    b'"reason":"card"},{"type":"paid","payer":"bank","payee":"p3","amount":200,"reason":"salary"}'
    b',{"type":"paid","payer":"p4","payee":"p2","amount":,"reason":"rent","space":}]]]}'
    b'"action":{"type":"end_turn"},"by":"bot"},[{"type":"turn_started","player":"p2","round":'
    b'{"version":,"at":1800000,"after_event":,"after_action":,"names":{"p1":"","p2":"","p3":"",'
    b'"p4":""},"done":[[{"do":"act","number":,"player":"p1","action":{"type":"roll","decision":}},'
    b'[{"type":"rolled","player":"p1","dice":[],"reason":"move"},{"type":"moved","player":"p1",'
    b'"from_space":,"space":,"reason":"roll","steps":}]]]}'
)
# Format 1 has no stamp: it is bare deflate, which never begins with this byte.
_STAMPED = b"\xff"
_STAMP = _STAMPED + bytes([FORMAT])
_SNAPSHOT_START = b'{"format":%d,' % FORMAT


def _named_alike(names: str) -> dict[str, str]:
    return {name: name for name in names.split()}


# Until format 4 these were fields of the game itself. Each old name leads to the new one.
_PARTS = {
    "host": {"host_user": "user", "host_hash": "token_hash", "host_is_gone": "is_gone"}
    | {"host_left_a_seat": "has_left_a_seat"},
    "lobby": {"lobby_writes": "writes"}
    | _named_alike("table_size fill_after_seconds match expected reserved idle_at_version"),
    "visitors": {"visitors": "known"} | _named_alike("invited barred"),
    "quota": _named_alike("sponsor cosponsor prepaid"),
    "waits": {"waiting_since": "since", "waits_to_undo": "to_undo", "put_aside": "interrupted"}
    | _named_alike("paced_from claims_opened paused_at paused_for"),
}


class _Format(msgspec.Struct):
    format: int


def _board_id(board: Board) -> str:
    return board.id


_encode = msgspec.json.Encoder(enc_hook=_board_id).encode
encode_sorted = msgspec.json.Encoder(order="deterministic").encode
_decode_write = msgspec.json.Decoder(Write).decode
_decode_first_write = msgspec.json.Decoder(format1.FirstWrite).decode


def encode(value: object) -> bytes:
    return on_one_line(_encode(value))


class GameReader:
    """A stored position names its board by id, so reading one takes a way to find boards."""

    def __init__(self, find_board: FindBoard) -> None:
        self._find_board = find_board
        self._decode = msgspec.json.Decoder(Game, dec_hook=self._board).decode

    def _board(self, _: type, ruleset_id: Any) -> Board:
        if board := self._find_board(ruleset_id):
            return board
        raise ValueError("its rule set is missing")

    def snapshot(self, text: bytes) -> Game:
        try:
            game = self._decode(text if text.startswith(_SNAPSHOT_START) else _migrated(text))
        except _DAMAGE as error:
            raise _damaged(error) from error
        if game.position.revision > game.rules.revision:
            raise NewerFormatError(what=f"revision {game.position.revision} of the rules")
        return game

    def checkpoint(self, packed: bytes) -> Game:
        with _reading():
            return self.snapshot(_inflate(packed))

    def position(self, text: str, stamp: int, revision: int) -> StoredPosition:
        """As a record holds it."""
        tree = msgspec.json.decode(text)
        tree = format1.migrate_position(tree, revision) if stamp == 1 else tree
        position: StoredPosition = msgspec.convert(
            tree, StoredPosition, str_keys=True, dec_hook=self._board
        )
        return position


def _migrated(text: bytes) -> bytes:
    """A game keeps its stamp until `upgrade` has read its log, so this may meet its own result."""
    stamp = msgspec.json.decode(text, type=_Format).format
    if stamp > FORMAT:
        raise NewerFormatError(what=f"format {stamp}")
    game = msgspec.json.decode(text)
    if "waits" not in game:
        game = format1.migrate_game(game) if stamp == 1 else game
        game.pop("kept_for", None)
        for part, names in _PARTS.items():
            game[part] = {new: game.pop(old) for old, new in names.items() if old in game}
    return encode(game)


def pack(value: Game | Write) -> bytes:
    """A checkpoint or a write, compressed and stamped."""
    text = encode(value)
    # For a single move, setting up a large window would cost more than the compressing.
    window, memory = (11, 2) if len(text) < 900 else (15, 8)
    compressor = zlib.compressobj(level=5, wbits=-window, memLevel=memory, zdict=_PRIMER)
    return _STAMP + compressor.compress(text) + compressor.flush()


def unpack_write(packed: bytes) -> Write:
    with _reading():
        text = _inflate(packed)
        return _decode_write(text) if packed.startswith(_STAMPED) else _decode_first_write(text)


def _inflate(packed: bytes) -> bytes:
    primer = format1.PRIMER
    if packed.startswith(_STAMPED):
        if packed[1] > FORMAT:
            raise NewerFormatError(what=f"format {packed[1]}")
        packed, primer = packed[len(_STAMP) :], _PRIMER
    inflater = zlib.decompressobj(wbits=-15, zdict=primer)
    text = inflater.decompress(packed)
    if inflater.unused_data or not inflater.eof:
        raise ValueError("it does not end where it should")
    return text


_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise _damaged(error) from error


def _damaged(error: Exception) -> GameError:
    if is_unknown_word(error):
        return NewerFormatError(what="a field or a word that this release does not know")
    _log.error("A stored game is unreadable: %s", error)
    return UnreadableError()


def upgrade(game: Game, log: Iterable[Entry]) -> None:
    """It reads as far as the first move of a person."""
    if (
        game.position.actions
        and game.app == OWN_APP
        and all(seat.bot and not seat.changes for seat in game.seats.values())
    ):
        return
    for entry in log:
        lanes.give_way()
        for command in unpack_write(entry.data).commands():
            if isinstance(command, SitDown) and command.player not in game.seats:
                game.visitors.note(game.alias_of(command.seat))  # Format 2 did not, for erasures.
            elif isinstance(command, Act) and command.by not in NOT_BY_PEOPLE:
                game.is_played = True
                return
