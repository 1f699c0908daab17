"""What a contest is: its board and options, its entrants, and who sits where in each game."""

import json
import math
import re
import shlex
import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import passgo
from service.design.files import board_named
from service.engine.facts.vocabulary import Bot
from service.rulesets.board import Board
from service.rulesets.compiler import built_in
from service.rulesets.options import GameOptions
from service.settings import SettingError
from service.shapes.errors import suggest


class Entrant(NamedTuple):
    """One of our bots, a program, or a Python function."""

    name: str
    bot: Bot | None = None
    command: list[str] = []
    function: str = ""
    """As `module:function`."""


class Contest(NamedTuple):
    board: Board
    preset: str | None
    chosen_options: dict[str, Any]
    entrants: list[Entrant]
    seats: int
    seed: str
    seconds: float = 5.0
    tells_results: bool = False
    sends_brief: bool = False
    keeps_records: bool = False

    def seating(self, number: int) -> list[int]:
        """The entrant in each seat. Every order comes as often as any other, and in each run of as
        many games as there are entrants, each has each seat once."""
        entrants = len(self.entrants)
        places = max(entrants, self.seats)
        run, shift = divmod(number, places)
        order = [0, *_permutation(list(range(1, places)), run)]
        extra = run if places % entrants else 0  # They take turns to have a seat more.
        return [(order[(seat + shift) % places] + extra) % entrants for seat in range(self.seats)]

    def game(self, number: int) -> passgo.Game:
        """It depends only on its number."""
        names = [self.entrants[each].name[:40] for each in self.seating(number)]
        board: Any = self.board
        return passgo.Game(board, names, f"{self.seed}:{number}", self.chosen_options, self.preset)

    @property
    def options(self) -> GameOptions:
        options: GameOptions = self.game(0)._referee.position.options
        return options


def _permutation(items: list[int], number: int) -> list[int]:
    """Successive numbers go through them all, in long strides, so a short run is mixed too."""
    count = math.factorial(len(items))
    stride = next(n for n in range(count * 5 // 8, count + 1) if math.gcd(n, count) == 1)
    index, order = number * stride % count, []
    while items:
        index, chosen = divmod(index, len(items))
        order.append(items.pop(chosen))
    return order


def for_simulation(
    ruleset: str, bots: str, preset: str | None, options: Iterable[str], seed: str
) -> Contest:
    """Each bot has a seat."""
    entrants = [Entrant(bot, bot) for bot in (_bot(each, "--bots") for each in _words(bots))]
    board = board_named(ruleset, built_in, "ruleset")
    return _checked(
        Contest(board, preset, _options(options), entrants, len(entrants), seed), "bots"
    )


def for_tournament(
    ruleset: str,
    named: Sequence[str],
    bots: str,
    seats: int | None,
    preset: str | None,
    options: Iterable[str],
    seed: str,
) -> Contest:
    board, entrants, seen = board_named(ruleset, built_in, "ruleset"), [], Counter[str]()
    for entrant in map(_entrant, [*named, *_words(bots)]):
        seen[entrant.name] += 1
        again = f" {seen[entrant.name]}" if seen[entrant.name] > 1 else ""
        entrants.append(entrant._replace(name=entrant.name + again))
    if len(entrants) < 2:
        raise SettingError("A tournament needs two entrants or more: give --bot for each.")
    seats = seats or min(max(4, board.min_players), board.max_players)
    return _checked(Contest(board, preset, _options(options), entrants, seats, seed), "seats")


def _checked(contest: Contest, seats_flag: str) -> Contest:
    board = contest.board
    name, fewest, most = board.definition.name, board.min_players, board.max_players
    if not fewest <= contest.seats <= most:
        raise SettingError(f"--{seats_flag}: {name} is for {fewest} to {most} players.")
    try:
        contest.game(0)
    except ValueError as error:
        raise SettingError(re.sub("^preset", "--preset", str(error))) from None
    return contest


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _bot(name: str, flag: str, or_else: str = "") -> Bot:
    if name.lower() not in list(Bot):
        known = f"Must be one of {', '.join(Bot)}{or_else}.{suggest(name, Bot)}"
        raise SettingError(f"{flag} {name}: {known}")
    return Bot(name.lower())


def _entrant(text: str) -> Entrant:
    name, is_own, command = (part.strip() for part in text.partition("="))
    if not is_own:
        bot = _bot(name, "--bot", ", NAME=COMMAND or NAME=MODULE:FUNCTION")
        return Entrant(str(bot), bot)
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise SettingError(f"--bot {name}: {error}.") from None
    if not (name and name.isprintable() and words):
        raise SettingError(f"--bot {text}: Must be NAME=COMMAND.")
    if re.fullmatch(r"[\w.]+:[\w.]+", command):
        return Entrant(name, function=command)
    if not shutil.which(words[0]):
        raise SettingError(f"--bot {name}: There is no program {words[0]}. No shell is used.")
    return Entrant(name, command=words)


def _options(texts: Iterable[str]) -> dict[str, Any]:
    chosen = {}
    for text in texts:
        name, has_value, value = (part.strip() for part in text.lower().partition("="))
        try:
            chosen[name] = json.loads(value) if has_value else True
        except ValueError:
            chosen[name] = value
    return chosen
