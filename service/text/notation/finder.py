"""Finding the one space, group, player or sum that some words mean, or saying why there is none."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NoReturn

from babel.numbers import get_decimal_symbol

from service.engine.core.position import Player
from service.shapes import message
from service.shapes.errors import InvalidError
from service.text.notation import verbs
from service.text.notation.words import Names, T, Words, sums_in
from service.text.wording import Wording, shortened

_MOST = 1_000_000_000
_MOST_CHOICES = 6
COULD_MEAN = message("“{typed}” could mean {choices}.")


class NotationError(InvalidError):
    """Its sentence is for the player, in their language."""

    def __init__(self, sentence: str) -> None:
        super().__init__("text", sentence)
        self.args = (sentence,)


class Finder:
    def __init__(self, wordings: Sequence[Wording], position: Any, player: Player) -> None:
        self._wordings, self._wording = wordings, wordings[0]
        self._catalogues = [each.catalogue for each in wordings]
        self._position, self._player, self._board = position, player, position.board

    def name_length(self, words: Words, names: Names[Any]) -> int:
        """How many of the first words are one name. A name may have `and` or `for` in it."""
        is_exact = (word in verbs.EXACT_WORDS or word.startswith(("$", "card:")) for word in words)
        end = next((at for at, stops in enumerate(is_exact) if stops), len(words))
        length, joints = names.longest_run(words[:end]), verbs.joining_words_in(*self._catalogues)
        whole = names.matching(words[:length])
        for at in (at for at in range(1, length) if (words[at],) in joints):
            if others := [each for each in names.matching(words[:at]) if each not in whole]:
                self.fail(COULD_MEAN, list(map(self.name_of, others + whole)), *words[:length])
        return length

    def possible_sums(self, word: str) -> list[Any]:
        point = get_decimal_symbol(self._wording.catalogue.locale)
        return sums_in(word, self._board.money_unit, point)

    def amount(self, word: str) -> int:
        units = {
            each: Fraction(each) / Fraction(self._board.money_unit)
            for each in self.possible_sums(word)
        }
        whole = [each for each in units if units[each].denominator == 1 and units[each] <= _MOST]
        if len(whole) > 1:
            self.fail(COULD_MEAN, [f"{each.normalize():f}" for each in whole], word)
        if not whole:
            why = message(
                "“{typed}” is not a sum of this game, whose sums go in steps of {choices}."
            )
            self.fail(why, [self._wording.money(1)], word.removeprefix("$"))
        return int(units[whole[0]])

    def deed(self, words: Words) -> int:
        return self.space(words, self.deeds)

    def space(self, words: Words, names: Names[int]) -> int:
        if len(words) > 1 or not words[0].isdecimal():
            return self.one(words, names, self.name_of)
        if (space := int(words[0])) >= self._board.size:
            why = message(
                "There is no space {typed}. In an offer, write money like this: {choices}."
            )
            self.fail(why, ["$100"], space)
        return space

    def other_player(self, words: Words) -> str:
        if len(words) == 1 and self._position.find(words[0]):
            return words[0]
        if not self.players.matching(words):
            others = [self.name_of(each.id) for each in self._position.opponents(self._player)]
            self.fail(
                message("No other player is called “{typed}”. Say {choices}."), others, *words
            )
        return self.one(words, self.players, self.name_of)

    def one(self, words: Words, names: Names[T], name_of: Callable[[T], str]) -> T:
        found = names.matching(words)
        if len(found) > 1:
            self.fail(COULD_MEAN, list(map(name_of, found)), *words)
        if not found and (near := names.like(words)):
            why = message("Nothing here is called “{typed}”. Did you mean {choices}?")
            self.fail(why, list(map(name_of, near)), *words)
        if not found:
            self.fail(message("Nothing here is called “{typed}”."), (), *words)
        return found[0]

    @cached_property
    def spaces(self) -> Names[int]:
        return Names(named for each in self._wordings for named in enumerate(each.spaces))

    @cached_property
    def deeds(self) -> Names[int]:
        return Names((s, each.spaces[s]) for each in self._wordings for s in self._board.group_of)

    @cached_property
    def groups(self) -> Names[tuple[int, ...]]:
        return Names(self._group_names())

    @cached_property
    def places(self) -> Names[tuple[int, ...]]:
        """Single deeds, and whole groups."""
        deeds = [((s,), each.spaces[s]) for each in self._wordings for s in self._board.group_of]
        return Names(deeds + self._group_names())

    def _group_names(self) -> list[tuple[tuple[int, ...], str]]:
        return [
            (spaces, name)
            for group, spaces in self._board.groups.items()
            for name in (group, *(each.group(group) for each in self._wordings))
        ]

    @cached_property
    def players(self) -> Names[str]:
        return Names((each.id, each.name) for each in self._position.opponents(self._player))

    def name_of(self, thing: int | str) -> str:
        """Of a space or a player, with the number or the id that is never unclear."""
        if isinstance(thing, int):
            return f"{self._wording.spaces[thing]} ({thing})"
        return f"{self._position.player(thing).name} ({thing})"

    def name_of_place(self, spaces: tuple[int, ...]) -> str:
        if len(spaces) == 1:
            return self.name_of(spaces[0])
        return self._wording.group(self._board.spaces[spaces[0]].group)

    def fail(self, english: str, choices: Sequence[str] = (), *typed: object) -> NoReturn:
        shown = [*choices[:_MOST_CHOICES], *["…"] * (len(choices) > _MOST_CHOICES)]
        said = shortened(" ".join(map(str, typed)), 60)
        either = self._wording.catalogue.either(shown)
        raise NotationError(self._wording.say(english, typed=said, choices=either))
