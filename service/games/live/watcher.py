"""Waking the readers of a game, whichever worker wrote to it.

The store's signal only wakes them. What they are told always comes from the game and its log.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from service import metrics
from service.engine.facts.action_types import ActionType
from service.games.errors import GameError, GameErrorCode
from service.games.model import Game, Status
from service.games.replay import history
from service.games.repository import GameRepository
from service.games.storage import codec
from service.games.views import GameView, present
from service.store.ports import StoreError
from service.text.events import GameEvent
from service.text.languages import Languages
from service.text.wording import Wording
from service.timing import LongTask

_log = logging.getLogger(__name__)

HEARTBEAT = 15.0
_RECHECK_BATCH = 200


class Frame(NamedTuple):
    """One version of a game, encoded once for all its readers."""

    commit: str
    etag: str
    version: int
    last_event: int
    finished: bool
    needed: dict[str, bool]
    """For each player: whether they have something to answer, or are out."""
    body: bytes
    wording: Wording

    @classmethod
    def of(cls, game: Game, wording: Wording) -> "Frame":
        view, finished = present(game, wording), game.status is Status.FINISHED
        body = codec.encode(view)
        needed = _needed(view)
        return cls(
            game.commit, game.etag, game.version, game.last_event, finished, needed, body, wording
        )


def _needed(game: GameView) -> dict[str, bool]:
    asked = {trade.to for trade in game.trades}.union(game.turn.waiting_for if game.turn else ())
    return {
        player.id: player.out
        or player.id in asked
        or any(legal.action.type is ActionType.CLAIM_RENT for legal in player.legal_actions)
        for player in game.players
    }


class Room:
    """The readers of one game on this worker. Whoever looks first after a wake-up loads for all."""

    def __init__(
        self, repository: GameRepository, languages: Languages, game_id: str, language: str | None
    ) -> None:
        self._languages, self._language = languages, language
        self.readers = 0
        self.closed = False
        self.frame: Frame | None = None
        self._repository, self._game_id = repository, game_id
        self._wakings = self._loaded_at = 0
        self._loading = threading.Lock()
        self._bell = threading.Event()
        self._news_after = -1
        self._news: list[GameEvent] | None = None

    def doubt(self) -> None:
        """Have the next look load the game."""
        self._wakings += 1

    def wake(self) -> None:
        self.doubt()
        self._ring()

    def close(self) -> None:
        self.closed = True
        self._ring()

    def _ring(self) -> None:
        bell, self._bell = self._bell, threading.Event()
        bell.set()

    def look(self) -> Frame:
        wanted = self._wakings
        if self._loaded_at < wanted:
            with self._loading:
                if self._loaded_at < wanted:
                    self._load()
        assert self.frame
        return self.frame

    def _load(self) -> None:
        wakings, game = self._wakings, self._repository.load(self._game_id)
        old = self.frame
        if old is None or old.etag != game.etag:
            wording = self._languages.wording(game.board, self._language, game.language)
            self.frame, self._news = Frame.of(game, wording), None
            self._news_after = old.last_event if old else -1
            # A reader who has just come in may be the first to know.
            self._ring()
        self._loaded_at = wakings

    def wait(self, seen: Frame | None, seconds: float) -> Frame:
        """The game, once it may differ from `seen` or the time is up."""
        if self.frame is seen and self._loaded_at == self._wakings:
            self._bell.wait(seconds)
        return self.look()

    def wait_until(self, is_ready: Callable[[Frame], bool], seconds: float) -> Frame:
        """The game, once it is ready or finished, or the time is up."""
        frame, give_up = self.look(), time.monotonic() + seconds
        while not (is_ready(frame) or frame.finished or self.closed):
            if (left := give_up - time.monotonic()) <= 0:
                break
            frame = self.wait(frame, left)
        return frame

    def events(self, frame: Frame, after: int, limit: int) -> list[GameEvent]:
        """Readers who keep up all want the same events, so those are read once."""
        store, until = self._repository.store.games, min(frame.last_event, after + limit)
        if frame is self.frame and after == self._news_after and until == frame.last_event:
            with self._loading:
                if frame is self.frame:
                    if self._news is None:
                        self._news = history.events(
                            store, self._game_id, frame.wording, after, until
                        )
                    return self._news
        return history.events(store, self._game_id, frame.wording, after, until)


class Watcher:
    def __init__(self, repository: GameRepository, languages: Languages, capacity: int) -> None:
        self._languages = languages
        self.closing = False
        self._repository, self._capacity = repository, capacity
        self._rooms: dict[str, dict[str | None, Room]] = {}
        self._readers = 0
        self._started = False

    @contextmanager
    def watch(self, game_id: str, language: str | None) -> Iterator[Room]:
        if self.closing:
            raise GameError(GameErrorCode.BUSY, "This server is shutting down.")
        if self._readers >= self._capacity:
            raise GameError(
                GameErrorCode.BUSY, "This server has too many streams and long polls open."
            )
        rooms = self._rooms.setdefault(game_id, {})
        if language not in rooms:
            rooms[language] = Room(self._repository, self._languages, game_id, language)
        room = rooms[language]
        room.readers += 1
        self._readers += 1
        metrics.READERS.inc()
        try:
            self._start()
            room.doubt()
            yield room
        finally:
            metrics.READERS.dec()
            self._readers -= 1
            room.readers -= 1
            if not room.readers:
                del rooms[language]
            if not rooms:
                del self._rooms[game_id]

    def close(self) -> None:
        """Send every reader away, to reconnect to another worker."""
        self.closing = True
        for rooms in list(self._rooms.values()):
            for room in list(rooms.values()):
                room.close()

    def _start(self) -> None:
        if not self._started:
            self._started = True
            for loop in self._listen, self._beat:
                threading.Thread(target=loop, daemon=True).start()

    def _listen(self) -> None:
        while not self.closing:
            try:
                for game_id in self._repository.store.changes():
                    if game_id is None:
                        self._recheck()
                    for room in list(self._rooms.get(game_id or "", {}).values()):
                        room.wake()
            except StoreError as error:
                _log.warning("Lost the store's signal: %s", error)
            except Exception:
                _log.exception("Lost the store's signal")
            time.sleep(0.25)

    def _beat(self) -> None:
        """In case a signal went missing, or a game expired, which gives none."""
        while not self.closing:
            time.sleep(HEARTBEAT)
            with suppress(StoreError):
                self._recheck()

    def _recheck(self) -> None:
        game_ids, job = list(self._rooms), LongTask()
        for start in range(0, len(game_ids), _RECHECK_BATCH):
            batch = game_ids[start : start + _RECHECK_BATCH]
            for game_id, head in zip(batch, self._repository.store.games.heads(batch), strict=True):
                for room in list(self._rooms.get(game_id, {}).values()):
                    if room.frame is None or room.frame.commit != head:
                        room.wake()
            job.give_way()
