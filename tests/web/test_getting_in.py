import re

from playwright.sync_api import expect

from tests.support.browsing import PHONE, click, serious_faults, sit_at
from tests.support.client import Api, ok
from tests.support.processes import Server, eventually

MARKUP = "<img src=x>"


def test_one_click_starts_a_game_and_a_reload_keeps_the_seat(page, new_page, any_api):
    assert "default-src 'none'" in page.goto(any_api.url).headers["content-security-policy"]
    page.get_by_text("Options").click()
    assert serious_faults(page) == []
    click(page, "Play now")
    expect(page.get_by_role("button", name="Roll the dice")).to_be_visible()
    page.reload()
    expect(page.get_by_role("button", name="Roll the dice")).to_be_visible()
    spectator = new_page()
    spectator.goto(page.url)
    expect(spectator.get_by_text("You are watching.")).to_be_visible()
    page.goto(any_api.url)
    expect(page.get_by_role("link", name="Open Monopoly Disney Edition")).to_be_visible()


def test_two_browsers_and_a_bot_go_from_an_invitation_to_the_end_of_junior(new_page, any_api):
    host, guest = new_page(), new_page(PHONE)
    host.goto(any_api.url)
    host.get_by_role("radio", name="Monopoly Junior").check()
    host.get_by_text("Options").click()
    host.get_by_label("Starting cash").fill("12")
    host.get_by_label("Bot pause").fill("0")
    host.get_by_label("Round limit").fill("40")
    click(host, "Invite friends")
    link = host.get_by_label("Invitation link").input_value()
    assert re.search(r"/\?game=\w+#join=\w+$", link)
    guest.goto(link)
    guest.get_by_label("Your name").fill(MARKUP)
    assert serious_faults(guest) == []
    click(guest, "Sit down")
    expect(host.get_by_text(MARKUP, exact=True)).to_be_visible()
    assert serious_faults(host) == []
    click(host, "Start the game")

    def play_on():
        for page in host, guest:
            if (move := page.locator(".panel > :not(.resting) .answers .primary")).count():
                move.dispatch_event("click")
        return all(page.get_by_role("list", name="Standings").count() for page in (host, guest))

    eventually(play_on, 200)
    path = "/v1/games/" + re.search(r"game=(\w+)", link)[1]
    game = ok(any_api.get(path))
    assert {action["player"] for action in ok(any_api.get(f"{path}/actions"))["items"]} == {
        "p1",
        "p2",
        "p3",
    }
    for page in host, guest:
        expect(page.locator(".players .cash")).to_have_text(
            [f"${p['cash']}" for p in game["players"]]
        )
        assert page.locator("main img").count() == 0
        assert serious_faults(page) == []
    assert guest.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    host.get_by_label("Replay the game").fill("0")
    expect(host.locator(".players .cash")).to_have_text(["$12"] * 3)
    click(host, "Play again")
    click(guest, "Join the rematch")
    for page in host, guest:
        expect(page).to_have_url(re.compile(ok(any_api.get(path))["rematch_id"]))
        expect(page.locator(".board")).to_be_visible()
        expect(page.get_by_text("You are watching.")).to_have_count(0)


def test_a_listed_game_is_joined_from_the_front_page_by_two_at_one_screen(page, any_api):
    table = any_api.create(players=0, start=False, listed=True)
    page.goto(any_api.url)
    page.locator(f"a[href$='{table.id}']").click()
    for label, name in ("Your name", "Ada"), ("Another player at this screen", "Bo"):
        page.get_by_label(label).fill(name)
        click(page, "Sit down")
    expect(page.get_by_text("At this screen", exact=True)).to_have_count(2)
    table.start()
    expect(page.get_by_role("button", name="Roll the dice")).to_be_visible()


def test_it_asks_for_a_key_where_the_server_wants_one(page, errors):
    with Server(PASSGO_API_KEYS="open sesame") as server:
        page.goto(server.url)
        click(page, "Play now")
        for title, key in ("needs a key", "wrong"), ("did not work", "open sesame"):
            page.get_by_role("dialog", name=title).get_by_label("API key").fill(key)
            click(page, "Continue")
        expect(page.locator(".board")).to_be_visible()
        page.close()
    assert ["401" in errors.pop() for _ in range(2)] == [True, True]


def test_it_catches_up_after_a_restart_and_says_when_a_game_is_gone(page, errors):
    with Server() as server, server.twin() as other:
        table = Api(server.url).create(setup={"dice": [4, 6]})
        sit_at(page, table, "p2")
        server.kill()
        expect(page.get_by_text("Reconnecting")).to_be_visible()
        table.through(Api(other.url)).play(2)
        server.start()
        expect(page.get_by_role("button", name="Roll the dice")).to_be_visible()
        expect(page.get_by_role("log").get_by_text("Player 1 rolled 4 and 6.")).to_have_count(1)
        ok(Api(other.url).send("DELETE", table.path, token=table.host), 204)
        expect(page.get_by_text("There is no such game.")).to_be_visible()
    errors[:] = [error for error in errors if not error.startswith("Failed to load resource")]


def test_swagger_ui_works_offline(page, any_api):
    page.goto(f"{any_api.url}/docs")
    expect(page.get_by_text("Take an action")).to_be_visible()
