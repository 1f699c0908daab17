"""Junior, for a player who cannot read."""

from playwright.sync_api import expect

from tests.web.browsing import PHONE, button, click, decision, owned, serious_faults, sit_at

RED, BLUE = "🚗", "🚙"
LISTEN = """window.heard = {words: [], notes: 0};
speechSynthesis.speak = (said) => { heard.words.push(said.text); said.onend(); };
const {start} = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { heard.notes++; start.call(this, at); };"""


def test_a_turn_a_card_a_booth_a_payment_and_the_winner_are_pictures(new_page, any_api):
    setup = {
        "dice": [1, 2],
        "decks": [{"id": "chance", "top": ["booth_blue"]}],
        "properties": owned("p1", 2, 3),
    }
    table = any_api.create("junior", setup=setup, options={"max_rounds": 1})
    sit_at(page := new_page(PHONE), table, "p1")
    expect(page.locator(".dock .badge")).to_have_text(RED)
    click(page, "Roll the die")
    expect(page.locator(".pictures .card_drawn")).to_have_text("❓🎁🌀🎢")
    expect(decision(page).locator(".tile")).to_have_text(["🌀", "🎢"])
    expect(page.locator(".choosable")).to_have_count(2)
    assert serious_faults(page) == []
    decision(page).get_by_role("button").last.click()
    expect(page.locator(".dock .badge")).to_have_text(BLUE)
    page.evaluate("""() => new MutationObserver(() => {
      const paid = document.querySelector(".pictures .paid");
      if (paid) window.paid = [paid.textContent, paid.querySelectorAll(".coin").length];
    }).observe(document.querySelector(".stage"), {childList: true, subtree: true})""")
    table.act("p2", "roll")
    expect(page.locator(".podium")).to_have_text(f"🎉🏆{RED}🎉")
    expect(page.locator(".podium")).to_be_in_viewport(ratio=1)
    assert page.evaluate("paid") == [f"{BLUE}2{RED}", 2]
    assert serious_faults(page) == []

    sit_at(loser := new_page(PHONE), table, "p2")
    expect(loser.locator(".podium")).to_have_text(f"🏆{RED}")


def test_the_voice_and_the_sounds_each_have_a_switch_that_is_remembered(page, any_api):
    page.add_init_script(LISTEN)
    table = any_api.create("junior", setup={"dice": [2, 2]})
    sit_at(page, table, "p1", "p2")
    click(page, "Read aloud", "Roll the die")
    expect(page.locator("h1")).to_have_text("Your move, Player 2")
    expect(button(page, "Roll the die")).to_be_enabled()
    heard = page.evaluate("heard")
    told = [each["text"] for each in table.everything("events") if each["action_number"] == 1]
    assert heard["words"] == ["Your move, Player 1", *told[:-1], "Your move, Player 2"]
    assert heard["notes"] > 0

    click(page, "Read aloud", "Sounds")
    page.reload()
    click(page, "Roll the die")
    expect(page.locator("h1")).to_have_text("Your move, Player 1")
    assert page.evaluate("heard") == {"words": [], "notes": 0}
