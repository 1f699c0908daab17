import json
import re

import pytest

from service.engine.facts.vocabulary import ActionType
from tests.support.client import Table, ok
from tests.support.processes import PASSGO, ROOT, run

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


def test_your_own_board_takes_a_newcomer_to_a_game_on_it(redis_service, tmp_path):
    guide = (ROOT / "docs/your-own-board.md").read_text()
    script = "".join(re.findall(r"```sh\n(.*?)```", guide, re.DOTALL))
    script = script.replace("localhost:8000", f"127.0.0.1:{redis_service.port}")
    script = script.replace("--games 500", "--games 50")
    script = f'passgo() {{ {" ".join(PASSGO)} "$@"; }}\n{script}'
    printed = run("bash", "-e", "-o", "pipefail", "-c", script, cwd=tmp_path)
    for shown in re.findall(r"```text\n(.*?)```", guide, re.DOTALL):
        assert shown in printed
    assert "50 games of rs_" in printed
    assert (tmp_path / "my-board.png").read_bytes().startswith(b"\x89PNG")
    assert "<h1>Our Street</h1>" in (tmp_path / "report.html").read_text()


def test_the_page_on_notation_has_every_action_and_quotes_a_true_refusal(any_api):
    page, table = (ROOT / "docs/notation.md").read_text(), any_api.create(setup={})
    assert [kind for kind in ActionType if f"`{kind}" not in page] == []
    refusal = any_api.post(f"{table.path}/batches", {"text": "rol"}, token=table.tokens["p1"])
    assert ok(refusal, 422)["detail"] in page
