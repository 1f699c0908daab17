"""Real Chromium, driven as a person would."""

import json

from tests.support.processes import ROOT, program

DESKTOP = {"width": 1366, "height": 860}
PHONE = {"width": 390, "height": 844}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def launch(playwright):
    return playwright.chromium.launch(executable_path=program("chromium"), args=_QUIET)


def sit_at(page, table, *players):
    """Open a game that was made over the API, as the browser that holds these seats."""
    keys = json.dumps({"seats": {player: table.tokens[player] for player in players}})
    page.goto(f"{table.api.url}/")
    page.evaluate(
        "([id, keys]) => localStorage.setItem(`passgo.game.${id}`, keys)", [table.id, keys]
    )
    page.goto(f"{table.api.url}/?game={table.id}")
    page.locator(".log li").first.wait_for()


def click(page, name):
    page.get_by_role("button", name=name).first.click()


def serious_faults(page):
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({preload: false})")["violations"]
    return [
        (fault["id"], fault["nodes"][0]["html"], fault["nodes"][0]["failureSummary"])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]
