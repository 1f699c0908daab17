import re
import string
from itertools import permutations, product
from pathlib import Path

import pytest
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from service.engine.classic.rules.debts import DebtOpened
from service.engine.facts.events import Paid, all_events
from service.engine.facts.refusals import Refusal
from service.engine.facts.vocabulary import BANK, POT, ActionType, Reason
from service.rulesets import compiler
from service.rulesets.definition import RulesetDefinition
from service.rulesets.merge import as_json
from service.rulesets.wording_table import phrases_of, write_into
from service.shapes.schemas import load
from service.text import facts
from service.text.catalogue import CatalogueError, locale_of, placeholders
from service.text.facts import sentence
from service.text.languages import NAMES, OWN_FOLDER, Languages
from service.text.ruleset.view import describe
from tests.engine.conformance import Trial
from tests.engine.dealing import DISNEY, HARBOUR, JUNIOR
from tests.support.bench import LANGUAGES

KEYWORDS = {"message": None, "say": None, "say_plural": (1, 2)}
MESSAGES = {found[2] for found in extract_from_dir(OWN_FOLDER.parents[1], keywords=KEYWORDS)}
GREEK = str.maketrans(string.ascii_letters, "αβψδεφγηιξκλμνοπϟρστθωςχυζ" * 2)


def forms(message):
    return [message] if isinstance(message, str) else list(message)


def wording_in(shape):
    """Every text of a Ruleset that a player reads."""
    items = [*shape.spaces, *shape.groups, *shape.movers, *shape.decks, *shape.option_fields]
    return {
        *(each.name for each in (shape, *items)),
        *(each.description for each in (shape, *shape.spaces, *shape.option_fields, *shape.bots)),
        *(label for group in shape.groups for label in group.rent_labels),
        *(card.text for deck in shape.decks for card in deck.cards),
    }


def said_in_games(board, languages, language, games=6):
    said = wording_in(describe(languages.wording(board, language), languages))
    for seed in range(games):
        trial = Trial(board, seed, seed % 2 == 1, languages, language)
        trial.play()
        said |= trial.said
    return said


@pytest.mark.parametrize("language", ["es", "de", "fr"])
def test_every_message_is_translated_with_the_same_placeholders(language):
    with (OWN_FOLDER / f"{language}.po").open("rb") as file:
        entries = [entry for entry in read_po(file) if entry.id]
    assert {entry.id for entry in entries} == MESSAGES, "run scripts/messages"
    for entry in entries:
        assert not entry.fuzzy
        for english, translated in zip(forms(entry.id), forms(entry.string), strict=True):
            assert translated, english
            assert placeholders(translated) == placeholders(english), english


@pytest.mark.parametrize("board", [DISNEY, JUNIOR, HARBOUR], ids=str)
def test_a_built_in_rule_set_is_translated_whole(board):
    tree = as_json(board.definition)
    for translation in tree["translations"]:
        assert phrases_of(translation).keys() == phrases_of(tree).keys()


def test_every_refusal_has_its_sentence():
    assert {each.sentence for each in Refusal.__subclasses__()} <= MESSAGES


def test_a_payment_or_a_debt_can_be_told_whatever_its_reason():
    wording, names = LANGUAGES.wording(DISNEY), {"p1": "Ada", "p2": "Bo"}
    for reason, (payer, payee) in product(Reason, permutations([*names, BANK, POT], 2)):
        if {payer, payee} != {BANK, POT}:
            paid = Paid(payer, payee, 7, reason, space=1, visitor="p1")
            assert wording.money(7) in sentence(wording, paid, names)
        if payer in names and payee in names:
            owed = DebtOpened(payer, payee, 7, reason, space=1)
            assert wording.money(7) in sentence(wording, owed, names)


def test_each_placeholder_is_a_field_or_is_worked_out():
    for kind in *all_events(), *Refusal.__subclasses__():
        unknown = placeholders(getattr(kind, "sentence", "")) - facts.WORKED_OUT.keys()
        assert all(hasattr(kind, name) for name in unknown), kind


def marked(text):
    return re.sub(
        r"{\w+}|[^{]+", lambda part: part[0] if "{" in part[0] else part[0].translate(GREEK), text
    )


@pytest.mark.parametrize("board", [DISNEY, JUNIOR], ids=str)
def test_a_pseudo_language_finds_nothing_unmarked(board, tmp_path):
    catalogue = Catalog("el", fuzzy=False)
    for message in MESSAGES:
        translated = tuple(map(marked, forms(message)))
        catalogue.add(message, translated if len(translated) > 1 else translated[0])
    with (tmp_path / "el.po").open("wb") as file:
        write_po(file, catalogue)
    phrases = {path: marked(text) for path, text in phrases_of(as_json(board.definition)).items()}
    posted = {"base": board.id, "translations": [write_into({"language": "el"}, phrases)]}
    pseudo = compiler.compile_definition(load(RulesetDefinition, posted))

    said = said_in_games(pseudo, Languages(tmp_path), "el")
    # Players' names, and an action's type where a refusal quotes it.
    not_ours = re.compile(rf"P\d|: ({'|'.join(ActionType)})\.")
    assert len(said) > 200
    assert [text for text in said if re.search("[A-Za-z]", not_ours.sub("", text))] == []


