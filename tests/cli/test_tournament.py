import csv
import json
import signal
import subprocess
import sys
from collections import Counter

import pytest

from service.cli.contest.settings import for_tournament
from service.cli.contest.tournament import wilson_interval
from service.games.replay import verifier
from tests.support.contract import validator
from tests.support.processes import ROOT, eventually, passgo, passgo_process

EXAMPLE = f"mine={sys.executable} examples/entrant.py"


def tournament(*args):
    done = passgo_process("tournament", "--option=max_rounds=12", "--json", *args)
    assert done.returncode == 0, done.stderr
    return {each["name"]: each for each in json.loads(done.stdout)["entrants"]}


def script(tmp_path, source):
    (tmp_path / "bot.py").write_text(f"import json, os, subprocess, sys, time\n{source}")
    return f"--bot=odd={sys.executable} {tmp_path / 'bot.py'}"


def is_running(marker):
    return (
        str(marker)
        in subprocess.run(["ps", "-Awwo", "args"], capture_output=True, text=True).stdout
    )


@pytest.mark.slow
def test_the_same_seed_gives_the_same_results_with_any_number_of_jobs(tmp_path):
    args = (
        "--bot=expert",
        "--bot=Steady",
        "--bot=steady",
        f"--bot={EXAMPLE}",
        "--games=12",
        "--option=rent=claimed",
    )
    one, three = (tournament(*args, f"--jobs={n}", f"--csv={tmp_path / str(n)}") for n in (1, 3))
    assert one == three != tournament(*args, "--seed=other")
    assert list(one) == ["expert", "steady", "steady 2", "mine"]
    assert sum(each["wins"] for each in one.values()) == pytest.approx(12, abs=0.02)
    for each in one.values():
        assert (each["games"], each["faults"]) == (12, 0)
        assert each["low"] <= each["win_rate"] <= each["high"]
    assert (tmp_path / "1").read_text() == (tmp_path / "3").read_text()
    rows = list(csv.DictReader((tmp_path / "1").read_text().splitlines()))
    assert sorted(row["p1"] for row in rows) == sorted(list(one) * 3)


@pytest.mark.parametrize(("entrants", "seats", "orders"), [(4, 4, 24), (5, 3, 60), (2, 4, 6)])
def test_every_order_of_seats_comes_equally_often(entrants, seats, orders):
    contest = for_tournament("disney", ["steady"] * entrants, "", seats, None, [], "0")
    counts = Counter(tuple(contest.seating(number)) for number in range(120))
    assert (len(counts), len(set(counts.values()))) == (orders, 1)


def test_entrants_take_turns_to_have_a_seat_more():
    contest = for_tournament("disney", ["steady"] * 3, "", 4, None, [], "0")
    counts = Counter(each for number in range(72) for each in enumerate(contest.seating(number)))
    assert (len(counts), set(counts.values())) == (12, {24})


def test_equal_bots_have_ratings_within_each_others_intervals_and_a_weak_one_is_below():
    *equal, weak = tournament(
        "--bots=steady,steady,steady,random", "--games=48", "--option=max_rounds=60"
    ).values()
    assert max(each["rating_low"] for each in equal) < min(each["rating_high"] for each in equal)
    assert weak["rating_low"] < weak["rating"] < min(each["rating"] for each in equal)


FUNCTIONS = """
import time
print("Loading")
def first(game, player):
    print("Thinking")
    action = game.legal_actions(player)[0]
    game.apply(player, "resign")  # It is only a copy.
    return action
def crash(game, player): return 1 / 0
def hang(game, player): time.sleep(600)
def nothing(game, player): pass
"""


