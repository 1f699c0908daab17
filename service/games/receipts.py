"""A receipt is what a request with an `Idempotency-Key` leaves, for a retry to find its answer."""

import msgspec

from service.games import codec
from service.games.log import Write
from service.games.model import Game
from service.hashes import Retry
from service.shapes.errors import CodedError
from service.store.ports import GameLog, Record, Records, Swap
from service.timing import DAY

RETRY_WINDOW = DAY


class KeyReusedError(CodedError):
    """The `Idempotency-Key` was used with another body."""

    status, code = 422, "idempotency_key_reused"
    sentence = "That Idempotency-Key was used with another body. Use a new key."


class Receipt(msgspec.Struct, array_like=True, omit_defaults=True):
    fingerprint: str
    at: int
    first_event: int | None
    """Leads to the write in the log. None if the request changed nothing."""
    etag: str | None = None
    """For a request that changed nothing: what it saw."""


decode = msgspec.json.Decoder(Receipt).decode


def issue(retry: Retry, now: int, first_event: int | None, etag: str | None = None) -> bytes:
    return codec.encode(Receipt(retry.fingerprint, now, first_event, etag))


def keep_for_unchanged(games: GameLog, game: Game, retry: Retry, now: int) -> None:
    """A request that changed nothing has no commit to carry its receipt."""
    receipt = issue(retry, now, None, game.etag)
    games.remember(game.id, retry.receipt_key, receipt, now + RETRY_WINDOW)


def write_of(games: GameLog, game_id: str, receipt: Receipt) -> Write | None:
    seq = receipt.first_event
    entries = games.search(game_id, "last_event", seq - 1, seq) if seq else []
    return codec.unpack_write(entries[0].data) if entries else None


def find(games: GameLog, game_id: str, retry: Retry, since: int) -> Receipt | None:
    stored = games.receipt(game_id, retry.receipt_key)
    if not stored or (receipt := decode(stored)).at <= since:
        return None
    _check_body(receipt.fingerprint, retry)
    return receipt


def claim_key(records: Records, retry: Retry | None, now: int) -> bool:
    """For a request that is about no game, and is harmless to repeat. True if it is a retry."""
    if retry is None:
        return False
    name = f"{retry.receipt_key}.receipt"
    receipt = Record(name, retry.fingerprint.encode(), now + RETRY_WINDOW)
    if records.swap(Swap.putting(receipt, instead_of=None)):
        return False
    _check_body((records.get([name])[0] or receipt.data).decode(), retry)
    return True


def _check_body(fingerprint: str, retry: Retry) -> None:
    if fingerprint != retry.fingerprint:
        raise KeyReusedError
