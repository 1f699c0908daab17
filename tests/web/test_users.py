"""A guest of the client: devices, invitations, rated games, blocks and erasure."""

import json

from playwright.sync_api import expect

from tests.support.client import ok
from tests.support.processes import eventually
from tests.web.browsing import (
    PHONE,
    button,
    click,
    dialog,
    game_of,
    says,
    serious_faults,
    sit_at,
    wait_to_roll,
)


def guest(api, name):
    return ok(api.post("/v1/sessions", {"name": name}), 201)


def sign_in(page, api, session, path="/"):
    stored = {"passgo.session": session["token"], "passgo.user": json.dumps(session["user"])}
    page.goto(f"{api.url}/healthz")
    page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    page.goto(api.url + path)
    return page


def shared_game(api, host, other, **options):
    body = {"ruleset": "junior", "players": [{"me": True}], "options": options, "table_size": 2}
    made = ok(api.post("/v1/games", body, token=host["token"]), 201)
    path = f"/v1/games/{made['game']['id']}"
    ok(api.post(f"{path}/players", {"join_code": made["join_code"]}, token=other["token"]), 201)
    return made["game"]["id"], path


def test_a_guest_is_made_unasked_and_plays_on_at_a_second_device(new_page, any_api):
    laptop, phone = new_page(), new_page(PHONE)
    laptop.goto(any_api.url)
    laptop.get_by_label("Name", exact=True).first.fill("Ada")
    click(laptop, "Play now")
    user = game_of(laptop, any_api)["players"][0]["user"]
    assert ok(any_api.get(f"/v1/users/{user}"))["name"] == "Ada"
    wait_to_roll(laptop)
    click(laptop, "Menu", "Play on another device")
    expect(dialog(laptop).get_by_role("img", name="QR")).to_be_visible()
    assert serious_faults(laptop) == []
    code = dialog(laptop).locator("code").inner_text()

    phone.goto(any_api.url)
    phone.get_by_role("link", name="You", exact=True).click()
    for typed in "wrong", code.lower():
        phone.get_by_label("A code from another device").fill(typed)
        click(phone, "Sign in")
        if typed == "wrong":
            expect(phone.get_by_role("alert")).to_contain_text("That code is wrong")
    games = phone.get_by_role("region", name="Your games")
    expect(games).to_contain_text("Your turn")
    games.get_by_role("link").click()
    click(phone, "Roll the dice")
    expect(laptop.get_by_role("log")).to_contain_text(says("Ada rolled"))
    expect(button(laptop, "Trade")).to_be_attached()


def test_a_seat_that_is_held_by_its_token_moves_by_a_link(new_page, any_api):
    table = sit_at(old := new_page(), any_api.create(setup={"dice": [4, 6]}), "p1")
    click(old, "Menu", "Play on another device")
    (new := new_page()).goto(old.get_by_label("The link", exact=True).input_value())
    click(new, "Roll the dice")
    expect(button(new, "End your turn")).to_be_enabled()
    assert ("#" in new.url, table.game()["last_action"]) == (False, 1)


def test_a_link_asks_before_it_replaces_the_user(new_page, any_api):
    ada, bo = guest(any_api, "Ada"), guest(any_api, "Bo")
    code = ok(any_api.post("/v1/users/me/codes", token=bo["token"]), 201)["code"]
    page = sign_in(new_page(), any_api, ada, f"/?page=me#code={code}")
    expect(dialog(page)).to_contain_text("will no longer be Ada")
    click(page, "Cancel")
    expect(page.locator("h1")).to_have_text("Ada")


