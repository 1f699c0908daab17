"""CLDR's plural forms for one to four buildings, in any language that a board may be in.

Babel knows them too, but keeps half a megabyte for each language that it is asked about.
"""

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
