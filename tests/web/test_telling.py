"""The page offers nothing that will be refused, and tells of a rule or a consequence in time."""

from playwright.sync_api import expect

from tests.support.processes import ROOT
from tests.web.browsing import (
    PHONE,
    SIDEWAYS,
    button,
    check_greyed_out,
    click,
    decision,
    dialog,
    game_of,
    owned,
    sit_at,
)

SPEED = {"speed_die": True, "undo": True}


def fast(api, face, **setup):
    players = [{"id": "p1", "lapped": True}]
    setup |= {"dice": [1, 5], "speed_dice": [face], "players": players}
    return api.create("harbour", setup=setup, options=SPEED)


def test_a_full_form_invites_nobody_and_outlasts_a_look_at_another_page(page, any_api):
    page.goto(any_api.url)
    page.get_by_role("radio", name="Junior").check()
    click(page, "+ Person", "+ Person")
    page.get_by_role("link", name="You", exact=True).click()
    expect(page.get_by_role("region", name="Leaderboard")).to_be_visible()
    page.go_back()
    expect(page.locator(".seat")).to_have_count(4)
    check_greyed_out(page, "Invite friends", "Every seat is taken.")


def test_the_qr_picture_holds_the_link_which_only_the_host_hands_out(new_page, any_api):
    (host := new_page()).goto(any_api.url)
    click(host, "Invite friends")
    link = host.get_by_label("Invitation link").input_value()
    click(host, "QR picture")
    picture = host.locator(".qr").screenshot()
    friend = new_page()
    friend.evaluate((ROOT / "node_modules/jsqr/dist/jsQR.js").read_text(encoding="utf-8") + ";0")
    decode = """async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
      canvas.drawImage(image, 0, 0);
      const { data, width, height } = canvas.getImageData(0, 0, image.width, image.height);
      return jsQR(data, width, height).data;
    }"""
    assert friend.evaluate(decode, list(picture)) == link
    friend.goto(link)
    friend.get_by_label("Your name").fill("Bo")
    click(friend, "Sit down")
    expect(friend.get_by_text("Another player at this screen")).to_be_visible()
    expect(friend.get_by_label("Invitation link")).to_have_count(0)


def test_what_ends_the_game_for_others_is_told_beforehand(page, any_api):
    table = any_api.create(
        "harbour", 3, setup={"dice": [4, 6] * 3}, options={"end_after_bankruptcies": 1}
    )
    sit_at(page, table, "p1", host=True)
    click(page, "Menu", "Give up")
    expect(dialog(page)).to_contain_text("that ends the game for everybody")
    click(page, "Cancel", "Make this the last round")
    expect(dialog(page)).to_contain_text("Still to have a turn: Player 2 and Player 3.")
    for player, actions in ("p1", "roll end_turn"), ("p2", "roll end_turn"):
        for action in actions.split():
            table.act(player, action)
    click(page, "Cancel")
    expect(page.locator(".bar h1")).to_have_text("Player 3's turn")
    click(page, "Make this the last round")
    expect(dialog(page)).to_contain_text("After this turn, nobody gets another.")
    click(dialog(page), "Make this the last round")
    expect(page.locator(".history")).to_contain_text("called by the host")


def test_the_speed_die_is_explained_where_it_strikes(new_page, any_api):
    sit_at(page := new_page(SIDEWAYS), fast(any_api, "bus", properties=owned("p2", 5)), "p1")
    click(page, "Roll the dice")
    expect(button(decision(page), "Move to Early Ferry")).to_contain_text("Rent $25")
    expect(button(decision(page), "Move to Winkle Walk")).to_contain_text("For sale: $100")
    expect(page.get_by_role("img", name="A die showing 5")).to_be_in_viewport()
    click(page, "Move to Early Ferry", "Undo")
    expect(page.locator(".history")).to_contain_text("Taken back: “Player 1 ")

    sit_at(page := new_page(), fast(any_api, "onward"), "p1")
    click(page, "Roll the dice")
    expect(page.get_by_text("Onward: after this space")).to_be_visible()


def test_the_board_keeps_up_while_a_bot_plays_for_a_child(new_page, any_api):
    options = {"bot_delay_ms": 300, "starting_cash": 1000}
    table = any_api.create("junior", [None, "steady", "steady"], options=options)
    sit_at(page := new_page(PHONE), table, "p1")
    click(page, "Menu", "Let a bot play")
    click(dialog(page), "Let a bot play")
    turns = page.locator(".history .turn_started")
    expect(turns.nth(8)).to_be_attached()
    begun = [event for event in table.everything("events") if event["type"] == "turn_started"]
    assert len(begun) - turns.count() <= 12
    expect(page.locator(".bar h1")).not_to_contain_text("Your move")


def test_a_large_payment_fits_a_phone(new_page, any_api):
    setup = {
        "dice": [1],
        "players": [{"id": "p1", "position": 29}],
        "properties": owned("p2", 30, 31),
    }
    sit_at(page := new_page(PHONE), any_api.create("junior", setup=setup), "p1")
    click(page, "Roll")
    row = page.locator(".pictures .paid")
    expect(row.locator(".coin")).to_have_count(10)
    for car in row.locator(".badge").all():
        expect(car).to_be_in_viewport(ratio=1)


def test_a_code_costs_a_device_no_seat_and_brings_the_others_at_the_screen(new_page, any_api):
    laptop, phone = new_page(), new_page(PHONE)
    for page in laptop, phone:
        page.goto(any_api.url)
        click(page, "+ Person", "Play now")
    links = [f"{any_api.url}/?game={game_of(page, any_api)['id']}" for page in (laptop, phone)]
    laptop.goto(f"{any_api.url}/?page=me")
    click(laptop, "Play on another device")
    phone.goto(f"{any_api.url}/?page=me")
    phone.get_by_label("A code from another device").fill(laptop.locator("code").inner_text())
    click(phone, "Sign in")
    click(dialog(phone), "Sign in")
    expect(phone.get_by_role("region", name="Your games").get_by_role("link")).to_have_count(2)
    for link in links:
        phone.goto(link)
        click(phone, "Menu")
        expect(phone.get_by_role("button", name="Give up")).to_have_count(2)


def test_a_guest_is_offered_a_recovery_link_once_they_have_a_game_and_only_once(page, any_api):
    offer = page.get_by_role("region", name="Keep what is yours")
    page.goto(any_api.url)
    expect(button(page, "Play now")).to_be_visible()
    expect(offer).to_have_count(0)
    click(page, "Play now")
    game_of(page, any_api)
    page.goto(any_api.url)
    click(offer, "No, thanks")
    page.reload()
    expect(page.get_by_role("region", name="Your games")).to_be_visible()
    expect(offer).to_have_count(0)
