"""The `passgo` command. Each subcommand imports what it needs, so that `serve` stays lean."""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import IO, TYPE_CHECKING, BinaryIO

import click

from service import __version__
from service.settings import SettingError, Settings, default_port
from service.timing import now

if TYPE_CHECKING:
    from service.cli.contest.games import Result
    from service.cli.contest.settings import Contest
    from service.games.exports.lines import End
    from service.games.repository import GameRepository


@click.group(context_settings={"show_default": True})
@click.version_option(__version__, prog_name="passgo")
def main() -> None:
    """Monopoly as a service. Settings are environment variables: see docs/operations.md."""


@contextmanager
def _explained(*errors: type[Exception]) -> Iterator[None]:
    """Turn these errors into one line."""
    expected: tuple[type[Exception], ...] = (SettingError, *errors)
    try:
        yield
    except expected as error:
        raise click.ClickException(" ".join(str(error).split())) from None


@main.command()
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option(
    "--port",
    default=lambda: default_port(os.environ),
    show_default="$PORT, or 8000",
    type=click.IntRange(0, 65535),
    help="The port.",
)
@click.option(
    "--workers",
    default=1,
    type=click.IntRange(1, 256),
    help="Processes: one for each core is best.",
)
def serve(host: str, port: int, workers: int) -> None:
    """Run the server."""
    from service.cli.serve import serve as run

    with _explained():
        run(Settings.read(os.environ), host, port, workers)


@main.command()
@click.argument("file", type=click.File("rb"))
def verify(file: BinaryIO) -> None:
    """Replay a game's record, and exit with 0 if it is true."""
    from service.games.replay import verifier

    with _explained(verifier.FalseRecordError):
        record = verifier.read(file.read())
        verifier.verify(record)
    click.echo(
        f"The record is true: its {len(record.actions)} actions follow from the seed with the "
        f"commitment {record.fairness.commitment}, and {' and '.join(record.result.winners)} won."
    )
    if record.setup or record.position:
        click.echo("It is a sandbox: its creator chose how it began, and any dice in its setup.")


def _with_game_options(command: Callable[..., None]) -> Callable[..., None]:
    """Those of `simulate` and `tournament`."""
    options = (
        click.option(
            "--ruleset",
            default="disney",
            help="disney, junior, harbour, or the JSON file of a definition.",
        ),
        click.option("--games", default=100, type=click.IntRange(1), help="How many."),
        click.option("--seed", default="0", help="The same seed gives the same games."),
        click.option("--preset", help="short, one_hour, speed or family. --option adds to it."),
        click.option(
            "--option",
            "options",
            multiple=True,
            metavar="NAME=VALUE",
            help="Such as starting_cash=1500. May be repeated.",
        ),
        click.option(
            "--jobs",
            type=click.IntRange(1, 256),
            default=os.cpu_count() or 1,
            show_default="one for each core",
            help="Processes.",
        ),
        click.option(
            "--records",
            type=click.File("wb"),
            help="Write each game's record here, on a line of its own.",
        ),
        click.option("--json", "as_json", is_flag=True, help="Print the results as JSON."),
    )
    for option in reversed(options):
        command = option(command)
    return command


def _play(contest: "Contest", games: int, jobs: int, records: BinaryIO | None) -> list["Result"]:
    """The results, with their progress shown, and their records written and let go."""
    from service.cli.contest.pool import play_all

    results, stderr = [], sys.stderr
    with (
        closing(playing := play_all(contest._replace(keeps_records=bool(records)), games, jobs)),
        click.progressbar(
            playing, games, label="Playing", file=stderr, hidden=not stderr.isatty(), show_pos=True
        ) as bar,
    ):
        for result in bar:
            if records:
                records.write(result.record)
            results.append(result._replace(record=b""))
    return results


@main.command()
@click.option(
    "--bots",
    default="steady,steady,steady,steady",
    help="A bot for each seat: expert, steady or random. They sit in every order in turn.",
)
@click.option(
    "--report",
    "page",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Write a page of plots to this HTML file.",
)
@_with_game_options
def simulate(
    bots: str,
    page: Path | None,
    ruleset: str,
    games: int,
    seed: str,
    preset: str | None,
    options: tuple[str, ...],
    jobs: int,
    records: BinaryIO | None,
    as_json: bool,
) -> None:
    """Play bots against each other, with no server."""
    from service.cli.contest import settings, simulation

    with _explained(OSError):
        contest = settings.for_simulation(ruleset, bots, preset, options, seed)
        if page and page.suffix.lower() not in (".html", ".htm"):
            raise SettingError(f"--report: {page} must end in .html.")
        if page:
            page.touch()  # A folder that is missing shows now, and not after all the games.
        began = time.perf_counter()
        summary = simulation.summarise(contest, results := _play(contest, games, jobs, records))
        seconds = time.perf_counter() - began
        click.echo(json.dumps(summary) if as_json else simulation.describe(summary, seconds))
        if page:
            page.write_text(simulation.write(contest, results, summary), "utf-8")