@pytest.mark.parametrize("language", ["en", "es", "de", "fr"])
@pytest.mark.parametrize("games", [1, pytest.param(6, marks=pytest.mark.slow)])
def test_harbour_has_no_disney_word(language, games):
    disney = LANGUAGES.wording(DISNEY, language)
    words = {"Disney", "Monopoly", "Hasbro", disney.say("Tinker Bell")}
    words |= {disney.spaces[space] for space in DISNEY.group_of}
    words |= {disney.phrase("decks", deck, "name") for deck in DISNEY.decks}
    words |= {disney.phrase("movers", mover, "name") for mover in DISNEY.movers}
    words |= {
        disney.word(each, form) for each in ("cottage", "castle") for form in ("one", "other")
    }
    anywhere = re.compile(rf"\b({'|'.join(map(re.escape, words))})\b", re.IGNORECASE)
    assert list(filter(anywhere.search, said_in_games(HARBOUR, LANGUAGES, language, games))) == []


def test_each_language_has_its_own_plurals_and_numbers():
    english, spanish, german, french = (
        LANGUAGES.wording(HARBOUR, language) for language in ("en", "es", "de", "fr")
    )
    sums = [wording.money(12_500) for wording in (english, spanish, german, french)]
    assert [" ".join(each.split()) for each in sums] == [
        "$12,500",
        "12.500 $",
        "12.500 $",
        "12 500 $",
    ]
    counts = [wording.counted("cottage", n) for wording in (german, french) for n in (0, 1, 2)]
    assert counts == ["0 Häuser", "1 Haus", "2 Häuser", "0 maison", "1 maison", "2 maisons"]


@pytest.mark.parametrize("translation", ["{players}", "{player.__class__}", "{player!r}", "{"])
def test_a_catalogue_cannot_reach_beyond_its_placeholders(translation, tmp_path):
    (tmp_path / "pt.po").write_text(f'msgid "{{player}} passed."\nmsgstr "{translation}"\n')
    with pytest.raises(CatalogueError, match=r"pt\.po"):
        Languages(Path(tmp_path))


def entry(translation):
    return f'msgid "Buy"\nmsgstr "{translation}"\n'


def languages_of(folder, **files):
    for name, text in files.items():
        path = folder / f"{name}.po"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return Languages(folder)


def test_the_varieties_of_a_language_stay_apart(tmp_path):
    names = "zh_Hans", "zh_Hant", "pt_BR", "pt_PT", "es_MX", "it_IT"
    languages = languages_of(tmp_path, **{name: entry(name) for name in names})
    asked = "zh-Hans", "zh-TW", "zh", "pt-PT", "pt", "es-MX", "es", "es-AR", "it", "it-CH"
    assert [languages.wording(HARBOUR, each).say("Buy") for each in asked] == [
        *("zh_Hans", "zh_Hant", "zh_Hans", "pt_PT", "pt_BR", "es_MX"),
        *[LANGUAGES.wording(HARBOUR, "es").say("Buy")] * 2,
        *("it_IT", "it_IT"),
    ]
    assert languages.wording(HARBOUR, "es-MX").say("Roll the die") != "Roll the die"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pt", "\ufeff" + entry("Comprar")),
        ("pt", entry("Comprar") + '\n#~| msgid "Older"\n#~ msgid "Old"\n#~ msgstr "Velho"\n'),
        ("pt", entry("Comprar").replace("\n", "\r\n")),
        ("pt/app", entry("Comprar")),
    ],
)
def test_a_catalogue_is_read_as_translators_tools_save_it(tmp_path, name, text):
    assert languages_of(tmp_path, **{name: text}).wording(HARBOUR, "pt").say("Buy") == "Comprar"


def test_an_empty_plural_form_is_warned_of(tmp_path):
    text = 'msgid "a turn"\nmsgid_plural "turns"\nmsgstr[0] "uma vez"\nmsgstr[1] ""\n'
    [warning] = languages_of(tmp_path, pt=text).warnings
    assert "'a turn' lacks a plural form" in warning


def test_the_template_has_the_header_that_msgfmt_needs():
    header = (OWN_FOLDER / "messages.pot").read_text().partition("\n\n")[0]
    assert 'msgid ""' in header
    assert "Content-Type: text/plain; charset=utf-8" in header


@pytest.mark.slow
def test_the_names_of_languages_are_those_of_cldr():
    assert {tag: locale_of(tag).get_display_name() for tag in NAMES} == NAMES
