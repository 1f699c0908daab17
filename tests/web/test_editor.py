"""The board editor, as a teacher uses it."""

import json

from playwright.sync_api import expect

from tests.support.client import ok
from tests.support.processes import ROOT
from tests.web.browsing import (
    PHONE,
    button,
    check_greyed_out,
    click,
    dialog,
    game_of,
    says,
    serious_faults,
    space,
)

MOON = (ROOT / "examples/boards/moon.json").read_text(encoding="utf-8")


def load(page, content, label="Load file"):
    file = {"name": "mine.json", "mimeType": "application/json", "buffer": content}
    page.get_by_label(label).set_input_files(file)


def test_a_board_is_changed_checked_in_german_saved_shared_and_played(new_page, any_api):
    page = new_page(locale="de")
    page.goto(any_api.url)
    page.get_by_role("link", name="Eigenes Brett gestalten").click()
    page.get_by_label("Name des Bretts").fill("Unsere Schule")
    space(page, 39).click()
    dialog(page).get_by_label("Name").fill("Aula <b>")
    click(page, "🏫")
    dialog(page).get_by_label("Preis", exact=True).fill("5.000")
    expect(dialog(page).get_by_role("status")).to_contain_text("Aula <b> \u2013 es kostet 5.000 $")
    assert serious_faults(page) == []
    click(page, "Fertig")
    page.reload()
    expect(space(page, 39)).to_have_text("🏫Aula <b> 5.000 $")
    assert serious_faults(page) == []
    click(page, "Feld 39")
    dialog(page).get_by_label("Preis", exact=True).fill("420")
    click(page, "Fertig")
    expect(button(page, "Feld 39")).to_have_count(0)

    with page.expect_download() as saving:
        click(page, "Datei speichern")
    saved = json.loads(saving.value.path().read_text(encoding="utf-8"))
    rents = [53, 210, 630, 1470, 1785, 2100]
    changed = {"space": 39, "name": "Aula <b>", "icon": "🏫", "price": 420, "rents": rents}
    assert saved["spaces"] == [changed]
    click(page, "Teilen")
    link = page.get_by_label("Der Link", exact=True).input_value()
    assert link.endswith(ok(any_api.post("/v1/rulesets/checks", saved))["id"])
    (pupil := new_page(PHONE)).goto(link)
    click(pupil, "Play now")
    expect(space(pupil, 39)).to_have_accessible_name(says("Aula <b>, $420"))

    click(page, "Schließen", "Spielen")
    expect(page.get_by_role("radio", name="Unsere Schule")).to_be_checked()
    click(page, "Unsere Schule entfernen")
    click(dialog(page), "Entfernen")
    expect(page.get_by_role("radio", name="Unsere Schule")).to_have_count(0)


def test_a_file_with_a_mistake_says_where_it_is_and_replaces_nothing(page, any_api):
    page.goto(f"{any_api.url}/?page=editor")
    mistakes = {
        b'{"base": "harbour",\n "name": "A",\n}': "Line 2, column 13: there is one comma too many.",
        '{"base": "harbour",\n "name": "Quédate"}'.encode(
            "cp1252"
        ): "Line 2, column 13: this letter",
        b'{"base": "harbour", "spaces": [{"space": 39, "price": "500 EUR"}]}': "Space 39",
    }
    for content, where in mistakes.items():
        load(page, content)
        expect(dialog(page)).to_contain_text(where)
        assert serious_faults(page) == []
        click(page, "Close")
    expect(page.locator(".space")).to_have_count(40)
    load(page, MOON.replace("\n", "\r\n").encode("utf-16"))
    expect(page.locator(".space")).to_have_count(16)

    space(page, 1).click()
    dialog(page).get_by_label("Name").fill("")
    page.keyboard.press("Escape")
    click(page, "Cancel")
    check_greyed_out(page, "Play it", "Space 1")
    check_greyed_out(page, "Save file", "Space 1")
    click(page.locator(".checked"), "Space 1")
    dialog(page).get_by_label("Name").fill("Crater")
    click(page, "Done")
    expect(space(page, 1)).to_contain_text("Crater")
    click(page, "Play it", "Play now")
    expect(page.locator(".cash").first).to_contain_text(" cr")
    assert (
        ok(any_api.get(f"/v1/rulesets/{game_of(page, any_api)['ruleset']}"))["spaces"][1]["name"]
        == "Crater"
    )


def test_a_board_whose_upload_failed_is_played_as_it_is_now(page, any_api):
    page.goto(f"{any_api.url}/?page=editor")
    expect(button(page, "Play it")).to_be_visible()
    page.route("**/v1/rulesets?*", lambda route: route.abort())
    click(page, "Play it")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute_all()
    page.get_by_label("Its name").fill("Second try")
    click(page, "Play it")
    expect(page.get_by_role("radio", name="Second try")).to_be_checked()


def test_a_draft_outlasts_failed_checks_and_an_older_tab(page, any_api):
    page.goto(f"{any_api.url}/?page=editor")
    expect(page.locator(".checked h2")).to_have_text("My board")
    (newer := page.context.new_page()).goto(page.url)
    newer.get_by_label("Its name").fill("Kept")
    expect(newer.locator(".checked h2")).to_have_text("Kept")
    with page.expect_response("**/checks?language=de"):
        page.get_by_label("Language").select_option("de")
    newer.route(
        "**/checks?*", lambda route: route.fulfill(status=429, json={"code": "rate_limited"})
    )
    newer.reload()
    expect(newer.locator(".finding")).to_be_visible()
    newer.unroute_all()
    expect(newer.locator(".checked h2")).to_have_text("Kept")
    expect(newer.locator(".finding")).to_have_count(0)

    expect(page.get_by_label("Name des Bretts")).to_have_value("Kept")
    space(page, 1).click()
    dialog(page).get_by_label("Name").fill("From the older tab")
    click(page, "Fertig")
    expect(space(newer, 1)).to_contain_text("From the older tab")
    expect(newer.locator(".checked h2")).to_have_text("Kept")


