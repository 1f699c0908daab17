"""A tournament's entrants and settings, from the command line."""

import shlex
import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from service.cli.options import options_for
from service.design.files import board_named
from service.engine.facts.vocabulary import Bot
from service.rulesets.board import Board
from service.rulesets.compiler import built_in
from service.rulesets.options import GameOptions
from service.settings import SettingError
from service.shapes.errors import suggest


class Entrant(NamedTuple):
    name: str
    bot: Bot | None
    command: list[str]


class TournamentSettings(NamedTuple):
    board: Board
    options: GameOptions
    entrants: list[Entrant]
    seats: int
    seed: str
    seconds: float
    tells_results: bool = False
    keeps_records: bool = False

    def seating(self, number: int) -> list[int]:
        """Entrants fill the seats in rotation, each game beginning one further on."""
        return [(number + seat) % len(self.entrants) for seat in range(self.seats)]


def read_settings(
    ruleset: str,
    bots: Sequence[str],
    seats: int | None,
    preset: str | None,
    options: Iterable[str],
    seed: str,
    seconds: float,
) -> TournamentSettings:
    board, entrants, seen = board_named(ruleset, built_in, "ruleset"), [], Counter[str]()
    for entrant in map(_entrant, bots):
        seen[entrant.name] += 1
        again = f" {seen[entrant.name]}" if seen[entrant.name] > 1 else ""
        entrants.append(entrant._replace(name=entrant.name + again))
    if len(entrants) < 2:
        raise SettingError("A tournament needs two entrants or more: give --bot for each.")
    fewest, most = board.min_players, board.max_players
    seats = seats or min(max(4, fewest), most)
    if not fewest <= seats <= most:
        raise SettingError(f"--seats: {board.definition.name} is for {fewest} to {most} players.")
    return TournamentSettings(
        board, options_for(board, preset, options), entrants, seats, seed, seconds
    )


def _entrant(text: str) -> Entrant:
    name, is_program, command = (part.strip() for part in text.partition("="))
    if not is_program:
        if name.lower() not in list(Bot):
            known = f"Must be one of {', '.join(Bot)}, or NAME=COMMAND.{suggest(name, Bot)}"
            raise SettingError(f"--bot {text}: {known}")
        return Entrant(name.lower(), Bot(name.lower()), [])
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise SettingError(f"--bot {name}: {error}.") from None
    if not (name and name.isprintable() and words):
        raise SettingError(f"--bot {text}: Must be NAME=COMMAND.")
    if not shutil.which(words[0]):
        raise SettingError(f"--bot {name}: There is no program {words[0]}. No shell is used.")
    return Entrant(name, None, words)
