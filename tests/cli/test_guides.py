import json
import re

import pytest

from tests.support.client import Table, ok
from tests.support.processes import ROOT

GUIDE = (ROOT / "docs/front-ends.md").read_text()
SCREENS = re.findall(r"^\| `(\w+)`(.*?) \| `({.*})` \|(.*)\|$", GUIDE, re.MULTILINE)


def test_the_guides_sandbox_lands_on_a_castle(any_api):
    body = json.loads(GUIDE.split("```json\n")[1].split("```")[0])
    table = Table(any_api, ok(any_api.post("/v1/games", body), 201))
    assert table.act("p1", "roll")["game"]["debt"]["amount"] == 2000
    assert len(SCREENS) == 7


@pytest.mark.parametrize(("screen", "remark", "setup", "actions"), SCREENS)
def test_the_guide_reaches_each_screen(any_api, screen, remark, setup, actions):
    table = any_api.create("junior" if "Junior" in remark else "disney", setup=json.loads(setup))
    for action_type in re.findall(r"\w+", actions):
        table.act("p1", action_type)
    game = table.game()
    assert screen == (game["turn"]["phase"] if "turn" in game else game["status"])


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