def test_somebody_played_before_is_invited_told_blocked_and_not_heard(new_page, any_api):
    ada, bo = guest(any_api, "Ada"), guest(any_api, "Bo")
    old_id, path = shared_game(any_api, ada, bo, chat=True)
    ok(any_api.post(f"{path}/messages", {"text": "Boo"}, token=bo["token"]), 201)
    ok(any_api.post(f"{path}/actions", {"type": "resign"}, token=bo["token"]), 201)
    host, friend = (
        sign_in(new_page(), any_api, ada),
        sign_in(new_page(PHONE), any_api, bo, f"/?game={old_id}"),
    )
    click(host, "Invite friends", "Invite Bo")
    expect(button(host, "Withdraw the invitation to Bo")).to_be_visible()
    invitation = f"/v1/games/{game_of(host, any_api)['id']}/invitations/me"
    ok(any_api.send("DELETE", invitation, token=bo["token"]), 204)
    expect(host.get_by_text("Bo is not coming.")).to_be_visible(timeout=30_000)
    expect(friend.get_by_role("link", name="Games that wait for you")).to_have_count(0)
    click(host, "Invite Bo")
    expect(host.get_by_text("Bo is not coming.")).to_have_count(0)
    friend.get_by_role("link", name="Games that wait for you: 1").click()
    friend.get_by_role("region", name="Invitations").get_by_role("link").click()
    expect(friend.get_by_label("Your name")).to_have_value("Bo")
    click(friend, "Sit down")
    click(host, "Remove Bo")
    click(dialog(host), "Remove")
    expect(friend.get_by_text("The host has removed you.")).to_be_visible()
    expect(host.get_by_role("log")).to_contain_text("Bo")

    host.goto(f"{any_api.url}/?game={old_id}")
    expect(host.get_by_role("log")).to_contain_text("Boo")
    click(host.locator(".players"), "Bo")
    expect(dialog(host).get_by_role("table", name="Record")).to_be_visible()
    click(host, "Block Bo", "Close")
    expect(host.get_by_role("log")).not_to_contain_text("Boo")
    host.goto(f"{any_api.url}/?page=me")
    click(host, "Unblock Bo")
    expect(button(host, "Block Bo")).to_be_visible()


def test_a_late_answer_about_a_withdrawn_invitation_is_no_refusal_of_a_new_one(page, any_api):
    ada, bo = guest(any_api, "Ada"), guest(any_api, "Bo")
    shared_game(any_api, ada, bo)
    host, held = sign_in(page, any_api, ada), []
    host.route(f"**/invitations/{bo['user']['id']}*", lambda route: held.append(route), times=1)
    click(host, "Invite friends", "Invite Bo", "Withdraw the invitation to Bo")
    expect(button(host, "Invite Bo")).to_be_visible()
    answer = held[0].fetch()
    click(host, "Invite Bo")
    expect(button(host, "Withdraw the invitation to Bo")).to_be_visible()
    held[0].fulfill(response=answer)
    host.wait_for_timeout(4_000)
    assert (answer.status, host.get_by_text("Bo is not coming.").count()) == (404, 0)


def test_a_rematch_is_an_invitation_and_a_hidden_page_notifies(new_page, any_api):
    ada, bo = guest(any_api, "Ada"), guest(any_api, "Bo")
    old_id, path = shared_game(any_api, ada, bo)
    ok(any_api.post(f"{path}/actions", {"type": "resign"}, token=bo["token"]), 201)
    page = new_page(permissions=["notifications"])
    page.add_init_script("""document.hasFocus = () => false; window.shown = [];
      window.Notification = class { static permission = "granted";
        static requestPermission = async () => "granted";
        constructor(title) { shown.push(title); } };""")
    sign_in(page, any_api, bo, "/?page=me").get_by_role("switch", name="Notify me").click()
    page.get_by_role("link", name="Pass Go").click()
    expect(page.get_by_role("region", name="Your games")).to_be_visible()
    click(sign_in(new_page(), any_api, ada, f"/?game={old_id}"), "Play again")
    page.get_by_role("region", name="Invitations").get_by_role("link").click()
    assert page.evaluate("shown") == ["You are invited to a game."]
    click(page, "Take your seat again")
    expect(button(page, "Roll the die")).to_be_visible()


