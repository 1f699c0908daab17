"""Checking a game of a format 1 export, which has no checksum, by reading it through."""

from collections.abc import Iterator

from service.engine.core.rulebook import describe_position
from service.engine.facts.events import Event
from service.games import codec, receipts
from service.games.codec import GameReader
from service.games.events import GameEvent
from service.games.exports.lines import StoredGame
from service.games.log import Write
from service.games.model import Game, Status
from service.games.replay import history
from service.games.replay.verifier import first_difference
from service.text.wording import Wording


def audit(stored: StoredGame, game: Game, read: GameReader, wording: Wording) -> None:
    """Raises `ValueError`, or whatever damage makes the rules raise."""
    writes = [codec.unpack_write(entry.data) for entry in stored.entries]
    events = _check_counters(stored, writes, wording)
    for receipt in stored.receipts.values():
        receipts.decode(receipt)
    if game.status is Status.LOBBY:
        return
    replayed = read.checkpoint(stored.checkpoints[0])
    logged = events[replayed.last_event :]

    def told() -> Iterator[Event]:
        unseen = {n: read.checkpoint(packed) for n, packed in stored.checkpoints.items() if n}
        for caused in history.replay(replayed, writes[replayed.entries - 1 :]):
            yield from caused
            if checkpoint := unseen.pop(replayed.position.actions, None):
                _check_same(replayed, checkpoint)

    if first_difference(replayed, wording, told(), logged):
        raise ValueError("its events do not follow from its actions")
    _check_same(replayed, game)


def _check_counters(stored: StoredGame, writes: list[Write], wording: Wording) -> list[GameEvent]:
    events: list[GameEvent] = []
    actions: list[int] = []
    for version, (entry, write) in enumerate(zip(stored.entries, writes, strict=True), 1):
        events += write.events(wording)
        actions += (action.number for action in write.actions())
        counted = version, len(actions), len(events)
        if (write.version, entry.last_action, entry.last_event) != counted:
            raise ValueError(f"write {version} is out of step")
    for numbers in actions, [event.seq for event in events]:
        if numbers != list(range(1, len(numbers) + 1)):
            raise ValueError("its log is misnumbered")
    return events


def _check_same(replayed: Game, stored: Game) -> None:
    first, second = (
        (game.id, game.luck, game.position.options, describe_position(game.rules, game.position))
        for game in (replayed, stored)
    )
    if first != second:
        raise ValueError("its position does not follow from its log")
