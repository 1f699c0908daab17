"""One version of a game, encoded once for each language, however many read it."""

from collections.abc import Callable, Hashable

from service.cache import BytesCache
from service.games.model import Game
from service.games.replay import history
from service.games.storage import codec
from service.games.storage.log import Write
from service.games.views import present
from service.store.ports import GameLog
from service.text.wording import Wording

# One for the whole worker, so that its size does not depend on how many games are watched.
_encoded = BytesCache(4_000_000)


class Update:
    def __init__(
        self, games: GameLog, game: Game, write: Write | None = None, *, is_shared: bool = False
    ) -> None:
        """`write` is one of the game's that is at hand. Nobody may change `game` from now on."""
        self.game = game
        self._games, self._write = games, write
        self._identity = object() if is_shared else None

    def once(self, wording: Wording, part: Hashable, make: Callable[[], bytes]) -> bytes:
        """What `make` gives, which all of this update's readers in that language share."""
        key = self._identity, wording.language, part
        return _encoded.get(key, make) if self._identity else make()

    def body(self, wording: Wording) -> bytes:
        """The Game, as JSON."""
        return self.once(wording, "game", lambda: codec.encode(present(self.game, wording)))

    def events(self, wording: Wording, seqs: range, *, with_chat: bool = False) -> list[bytes]:
        """Each as JSON."""

        def encode() -> bytes:
            if self._write and seqs[0] in (at_hand := self._write.seqs) and seqs[-1] in at_hand:
                told = self._write.events(wording, seqs, with_chat=with_chat)
            else:
                told = history.events(
                    self._games, self.game.id, wording, seqs[0] - 1, seqs[-1], with_chat=with_chat
                )
            return b"\n".join(map(codec.encode, told))

        return self.once(wording, (seqs, with_chat), encode).split(b"\n") if seqs else []

    def seqs_after(self, after: int, limit: int) -> range:
        return range(after + 1, min(self.game.last_event, after + limit) + 1)
