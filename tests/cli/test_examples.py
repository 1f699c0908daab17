import subprocess
import sys

import pytest

from tests.support.examples import check_plays_through_lost_replies
from tests.support.processes import ROOT


def test_the_curl_session_plays_a_whole_game(redis_service):
    played = subprocess.run(
        [ROOT / "examples/session.sh", redis_service.url], capture_output=True, text=True
    )
    assert (played.returncode, played.stderr) == (0, "")
    assert played.stdout.splitlines()[-1].startswith("Winners: p")


@pytest.mark.slow
def test_the_python_bot_makes_each_move_once(redis_service):
    check_plays_through_lost_replies([sys.executable, ROOT / "examples/bot.py"], redis_service)
