from tests.support.processes import ROOT


def test_our_copy_of_preact_is_the_release_that_package_json_pins():
    ours, theirs = ROOT / "service/web/vendor", ROOT / "node_modules/preact"
    assert (ours / "preact.js").read_bytes() == (theirs / "dist/preact.module.js").read_bytes()
    assert (ours / "preact.LICENSE").read_bytes() == (theirs / "LICENSE").read_bytes()