def played_board(page, api):
    click(page, "Play it")
    expect(button(page, "Play now")).to_be_visible()
    return ok(api.get("/v1/rulesets/" + page.url.partition("ruleset=")[2]))


def test_a_teacher_changes_cards_money_groups_movers_and_rents_on_a_phone(new_page, any_api):
    (page := new_page(PHONE)).goto(f"{any_api.url}/?page=editor")
    deck = ok(any_api.get("/v1/rulesets/harbour"))["decks"][0]
    click(page, "Cards")
    click(dialog(page), deck["name"])
    click(dialog(page), "Remove this card")
    click(dialog(page), "Remove this card")
    click(page, "+ Card")
    page.get_by_label("What it does").select_option(label="Pay each player")
    page.get_by_label("Amount").fill("35")
    page.get_by_label("Its text").fill("Cake sale: pay everybody {amount}.")
    expect(dialog(page).locator(".drawn")).to_have_text("Cake sale: pay everybody $35.")
    assert serious_faults(page) == []
    click(dialog(page), "Done")
    dialog(page).get_by_label("Name").fill("School news")
    for name in "Done", "Close":
        click(dialog(page), name)

    click(page, "Description and money")
    page.get_by_label("A line about it").fill("Our town.")
    page.get_by_label("Before a sum").fill("")
    page.get_by_label("After a sum").fill("kr")
    click(page, "Done", "Groups")
    dialog(page).get_by_label("Name").first.fill("Old town")
    dialog(page).get_by_label("Colour").first.fill("#123456")
    click(page, "Done", "Movers")
    dialog(page).get_by_label("Name").first.fill("Owl")
    dialog(page).get_by_label("Picture").first.fill("🦉")
    assert serious_faults(page) == []
    click(page, "Done")

    page.get_by_label("Spaces").select_option("1")
    page.get_by_label("Price", exact=True).fill("")
    page.get_by_label("Price", exact=True).press_sequentially("120")
    click(page, "Done")
    page.get_by_label("Spaces").select_option("3")
    dialog(page).locator("summary").click()
    dialog(page).locator("details input[inputmode]").first.fill("7")
    page.get_by_label("Price", exact=True).fill("90")
    click(page, "Done")

    made = played_board(page, any_api)
    cards = made["decks"][0]["cards"]
    assert [card["id"] for card in cards[:-1]] == [card["id"] for card in deck["cards"][1:]]
    assert cards[-1]["text"] == "Cake sale: pay everybody 35 kr."
    assert (made["decks"][0]["name"], made["description"]) == ("School news", "Our town.")
    assert (made["groups"][0]["name"], made["groups"][0]["color"]) == ("Old town", "#123456")
    assert (made["movers"][0]["name"], made["movers"][0]["icon"]) == ("Owl", "🦉")
    assert made["spaces"][3]["rents"][:2] == [7, 20]
    assert made["spaces"][1]["rents"] == [4, 20, 60, 180, 320, 500]


def test_boards_are_kept_apart_listed_on_every_device_copied_and_forgotten(new_page, any_api):
    (page := new_page()).goto(f"{any_api.url}/?page=editor")
    for name in "First", "Second":
        page.get_by_label("Its name").fill(name)
        played_board(page, any_api)
        page.go_back()
    space(page, 1).click()
    dialog(page).get_by_label("Name").fill("Not yet played")
    click(page, "Done")
    page.goto(any_api.url)
    page.get_by_role("radio", name="Second").check()
    expect(page.get_by_role("link", name="The editor has changes")).to_be_visible()

    click(page, "Get a recovery link")
    (phone := new_page(PHONE)).goto(page.get_by_label("The link", exact=True).input_value())
    expect(phone.get_by_role("radio", name="First")).to_be_visible()
    phone.get_by_role("link", name="Make your own board").click()
    click(phone, "Your boards")
    click(dialog(phone).get_by_role("listitem").filter(has_text="Second"), "Remove")
    click(dialog(phone), "Remove")
    expect(dialog(phone).get_by_role("listitem")).to_have_count(1)
    click(phone, "Edit a copy")
    expect(phone.get_by_label("Its name")).to_have_value("First")
    original = played_board(phone, any_api)["id"]
    for description in "A copy.", "A better copy.":
        phone.goto(f"{any_api.url}/?page=editor")
        click(phone, "Description and money")
        phone.get_by_label("A line about it").fill(description)
        click(phone, "Done")
        copy = played_board(phone, any_api)["id"]
    token = phone.evaluate("localStorage['passgo.session']")
    kept = ok(any_api.get("/v1/users/me/rulesets", token=token))["items"]
    assert [board["id"] for board in kept] == [copy, original]


def test_it_asks_before_a_half_typed_value_stays_or_a_file_empties_a_deck(page, any_api):
    page.goto(f"{any_api.url}/?page=editor")
    space(page, 39).click()
    page.get_by_label("Price", exact=True).fill("4")
    click(page, "Close", "Discard them")
    expect(space(page, 39)).to_contain_text("$400")
    deck = ok(any_api.get("/v1/rulesets/harbour"))["decks"][0]
    card = {"id": "only", "effect": {"type": "collect", "amount": 5}}
    file = {"base": "harbour", "decks": [{"id": deck["id"], "cards": [card]}]}
    load(page, json.dumps(file).encode())
    expect(dialog(page)).to_contain_text(f"replace all those of: {deck['name']}")
