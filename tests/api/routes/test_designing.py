"""What a board's designer uses: checks, errors in their words, pictures and odds."""

import copy
import json
import random

import pytest
from babel import Locale, localedata

from service.text.wording import form_for
from tests.support.client import ok, problem
from tests.support.processes import ROOT, passgo

CHECKS, JSON = "/v1/rulesets/checks", {"Content-Type": "application/json"}
SEVILLA = (ROOT / "examples/boards/sevilla.json").read_text()


def check(api, reader="", **fields):
    return api.post(CHECKS, {"base": "harbour"} | fields, language=reader)


def slips(reply):
    return [(each["field"], each["code"]) for each in ok(reply)["warnings"]]


def test_a_check_gives_what_posting_would_and_stores_nothing(api):
    definition = {"base": "harbour", "name": "Only checked"}
    checked = ok(api.post(CHECKS, definition))
    assert problem(api.get(f"/v1/rulesets/{checked['id']}")) == (404, "ruleset_not_found")
    assert ok(api.post("/v1/rulesets", definition), 201) == checked["ruleset"]
    wrong = definition | {"fine": -1}
    assert ok(api.post(CHECKS, wrong), 422) == ok(api.post("/v1/rulesets", wrong), 422)


def test_the_built_in_and_example_boards_get_no_warning(any_api):
    names = "disney", "junior", "harbour"
    boards = [ok(any_api.get(f"/v1/rulesets/{name}/definition")) for name in names]
    boards += (json.loads(path.read_bytes()) for path in ROOT.glob("examples/boards/*.json"))
    assert [slips(any_api.post(CHECKS, each)) for each in boards] == [[]] * 5


@pytest.mark.parametrize(
    ("space", "field", "code", "text"),
    [
        ({"rents": [50, 200, 60, 1400, 1700, 2000]}, "rents", "falling_rents", "from $200 to $60"),
        ({"price": 4000}, "price", "odd_price", "$4,000, and its neighbours cost $320 and $350"),
        ({"price": 40}, "price", "odd_price", "it costs $40"),
        ({"name": "qu\ufffddate"}, "name", "garbled_text", "a letter that was lost"),
    ],
)
def test_a_slip_is_a_warning(any_api, space, field, code, text):
    [warning] = ok(check(any_api, spaces=[{"space": 39} | space]))["warnings"]
    assert (warning["field"], warning["code"]) == (f"spaces[0].{field}", code)
    assert warning["text"].startswith("Space 39, ")
    assert text in warning["text"]


def test_a_name_that_is_used_twice_is_a_warning(any_api):
    twins = [{"space": 1, "name": "Quay"}, {"space": 39, "name": "QUAY"}]
    assert slips(check(any_api, spaces=twins)) == [("spaces[1].name", "repeated_name")]


def test_a_renamed_space_with_its_old_translations_is_a_warning(any_api):
    whole = ok(any_api.get("/v1/rulesets/harbour/definition"))
    whole["spaces"][39]["name"] = "My House"
    [warning] = ok(any_api.post(CHECKS, whole))["warnings"]
    assert (warning["field"], warning["code"]) == ("spaces[39].name", "stale_translation")
    assert warning["text"].endswith("de, es, fr.")
    assert slips(check(any_api, spaces=[{"space": 39, "name": "My House"}])) == []


@pytest.mark.parametrize(
    ("fields", "field", "text"),
    [
        (
            {"spaces": [{"space": 1}, {"space": 39, "price": "500 €"}]},
            "spaces[1].price",
            "Space 39, The Grand Pier: the price must be a number.",
        ),
        (
            {"spaces": [{"space": 39, "name": "Mine", "rents": [1, 2, "x"]}], "language": "de"},
            "spaces[0].rents[2]",
            "Feld 39, Mine \u2013 die Miete Nummer 3 muss eine Zahl sein.",
        ),
        (
            {"spaces": [{"space": 39, "prise": 5}]},
            "spaces[0].prise",
            "Space 39, The Grand Pier: there is no such thing as “prise” here. "
            "Did you mean “price”?",
        ),
        (
            {
                "decks": [
                    {"id": "tides", "name": "T", "cards": [{"id": "x", "effect": {"type": "pay"}}]}
                ]
            },
            "decks[0].cards[0].effect.amount",
            "Deck T, Card x: the amount is missing.",
        ),
        (
            {"options.starting_cash": 5},
            "options.starting_cash",
            "There is no such thing as “options.starting_cash” here.",
        ),
        ({"spaces": [7]}, "spaces[0]", "Space #1: this part must be an object, in curly brackets."),
        ({"name": "x" * 61}, "name", "The name may have 60 characters at most."),
    ],
)
def test_an_error_names_its_place_in_a_designers_words(any_api, fields, field, text):
    [error] = ok(check(any_api, **fields), 422)["errors"]
    assert (error["field"], error["text"]) == (field, text)


