"""Lost replies, restarts, Back, many tabs and refused storage; and what follows the end."""

import re

from playwright.sync_api import expect

from tests.support.client import Api, ok
from tests.support.processes import Server, eventually
from tests.web.browsing import (
    PHONE,
    button,
    click,
    dialog,
    link_to,
    says,
    serious_faults,
    sit_at,
    wait_to_roll,
)


def test_it_catches_up_after_a_restart_and_says_when_a_game_is_gone(page):
    with Server() as server, server.twin() as other:
        table = sit_at(page, Api(server.url).create(setup={"dice": [4, 6]}), "p2")
        server.kill()
        expect(page.get_by_text("Reconnecting")).to_be_visible()
        table.through(Api(other.url)).play(2)
        server.start()
        expect(button(page, "Roll the dice")).to_be_enabled()
        expect(page.get_by_role("log").get_by_text("Player 1 rolled 4 and 6.")).to_have_count(1)
        ok(Api(other.url).send("DELETE", table.path, token=table.host), 204)
        expect(page.get_by_text("This game has been deleted.")).to_be_visible()


def test_a_server_that_goes_just_as_the_page_has_loaded_is_missed_at_once(page, any_api):
    page.route("**/presence*", lambda route: route.abort())
    sit_at(page, any_api.create(), "p1")
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    page.unroute("**/presence*")
    expect(page.get_by_text("Reconnecting")).to_be_hidden()


def test_everybody_who_plays_at_one_screen_is_present(page, any_api):
    table = sit_at(page, any_api.create(players=3), "p1", "p3")
    eventually(lambda: ok(any_api.get(f"{table.path}/presence")) == {"players": ["p1", "p3"]})


def test_a_seat_whose_replies_were_all_lost_is_there_after_a_reload(page, any_api):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    table = any_api.create(players=1, start=False, listed=True)
    page.goto(link_to(table))
    page.route("**/players?*", lose_the_reply)
    page.get_by_label("Your name").fill("Ada")
    click(page, "Sit down")
    expect(page.get_by_role("heading", name="Players: 2 of 6")).to_be_visible()
    page.unroute_all(behavior="ignoreErrors")
    page.reload()
    expect(page.get_by_text("At this screen", exact=True)).to_have_count(1)
    assert len(table.game()["players"]) == 2


def test_back_shows_the_game_as_it_is_now(page, any_api):
    table = sit_at(page, any_api.create(setup={"dice": [2, 4]}), "p2")
    page.goto(f"{any_api.url}/healthz")
    table.play(3)
    page.go_back(wait_until="commit")
    expect(page.locator("h1")).to_have_text("Your move, Player 2")
    assert page.locator(".money").count() == 0
    expect(page.locator(".cash")).to_have_text(["$800", "$900"])


def test_a_browser_that_stores_nothing_can_play(page, any_api):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('Refused'); }})"
    )
    page.goto(any_api.url)
    click(page, "Play now")
    expect(page.get_by_role("alert")).to_contain_text("This browser stores nothing.")
    wait_to_roll(page)
    click(page, "Roll the dice")
    expect(page.get_by_role("log")).to_contain_text(re.compile(r"Player 1 rolled \d and \d\."))


def test_eight_tabs_all_keep_up(page, any_api):
    table = any_api.create(setup={"dice": [4, 6]})
    tabs = [page, *(page.context.new_page() for _ in range(7))]
    for tab in tabs:
        sit_at(tab, table, "p2")
    table.play(2)
    for tab in tabs:
        expect(tab).to_have_title(says("Your turn"))