@pytest.mark.slow
def test_a_function_plays_in_the_process_and_its_faults_are_counted(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(FUNCTIONS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    bots = [f"--bot={name}=mine:{name}" for name in ("first", "crash", "hang", "nothing")]
    rows = tournament(*bots, "--games=1", "--seconds=1", f"--records={tmp_path / 'records'}")
    assert rows["first"]["faults"] == 0
    assert "ZeroDivisionError" in rows["crash"]["first_fault"]
    assert "in time" in rows["hang"]["first_fault"]
    assert "NoneType" in rows["nothing"]["first_fault"]
    assert "resign" not in (tmp_path / "records").read_text()
    failed = passgo_process("tournament", "--bot=x=mine:frist", "--bot=steady")
    assert (failed.returncode, "frist" in failed.stderr.splitlines()[-1]) == (1, True)


def test_a_program_can_play_from_the_brief_in_notation(tmp_path):
    source = """
import re
for line in sys.stdin:
    moves = json.loads(line)["brief"].split("You can say:\\n")[1]
    first = moves.splitlines()[0].rpartition(": ")[2]
    print(re.sub(r"SPACE \\((\\d+).*", r"\\1", first), flush=True)
"""
    odd = tournament(script(tmp_path, source), "--bot=steady", "--games=2", "--brief")["odd"]
    assert (odd["games"], odd["faults"]) == (2, 0)


def test_a_program_is_started_once_and_gets_the_apis_shapes(tmp_path):
    heard = tmp_path / "heard"
    source = f"""
for line in sys.stdin:
    open({str(heard)!r}, "a").write(line)
    asked = json.loads(line)
    me = asked["game"]["players"][int(asked["player"][1]) - 1]
    print(json.dumps(me["legal_actions"][0]["action"]), flush=True)
"""
    assert (
        tournament(
            script(tmp_path, source), "--bot=random", "--ruleset=junior", "--games=3", "--jobs=1"
        )["odd"]["faults"]
        == 0
    )
    first, *rest = map(json.loads, heard.read_text().splitlines())
    validator("Ruleset").validate(first["ruleset"])
    validator("Game").validate(rest[-1]["game"])
    assert {tuple(each) for each in rest} == {("player", "game")}


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("sys.exit(1)", "it ended"),
        (
            "os.fork(); time.sleep(600)",
            "in time",
        ),
        ("for _ in sys.stdin: print('nonsense', flush=True)", "not JSON"),
        ('for _ in sys.stdin: print(\'{"type": "fly"}\', flush=True)', "no action"),
        ('for _ in sys.stdin: print(\'{"type": "pay_fine"}\', flush=True)', "pay_fine was refused"),
        ("while True: print('x' * 9999, end='')", "over 64 KiB"),
    ],
    ids=["crash", "hang", "nonsense", "no action", "refused", "flood"],
)
def test_a_bad_program_is_counted_and_never_fatal_and_none_is_left_running(tmp_path, source, says):
    seconds = 0.2 if says == "in time" else 20
    odd = tournament(script(tmp_path, source), "--bot=steady", "--games=2", f"--seconds={seconds}")[
        "odd"
    ]
    assert (odd["games"], odd["faults"] > 20, says in odd["first_fault"]) == (2, True, True)
    eventually(lambda: not is_running(tmp_path))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_it_stops_the_programs(tmp_path, stop):
    bot = script(tmp_path, f"open({str(tmp_path / 'started')!r}, 'w'); time.sleep(600)")
    # A shell has its background jobs ignore SIGINT, and the tests may be one.
    start = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    command = [sys.executable, "-c", f"{start}; from service.cli.main import main; main()"]
    with subprocess.Popen(
        [*command, "tournament", bot, "--bot=steady", "--seconds=500"], cwd=ROOT
    ) as running:
        try:
            eventually((tmp_path / "started").exists)
            running.send_signal(stop)
            assert running.wait(30)
        finally:
            running.kill()
    eventually(lambda: not is_running(tmp_path))


def test_it_prints_a_table():
    printed = passgo_process(
        "tournament", "--bots=steady,random", "--games=4", "--ruleset=junior"
    ).stdout
    assert "4 games of junior" in printed
    assert "95% interval" in printed


@pytest.mark.parametrize(
    ("args", "says"),
    [
        (["--bot=expert"], "two entrants"),
        (["--bot=exprt", "--bot=steady"], "Did you mean expert?"),
        (["--bot=x=no-such-program", "--bot=steady"], "no program no-such-program"),
        (["--bot=x='", "--bot=steady"], "No closing quotation"),
        (["--bots=steady,steady", "--seats=7"], "2 to 6"),
        (["--bots=steady,steady", "--option=colour=red"], "options.colour"),
    ],
)
def test_a_bad_argument_is_one_line(args, says):
    failed = passgo("tournament", *args)
    [line] = failed.stderr.splitlines()
    assert (failed.returncode, says in line) == (1, True)


def test_the_interval_is_wilsons():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


LISTENER = """
import json, sys
for line in sys.stdin:
    open(sys.argv[1], "a").write(line)
    told = json.loads(line)
    me = next(each for each in told["game"]["players"] if each["id"] == told["player"])
    if told["game"]["status"] != "finished":
        print(json.dumps(me["legal_actions"][0]["action"]), flush=True)
"""


def test_an_entrant_can_be_told_every_event_and_result_which_the_records_have_too(tmp_path):
    (program := tmp_path / "listener.py").write_text(LISTENER)
    heard, records = tmp_path / "heard.jsonl", tmp_path / "records.jsonl"
    args = "tournament --bot steady --seats 2 --games 2 --jobs 1 --option max_rounds=5 --json"
    entrant = f"--bot=mine={sys.executable} {program} {heard}"
    report = passgo_process(*args.split(), entrant, "--tell-results", f"--records={records}").stdout
    assert [row["faults"] for row in json.loads(report)["entrants"]] == [0, 0]
    lines, kept = (
        [json.loads(line) for line in file.read_bytes().splitlines()] for file in (heard, records)
    )
    assert [e for line in lines for e in line["events"]] == [
        e for each in kept for e in each["events"]
    ]
    assert [line["game"]["result"] for line in lines if "result" in line["game"]] == [
        each["result"] for each in kept
    ]
    verifier.verify(verifier.read(records.read_bytes().splitlines()[1]))
