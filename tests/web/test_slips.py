"""No move is made that the player did not mean. These click by position, and press keys."""

import pytest
from playwright.sync_api import expect

from tests.support.client import ok
from tests.support.processes import eventually
from tests.web.browsing import (
    DESKTOP,
    PHONE,
    button,
    check_greyed_out,
    click,
    dialog,
    link_to,
    moves,
    owned,
    says,
    sit_at,
    space,
    spot_of,
)


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def page(new_page, request):
    return new_page(request.param)


def double_click(page, locator):
    """The page times the second click, so that a busy machine cannot stretch the gap."""
    x, y = spot_of(locator)
    page.evaluate(
        """([x, y]) => { window.isSettled = false; addEventListener("click", () =>
          setTimeout(() => {
            const target = document.elementFromPoint(x, y);
            target.dispatchEvent(new PointerEvent("pointerdown", {bubbles: true}));
            target.dispatchEvent(new MouseEvent("click", {bubbles: true, detail: 1}));
            setTimeout(() => { window.isSettled = true; }, 700);
          }, 180), {once: true, capture: true}); }""",
        [x, y],
    )
    page.mouse.click(x, y)
    eventually(lambda: page.evaluate("isSettled"))


def offer(table, player, give, receive):
    terms = {"to": "p1", "give": give, "receive": receive}
    return table.act(player, {"type": "propose_trade", **terms})


def test_turn_down_stays_under_the_pointer_through_a_turn_and_another_offer(page, any_api):
    deeds = owned("p1", 21, 37) + owned("p2", 23, 24, 39) + owned("p3", 5)
    table = any_api.create(players=3, setup={"first": "p3", "dice": [4, 6], "properties": deeds})
    offer(table, "p2", {"spaces": [39]}, {"spaces": [21]})
    sit_at(page, table, "p1")
    click(page, "Player 2's offer")
    spot = spot_of(button(page, "Turn down"))
    page.mouse.move(*spot)
    offer(table, "p3", {"spaces": [5]}, {"spaces": [37]})
    table.act("p3", "roll")
    table.act("p3", "end_turn")
    expect(page.locator("h1")).to_have_text("Your move, Player 1")
    assert spot_of(button(page, "Turn down")) == spot
    page.mouse.click(*spot)
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert [trade["player"] for trade in table.game()["trades"]] == ["p3"]
    assert "accept_trade" not in moves(table)


def test_an_offer_that_is_replaced_while_it_is_read_cannot_be_accepted(page, any_api):
    table = any_api.create(setup={"properties": owned("p1", 21, 37)})
    offer(table, "p2", {"cash": 500}, {"spaces": [21]})
    sit_at(page, table, "p1")
    click(page, "Player 2's offer")
    spot = spot_of(button(page, "Accept"))
    offer(table, "p2", {"cash": 5}, {"spaces": [21, 37]})
    expect(dialog(page)).to_contain_text("This offer is no longer open.")
    page.wait_for_timeout(600)
    page.mouse.click(*spot)
    expect(page.locator(".notice")).not_to_be_empty()
    assert moves(table) == ["propose_trade"] * 2


def test_bids_by_keyboard_never_reach_pass(page, any_api):
    table = sit_at(page, any_api.create(players=3, setup={"dice": [2, 4], "first": "p2"}), "p1")
    table.act("p2", "roll")
    table.act("p2", "decline")
    decision = page.get_by_role("group", name="Decision")
    expect(decision).to_be_focused()
    page.keyboard.press("Enter")
    page.get_by_label("Your bid").focus()
    for mine, theirs in (20, 30), (40, 50):
        page.keyboard.type(f"{mine}\n")
        expect(decision).to_contain_text(f"Player 1 leads with ${mine}")
        table.act("p3", {"type": "bid", "space": 6, "amount": theirs})
        expect(decision).to_contain_text(f"Player 3 leads with ${theirs}")
    page.keyboard.type("9")
    table.act("p2", {"type": "bid", "space": 6, "amount": 60})
    expect(decision).to_contain_text("leads with $60")
    page.keyboard.type("5\n")
    expect(decision).to_contain_text("Player 1 leads with $95")
    assert "pass" not in moves(table)


def test_a_press_that_began_on_one_bid_does_not_make_a_higher_one(page, any_api):
    table = any_api.create(setup={"dice": [2, 4]})
    table.act("p1", "roll")
    table.act("p1", "decline")
    sit_at(page, table, "p1")
    page.mouse.move(*spot_of(button(page, "Bid $10")))
    page.mouse.down()
    table.act("p2", {"type": "bid", "space": 6, "amount": 500})
    expect(button(page, "Bid $510")).to_be_enabled()
    page.mouse.up()
    expect(page.locator(".notice")).to_contain_text("$501")
    click(page, "Pass")
    expect(page.locator(".cash")).to_have_text(["$900", "$400"])


