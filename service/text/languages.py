"""The languages of a server: its own catalogues, and those of PASSGO_LOCALES on top of them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from string import Formatter

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po
from cachetools import LRUCache

from service.rulesets.board import Board
from service.shapes import base_language
from service.text.catalogue import Catalogue
from service.text.wording import Wording

ENGLISH = "en"
OWN_FOLDER = Path(__file__).parent / "locales"

_TAG = re.compile("[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*")


class CatalogueError(Exception):
    """Names the file, and what is wrong with it."""


class Languages:
    def __init__(self, folder: Path | None = None) -> None:
        # The messages are in British English, which writes a list with no comma before "and".
        self._catalogues = {ENGLISH: Catalogue(ENGLISH, Locale.parse("en_GB"))}
        # A wording keeps its board in memory, so it weighs as much.
        self._wordings: LRUCache[tuple[str, str], Wording] = LRUCache(
            24_000_000, lambda each: each.board.weight
        )
        for path in (*_files_in(OWN_FOLDER), *(_files_in(folder) if folder else ())):
            try:
                self._read(path)
            except Exception as error:  # Babel's readers raise all sorts for a damaged file.
                raise CatalogueError(f"{path}: {error}") from error

    def _read(self, path: Path) -> None:
        with path.open("rb") as file:
            found = read_po(file, abort_invalid=True) if path.suffix == ".po" else read_mo(file)
        tag = _tag_of(path, found)
        language = base_language(tag)
        if language not in self._catalogues:
            self._catalogues[language] = Catalogue(language, _locale_of(tag))
        self._catalogues[language].add(dict(_translated(found)), found.plural_expr)

    def spoken_on(self, board: Board) -> list[str]:
        """The languages that the server has sentences for, or the rule set has names in."""
        return sorted({*self._catalogues, *board.languages})

    def name_of(self, language: str) -> str:
        """In that language itself."""
        with suppress(ValueError, UnknownLocaleError):
            name = Locale.parse(language).get_display_name() or language
            return name[0].upper() + name[1:]
        return language

    def catalogue(self, *wanted: str | None) -> Catalogue:
        """Of the first of these languages that there is one for; else English."""
        return self._catalogues[next((w for w in wanted if w and w in self._catalogues), ENGLISH)]

    def wording(self, board: Board, *wanted: str | None) -> Wording:
        """In the first of these languages that is spoken on the board; else in its own."""
        known = (w for w in wanted if w in self._catalogues or w in board.languages)
        language = next(known, None) or board.languages[0]
        if (wording := self._wordings.get((board.id, language))) is None:
            wording = Wording(board, language, self.catalogue(language))
            self._wordings[board.id, language] = wording
        return wording


def _files_in(folder: Path) -> list[Path]:
    """A compiled catalogue counts only where its source is not beside it."""
    sources = sorted(folder.rglob("*.po"))
    compiled = [path for path in folder.rglob("*.mo") if path.with_suffix(".po") not in sources]
    if not sources and not compiled:
        raise CatalogueError(f"{folder} is not a folder with .po or .mo files in it")
    return sources + sorted(compiled)


def _tag_of(path: Path, found: Catalog) -> str:
    """From `pt.po`, `pt/LC_MESSAGES/any.po` or `pt/any.po`; else from the file's header."""
    in_gettext_layout = path.parent.name == "LC_MESSAGES"
    names = [path.parents[1].name] if in_gettext_layout else [path.stem]
    for name in *names, found.locale_identifier or "", path.parent.name:
        if _TAG.fullmatch(name):
            return name
    raise ValueError("its language is not known: name it like pt.po")


def _locale_of(tag: str) -> Locale:
    for candidate in tag.replace("-", "_"), base_language(tag):
        with suppress(ValueError, UnknownLocaleError):
            return Locale.parse(candidate)
    return Locale.parse("en_GB")


def placeholders(pattern: str) -> set[str]:
    """A conversion or a format is kept with its name, so that it matches nothing."""
    return {
        name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "")
        for _, name, spec, conversion in Formatter().parse(pattern)
        if name is not None
    }


def _translated(found: Catalog) -> Iterator[tuple[str, list[str]]]:
    for entry in found:
        english = [entry.id] if isinstance(entry.id, str) else list(entry.id)
        forms = [entry.string] if isinstance(entry.string, str) else list(entry.string or ())
        if english[0] and forms and all(forms) and not entry.fuzzy:
            allowed = set().union(*map(placeholders, english))
            if unknown := set().union(*map(placeholders, forms)) - allowed:
                raise ValueError(f"the message {english[0]!r} has no {{{min(unknown)}}}")
            yield english[0], forms
