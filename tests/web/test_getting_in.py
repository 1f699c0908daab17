"""The front page and the lobby."""

import re

from playwright.sync_api import expect

from tests.support.client import Api, ok
from tests.support.processes import ROOT, Server
from tests.web.browsing import (
    PHONE,
    PLAIN_HOST,
    button,
    check_greyed_out,
    click,
    dialog,
    keys_for,
    link_to,
    says,
    serious_faults,
    sit_at,
    wait_to_roll,
)

MARKUP = "<img src=x>"


def game_of(page, api):
    expect(page).to_have_url(says("game="))
    return ok(api.get("/v1/games/" + re.search(r"game=(\w+)", page.url)[1]))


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
    host.get_by_text("Options").click()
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
    expect(host.get_by_role("status").last).to_contain_text("took another mover")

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
    expect(page.get_by_label("Invitation link")).to_have_value(says(code))
    page.goto(f"{link_to(table)}#join={code[:4]}")
    page.reload()
    expect(page.get_by_label("Invitation link")).to_have_value(says(code))

    ok(any_api.send("DELETE", f"{table.path}/players/p2", token=table.host), 204)
    expect(page.get_by_text("The host has removed you.")).to_be_visible()
    for _ in range(5):
        table.join()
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
    assert serious_faults(page) == []


def test_the_form_keeps_its_players_and_options_and_shows_a_bad_one(page, any_api):
    page.route(re.compile(r"/v1/games\?.*limit"), lambda route: route.abort())
    page.goto(any_api.url)
    expect(page.get_by_text("The lists of games cannot be read just now.")).to_be_visible()
    [mover] = page.get_by_label("Mover").first.select_option(index=5)
    click(page, "+ Bot", "+ Bot", "+ Bot", "+ Person")
    page.get_by_text("Options").click()
    page.get_by_label("No auctions").check()
    page.get_by_label("Round limit").fill("-3")
    page.get_by_text("Options").click()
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
    pages = new_page(), new_page(locale="fr")
    for page, names in zip(
        pages, [("Find people", "Find a table"), ("Trouver des", "Trouver une")], strict=True
    ):
        page.goto(any_api.url)
        click(page, *names)
        expect(page).to_have_url(says("game="))
    for page in pages:
        expect(page.get_by_role("timer")).to_be_visible()
    assert pages[0].url == pages[1].url


def test_a_board_of_ones_own_is_loaded_mended_and_played(page, any_api):
    page.goto(any_api.url)
    click(page, "Load your own board")
    for text, error in (
        ('{"base": "harbour",', "JSON"),
        ('{"base": "harbour", "spaces": [{"space": 1, "price": -1}]}', "spaces[0].price"),
    ):
        page.get_by_label("Or its text").fill(text)
        click(page, "Load it")
        expect(dialog(page).get_by_role("status")).to_contain_text(error)
    assert serious_faults(page) == []
    page.get_by_label("A file").set_input_files(ROOT / "examples/boards/moon.json")
    expect(page.get_by_label("Or its text")).to_have_value(says("Moon Base"))
    click(page, "Load it")
    expect(page.get_by_role("radio", name="Moon Base")).to_be_checked()
    page.reload()
    page.get_by_role("radio", name="Moon Base").check()
    click(page, "Play now")
    expect(page.locator(".space")).to_have_count(16)
    expect(page.locator(".cash").first).to_contain_text(" cr")


def test_the_language_is_the_browsers_until_another_is_chosen(new_page, any_api):
    page = new_page(locale="es-MX")
    sit_at(page, any_api.create("harbour", setup={}), "p1")
    expect(button(page, "Tirar los dados")).to_be_enabled()
    click(page, "Menú")
    page.get_by_label("Idioma").select_option("de")
    expect(page.get_by_role("log")).to_contain_text("Das Spiel beginnt.")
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