def test_build_never_becomes_sell_and_selling_all_asks_first(page, any_api):
    table = sit_at(page, any_api.create(setup={"properties": owned("p1", 1, 3)}), "p1")
    click(page, "Build")
    spot = spot_of(button(page, "Build a cottage on Pinocchio"))
    page.mouse.click(*spot)
    check_greyed_out(page, "Build a cottage on Pinocchio", "Build on the other sites")
    page.mouse.click(*spot)
    click(page, "Close", "Raise cash", "Sell all the buildings of the group Brown")
    expect(dialog(page)).to_contain_text("every building is sold, for $25")
    for key in "Enter", "Space", "Escape":
        page.keyboard.press(key)
    expect(page.get_by_role("dialog", name="Are you sure?")).to_have_count(0)
    assert moves(table) == ["build"]


def test_a_double_click_declines_and_does_not_pass(page, any_api):
    table = sit_at(page, any_api.create(setup={"dice": [2, 4]}), "p1")
    click(page, "Roll the dice")
    double_click(page, button(page, "Put it up for auction"))
    expect(button(page, "Pass")).to_be_enabled()
    assert moves(table) == ["roll", "decline"]


@pytest.mark.parametrize(
    ("ruleset", "setup", "name", "move"),
    [
        ("disney", {"dice": [4, 6]}, "End your turn", "end_turn"),
        (
            "junior",
            {"dice": [1], "decks": [{"id": "chance", "top": ["booth_blue"]}]},
            "Put a ticket booth",
            "place_booth",
        ),
    ],
)
def test_a_double_click_does_not_roll_for_the_next_player(
    page, any_api, ruleset, setup, name, move
):
    table = any_api.create(ruleset, setup=setup)
    table.act("p1", "roll")
    sit_at(page, table, "p1", "p2")
    double_click(page, button(page, name))
    expect(page.locator("h1")).to_have_text("Your move, Player 2")
    assert moves(table) == ["roll", move]


def test_a_double_tap_does_not_go_through_a_dialog_that_closes(new_page, any_api):
    setup = {"players": [{"id": "p1", "in_jail": True}], "properties": owned("p2", 5)}
    table = any_api.create(setup=setup)
    offer(table, "p2", {"spaces": [5]}, {})
    sit_at(page := new_page(PHONE), table, "p1")
    expect(button(page, "Pay the $50 fine")).to_be_enabled()
    click(page, "Player 2's offer")
    page.evaluate("""() => document.querySelector("dialog").addEventListener("click", () =>
      setTimeout(() => document.querySelector(".decision .pair button").click()))""")
    click(page, "Close")
    click(page, "Player 2's offer", "Accept")
    expect(space(page, 5)).to_have_accessible_name(says("owned by Player 1"))
    assert moves(table) == ["propose_trade", "accept_trade"]


def test_at_a_shared_screen_a_bid_is_made_for_whoever_began_to_type_it(page, any_api):
    table = any_api.create(players=3, setup={"dice": [2, 4]})
    for action in "roll", "decline", {"type": "bid", "space": 6, "amount": 10}:
        table.act("p1", action)
    sit_at(page, table, "p1", "p2")
    page.get_by_label("Your bid").fill("90")
    table.act("p3", {"type": "bid", "space": 6, "amount": 20})
    expect(page.locator(".lead")).to_contain_text("Player 3 leads")
    page.keyboard.press("Enter")
    expect(page.locator(".lead")).to_contain_text("Player 2 leads with $90")


def test_a_key_that_is_held_down_rolls_once(new_page, any_api):
    page = new_page()
    table = sit_at(page, any_api.create("junior", setup={"dice": [2, 2]}), "p1", "p2")
    expect(button(page, "Roll the die")).to_be_enabled()
    button(page, "Roll the die").focus()
    page.keyboard.down("Enter")
    expect(page.locator("h1")).to_have_text("Your move, Player 2")
    expect(button(page, "Roll the die")).to_be_enabled()
    page.keyboard.down("Enter")
    page.wait_for_timeout(300)
    assert moves(table) == ["roll"]


def test_double_clicks_make_one_game_seat_one_bot_and_remove_one(page, any_api):
    made = []
    page.on(
        "request",
        lambda sent: sent.method == "POST" and "/games" in sent.url and made.append(sent.url),
    )
    page.goto(any_api.url)
    double_click(page, button(page, "Invite friends"))
    expect(page.get_by_role("heading", name="Players: 1 of 6")).to_be_visible()
    assert len(made) == 1
    for count in 2, 3:
        double_click(page, button(page, "+ Bot"))
        expect(page.get_by_role("heading", name=f"Players: {count} of 6")).to_be_visible()
    double_click(page, button(page, "Remove Pip"))
    expect(page.get_by_role("heading", name="Players: 2 of 6")).to_be_visible()


def test_a_finger_that_keeps_tapping_roll_leaves_the_result_on_show(page, any_api):
    table = any_api.create("junior", options={"max_rounds": 1}, setup={"dice": [2, 2]})
    sit_at(page, table, "p1", "p2")
    spot = spot_of(button(page, "Roll the die"))
    standings = page.get_by_role("table", name="Standings")

    def tap():
        page.mouse.click(*spot)
        page.wait_for_timeout(100)
        return standings.count()

    eventually(tap)
    for _ in range(8):
        page.mouse.click(*spot)
        page.keyboard.press("Enter")
        page.wait_for_timeout(100)
    expect(standings).to_be_visible()
    assert "rematch_id" not in table.game()


