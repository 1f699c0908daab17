"""The web client's files, as far as they can be checked without a browser."""

import json
import re

import pytest

from tests.support.client import problem
from tests.support.processes import ROOT

WEB = ROOT / "service/web"


def test_a_link_to_a_game_has_the_board_as_its_preview(any_api):
    table = any_api.create(start=False)
    page = any_api.get("/", game=table.id).text
    [picture] = re.findall('property="og:image" content="(.*?)"', page)
    assert any_api.get(picture).headers["Content-Type"] == "image/png"
    behind_tls = any_api.get("/", game=table.id, headers={"X-Forwarded-Proto": "https"})
    assert picture.replace("http:", "https:") in behind_tls.text
    assert any_api.get("/", game='"><script>').text == any_api.get("/").text


def test_a_wrong_path_is_a_page_for_a_browser_and_a_problem_for_a_program(any_api):
    browser = {"Accept": "text/html,*/*;q=0.8"}
    page = any_api.http.get("/gmae", headers=browser)
    assert (page.status_code, page.text) == (404, any_api.get("/").text)
    assert problem(any_api.get("/gmae")) == (404, "not_found")
    assert problem(any_api.get("/v1/gmaes", headers=browser)) == (404, "not_found")


@pytest.mark.parametrize("language", ["es", "de", "fr"])
def test_the_clients_words_are_all_translated_with_the_same_placeholders(language):
    code = "".join(path.read_text(encoding="utf-8") for path in (WEB / "js").rglob("*.js"))
    translations = json.loads((WEB / f"locales/{language}.json").read_text(encoding="utf-8"))
    assert set(translations) == set(re.findall(r'\bt\(\s*"([^"]+)"', code))
    for english, translated in translations.items():
        assert sorted(re.findall(r"{\w+}", english)) == sorted(re.findall(r"{\w+}", translated))
