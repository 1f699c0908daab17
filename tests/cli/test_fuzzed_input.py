"""A quick, seeded slice of `python -m tests.support.fuzzing`."""

import pytest

from tests.support import fuzzing


@pytest.mark.parametrize("target", fuzzing.TARGETS)
def test_mangled_input_is_taken_or_clearly_refused(target):
    assert fuzzing.fuzz(target, seed=1, tries=60) == 60
