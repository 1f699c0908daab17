"""Hearing of the games that a worker follows, by polling a table of the latest changes."""

import logging
import threading
import time

from service.store.ports import GameLog, OnChange, StoreError, Subscription
from service.store.sqlite.database import Database

_log = logging.getLogger(__name__)

_POLL = 0.01


class SqliteSubscription(Subscription):
    def __init__(self, db: Database, games: GameLog, on_change: OnChange) -> None:
        self._db, self._games, self._on_change = db, games, on_change
        self._followed: set[str] = set()
        self._new: set[str] = set()
        self._is_wanted = threading.Event()
        self._closed = False
        self._seen = 0
        threading.Thread(target=self._run, daemon=True).start()

    def follow(self, game_id: str) -> None:
        self._followed.add(game_id)
        self._new.add(game_id)
        self._is_wanted.set()

    def unfollow(self, game_id: str) -> None:
        self._followed.discard(game_id)
        if not self._followed:
            self._is_wanted.clear()

    def close(self) -> None:
        self._closed = True
        self._is_wanted.set()

    def _run(self) -> None:
        while self._is_wanted.wait() and not self._closed:
            try:
                self._poll()
            except StoreError as error:
                _log.warning("Lost the store's signal: %s", error)
                self._new.update(self._followed)
                time.sleep(1)
            time.sleep(_POLL)

    def _poll(self) -> None:
        doubted, self._new = self._new, set()
        query = "SELECT seq, game_id FROM changes WHERE seq > ? ORDER BY seq"
        if rows := self._db.rows(query, self._seen):
            changed = {game_id for _, game_id in rows}
            # A deleted game leaves no id, and old rows make way for new.
            if None in changed or rows[0][0] > self._seen + 1:
                doubted = set(self._followed)
            self._seen = rows[-1][0]
            if known := list(changed & self._followed):
                for game_id, head in zip(known, self._games.heads(known), strict=True):
                    self._on_change(game_id, head)
        for game_id in doubted & self._followed:
            self._on_change(game_id, None)
