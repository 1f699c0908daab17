"""Learning of other workers' commits on SQLite, by polling two tables."""

import logging
import threading
import time
from typing import Any

from service.store.ports import TOPIC, GameLog, OnChange, StoreError, Subscription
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
        self._seen = {"changes": 0, "topics": 0}
        threading.Thread(target=self._run, daemon=True).start()

    def follow(self, name: str) -> None:
        self._followed.add(name)
        self._new.add(name)
        self._is_wanted.set()

    def unfollow(self, name: str) -> None:
        self._followed.discard(name)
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
        changed, announced = self._latest("changes"), self._latest("topics")
        if None in changed:
            doubted |= {name for name in self._followed if not name.startswith(TOPIC)}
        if None in announced:
            doubted |= {name for name in self._followed if name.startswith(TOPIC)}
        if known := list(self._followed & changed):
            for game_id, head in zip(known, self._games.heads(known), strict=True):
                self._on_change(game_id, head)
        for name in self._followed & (doubted | announced):
            self._on_change(name, None)

    def _latest(self, table: str) -> set[Any]:
        """None stands for any name: a deleted game leaves no id, and old rows make way for new."""
        seen = self._seen[table]
        if not (rows := self._db.rows(f"SELECT * FROM {table} WHERE seq > ? ORDER BY seq", seen)):
            return set()
        self._seen[table] = rows[-1][0]
        return {name for _, name in rows} | ({None} if rows[0][0] > seen + 1 else set())
