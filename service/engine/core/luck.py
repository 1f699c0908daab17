"""All that is secret about a game: the dice to come and the order of the decks.

docs/fairness.md gives the recipe. Released records depend on it, so it never changes.
"""

import hashlib
import hmac
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec import Struct

from service.engine.facts.vocabulary import SPEED_DIE_FACES, SpeedDie
from service.rulesets.board import Board

T = TypeVar("T")

_ALL, _SURELY_FAIR = 2**256, 2**256 - 2**64


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


class Luck(Struct, forbid_unknown_fields=True):
    seed: str
    key: bytes = b""
    draws: dict[str, int] = {}
    loaded_dice: list[int] = []
    decks: dict[str, list[str]] = {}
    loaded_speed_dice: list[SpeedDie] = []

    def mix(self, entropy: Iterable[str]) -> None:
        """Make the key.

        The seed is not itself the key: HMAC replaces a long key with its SHA-256, which is the
        public commitment.
        """
        parts = map(str.encode, ("passgo", self.seed, *entropy))
        self.key = hashlib.sha256(b"".join([b"%d:%b" % (len(p), p) for p in parts])).digest()

    def below(self, stream: str, bound: int) -> int:
        """The stream's next number from 0 to `bound - 1`, each as likely as any other."""
        while True:
            counter = self.draws.get(stream, 0)
            self.draws[stream] = counter + 1
            number = self._number(stream, counter)
            # The numbers at the very top would favour the low results.
            if number < _SURELY_FAIR or number < _ALL - _ALL % bound:
                return number % bound

    def _number(self, stream: str, counter: int) -> int:
        return int.from_bytes(hmac.digest(self.key, f"{stream}:{counter}".encode(), "sha256"))

    def bot_choice(self, action_number: int, bound: int) -> int:
        """A random bot's choice. Asking again, as a paced bot does, gives the same one."""
        return self._number("bots", action_number) % bound

    def die(self) -> int:
        if self.loaded_dice:
            return self.loaded_dice.pop(0)
        return self.below("dice", 6) + 1

    def speed_die(self) -> SpeedDie:
        if self.loaded_speed_dice:
            return self.loaded_speed_dice.pop(0)
        return SPEED_DIE_FACES[self.below("speed_die", 6)]

    def shuffled(self, stream: str, in_order: Iterable[T]) -> list[T]:
        items = list(in_order)
        for last in range(len(items) - 1, 0, -1):
            other = self.below(stream, last + 1)
            items[last], items[other] = items[other], items[last]
        return items

    def shuffle(self, deck: str, cards: Iterable[str], top: Sequence[str] = ()) -> None:
        rest = sorted(cards)
        for card in top:
            rest.remove(card)
        self.decks[deck] = [*top, *self.shuffled(f"deck:{deck}", rest)]

    def cards_in(self, deck: str) -> list[str]:
        """From the top."""
        return self.decks[deck]

    def draw(self, deck: str) -> str:
        return self.cards_in(deck).pop(0)

    def put_under(self, deck: str, card: str) -> None:
        self.cards_in(deck).append(card)


class LuckOfACopy(Luck, kw_only=True):
    """The luck that a fork with this seed would have. A search makes many copies and draws few
    cards, so each deck is shuffled only when it is first needed."""

    board: Board
    held: Sequence[tuple[str, str]]
    """The deck and id of each card that was in a player's hand when the copy was made."""

    def cards_in(self, deck: str) -> list[str]:
        if deck not in self.decks:
            self.shuffle(deck, self.board.cards_in(deck, self.held).elements())
        return self.decks[deck]
