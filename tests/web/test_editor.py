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
    page.get_by_label("Sein Name").fill("Unsere Schule")
    space(page, 39).click()
    dialog(page).get_by_label("Name").fill("Aula <b>")
    click(page, "🏫")
    dialog(page).get_by_label("Preis").fill("5.000")
    expect(dialog(page).get_by_role("status")).to_contain_text("Aula <b> \u2013 es kostet 5.000 $")
    assert serious_faults(page) == []
    click(page, "Fertig")
    page.reload()
    expect(space(page, 39)).to_have_text("🏫Aula <b> 5.000 $")
    assert serious_faults(page) == []
    click(page, "Feld 39")
    dialog(page).get_by_label("Preis").fill("420")
    click(page, "Fertig")
    expect(button(page, "Feld 39")).to_have_count(0)

    with page.expect_download() as saving:
        click(page, "Datei speichern")
    saved = json.loads(saving.value.path().read_text(encoding="utf-8"))
    assert saved["spaces"] == [{"space": 39, "name": "Aula <b>", "icon": "🏫", "price": 420}]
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
    check_greyed_out(page, "Play it", "Space 1")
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
    newer.reload()
    expect(newer.locator(".checked h2")).to_have_text("Kept")
