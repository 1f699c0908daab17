"""What is added with a part missing stops the import, and says what it lacks."""

import subprocess
import sys

import pytest

_IMPORTS = """
from service.engine.classic.position import BuyStep
from service.engine.core.position import PlayerStep
from service.engine.facts.events import Event
"""
_SERVICE = "import service.games.commands"
_NAPPED = 'class Napped(Event):\n    "A nap."\n    sentence = "Zzz."\n'


@pytest.mark.parametrize(
    ("addition", "complaint"),
    [
        (f"class Nap(PlayerStep, tag='nap'): pass\n{_SERVICE}", "Neither ClassicStep nor"),
        (f"class Nap(BuyStep, tag='nap'): pass\n{_SERVICE}", "Neither ClassicStep nor"),
        (f"{_NAPPED}    minutes: int\n{_SERVICE}", "GameEvent lacks {'minutes'}"),
        (f"{_SERVICE}\n{_NAPPED}", "belongs in the engine or games/events.py"),
        (f"{_SERVICE}\nclass Nap(service.games.commands.Command): pass", "reads only the commands"),
    ],
    ids=["step", "step of a step", "event's field", "late event", "late command"],
)
def test_what_could_be_stored_and_then_not_be_read_fails_at_import(addition, complaint):
    script = _IMPORTS + addition
    failed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert complaint in failed.stderr
