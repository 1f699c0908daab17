"""The bytes of format 1."""

import logging
import zlib
from collections.abc import Callable
from typing import TypeVar

import msgspec

from service.games.errors import GameError, GameErrorCode
from service.games.model import FORMAT, Game
from service.games.storage.log import Write

T = TypeVar("T")

_log = logging.getLogger(__name__)

# Primes the compressor, which halves a small write. Stored logs cannot be read without these
# very bytes.
_PRIMER = (
    b'"type":"card_drawn","text":" drew a card: ","deck":"show_time","magic_moments","card":"'
    b'"type":"trade_proposed","trade":"t1","to":"p3","give":{"cash":,"receive":{"spaces":['
    b'"type":"mortgaged"," mortgaged "unmortgage","type":"built"," built a cottage on ,"buildings":'
    b'"type":"auction_passed"," passed.","type":"bid_placed"," bid $"type":"deed_bought"," bought '
    b'"reason":"purchase"," collected $200 at Go.","payer":"bank","amount":200,"reason":"salary"}'
    b'"type":"paid","text":" paid $ to the bank for  in rent for ","payer":"p4","payee":"p2",'
    b'"amount":,"space":,"reason":"rent"}]}"by":"bot","action":{"type":"end_turn","decision":'
    b'"type":"turn_started","text":"It is \'s turn.","player":"p2","round":'
    b'{"version":,"actions":[{"number":,"player":"p1","by":"player","at":"2027-01-01T00:00:00.'
    b'000000Z","action":{"type":"roll","decision":}}],"events":[{"seq":,"action_number":,"at":"'
    b'000Z","type":"rolled","text":" rolled  and .","player":"p1","dice":[],"reason":"move"},'
    b'{"seq":000Z","type":"moved","text":" moved to .","player":"p1","from_space":,"space":,'
    b'"steps":,"reason":"roll"},{"seq":'
)


class _Stamp(msgspec.Struct):
    format: int


encode = msgspec.json.Encoder().encode
encode_sorted = msgspec.json.Encoder(order="deterministic").encode
_decode_game = msgspec.json.Decoder(Game).decode
_decode_write = msgspec.json.Decoder(Write).decode


def read_game(snapshot: bytes) -> Game:
    # The stamp is looked at by itself only when it is not where this release puts it.
    if not snapshot.startswith(b'{"format":%d,' % FORMAT):
        stamp = _read(lambda: msgspec.json.decode(snapshot, type=_Stamp))
        if stamp.format > FORMAT:
            raise _too_new(f"format {stamp.format}")
    game = _read(lambda: _decode_game(snapshot))
    if game.rules_revision > game.rules.revision:
        raise _too_new(f"revision {game.rules_revision} of the rules")
    return game


def _too_new(what: str) -> GameError:
    return GameError(
        GameErrorCode.NEWER_FORMAT, f"This game uses {what}, which needs a newer Pass Go."
    )


def pack(value: Game | Write) -> bytes:
    """A checkpoint or a write, compressed."""
    text = encode(value)
    # For a single move, setting up a large window would cost more than the compressing.
    window, memory = (12, 3) if len(text) < 2_500 else (15, 8)
    compressor = zlib.compressobj(level=5, wbits=-window, memLevel=memory, zdict=_PRIMER)
    return compressor.compress(text) + compressor.flush()


def unpack_game(packed: bytes) -> Game:
    return read_game(_read(lambda: _inflate(packed)))


def unpack_write(packed: bytes) -> Write:
    return _read(lambda: _decode_write(_inflate(packed)))


def _inflate(packed: bytes) -> bytes:
    return zlib.decompressobj(wbits=-15, zdict=_PRIMER).decompress(packed)


def _read(decode: Callable[[], T]) -> T:
    try:
        return decode()
    except (ValueError, zlib.error) as error:
        _log.error("A stored game is unreadable: %s", error)
        raise unreadable() from error


def unreadable() -> GameError:
    return GameError(GameErrorCode.GAME_UNREADABLE, "What is stored for this game is damaged.")
