import json
import re

import pytest

from service.cli.contest.games import Runner
from service.cli.contest.settings import for_simulation
from service.engine.facts.vocabulary import Bot
from service.engine.referee import Referee
from service.games.replay import verifier
from service.policies.bots import moves_of, seat_bots
from service.policies.memory import Memory
from tests.engine.dealing import DISNEY
from tests.support.processes import passgo, passgo_process


def test_the_same_seed_gives_the_same_results():
    args = (
        "simulate --bots Steady,random --games 6 --option max_rounds=20 --option double_go --json"
    )
    first, again, other = (passgo_process(*args.split(), "--seed", seed) for seed in "aab")
    assert (first.stdout, first.stderr) == (again.stdout, "")
    assert json.loads(other.stdout)["spaces"] != json.loads(first.stdout)["spaces"]
    report = json.loads(first.stdout)
    assert sum(report["wins_by_bot"].values()) == sum(report["wins_by_seat"].values()) == 6
    assert report["rounds"]["max"] == 20


def test_any_number_of_jobs_gives_the_same_results_under_a_preset():
    args = "simulate --preset Short --games 12 --json --jobs".split()
    one, three = (passgo_process(*args, jobs).stdout for jobs in "13")
    assert one == three
    assert json.loads(one)["endings"] == {"bankruptcies": 12}


def test_a_board_on_which_the_starter_always_loses_is_seen_through(tmp_path):
    """Whoever moves first goes bankrupt, and the dice decide which seat that is."""
    taxes = [{"space": n, "type": "tax", "name": "<b>Toll", "amount": 9_999} for n in range(1, 16)]
    rigged = {
        "rules": "classic",
        "name": "<script>Rigged",
        "movers": [{"id": name, "name": name} for name in "ab"],
        "spaces": [{"space": 0, "type": "go", "name": "Go", "amount": 0}, *taxes],
    }
    (board := tmp_path / "rigged.json").write_text(json.dumps(rigged))
    args = "--bots=steady,steady", "--json", f"--report={tmp_path / 'report.html'}"
    report = json.loads(passgo_process("simulate", f"--ruleset={board}", *args).stdout)
    assert all(30 < wins < 70 for wins in report["wins_by_seat"].values())
    first, second = report["wins_by_turn_order"]
    assert (first["wins"], second["wins"], first["high"], second["low"]) == (0, 100, 0.037, 0.963)
    page = (tmp_path / "report.html").read_text()
    assert "The order of play is unfair" in page
    assert not re.search('<script|<b>Toll|src=|@import|href="[^d]|url\\([^#]', page)


def test_a_group_counts_for_whoever_held_it_first():
    simulation = Runner(for_simulation("disney", "steady " * 3, None, [], "groups"), {})
    referee = Referee.with_players(DISNEY, DISNEY.options, "abc", "groups:0")
    position, memory, first = referee.position, Memory(), {}
    referee.start()
    bots = seat_bots(dict.fromkeys(("p1", "p2", "p3"), Bot.STEADY), memory, None)
    for player, action, _ in moves_of(position, bots, {}):
        for space, deed in position.deeds.items():
            if position.has_whole_group(space):
                first.setdefault(DISNEY.spaces[space].group, int(deed.owner[1]) - 1)
        memory.note(position, player, action)
        referee.apply(player, action)
    assert simulation.play(0).first_holders == first
    assert len(first) > 3


def test_records_verify_and_change_no_result(tmp_path):
    args = "simulate --games 3 --bots steady,random,expert --option max_rounds=9 --json".split()
    assert (
        passgo_process(*args, f"--records={tmp_path / 'games.jsonl'}").stdout
        == passgo_process(*args).stdout
    )
    records = list(map(verifier.read, (tmp_path / "games.jsonl").read_bytes().splitlines()))
    assert [record.fairness.seed for record in records] == ["0:0", "0:1", "0:2"]
    for record in records:
        verifier.verify(record)


def test_games_end_on_a_board_of_large_groups_and_the_report_says_why_others_do_not(tmp_path):
    site = {"type": "site", "price": 160, "rents": [12, 60, 180, 500, 700, 900]}
    sites = [site | {"group": f"g{n % 12}", "building_price": 100} for n in range(48)]
    spaces = [{"type": "go", "amount": 200}, *sites, *[{"type": "blank"}] * 3]
    large = {
        "rules": "classic",
        "name": "Large",
        "movers": [{"id": name, "name": name} for name in "abcdef"],
        "groups": [{"id": f"g{n}", "name": f"Group {n}"} for n in range(12)],
        "spaces": [each | {"space": n, "name": f"Space {n}"} for n, each in enumerate(spaces)],
    }
    (board := tmp_path / "large.json").write_text(json.dumps(large))
    args = "simulate", f"--ruleset={board}", "--option=max_rounds=200"
    report = json.loads(
        passgo_process(*args, "--games=20", "--json", f"--bots={'steady,' * 6}").stdout
    )
    assert report["round_limit_causes"].keys() <= {"low_rents"}
    printed = passgo_process(*args, "--games=2", f"--bots={'random,' * 6}").stdout
    assert "no colour was whole, and no offer made" in printed


def test_it_prints_a_table():
    printed = passgo_process("simulate", "--ruleset=junior", "--games=20").stdout
    for heading in "20 games of junior", "Rounds:", "Wins by bot", "Wins by seat", "Most visited":
        assert heading in printed


@pytest.mark.parametrize(
    ("args", "says"),
    [
        ("--ruleset chess", "disney, junior"),
        ("--ruleset missing.json", "missing.json: No such file"),
        ("--ruleset README.md", "README.md: Line 1, column 1: this is not JSON."),
        ("--ruleset package.json", "package.json: There is no such thing as “private” here"),
        ("--preset shrot", "Did you mean short?"),
        ("--ruleset junior --preset short", "are none"),
        ("--option pot_start=5", "Needs the option free_parking_jackpot"),
        ("--report board.json", "must end in .html"),
        ("--report missing/report.html", "No such file"),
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
