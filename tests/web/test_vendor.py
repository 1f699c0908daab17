import pytest

from tests.support.processes import ROOT


@pytest.mark.parametrize(
    ("package", "module"),
    [
        ("preact", "dist/preact.module.js"),
        ("uqr", "dist/index.mjs"),
        ("oauth4webapi", "build/index.js"),
    ],
)
def test_our_copy_of_a_library_is_the_release_that_package_json_pins(package, module):
    ours, theirs = ROOT / "service/web/vendor" / package, ROOT / "node_modules" / package
    assert ours.with_suffix(".js").read_bytes() == (theirs / module).read_bytes()
    assert ours.with_suffix(".LICENSE").read_bytes() == min(theirs.glob("LICENSE*")).read_bytes()