def test_a_rated_match_shows_the_new_rating_and_the_leaderboard(page, any_api):
    ada, bo = guest(any_api, "Ada"), guest(any_api, "Bo")
    terms = {"ruleset": "harbour", "table_size": 2, "rated": True, "fill_after_seconds": 30}

    def bo_loses():
        game = ok(any_api.post("/v1/matches", terms, token=bo["token"]), 201)["game"]
        ok(
            any_api.post(f"/v1/games/{game['id']}/actions", {"type": "resign"}, token=bo["token"]),
            201,
        )

    for _ in range(4):
        ok(any_api.post("/v1/matches", terms, token=ada["token"]), 201)
        bo_loses()
    sign_in(page, any_api, ada).get_by_role("radio", name="Harbour").check()
    click(page, "Find people")
    page.get_by_label("Rated").check()
    click(page, "Find a table")
    expect(dialog(page)).to_contain_text("Players: 1 of 2")
    bo_loses()
    expect(page.get_by_role("table", name="Standings")).to_contain_text(says("(+"))

    def stats():
        return ok(any_api.get(f"/v1/users/{ada['user']['id']}"))["stats"]

    eventually(lambda: stats() and stats()[0]["played"] == 5)
    page.goto(f"{any_api.url}/?page=me")
    rating = f"{stats()[0]['rating']:,}"
    expect(page.get_by_role("table", name="Record").locator("td")).to_have_text(
        ["5", "5", "0", rating]
    )
    expect(page.locator("tr[aria-current]")).to_have_text(f"1. Ada5{rating}")
    assert serious_faults(page) == []


def test_a_player_erases_themselves_and_one_who_was_signed_out_just_plays_on(new_page, any_api):
    ada, bo = guest(any_api, "Ada"), guest(any_api, "Bo")
    game_id, _ = shared_game(any_api, ada, bo)
    rival = sign_in(new_page(), any_api, bo, f"/?game={game_id}")
    page = sign_in(new_page(PHONE), any_api, ada, "/?page=me")
    click(page, "Erase me")
    click(dialog(page), "Erase me")
    expect(button(page, "Play now")).to_be_visible()
    expect(rival.locator(".players")).to_contain_text("Former player")
    expect(rival.get_by_role("log")).not_to_contain_text("Ada")

    rival.goto(any_api.url)
    ok(any_api.send("DELETE", "/v1/sessions/current", token=bo["token"]), 204)
    click(rival, "Play now")
    assert game_of(rival, any_api)["players"][0]["user"] != bo["user"]["id"]


def test_a_rematch_that_nobody_can_join_says_so_and_signing_out_clears_the_list(page, any_api):
    ada, bo = guest(any_api, "Ada"), guest(any_api, "Bo")
    terms = {"ruleset": "junior", "table_size": 2, "pool": "rematch"}
    [_, game] = (
        ok(any_api.post("/v1/matches", terms, token=each["token"]), 201)["game"]
        for each in (ada, bo)
    )
    ok(any_api.post(f"/v1/games/{game['id']}/actions", {"type": "resign"}, token=bo["token"]), 201)
    click(sign_in(page, any_api, ada, f"/?game={game['id']}"), "Play again")
    expect(page.get_by_text("Waiting for Bo")).to_be_visible()
    invitation = f"/v1/games/{game_of(page, any_api)['id']}/invitations/{bo['user']['id']}"
    ok(any_api.send("DELETE", invitation, token=bo["token"]), 204)
    expect(page.get_by_text("The others are not coming back.")).to_be_visible()
    page.get_by_role("link", name="You", exact=True).click()
    click(page, "Sign out")
    click(dialog(page), "Sign out")
    expect(button(page, "Play now")).to_be_visible()
    expect(page.get_by_role("region", name="Your games")).to_have_count(0)
