"""Reading a folder of gettext files."""

import gettext
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po

from service.shapes import base_language, language_tag

_TAG = re.compile("[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*")
# Babel stops at a byte-order mark, and at what `msgmerge --previous` keeps of obsolete messages.
_UNREAD = re.compile(rb"\A\xef\xbb\xbf|^#~\|.*", re.MULTILINE)


class CatalogueError(Exception):
    """Names the file, and what is wrong with it."""


class CatalogueFile(NamedTuple):
    language: str
    messages: dict[str, list[str]]
    """Each one's forms: one, or one for each plural form."""
    plural_rule: str
    warnings: list[str]


def read_folder(folder: Path) -> list[CatalogueFile]:
    """A compiled catalogue counts only where its source is not beside it."""
    sources = sorted(folder.rglob("*.po"))
    compiled = [path for path in folder.rglob("*.mo") if path.with_suffix(".po") not in sources]
    if not sources and not compiled:
        raise CatalogueError(f"{folder} is not a folder with .po or .mo files in it")
    return list(map(_read, sources + sorted(compiled)))


def _read(path: Path) -> CatalogueFile:
    try:
        if path.suffix == ".po":
            found = read_po(io.BytesIO(_UNREAD.sub(b"", path.read_bytes())), abort_invalid=True)
        else:
            found = read_mo(io.BytesIO(path.read_bytes()))
        gettext.c2py(found.plural_expr)
        messages, language = dict(_translated(found)), _language_of(path, found)
    except Exception as error:  # Babel's readers raise all sorts for a damaged file.
        raise CatalogueError(f"{path}: {error}") from error
    whole = {english: forms for english, forms in messages.items() if all(forms)}
    warnings = [
        f"{path}: the message {english!r} lacks a plural form, and so is left untranslated."
        for english in messages
        if english not in whole
    ]
    return CatalogueFile(language, whole, found.plural_expr, warnings)


def _language_of(path: Path, found: Catalog) -> str:
    """From `pt.po`, `pt/LC_MESSAGES/any.po` or `pt/any.po`, or from the file's header."""
    first = path.parents[1].name if path.parent.name == "LC_MESSAGES" else path.stem
    names = list(filter(_TAG.fullmatch, (first, found.locale_identifier or "", path.parent.name)))
    if not names:
        raise ValueError("its language is not known: name it like pt.po")
    return language_tag(next(filter(locale_of, names), names[0]))


def locale_of(tag: str) -> Locale | None:
    for candidate in tag.replace("-", "_"), base_language(tag):
        with suppress(ValueError, UnknownLocaleError):
            return Locale.parse(candidate)
    return None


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
        if english[0] and any(forms) and not entry.fuzzy:
            allowed = set().union(*map(placeholders, english))
            if unknown := set().union(*map(placeholders, forms)) - allowed:
                raise ValueError(f"the message {english[0]!r} has no {{{min(unknown)}}}")
            yield english[0], forms