def test_an_error_in_what_came_from_the_base_names_it_in_the_readers_language(any_api):
    reply = check(any_api, "fr", spaces=[{"space": 10, "type": "blank"}])
    name = ok(any_api.get("/v1/rulesets/harbour", language="fr"))["spaces"][30]["name"]
    assert ok(reply, 422)["errors"][0]["text"].startswith(f"Case 30, {name}\xa0: cela envoie")
    assert reply.headers["Content-Language"] == "fr"


def test_whatever_is_wrong_with_a_field_has_a_sentence_of_its_own(any_api):
    moon, rng = json.loads((ROOT / "examples/boards/moon.json").read_bytes()), random.Random(0)
    junk = ["x", "5", "a b\n", "x" * 400, -1, 1.5, 10**12, True, [None], [[]] * 101, {"x": 1}]
    texts = set()
    for _ in range(150):
        item = spoilt = copy.deepcopy(moon)
        while True:
            key = rng.choice(list(item) if isinstance(item, dict) else range(len(item)))
            if not isinstance(item[key], (dict, list)) or rng.random() < 0.15:
                break
            item = item[key]
        item[key] = rng.choice(junk)
        texts |= {each["text"] for each in any_api.post(CHECKS, spoilt).json().get("errors", ())}
    assert len(texts) > 50
    assert [text for text in texts if "cannot be used as it is" in text] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_as_people_save_it_gives_the_same_id(any_api, encoding):
    saved = SEVILLA.replace("\n", "\r\n").encode(encoding)
    clean = ok(any_api.post(CHECKS, json.loads(SEVILLA)))["id"]
    assert ok(any_api.post(CHECKS, content=saved, headers=JSON))["id"] == clean


