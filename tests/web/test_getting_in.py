"""The front page and the lobby."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import Api, ok
from tests.support.processes import Server, eventually
from tests.web.browsing import (
    PHONE,
    PLAIN_HOST,
    button,
    check_greyed_out,
    click,
    dialog,
    game_of,
    keys_for,
    link_to,
    says,
    serious_faults,
    sit_at,
    wait_to_roll,
)

MARKUP = "<img src=x>"


def test_the_first_roll_is_the_second_tap_and_a_reload_keeps_the_seat(new_page, any_api):
    page = new_page(PHONE)
    assert "default-src 'none'" in page.goto(any_api.url).headers["content-security-policy"]
    expect(button(page, "Play now")).to_be_in_viewport(ratio=1)
    click(page, "Play now")
    wait_to_roll(page)
    page.reload()
    click(page, "Roll the dice")
    expect(page.get_by_role("log")).to_contain_text(re.compile(r"Player 1 rolled \d and \d\."))
    assert game_of(page, any_api)["players"][1]["bot"] == "expert"
    (spectator := new_page()).goto(page.url)
    expect(spectator.get_by_text("This game has started without you")).to_be_visible()


def test_an_invitation_is_copied_and_used_on_plain_http(new_page, any_api):
    host, guest = new_page(), new_page(PHONE)
    host.goto(any_api.url.replace("127.0.0.1", PLAIN_HOST))
    assert host.evaluate("isSecureContext") is False
    host.locator("summary").click()
    host.get_by_label("Table name").fill(MARKUP)
    host.get_by_role("combobox", name="Rent").select_option("claimed")
    host.get_by_label("Chat").check()
    assert serious_faults(host) == []
    click(host, "Invite friends", "Copy")
    expect(host.get_by_text("Copied.")).to_be_visible()
    host.get_by_label("Your message").press("Control+v")
    link = host.get_by_label("Your message").input_value()
    assert re.search(r"/\?game=\w+#join=\w+$", link)

    guest.goto(link)
    expect(guest.get_by_role("heading", name=MARKUP)).to_be_visible()
    expect(guest.get_by_text("The owner must ask for it")).to_be_visible()
    guest.get_by_label("Your name").fill("\u3164")
    click(guest, "Sit down")
    expect(guest.get_by_role("alert")).to_have_text("A name needs a letter, a digit or a picture.")
    guest.get_by_label("Your name").fill(MARKUP)
    assert serious_faults(guest) == []
    click(guest, "Sit down", f"Change {MARKUP}")
    dialog(guest).get_by_label("Mover").select_option(index=5)
    click(guest, "Save")
    expect(host.get_by_role("log").first).to_contain_text("took another mover")

    click(host, "Change the table")
    dialog(host).get_by_label("Starting cash").fill("1234")
    dialog(host).get_by_label("Seats").select_option("3")
    assert serious_faults(host) == []
    click(host, "Save")
    expect(guest.get_by_text("$1,234")).to_be_visible()
    assert serious_faults(host) == []
    click(host, "+ Bot")
    for page in host, guest:
        expect(page.locator(".board")).to_be_visible()
        assert page.locator("img[src=x]").count() == 0
    assert game_of(host, any_api)["options"]["rent"] == "claimed"


def test_a_guest_is_told_what_is_wrong_and_loses_nothing(page, any_api):
    table = any_api.create(players=1, start=False)
    code = table.created["join_code"]
    page.goto(link_to(table))
    expect(page.get_by_text("This link lacks the right join code.")).to_be_visible()
    page.goto(f"{link_to(table)}#join={code[:4]}")
    expect(page.get_by_label("Join code")).to_have_count(0)
    page.get_by_label("Your name").fill("Ada")
    click(page, "Sit down")
    expect(page.get_by_label("Join code")).to_have_value(code[:4])
    page.goto(f"{link_to(table)}#join={code}")
    expect(page.get_by_label("Join code")).to_have_count(0)
    expect(page.get_by_label("Your name")).to_have_value("Ada")
    click(page, "Sit down")
    expect(page.get_by_text("At this screen", exact=True)).to_be_visible()
    page.goto(f"{link_to(table)}#join={code[:4]}")
    page.reload()
    page.get_by_text("Another player at this screen").click()
    page.get_by_label("Name", exact=True).fill("Bo")
    click(page, "Sit down")
    expect(page.get_by_text("At this screen", exact=True)).to_have_count(2)

    for player in "p3", "p2":
        ok(any_api.send("DELETE", f"{table.path}/players/{player}", token=table.host), 204)
    expect(page.get_by_text("The host has removed you.")).to_be_visible()
    for _ in range(5):
        table.join()
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.get_by_text("Every seat is taken, but you can watch.")).to_be_visible()
    assert page.goto(f"{any_api.url}/no/such/page").status == 404
    expect(page.get_by_text("There is no such page.")).to_be_visible()


def test_a_listed_game_is_joined_from_the_front_page_by_two_at_one_screen(page):
    with Server() as server:
        api = Api(server.url)
        page.goto(api.url)
        table = api.create(players=1, start=False, listed=True, name="The oldest")
        for players in 0, 6, 1, 1, 1, 1, 1:
            api.create(players=players, start=False, listed=True)
        tables = page.get_by_role("region", name="Open tables")
        expect(tables.get_by_role("link")).to_have_count(5)
        click(tables, "Show more")
        expect(tables.get_by_role("link")).to_have_count(6)
        tables.get_by_role("link", name="The oldest").click()
        page.get_by_label("Your name").fill("Ada")
        click(page, "Sit down")
        page.get_by_text("Another player at this screen").click()
        page.get_by_label("Name", exact=True).fill("Bo")
        click(page, "Sit down")
        expect(page.get_by_text("At this screen", exact=True)).to_have_count(2)
        table.start()
        expect(button(page, "Roll the dice")).to_be_visible()


def test_your_games_come_first_and_say_whose_turn_it_is(new_page, any_api):
    page, waiting = new_page(PHONE), any_api.create(setup={"first": "p2"}, name="Still going")
    page.add_init_script(keys_for(waiting, "p1"))
    for _ in range(9):
        (over := any_api.create()).act("p1", "resign")
        page.add_init_script(keys_for(over, "p1"))
    page.goto(any_api.url)
    games = page.get_by_role("region", name="Your games").get_by_role("link")
    expect(games.first).to_contain_text(re.compile(r"Still going.*\d{4}.*Round 1"))
    expect(games.first).to_be_in_viewport(ratio=1)
    while "p1" not in waiting.game()["attention"]:
        waiting.play(1)
    expect(games.first).to_contain_text("Your turn")
    expect(page).to_have_title(says("Your turn"))
    click(page, "Show more")
    expect(games).to_have_count(10)
    page.get_by_role("button", name="Take off this list").last.click()
    expect(games).to_have_count(9)
    check_greyed_out(page, "Take off this list", "This game is waiting for you.")
    assert serious_faults(page) == []


def test_the_form_keeps_its_players_and_options_and_shows_a_bad_one(page, any_api):
    page.route(re.compile(r"/v1/games\?.*limit"), lambda route: route.abort())
    page.goto(any_api.url)
    expect(page.get_by_text("The lists of games cannot be read just now.")).to_be_visible()
    [mover] = page.get_by_label("Mover").first.select_option(index=5)
    click(page, "+ Bot", "+ Bot", "+ Bot", "+ Person")
    page.locator("summary").click()
    page.get_by_label("No auctions").check()
    page.get_by_label("Round limit").fill("-3")
    page.locator("summary").click()
    page.get_by_role("radio", name="Monopoly Junior").check()
    check_greyed_out(page, "Play now", "is for 2 to 4 players.")
    page.get_by_role("radio", name="Disney").check()
    click(page, "Play now")
    expect(page.get_by_label("Round limit")).to_be_focused()
    page.keyboard.press("Control+a")
    page.keyboard.type("33")

    held = []
    page.route(re.compile(r"/v1/games\?language"), lambda route: held.append(route))
    click(page, "Play now")
    expect(button(page, "Play now")).to_have_attribute("aria-busy", "true")
    page.unroute_all()
    game = game_of(page, any_api)
    assert (len(game["players"]), game["players"][0]["mover"]) == (6, mover)
    assert (game["options"]["max_rounds"], game["options"]["no_auctions"]) == (33, True)


def test_strangers_find_each_other(new_page, any_api):
    first, second = new_page(), new_page(locale="fr")
    for page in first, second:
        page.goto(any_api.url)
    click(second, "Trouver des")
    click(first, "Find people", "Find a table")
    expect(dialog(first).get_by_role("timer", name="Bots sit down in")).to_have_text(says("0:"))
    assert serious_faults(first) == []
    click(second, "Trouver une")
    game = game_of(first, any_api)
    assert game["id"] == game_of(second, any_api)["id"]
    assert [bool(player.get("user")) for player in game["players"]] == [True, True]


@pytest.mark.parametrize("way_out", ["Cancel", "Back", "another page"])
def test_whoever_stops_waiting_for_a_match_leaves_no_seat_behind(page, any_api, way_out):
    page.goto(any_api.url)
    page.get_by_role("radio", name="Harbour").check()
    click(page, "Find people")
    page.get_by_label("Seats").last.select_option("5")
    with page.expect_response("**/matches?*") as asked:
        click(page, "Find a table")
    path = f"/v1/games/{asked.value.json()['game']['id']}"
    expect(dialog(page)).to_contain_text("Players: 1 of 5")
    if way_out == "Cancel":
        click(page, "Cancel")
    elif way_out == "Back":
        page.go_back()
    else:
        page.goto(f"{any_api.url}/healthz")
    eventually(lambda: not ok(any_api.get(path))["players"])


def test_options_belong_to_one_board_and_one_game_and_show_while_folded(page, any_api):
    page.goto(any_api.url)
    page.locator("summary").click()
    page.get_by_label("Starting cash").fill("2.000")
    page.get_by_label("Public").check()
    page.get_by_label("Seats").select_option("2")
    click(page, "+ Bot")
    page.locator("summary").click()
    expect(page.locator("summary small")).to_have_text("Public · Starting cash $2,000")
    page.get_by_role("radio", name="Junior").check()
    expect(page.locator("summary small")).to_be_empty()
    page.get_by_role("radio", name="Disney").check()
    click(page, "Play now")
    game = game_of(page, any_api)
    assert (game["listed"], game["options"]["starting_cash"], len(game["players"])) == (
        True,
        2000,
        3,
    )
    page.get_by_role("link", name="Back to the start").click()
    expect(page.locator("summary small")).to_be_empty()


def test_a_preset_sets_the_switches_and_a_bot_that_was_set_up_stays(page, any_api):
    page.goto(any_api.url)
    for name in "Speed die", "One hour":
        page.get_by_role("radio", name=name).check()
    page.locator("summary").click()
    expect(page.get_by_label("Time limit")).to_have_value("60")
    expect(page.get_by_role("checkbox", name="Speed die")).not_to_be_checked()
    page.get_by_label("Played by").last.select_option("steady")
    click(page, "Invite friends")
    game = game_of(page, any_api)
    assert [player.get("bot") for player in game["players"]] == [None, "steady"]
    assert (game["options"]["dealt_deeds"], game["options"]["starting_cash"]) == (2, 900)
    click(page, "Start the game")
    expect(page.get_by_role("timer", name="Last round in")).to_have_text(says("59:"))
    click(page, "Menu", "Make this the last round")
    click(dialog(page), "Make this the last round")
    expect(page.locator(".nearing")).to_have_text("🏁 Last round")
    click(page, "Menu", "Close the table")
    click(dialog(page), "Close the table")
    expect(button(page, "Play now")).to_be_visible()
    assert any_api.get(f"/v1/games/{game['id']}").status_code == 404


@pytest.mark.parametrize(
    ("locale", "unit", "readings"),
    [
        (
            "en",
            1,
            {
                "2.000": 2000,
                "2,000": 2000,
                "2 000": 2000,
                "$75": 75,
                "\uff12\uff10": 20,
                "2.5": None,
                "-3": None,
            },
        ),
        (
            "de",
            0.01,
            {"1,50": 150, "1.50": 150, "1.500": 150_000, "1.500,25 $": 150_025, "0,001": None},
        ),
        ("en", 10_000, {"1,500,000": 150, "15000": None, "": None}),
    ],
)
def test_sums_are_read_as_people_type_them(new_page, any_api, locale, unit, readings):
    (page := new_page(locale=locale)).goto(any_api.url)
    page.locator("main").wait_for()
    read = """async ([unit, texts]) => {
      const words = await import("/web/js/lib/words.js");
      words.useMoneyOf({currency: "${amount}", money_unit: unit});
      return texts.map(words.readSum).map((sum) => Number.isNaN(sum) ? null : sum);
    }"""
    assert page.evaluate(read, [unit, list(readings)]) == list(readings.values())


def test_the_language_is_the_browsers_until_another_is_chosen(new_page, any_api):
    page = new_page(locale="es-MX")
    sit_at(page, any_api.create("harbour", setup={}, options={"chat": True}), "p1")
    expect(button(page, "Tirar los dados")).to_be_enabled()
    click(page, "Chat")
    page.keyboard.type("Hola a")
    page.keyboard.press("Escape")
    click(page, "Menú")
    page.get_by_label("Idioma").select_option("de")
    expect(page.get_by_role("log")).to_contain_text("Das Spiel beginnt.")
    page.keyboard.press("Escape")
    expect(button(page, "Würfeln")).to_be_enabled()
    click(page, "Chat")
    expect(page.get_by_label("Deine Nachricht")).to_have_value("Hola a")
    page.reload()
    expect(page.locator("h1")).to_have_text("Du bist dran, Player 1")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator(".cash").first).to_have_text("1.500 $")


def test_it_asks_for_a_key_where_the_server_wants_one(page):
    with Server(PASSGO_API_KEYS="open sesame") as server:
        page.goto(server.url)
        click(page, "Play now")
        for title, key in ("needs a key", "wrong"), ("did not work", "open sesame"):
            page.get_by_role("dialog", name=title).get_by_label("The key").fill(key)
            click(page, "Continue")
        expect(page.locator(".board")).to_be_visible()


def test_swagger_ui_works_offline(page, any_api):
    page.goto(f"{any_api.url}/docs")
    expect(page.get_by_text("Take an action")).to_be_visible()
