import json

import pytest

from tests.support.processes import passgo


def test_the_same_seed_gives_the_same_results():
    args = (
        "simulate --bots Steady,random --games 6 --option max_rounds=20 --option double_go --json"
    )
    first, again, other = (passgo(*args.split(), "--seed", seed) for seed in "aab")
    assert (first.stdout, first.stderr) == (again.stdout, "")
    assert json.loads(other.stdout)["spaces"] != json.loads(first.stdout)["spaces"]
    report = json.loads(first.stdout)
    assert sum(report["wins_by_bot"].values()) == sum(report["wins_by_seat"].values()) == 6
    assert report["rounds"]["max"] == 20


def test_it_prints_a_table():
    printed = passgo("simulate", "--ruleset=junior", "--games=20").stdout
    for heading in "20 games of junior", "Rounds:", "Wins by bot", "Wins by seat", "Most visited":
        assert heading in printed


@pytest.mark.parametrize(
    ("args", "says"),
    [
        ("--ruleset chess", "disney, junior"),
        ("--ruleset missing.json", "missing.json: No such file"),
        ("--ruleset README.md", "It is not JSON"),
        ("--ruleset package.json", "package.json: private: Unknown field"),
        ("--bots steady", "2 to 6"),
        ("--bots steady,stedy", "Did you mean steady?"),
        ("--option starting_cash=0", "1 to 100000"),
        ("--ruleset junior --option rent=claimed", "no such option"),
    ],
)
def test_a_bad_argument_is_one_line(args, says):
    failed = passgo("simulate", *args.split())
    [line] = failed.stderr.splitlines()
    assert (failed.returncode, says in line) == (1, True)
