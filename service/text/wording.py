"""How one board is spoken of in one language: its names, its money and its buildings."""

from collections.abc import Sequence

from msgspec.structs import replace

from service.engine.facts.vocabulary import TradeGoods
from service.rulesets.board import Board
from service.rulesets.merge import as_json
from service.rulesets.types import CASTLE, Building, SpaceType
from service.rulesets.wording_table import Json, Phrases, phrases_of
from service.shapes import base_language, message
from service.text.catalogue import Catalogue

# CLDR's plural forms for one to four buildings, in any language that a board may be in. Babel
# knows them too, but keeps half a megabyte for each language that it is asked about.
_FORMS = {
    "one few few few": "be bs cs hr lt pl ro ru shi sk sr uk",
    "one two few few": "ar br dsb ga gd hsb mt sgs sl",
    "one two few other": "cy kw",
    "one two other other": "gv he iu naq sat se sma smj smn sms",
    "one one one other": "ceb fil",
}
_BY_LANGUAGE = {tag: forms.split() for forms, tags in _FORMS.items() for tag in tags.split()}
_USUAL = ["one", "other", "other", "other"]


def form_for(count: int, language: str) -> str:
    """Where a language has no plural, `one` is as good as `other`."""
    return _BY_LANGUAGE.get(language, _USUAL)[count - 1]


_USUAL_WORDS = {
    Building.COTTAGE: (message("a house"), message("house"), message("houses")),
    Building.CASTLE: (message("a hotel"), message("hotel"), message("hotels")),
    Building.BOOTH: (message("a ticket booth"), message("ticket booth"), message("ticket booths")),
}


def building_at(count: int) -> Building:
    """The last of a site's `count` buildings."""
    return Building.CASTLE if count == CASTLE else Building.COTTAGE


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


class Wording:
    def __init__(self, board: Board, language: str, catalogue: Catalogue) -> None:
        self.board, self.language, self.catalogue = board, language, catalogue
        own = [
            each
            for each in board.definition.translations
            if each.language == base_language(language)
        ]
        tree = as_json(replace(board.definition, translations=tuple(own)))
        self._words: dict[str, tuple[str, Json]] = {
            word["id"]: (each["language"], word)
            for each in (tree, *tree.get("translations", ()))
            for word in each.get("words", ())
        }
        """The board's own word for a building, and the language whose plurals it has."""
        self.phrases: Phrases = {
            ("words", building, form): catalogue.pattern(word)
            for building, words in _USUAL_WORDS.items()
            for form, word in zip(("a", "one", "other"), words, strict=True)
        } | phrases_of(tree)
        for translation in tree.get("translations", ()):
            self.phrases |= phrases_of(translation)
        self.spaces = [self.phrase("spaces", number, "name") for number in range(board.size)]
        self.currency = self.phrase("currency")

    def phrase(self, *path: str | int) -> str:
        """The rule set's own words: see `rulesets.wording_table`. Empty where it has none."""
        return self.phrases.get(path, "")

    def say(self, english: str, /, **values: object) -> str:
        return self.catalogue.pattern(english).format_map(values)

    def say_plural(self, one: str, other: str, count: int, /, **values: object) -> str:
        pattern = self.catalogue.plural_pattern(one, other, count)
        return pattern.format(count=self.catalogue.number(count), **values)

    def money(self, amount: int) -> str:
        return self.currency.replace(
            "{amount}", self.catalogue.number(amount, self.board.money_unit)
        )

    def group(self, group_id: str) -> str:
        return self.phrase("groups", group_id, "name")

    def first(self, wanted: SpaceType) -> str:
        """The name of the first space of a type. Empty if the board has none."""
        number = self.board.first(wanted)
        return "" if number is None else self.spaces[number]

    def word(self, building: Building, form: str) -> str:
        return self.phrase("words", building, form)

    def counted(self, building: Building, count: int) -> str:
        """For four at most."""
        language, own = self._words.get(building, (self.catalogue.language, {}))
        is_spoken = language == self.catalogue.language
        form = self.catalogue.locale.plural_form(count) if is_spoken else form_for(count, language)
        name = own.get(form) or self.word(building, "one" if form == "one" else "other")
        return self.say("{count} {buildings}", count=count, buildings=name)

    def dice(self, faces: Sequence[int]) -> str:
        if len(faces) == 1:
            return str(faces[0])
        return self.say("{first} and {second}", first=faces[0], second=faces[1])

    def goods(self, goods: TradeGoods) -> str:
        things = [self.spaces[space] for space in goods.spaces]
        if cards := len(goods.jail_cards):
            things.append(self.say_plural("{count} jail card", "{count} jail cards", cards))
        if goods.cash:
            things.append(self.money(goods.cash))
        return self.catalogue.both(things) or self.say("nothing")

    def either_space(self, spaces: Sequence[int]) -> str:
        return self.catalogue.either([self.spaces[space] for space in spaces])