@pytest.mark.parametrize(
    ("saved", "says"),
    [
        (
            '{"base": "harbour",\n "name": "Aquí"}'.encode("cp1252"),
            "Line 2, column 14: this letter",
        ),
        ('{"name": "é",\r\n "fine": 5,\r\n}'.encode(), "Line 2, column 11: there is one comma too"),
        (b'{"base": "harbour"\n "name": "A"}', "Line 2, column 2: a comma or a closing bracket"),
        (b'{"base": "harbour",\n "spaces": [\n', "Line 2, column 13: the text ends too soon"),
        ("{\n “base”: 1}".encode(), "Line 2, column 2: a name in straight double quotes"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause_and_line(any_api, saved, says):
    refusal = ok(any_api.post(CHECKS, content=saved, headers=JSON), 400)
    assert (refusal["code"], refusal["detail"][: len(says)]) == ("invalid_json", says)
    german = any_api.post(CHECKS, content=saved, headers=JSON, language="de")
    assert german.json()["detail"].startswith("Zeile 2, Spalte")


def test_a_key_that_is_given_twice_is_refused_by_name(any_api, tmp_path):
    saved = b'{"base": "harbour", "spaces": [], "spaces": [{"space": 1, "price": 1, "price": 2}]}'
    errors = ok(any_api.post("/v1/rulesets", content=saved, headers=JSON), 422)["errors"]
    assert [each["field"] for each in errors] == ["spaces", "spaces[0].price"]
    assert errors[0]["text"] == "“spaces” is given twice. Keep only one."
    (file := tmp_path / "twice.json").write_bytes(saved)
    assert errors[0]["text"] in passgo("simulate", f"--ruleset={file}").stderr


@pytest.mark.parametrize(
    ("unit", "language", "label"),
    [
        (10_000, "en", "$600,000"),
        (0.01, "en", "$0.60"),
        (0.01, "de", "0,60\xa0$"),
        (2.5, "en", "$150.0"),
    ],
)
def test_money_is_worded_in_its_unit_and_stays_whole_in_the_api(any_api, unit, language, label):
    made = ok(any_api.post("/v1/rulesets", {"base": "harbour", "money_unit": unit}), 201)
    assert (made["money_unit"], made["spaces"][3]["price"]) == (unit, 60)
    table = any_api.create(made["id"], setup={"dice": [1, 2]}, options={"language": language})
    buy = table.act("p1", "roll")["game"]["players"][0]["legal_actions"][0]
    assert (label in buy["label"], buy["cash_change"]) == (True, -60)


def test_buildings_are_counted_in_the_plural_forms_of_their_own_language(any_api):
    word = {
        "id": "cottage",
        "a": "дом",
        "one": "дом",
        "few": "дома",
        "many": "домов",
        "other": "домов",
    }
    ruleset = ok(check(any_api, language="ru", words=[word]))["ruleset"]
    assert ruleset["groups"][0]["rent_labels"][1:5] == ["1 дом", "2 дома", "3 дома", "4 дома"]


@pytest.mark.slow
def test_the_table_of_plural_forms_agrees_with_cldr():
    for language in (each for each in localedata.locale_identifiers() if "_" not in each):
        forms = list(map(Locale.parse(language).plural_form, range(1, 5)))
        ours = [form_for(count, language) for count in range(1, 5)]
        assert ours == forms or (set(forms), ours[1:]) == ({"other"}, forms[1:]), language


def test_art_and_descriptions_are_handed_back(any_api):
    card = {"id": "c", "art": "c.png", "effect": {"type": "forward", "steps": 1}}
    ruleset = ok(
        check(
            any_api,
            art=" <b>box ",
            spaces=[
                {"space": 1, "art": "1.png", "description": "Damp."},
                {"space": 4, "percent": 10},
            ],
            decks=[{"id": "tides", "cards": [card]}],
            movers=[{"id": name, "name": name, "art": name} for name in "abcdefgh"],
        )
    )["ruleset"]
    spaces, [shown] = (
        ruleset["spaces"],
        next(d for d in ruleset["decks"] if d["id"] == "tides")["cards"],
    )
    assert (ruleset["art"], spaces[1]["art"], ruleset["movers"][0]["art"]) == (
        " <b>box ",
        "1.png",
        "a",
    )
    assert (shown["art"], shown["text"]) == ("c.png", "Go forward 1 space.")
    assert spaces[1]["description"] == "Damp."
    assert spaces[4]["description"] == "Pay $200 or 10% of all that you have, whichever is less."


def test_the_empty_board_is_drawn(any_api):
    made = ok(any_api.post("/v1/rulesets", {"base": "junior", "name": "<Ours>"}), 201)
    drawing = any_api.get(f"/v1/rulesets/{made['id']}/board.svg")
    assert "<title>&lt;Ours&gt;</title>" in drawing.text
    png = any_api.get(f"/v1/rulesets/{made['id']}/board.png", width=300).content
    assert (png[:4], int.from_bytes(png[16:20])) == (b"\x89PNG", 300)


def test_the_odds_follow_the_rule_sets_default_options(any_api):
    usual = ok(any_api.get("/v1/rulesets/harbour/odds"))
    assert sum(each["share"] for each in usual["spaces"]) == pytest.approx(1, abs=1e-4)
    blue = next(group for group in usual["groups"] if group["id"] == "dark_blue")["levels"][-1]
    # Collins has 1.187 rolls to a turn, and 2.1864% and 2.6260% of them on these two sites.
    assert blue["rent"] == pytest.approx(1.187 * (0.021864 * 1500 + 0.026260 * 2000), rel=0.002)
    assert (blue["cost"], blue["payback_turns"]) == (2750, round(2750 / blue["rent"], 1))
    options = {"speed_die": True, "quick_castles": True}
    made = ok(any_api.post("/v1/rulesets", {"base": "harbour", "options": options}), 201)
    quick = ok(any_api.get(f"/v1/rulesets/{made['id']}/odds"))
    assert quick["spaces"] != usual["spaces"]
    assert [level["buildings"] for level in quick["groups"][0]["levels"]] == [0, 1, 2, 3, 5]


@pytest.mark.parametrize(
    ("space", "says", "never"),
    [
        ({"space": 4, "type": "shop"}, "site", "amusement"),
        ({"space": 4, "type": "event", "effect": {"type": "win"}}, "repairs", "booth"),
        ({"space": 39, "price": 4_000_000}, "money_unit", "type"),
    ],
)
def test_an_error_offers_what_this_board_could_have(any_api, space, says, never):
    reply = any_api.post("/v1/rulesets/checks", {"base": "harbour", "spaces": [space]})
    told = " ".join(error["text"] for error in reply.json()["errors"])
    assert says in told
    assert never not in told


def test_cards_in_another_language_than_the_boards_are_a_warning(any_api):
    def codes(language):
        checked = ok(any_api.post("/v1/rulesets/checks", {"base": "harbour", "language": language}))
        return {warning["code"] for warning in checked.get("warnings", ())}

    assert (codes("de"), codes("fi")) == (set(), {"mixed_languages"})
