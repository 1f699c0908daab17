"""Taking an action back, with the option `undo`.

The position keeps copies of itself from before each of one player's latest actions. Whatever
involves luck or another player's choice drops them, so undoing never touches either.
"""

import zlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

from msgspec import msgpack
from msgspec.structs import replace

from service.engine.core.play import Play
from service.engine.core.position import AnyPosition, Player, UndoHistory
from service.engine.core.rulebook import Action
from service.engine.facts import events, refusals
from service.engine.facts.events import Event
from service.engine.facts.refusals import Refusal
from service.engine.facts.vocabulary import POT, ActionType, Reason
from service.shapes import message


class Undone(Event):
    """`player` took back their latest action. Any `paid` or `moved` follows."""

    sentence = message("{player} took back a move.")

    player: str


class UndoIsOff(Refusal):
    code = "not_in_this_game"
    sentence = message("Moves cannot be taken back in this game.")


class NothingToUndo(Refusal):
    """The player has no action that can be taken back."""

    code = "nothing_to_undo"
    sentence = message("You have no move that can be taken back.")


MAX_UNDOS = 50
"""Until the next roll or another player's action. Or a turn could be ended and undone for ever."""

_COUNTERS = "decision", "actions", "offers_made", "claims_made"
_NEVER_TURNED_BACK = "board", "options", "undo_history", "last_round", *_COUNTERS
_encode = msgpack.Encoder(enc_hook=lambda board: board.id).encode


def copy_of(position: AnyPosition) -> bytes:
    return _encode(replace(position, undo_history=None))


def remember(
    position: AnyPosition, player: str, before: bytes | None, told: Sequence[events.Event]
) -> None:
    """After an action, which made these events of the position `before`, if that was kept."""
    if any(event.shows_luck or event.is_final for event in told):
        position.undo_history = None
    elif before:
        if position.undo_history is None or position.undo_history.player != player:
            position.undo_history = UndoHistory(player, before)
        position.undo_history.copies.append(_packed(before, position.undo_history.first))


def _packed(copy: bytes, first: bytes) -> bytes:
    """Each copy differs little from the first, and so takes a few dozen bytes."""
    compressor = zlib.compressobj(zdict=first)
    return compressor.compress(copy) + compressor.flush()


def _unpacked(packed: bytes, first: bytes) -> bytes:
    return zlib.decompressobj(zdict=first).decompress(packed)


def _read(copy: bytes, latest: AnyPosition) -> Any:
    return msgpack.decode(copy, type=type(latest), dec_hook=lambda *_: latest.board)


def forget_earlier_rounds(position: AnyPosition) -> None:
    if (history := position.undo_history) and _read(history.first, position).round < position.round:
        position.undo_history = None


def rename(position: AnyPosition, new_name: Callable[[str, str], str]) -> None:
    """In every copy too. `new_name` is given a player's id and name."""

    def renamed(copy: bytes) -> bytes:
        rename(earlier := _read(copy, position), new_name)
        return _encode(earlier)

    for player in position.players:
        player.name = new_name(player.id, player.name)
    if history := position.undo_history:
        copies = [renamed(_unpacked(each, history.first)) for each in history.copies]
        history.first = renamed(history.first)
        history.copies = [_packed(each, history.first) for each in copies]


class Undo(Action[Any, Any], frozen=True):
    type = ActionType.UNDO
    label = message("Take back your last move")
    verbs = message("undo, take back")

    @classmethod
    def choices(cls, position: AnyPosition, player: Player) -> Iterable[Self]:
        return [cls()] if position.options.undo else []

    def check(self, position: AnyPosition, player: Player) -> Refusal | None:
        if not position.options.undo:
            return UndoIsOff()
        undo_history = position.undo_history
        if undo_history is None or undo_history.player != player.id or not undo_history.copies:
            return NothingToUndo()
        return refusals.TooManyActions() if undo_history.undos >= MAX_UNDOS else None

    def apply(self, play: Play[Any], player: Player) -> None:
        position = play.position
        undo_history = position.undo_history
        undo_history.undos += 1
        earlier = _read(_unpacked(undo_history.copies.pop(), undo_history.first), position)
        play.tell(Undone(player.id))
        _put_ledger_right(play, earlier)
        for now, then in zip(position.players, earlier.players, strict=True):
            then.name, then.mover = now.name, now.mover
            then.offers_made = max(then.offers_made, now.offers_made)
            then.side_actions = max(then.side_actions, now.side_actions)
        for name in position.__struct_fields__:
            if name not in _NEVER_TURNED_BACK:
                setattr(position, name, getattr(earlier, name))


def _put_ledger_right(play: Play[Any], earlier: AnyPosition) -> None:
    position = play.position
    gains = {POT: earlier.pot - position.pot}
    for now, then in zip(position.players, earlier.players, strict=True):
        gains[now.id] = then.cash - now.cash
        if now.space != then.space:
            play.move(now, then.space, None, Reason.UNDO)
    for party, gain in gains.items():
        play.adjust(party, gain, Reason.UNDO)
