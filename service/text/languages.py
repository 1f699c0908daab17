"""The languages of a server: its own catalogues, and those of PASSGO_LOCALES on top of them."""

import json
from collections.abc import Container, Hashable
from contextvars import Context
from functools import cache
from pathlib import Path

from babel import Locale
from babel.core import get_global
from cachetools import LRUCache

from service.rulesets.board import Board
from service.shapes import base_language, language_tag
from service.text.catalogue import Catalogue, CatalogueFile, locale_of, read_folder
from service.text.wording import Wording

ENGLISH = "en"
OWN_FOLDER = Path(__file__).parent / "locales"
# From Unicode's CLDR. Babel would keep half a megabyte for each one that is asked for.
NAMES: dict[str, str] = json.loads(Path(__file__).with_name("language_names.json").read_bytes())
_read_own = cache(lambda: read_folder(OWN_FOLDER))


class Languages:
    """A *variety* is a language of one script or region, such as `zh-Hant` or `pt-BR`."""

    def __init__(self, folder: Path | None = None) -> None:
        """Raises `CatalogueError`."""
        files = [CatalogueFile(ENGLISH, {}, "n != 1", []), *_read_own()]
        files += read_folder(folder) if folder else ()
        self.warnings = [warning for file in files for warning in file.warnings]
        tags = dict.fromkeys(file.language for file in files)
        self._catalogues: dict[str, Catalogue] = {}
        self._with_varieties: set[str] = set()
        for base in set(map(base_language, tags)):
            own = [tag for tag in tags if base_language(tag) == base]
            # With no file of its own, the bare language is its most usual variety.
            usual = base if base in own else _closest(base, own) or own[-1]
            self._catalogues[base] = _catalogue(base, usual, files)
            if len(own) > 1:
                self._with_varieties.add(base)
                self._catalogues |= {tag: _catalogue(tag, tag, files) for tag in own if tag != base}
        # A wording keeps its board in memory, so it weighs as much.
        self._wordings = LRUCache[Hashable, Wording](24_000_000, lambda each: each.board.weight)

    def spoken_on(self, board: Board) -> list[str]:
        """The languages that the server has sentences for, or the rule set has names in."""
        return sorted({*self._catalogues, *board.languages})

    def name_of(self, language: str) -> str:
        """In that language itself."""
        locale = locale_of(language) if language in self._catalogues else None
        name = locale.get_display_name() if locale else NAMES.get(language)
        return name[0].upper() + name[1:] if name else language

    def match(self, tag: str | None, others: Container[str] = ()) -> str | None:
        """The closest language that has a catalogue, or is one of `others`."""
        if tag is None or tag in self._catalogues:
            return tag
        base = base_language(tag)
        if base in self._with_varieties:
            return _closest(language_tag(tag), self._catalogues) or base
        return base if base in self._catalogues or base in others else None

    def catalogue(self, *wanted: str | None) -> Catalogue:
        """Of the first of these languages that there is one for; else English."""
        return self._catalogues[next(filter(None, map(self.match, wanted)), ENGLISH)]

    def wording(self, board: Board, *wanted: str | None) -> Wording:
        """In the first of these languages that is spoken on the board; else in its own."""
        for tag in filter(None, wanted):
            if language := self.match(tag, board.languages):
                break
        else:
            language = board.languages[0]
        if (wording := self._wordings.get((board.id, language))) is None:
            # Outside any lane, or half-made wordings would pile up, each with its board.
            wording = Context().run(Wording, board, language, self.catalogue(language))
            self._wordings[board.id, language] = wording
        return wording


def _closest(tag: str, known: Container[str]) -> str | None:
    """By CLDR's likely subtags, `zh-TW` is in the script `Hant`, and `pt` of the region `BR`."""
    base, *subtags = tag.split("-")
    likely = get_global("likely_subtags")
    _, *guessed = str(likely.get(tag.replace("-", "_")) or likely.get(base, "")).split("_")
    guessed = guessed[:1] if subtags else guessed  # A region that was asked for is not replaced.
    candidates = [tag, *(f"{base}-{subtag}" for subtag in (*subtags, *guessed))]
    return next((each for each in candidates if each in known), None)


def _catalogue(language: str, variety: str, files: list[CatalogueFile]) -> Catalogue:
    """The variety's messages, over those of its bare language."""
    # The messages are in British English, which writes a list with no comma before "and".
    locale = None if variety == ENGLISH else locale_of(variety)
    catalogue = Catalogue(language, locale or Locale.parse("en_GB"))
    for layer in dict.fromkeys((base_language(variety), variety)):
        for file in files:
            if file.language == layer:
                catalogue.add(file.messages, file.plural_rule)
    return catalogue