@main.command()
@click.option(
    "--bot",
    "entrants",
    multiple=True,
    metavar="NAME[=COMMAND|=MODULE:FUNCTION]",
    help="An entrant: expert, steady, random, or your own program or function. May be repeated.",
)
@click.option(
    "--bots", default="", show_default=False, help="Several of our bots, separated by commas."
)
@click.option("--seats", type=click.IntRange(1), show_default="4", help="At each table.")
@click.option(
    "--seconds",
    default=5.0,
    type=click.FloatRange(0, 3600, min_open=True),
    help="How long an entrant has for each answer.",
)
@click.option(
    "--csv",
    "rows",
    type=click.File("w", "utf-8", lazy=False),
    help="Write a row for each game here.",
)
@click.option(
    "--tell-results", is_flag=True, help="Send programs the events, and each finished game."
)
@click.option("--brief", is_flag=True, help="Send programs the brief, as for a language model.")
@_with_game_options
def tournament(
    entrants: tuple[str, ...],
    bots: str,
    seats: int | None,
    jobs: int,
    seconds: float,
    rows: IO[str] | None,
    tell_results: bool,
    brief: bool,
    ruleset: str,
    games: int,
    seed: str,
    preset: str | None,
    options: tuple[str, ...],
    records: BinaryIO | None,
    as_json: bool,
) -> None:
    """Play your programs against our bots, with no server. See docs/bots.md."""
    from service.cli.contest import settings
    from service.cli.contest import tournament as report

    with _explained(OSError):
        entered = settings.for_tournament(ruleset, entrants, bots, seats, preset, options, seed)
        entered = entered._replace(seconds=seconds, tells_results=tell_results, sends_brief=brief)
        results = _play(entered, games, jobs, records)
        if rows:
            report.write_csv(rows, entered, results)
    summary = report.summarise(entered, results)
    click.echo(json.dumps(summary) if as_json else report.describe(summary))


@main.command()
@click.option("--url", default="http://localhost:8000", help="The server's address.")
@click.option("--key", envvar="PASSGO_KEY", show_envvar=True, help="An API key, if it needs one.")
def mcp(url: str, key: str | None) -> None:
    """Let a language model play: an MCP server on standard input and output."""
    if not find_spec("mcp"):
        raise click.ClickException("This needs the extra: pip install 'passgo[mcp]'.")
    if not url.startswith(("http://", "https://")):
        raise click.ClickException("--url must begin with http:// or https://.")
    from service.cli.mcp_server import serve as run

    run(url, key)


@contextmanager
def _games_and_complaints(
    *, read_only: bool = False
) -> Iterator[tuple["GameRepository", list[str]]]:
    from service.games.exports.reading import NotAnExportError
    from service.games.library import Library
    from service.games.rate_limits import Limiter
    from service.games.repository import GameRepository
    from service.store import open_store
    from service.store.ports import StoreError
    from service.users.directory import Users

    complaints: list[str] = []
    with _explained(StoreError, NotAnExportError, OSError):
        settings = Settings.read(os.environ)
        if read_only and not settings.redis_url and not settings.database.exists():
            raise SettingError(f"REDIS_URL is not set, and there is no file {settings.database}")
        with closing(
            open_store(settings.redis_url, settings.database, read_only=read_only)
        ) as store:
            if not read_only:
                store.inspect(allow_data_loss=True)
            users = Users(store, settings.apps, settings.lifetime, now)
            no_limits = Limiter(store.counters, {}, now)
            yield GameRepository(users, Library(store, now), no_limits), complaints
    if complaints:
        raise click.ClickException("\n".join(complaints))


@main.command("export")
@click.argument(
    "file", default="-", type=click.Path(dir_okay=False, allow_dash=True, readable=False)
)
def export_games(file: str) -> None:
    """Write every game and user in the store to FILE, or to standard output. Keep it secret."""
    from service.games.exports import writing
    from service.store.sqlite.database import all_files

    with _games_and_complaints(read_only=True) as (repository, complaints):
        with writing.open_output(file, all_files(Settings.read(os.environ).database)) as output:
            count = writing.export_games(repository, output, complaints.append)
            if not (count.games or count.users) and writing.holds_anything(file):
                raise SettingError(f"The store is empty, so {file} is left as it was.")
        click.echo(f"Exported {_counted(count)}.", err=True)


@main.command("import")
@click.argument("file", default="-", type=click.File("rb"))
def import_games(file: BinaryIO) -> None:
    """Add the games and users of an export to the store. None is overwritten."""
    from service.games.exports import reading
    from service.store import inspect_store

    with _games_and_complaints() as (repository, complaints):
        inspect_store(repository.store, Settings.read(os.environ))
        count = reading.import_games(repository, file, complaints.append)
        if count.games or count.users or not complaints:
            click.echo(f"The store now has {_counted(count)} of this export.", err=True)


def _counted(count: "End") -> str:
    return f"{count.games} games" + f" and {count.users} users" * bool(count.users)


_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, and not a table.")


@main.command()
@click.argument("who", metavar="ID|NAME")
@click.option("--ban/--unban", default=None, help="A ban ends their sessions and their games.")
@click.option("--mute/--unmute", default=None, help="A muted user cannot chat, invite or rename.")
@click.option("--moderator/--no-moderator", default=None, help="Let them moderate their app.")
@click.option("--erase", is_flag=True, help="Remove them from every game. It cannot be undone.")
@_json_option
def user(
    who: str,
    ban: bool | None,
    mute: bool | None,
    moderator: bool | None,
    erase: bool,
    as_json: bool,
) -> None:
    """Find users by how their name begins; or by id, show, ban, mute, promote or erase one."""
    from service.cli import moderation
    from service.shapes.errors import CodedError
    from service.text.catalogue import CatalogueError
    from service.users.moderation import UpdateUserRequest

    with _games_and_complaints() as (repository, _), _explained(CodedError, CatalogueError):
        wanted = UpdateUserRequest(muted=mute, banned=ban, moderator=moderator)
        click.echo(moderation.user(repository, who.strip(), wanted, erase=erase, as_json=as_json))


@main.command()
@click.option("--close", "closed", multiple=True, metavar="ID", help="First close this report.")
@_json_option
def reports(closed: tuple[str, ...], as_json: bool) -> None:
    """List the open reports of every app."""
    from service.cli import moderation
    from service.shapes.errors import CodedError

    with _games_and_complaints() as (repository, _), _explained(CodedError):
        click.echo(moderation.open_reports(repository, closed, as_json=as_json))
