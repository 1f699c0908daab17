import re

from openapi_spec_validator import validate

from service.app import openapi_text
from tests.support.contract import SPEC
from tests.support.processes import ROOT


def test_the_committed_spec_is_the_codes(any_api):
    committed = (ROOT / "openapi/openapi.json").read_text(encoding="utf-8")
    assert openapi_text() == committed, "run scripts/spec"
    assert any_api.get("/openapi.json").text == committed


def test_the_spec_is_valid():
    assert SPEC["openapi"] == "3.0.3"
    validate(SPEC)


def test_swagger_ui_needs_nothing_from_elsewhere(any_api):
    links = re.findall(r'(?:src|href)="([^"]+)"', any_api.get("/docs").text)
    assert len(links) > 3
    assert all(link.startswith("/docs/") and any_api.get(link).is_success for link in links)
