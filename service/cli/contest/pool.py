"""Playing a contest's games in several processes, and leaving nothing running."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Generator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from service.cli.contest.games import Result, Runner
from service.cli.contest.program import Program, allow_stops, stops_held
from service.cli.contest.settings import Contest
from service.settings import SettingError


def play_all(contest: Contest, games: int, jobs: int) -> Generator[Result, None, None]:
    """In order. A game depends only on its number, and not on who plays it."""
    context = multiprocessing.get_context("fork")
    taken, processes, pipes = context.Value("q", 0), [], list[Any]()
    for stop in signal.SIGTERM, signal.SIGHUP:
        signal.signal(stop, lambda number, _: sys.exit(128 + number))
    try:
        for _ in range(min(jobs, games)):
            receiver, sender = context.Pipe(duplex=False)
            pipes.append(receiver)
            with stops_held():
                process = context.Process(target=_work, args=(contest, games, taken, sender, pipes))
                process.start()
                processes.append(process)
            sender.close()
        early: dict[int, Result] = {}
        for number in range(games):
            while number not in early:
                result = _next_result(pipes)
                early[result.number] = result
            yield early.pop(number)
        for process in processes:
            process.join()
    finally:
        with stops_held():
            for process in processes:
                process.terminate()
        for process in processes:
            process.join()


def _next_result(pipes: list[Any]) -> Result:
    while pipes:
        pipe: Any = wait(pipes)[0]
        try:
            result: Result | SettingError = pipe.recv()
        except EOFError:
            pipes.remove(pipe)
        else:
            if isinstance(result, SettingError):
                raise result
            return result
    raise SettingError("A job ended before its game did.")


def _work(
    contest: Contest, games: int, taken: Any, sender: Connection, receivers: list[Any]
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for receiver in receivers:
        receiver.close()  # So that sending fails if the main process is killed.
    programs = {
        index: Program(entrant.command, contest.seconds)
        for index, entrant in enumerate(contest.entrants)
        if entrant.command
    }

    def end(number: int, _: object) -> None:
        """It raises nothing, as an exception could land in the midst of the cleaning up."""
        for program in programs.values():
            program.kill()
        os._exit(128 + number)

    for stop in signal.SIGTERM, signal.SIGHUP:
        signal.signal(stop, end)
    allow_stops()
    sys.stdout = sys.stderr  # What an entrant's function prints must not get into the report.
    try:
        runner = Runner(contest, programs)
        with suppress(BrokenPipeError):
            while (number := _take(taken)) < games:
                sender.send(runner.play(number))
        for program in programs.values():
            program.finish()
    except SettingError as error:
        sender.send(error)
    finally:
        for program in programs.values():
            program.stop()


def _take(taken: Any) -> int:
    with taken.get_lock():
        taken.value += 1
        return int(taken.value) - 1