def test_a_chosen_mover_stays_chosen_when_somebody_sits_down(page, any_api):
    table = any_api.create(players=1, start=False, listed=True)
    movers = [mover["id"] for mover in ok(any_api.get("/v1/rulesets/disney"))["movers"]]
    page.goto(link_to(table))
    page.get_by_label("Mover").select_option(movers[3])
    table.join()
    expect(page.get_by_role("heading", name="Players: 2 of 6")).to_be_visible()
    page.get_by_label("Your name").fill("Ada")
    page.keyboard.press("Enter")
    expect(page.get_by_text("At this screen", exact=True)).to_be_visible()
    assert table.game()["players"][2]["mover"] == movers[3]


def test_enter_in_an_option_starts_nothing(page, any_api):
    page.goto(any_api.url)
    page.locator("summary").click()
    page.get_by_label("Starting cash").press("Enter")
    page.wait_for_timeout(500)
    assert "game=" not in page.url


def test_a_turn_by_keyboard_alone_with_the_focus_never_put_on_a_move(new_page, any_api):
    page = new_page()
    table = sit_at(page, any_api.create(setup={"dice": [2, 4, 4, 6]}), "p1")
    for name, tabs in ("Roll the dice", 1), ("Buy for $100", 2), ("End your turn", 2):
        expect(button(page, name)).to_be_enabled()
        assert page.evaluate("document.activeElement.role") == "group"
        for key in *["Tab"] * tabs, "Enter":
            page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("Player 2's turn")
    table.play(2)
    expect(button(page, "Roll the dice")).to_be_enabled()
    page.keyboard.press("Tab")
    expect(button(page, "Roll the dice")).to_be_focused()

    space(page, 0).focus()
    for key, reached in ("Up", 39), ("Down", 0), ("Right", 0), ("Left", 1):
        page.keyboard.press(f"Arrow{key}")
        expect(space(page, reached)).to_be_focused()
    for corner, key in (10, "Up"), (20, "Right"), (30, "Down"):
        space(page, corner).press(f"Arrow{key}")
        expect(space(page, corner + 1)).to_be_focused()
    space(page, 6).press("Enter")
    expect(dialog(page)).to_contain_text("Player 1 owns it.")
    page.keyboard.press("Escape")
    expect(space(page, 6)).to_be_focused()
    space(page, 6).press("Enter")
    click(page, "Close")
    expect(space(page, 6)).to_be_focused()


def test_every_press_of_a_quick_bid_against_two_paced_bots_bids_or_says_why(page, any_api):
    options = {"bot_delay_ms": 700, "starting_cash": 5000}
    setup = {"dice": [2, 2], "first": "p1", "players": [{"id": "p1", "position": 35}]}
    table = any_api.create(players=[None, "expert", "steady"], options=options, setup=setup)
    sit_at(page, table, "p1")
    click(page, "Roll the dice", "Put it up for auction")
    spot = spot_of(button(page, "Bid $"))

    def bids():
        return sum(each["player"] == "p1" for each in table.everything("actions")) - 2

    def press():
        before = bids()
        page.evaluate("import('/web/js/lib/notices.js').then(({notify}) => notify(''))")
        page.wait_for_timeout(500)
        page.mouse.click(*spot)
        eventually(
            lambda: (
                bids() > before
                or page.locator(".notice").inner_text()
                or "auction" not in table.game()
            )
        )
        return "auction" not in table.game() or bids() >= 3

    eventually(press, 120)
    assert bids() > 0


def test_a_press_on_a_button_that_has_just_changed_says_so(page, any_api):
    table = sit_at(page, any_api.create(setup={"dice": [4, 6]}), "p2")
    page.evaluate("""() => new MutationObserver(() =>
      document.querySelector(".dock .resting")?.click())
      .observe(document.querySelector(".stage"), {attributes: true, subtree: true})""")
    table.play(2)
    expect(page.locator(".notice")).to_contain_text("has only just changed")
    assert moves(table) == ["roll", "end_turn"]


def test_a_hint_never_accepts_an_offer_but_opens_it(page, any_api):
    table = any_api.create(setup={"properties": owned("p2", 39)})
    offer(table, "p2", {"spaces": [39]}, {"cash": 1})
    sit_at(page, table, "p1")
    click(page, "Hint", "Look at the offer")
    expect(page.get_by_role("region", name="Player 1 gives")).to_contain_text("$1")
    click(dialog(page), "Hint")
    expect(dialog(page).locator("p.inset")).to_contain_text("Accept")
    offer(table, "p2", {"spaces": [39]}, {"cash": 800})
    expect(dialog(page).locator("p.inset")).to_have_count(0)
    expect(button(page, "Accept")).to_be_disabled()
    assert moves(table) == ["propose_trade"] * 2
