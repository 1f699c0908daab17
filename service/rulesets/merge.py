"""Making a whole definition of a posted one: what it leaves out comes from its base, or is the
default. The result is in one canonical form, so that equal definitions get equal ids."""

from itertools import cycle

import msgspec

from service import lanes
from service.rulesets.definition import MAX_PLAYERS, RulesetDefinition
from service.rulesets.options import defaults_of, options_of, without_blanks
from service.rulesets.types import SPACE_FIELDS, USUAL_MULTIPLIER, Rules, SpaceType
from service.rulesets.wording_table import KEYS, Json, Phrases, phrases_of, places_in, write_into
from service.shapes import base_language

_DEFAULTS: dict[Rules, Json] = {
    Rules.CLASSIC: {"min_age": 8, "bank": {"cottages": 32, "castles": 12}, "fine": 50},
    Rules.JUNIOR: {"min_age": 5},
}
_IN_EVERY_ID = (
    *("starting_cash", "max_rounds", "bot_delay_ms", "rent"),
    *("free_parking_jackpot", "double_go", "no_auctions"),
)
"""Any other option is left out while it has its default, so that a new one changes no id."""
_GROUP_COLORS = {
    "brown": "#8b5a3c",
    "light blue": "#8fd3f4",
    "pink": "#e660a4",
    "orange": "#f7931e",
    "red": "#e5383b",
    "yellow": "#ffd60a",
    "green": "#2fa84f",
    "blue": "#2748b8",
    "grey": "#5c677d",
    "purple": "#b79ced",
}
_MOVER_COLORS = "c1121f 1d4ed8 15703a 8a6100 7b2cbf 0f6674 a14a00 a3196b"
_MOVER_ICONS = "🍒🐳🌵🌻🍇🦚🦊🌸"


def as_json(definition: RulesetDefinition) -> Json:
    lanes.give_way()
    tree: Json = msgspec.json.decode(msgspec.json.encode(definition))
    return tree


def merge(posted: RulesetDefinition, base: RulesetDefinition | None) -> RulesetDefinition:
    changes, inherited = as_json(posted), as_json(base) if base else {}
    changes.pop("base", None)
    translations = _take_translations(inherited)
    posted_translations = _take_translations(changes)
    if base and base.language and changes.get("language", base.language) != base.language:
        # The base's wording in the new language becomes the rule set's own.
        translations[base.language] = phrases_of(inherited)
        write_into(inherited, translations.pop(changes["language"], {}))

    before = phrases_of(inherited)
    whole = _with_defaults(_merge_item(inherited, changes))
    after, places = phrases_of(whole), places_in(whole)
    for language in sorted({*translations, *posted_translations}):
        phrases = {
            path: text
            for path, text in translations.get(language, {}).items()
            if path[:-1] in places and before.get(path) == after.get(path)
        } | posted_translations.get(language, {})
        if phrases:
            translation = write_into({"language": language}, dict(sorted(phrases.items())))
            whole.setdefault("translations", []).append(translation)
    return msgspec.convert(whole, RulesetDefinition)


def _take_translations(tree: Json) -> dict[str, Phrases]:
    return {each["language"]: phrases_of(each) for each in tree.pop("translations", ())}


def _merge_item(old: Json, new: Json) -> Json:
    merged = dict(old)
    if "space" in new and "type" in new:
        # A space that becomes another type drops what only fitted its old type.
        if new["type"] != old.get("type"):
            merged.pop("description", None)
        for name in SPACE_FIELDS.keys() - set(SpaceType(new["type"]).takes):
            merged.pop(name, None)
        if new.get("amount"):  # With its type, that is all of a tax.
            merged.pop("percent", None)
    for name, value in new.items():
        if name in ("spaces", "groups", "decks", "words"):
            items = {item[KEYS[name]]: item for item in old.get(name, ())}
            for item in value:
                items[item[KEYS[name]]] = _merge_item(items.get(item[KEYS[name]], {}), item)
            merged[name] = list(items.values())
        elif name in ("bank", "options"):
            merged[name] = old.get(name, {}) | value
        else:
            merged[name] = value
    return merged


def _drop_empty_extras(whole: Json, rules: Rules) -> None:
    """A serializer without nulls sends zeros for what the rules, or a space, do not take."""
    for space in whole.get("spaces", ()):
        if space.get("amount") == 0 and "amount" not in SpaceType(space.get("type", "go")).takes:
            del space["amount"]
        elif space.get("amount") == 0 and "percent" in space:
            del space["amount"]  # V17
    whole["options"] = without_blanks(whole["options"], options_of(rules))
    if rules is Rules.JUNIOR:
        if not any(whole.get("bank", {}).values()):
            whole.pop("bank", None)
        if not whole.get("fine"):
            whole.pop("fine", None)


def _with_defaults(given: Json) -> Json:
    rules = Rules(given["rules"])
    defaults = _DEFAULTS[rules] | {
        "language": "en",
        "currency": "${amount}",
        "min_players": 2,
        "max_players": min(max(len(given.get("movers", ())), 2), MAX_PLAYERS),
        "options": {
            name: each for name, each in defaults_of(rules).items() if name in _IN_EVERY_ID
        },
    }
    whole = _merge_item(defaults, given)
    if base_language(whole["options"].get("language", "")) == whole["language"]:
        del whole["options"]["language"]
    _drop_empty_extras(whole, rules)
    unsaid = [each for each in defaults_of(rules).items() if each[0] not in _IN_EVERY_ID]
    whole["options"] = dict(each for each in whole["options"].items() if each not in unsaid)
    for name in "spaces", "words":
        whole.get(name, []).sort(key=lambda item, key=KEYS[name]: item[key])
    for space in whole.get("spaces", ()):
        price = space.get("price", 0)
        # An amusement's rents follow from its price, so it is harmless to spell them out.
        if space.get("type") == "amusement" and space.get("rents") in ([price], [price, 2 * price]):
            del space["rents"]
        _drop_usual_multiplier(space.get("effect", {}))
    if whole.get("money_unit") == 1:
        del whole["money_unit"]
    for group, color in zip(whole.get("groups", ()), cycle(_GROUP_COLORS.values())):
        called = group.get("name", "").lower().removeprefix("dark ")
        group.setdefault("color", _GROUP_COLORS.get(called, color))
    looks = zip(cycle(_MOVER_COLORS.split()), cycle(_MOVER_ICONS))
    for mover, (color, icon) in zip(whole.get("movers", ()), looks, strict=False):
        mover.setdefault("color", f"#{color}")
        mover.setdefault("icon", icon)
    for deck in whole.get("decks", ()):
        for card in deck.get("cards", ()):
            card.setdefault("copies", 1)
            _drop_usual_multiplier(card["effect"])
    return whole


def _drop_usual_multiplier(effect: Json) -> None:
    if effect.get("multiplier") == USUAL_MULTIPLIER:
        del effect["multiplier"]
