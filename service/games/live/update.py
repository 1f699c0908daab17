"""One version of a game, encoded once for each language, however many read it."""

import threading

from service.games.model import Game
from service.games.replay import history
from service.games.storage import codec
from service.games.storage.log import AnyWrite
from service.games.views import present
from service.store.ports import GameLog
from service.text.wording import Wording

_ALWAYS_SHARED, _MOST_SHARED = 50, 2_000


class Update:
    def __init__(
        self, games: GameLog, game: Game, write: AnyWrite | None = None, since: int | None = None
    ) -> None:
        """`write` is the one that made it, if that is at hand. `since` is the last event that its
        readers have had. Nobody may change `game` from now on."""
        self.game = game
        self._games, self._write = games, write
        news = 0 if since is None else game.last_event - since
        self._shared = min(max(news, _ALWAYS_SHARED), _MOST_SHARED)
        self._bodies: dict[str, bytes] = {}
        self._told: dict[str, list[bytes]] = {}
        self._latest: dict[str, list[bytes]] = {}
        self._reading = threading.Lock()

    def body(self, wording: Wording) -> bytes:
        """The Game, as JSON."""
        if wording.language not in self._bodies:
            self._bodies[wording.language] = codec.encode(present(self.game, wording))
        return self._bodies[wording.language]

    def told(self, wording: Wording) -> list[bytes]:
        """The write's events, each as JSON."""
        if wording.language not in self._told:
            told = self._write.events(wording) if self._write else ()
            self._told[wording.language] = list(map(codec.encode, told))
        return self._told[wording.language]

    def events(self, wording: Wording, after: int, limit: int) -> list[bytes]:
        """Each as JSON. Readers who keep up all want the latest, so those are read once."""
        last = self.game.last_event
        if (wanted := last - after) <= 0:
            return []
        if len(latest := self._latest.setdefault(wording.language, self.told(wording))) < wanted:
            if wanted > self._shared:
                return self._read(wording, after, min(last, after + limit))
            with self._reading:
                latest = self._latest[wording.language]
                latest = self._read(wording, after, last - len(latest)) + latest
                self._latest[wording.language] = latest
        return latest[-wanted:][:limit]

    def _read(self, wording: Wording, after: int, until: int) -> list[bytes]:
        told = history.events(self._games, self.game.id, wording, after, until)
        return list(map(codec.encode, told))