def test_the_replay_steps_plays_follows_the_graph_and_outlasts_a_rematch(page, any_api):
    table = any_api.create(players=[None, "steady"], options={"max_rounds": 4})
    last = table.play()["last_action"]
    sit_at(page, table, "p1")
    click(page, "Replay")
    graph = page.get_by_role("img", name="Chances of winning")
    expect(graph.locator("polyline").first).to_have_attribute("points", says(" 100,"))
    graph.click(position={"x": 1, "y": 10})
    expect(page.locator(".cash")).to_have_text(["$900", "$900"])
    for name, move in ("Next move", 1), ("Next move", 2), ("Previous move", 1):
        click(page, name)
        expect(page.get_by_text(f"Move {move} of {last}")).to_be_visible()
    assert serious_faults(page) == []
    for move in 7, 11:
        page.get_by_label("Move", exact=True).fill(str(move))
        expect(page.get_by_text(f"Move {move} of {last}")).to_be_visible()
        chances = ok(any_api.get(f"{table.path}/chances", at_action=move))["items"]
        shown = [
            int(text.split()[-1][1:-1]) for text in page.locator(".key li").all_text_contents()
        ]
        assert all(abs(a - 100 * b["chance"]) <= 0.5 for a, b in zip(shown, chances, strict=True))
        told = [each for each in table.everything("events") if each["action_number"] == move]
        expect(page.locator(".moment")).to_contain_text(told[0]["text"])
    page.get_by_label("Move", exact=True).fill(str(last - 2))
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.get_by_text(f"Move {last} of {last}")).to_be_visible()
    page.get_by_label("Move", exact=True).fill("0")
    expect(page.locator(".cash")).to_have_text(["$900", "$900"])
    ok(any_api.post(f"{table.path}/rematch", {"lobby": True}, token=table.host), 201)
    expect(button(page, "Join the rematch")).to_be_visible()
    expect(page.locator(".cash")).to_have_text(["$900", "$900"])
    click(page, "Join the rematch")
    expect(page.get_by_role("log")).to_contain_text("The game has started.")
    expect(page).to_have_url(says(table.game()["rematch_id"]))


def test_a_rematch_waits_for_everybody_and_its_link_gives_the_seat_back(new_page, any_api):
    table, first, second = any_api.create("junior"), new_page(), new_page(PHONE)
    table.act("p1", "resign")
    sit_at(first, table, "p1")
    sit_at(second, table, "p2")
    click(first, "Play again")
    expect(first.get_by_text("Waiting for Player 2")).to_be_visible()
    second.goto(any_api.url)
    second.get_by_role("region", name="Invitations").get_by_role("link").click()
    click(second, "Take your seat again")
    for page in first, second:
        expect(button(page, "Roll the die")).to_be_visible()
    eventually(lambda: sum("Your turn" in page.title() for page in (first, second)) == 1)


def test_whoever_is_late_for_a_rematch_can_watch_it(new_page, any_api):
    table = any_api.create(players=[None, None, "steady"])
    for player in "p1", "p2":
        table.act(player, "resign")
    sit_at(early := new_page(), table, "p1")
    click(early, "Play again", "Start the game")
    expect(dialog(early)).to_contain_text("The game will start without Player 2.")
    click(dialog(early), "Start the game")
    expect(early.locator(".board")).to_be_visible()
    sit_at(late := new_page(), table, "p2")
    click(late, "Join the rematch")
    expect(late.get_by_text("This game has started without you")).to_be_visible()


def test_a_network_that_goes_silent_is_noticed_within_ten_seconds_of_the_pages_clock(page, any_api):
    page.clock.install()
    table = sit_at(page, any_api.create(setup={}), "p1")
    expect(button(page, "Roll the dice")).to_be_enabled()
    page.route(f"**{table.path}?*", lambda route: None)
    with page.expect_request(f"**{table.path}?*"):
        page.clock.fast_forward(4000)
    page.clock.fast_forward(4000)
    expect(page.locator("h1")).to_have_text("Reconnecting…")
    page.unroute_all(behavior="ignoreErrors")
    expect(page.locator("h1")).to_have_text("Your move, Player 1")


def test_a_reload_keeps_old_chat_what_is_unread_and_the_whole_log(new_page, any_api):
    table = any_api.create(options={"chat": True}, setup={"seed": "long"})
    ok(any_api.post(f"{table.path}/messages", {"text": "Early"}, token=table.tokens["p2"]), 201)
    last = table.play(150)["last_event"]
    assert 200 < last < 400
    sit_at(page := new_page(), table, "p1")
    page.reload()
    expect(button(page, "Chat")).to_have_text("💬Chat1")
    click(page, "Chat")
    expect(dialog(page)).to_contain_text("Player 2 said: Early")
    page.reload()
    expect(button(page, "Chat")).to_have_text("💬Chat")
    click(page, "Show earlier")
    expect(page.get_by_role("log").get_by_role("listitem")).to_have_count(last)


def test_back_closes_dialogs_one_by_one_and_then_leaves(page, any_api):
    page.goto(any_api.url)
    click(page, "Play now", "Menu", "Standing orders")
    for count in 1, 0:
        page.go_back()
        expect(page.locator("dialog")).to_have_count(count)
    click(page, "Menu", "Close")
    expect(page.locator(".board")).to_be_visible()
    page.evaluate("history.back()")
    expect(button(page, "Play now")).to_be_visible()
