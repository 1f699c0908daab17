"""Players' complaints about each other's names and messages.

A report is a record of its own, so it outlives its message, its game and its users.
"""

import re
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Annotated, Any

import msgspec
from msgspec.structs import asdict, replace

from service import lanes
from service.games.model import Game, Report
from service.hashes import digest
from service.shapes import DescribedEnum, Shape, message
from service.shapes.errors import BusyError, CodedError
from service.store.ports import Job, Record, Records, Score, Store, Swap
from service.timing import DAY, attempts, moment
from service.users.model import User

LIFE = 90 * DAY
QUEUE = "reports:due"
SUFFIX = ".report"
CURSOR = "^[0-9]{13}-[0-9a-f]{32}-[0-9]{13}-[0-9a-f]{32}$"
MAX_OF_A_SEAT, MAX_OF_A_CALLER, MAX_OF_AN_APP = 10, 200, 50_000

_REPORT_ID = re.compile("[0-9a-f]{32}")
_LOADED_AT_ONCE = 100


class NoSuchReportError(CodedError):
    """The app has no such report, or it is over 90 days old."""

    status, code = 404, "report_not_found"
    sentence = "There is no such report."


class TooManyReportsError(CodedError):
    """The seat has made 10 reports; or in 90 days the caller 200, or the app's players 50,000."""

    status, code = 409, "too_many_reports"
    sentence = message("No more reports can be taken from you just now.")


class ReportStatus(DescribedEnum):
    OPEN = "open", "Nobody has dealt with it yet."
    CLOSED = "closed", "A moderator or the app has dealt with it."


class KeptReport(Report, kw_only=True):
    id: str
    app: str
    game: str
    game_created_at: int
    status: ReportStatus = ReportStatus.OPEN
    caller: str = ""
    """A hash of whoever sent it, for their limit."""
    seated: list[str] = []
    """A hash of each user who had a seat. None of them may moderate it."""

    def concerns(self, user: User) -> bool:
        names = (digest(self.id, name)[:8] for name in (user.id, *user.aliases))
        return user.id == self.user or any(name in self.seated for name in names)

    @property
    def place(self) -> str:
        """It sorts the newest game first, and each game's reports in order."""
        return f"{self.game_created_at:013}-{self.game}-{10**13 - 1 - self.at:013}-{self.id}"

    def scores(self) -> dict[str, Score]:
        names = [_of_app(self.app), _of_app(self.app, self.status), _of_seat(self)]
        names += [_of_caller(self.caller)] if self.caller else []
        names += [_about(self.app, self.user)] if self.user else []
        return dict.fromkeys(names, Score(0, self.place))


read = msgspec.json.Decoder(KeptReport).decode


def _of_app(app: str, status: ReportStatus | None = None) -> str:
    return f"reports:{app}:{status or 'all'}"


def _of_seat(report: KeptReport) -> str:
    return f"reports-of-seat:{digest(report.game, report.reporter)}"


def _of_caller(caller: str) -> str:
    return f"reports-of-caller:{caller}"


def _about(app: str, user_id: str) -> str:
    return f"reports-about:{digest(app, user_id)}"


def of_game(game: Game, report: Report, caller: str = "") -> KeptReport:
    """The same complaint always gets the same id, which nobody at the table can work out."""
    report_id = digest(game.salt, report.reporter, report.player, report.name, str(report.seq))
    seated = (game.user_id_behind(seat) or game.alias_of(seat) for seat in game.seats.values())
    return KeptReport(
        **asdict(report),
        id=report_id,
        app=game.app,
        game=game.id,
        game_created_at=game.created_at,
        caller=caller,
        seated=[digest(report_id, name)[:8] for name in seated if name],
    )


def make(records: Records, report: KeptReport) -> None:
    """At a limit the new report is refused, so a flood pushes out nobody else's."""
    if records.get([report.id + SUFFIX])[0]:
        return
    for ranking, most in (
        (_of_seat(report), MAX_OF_A_SEAT),
        (_of_caller(report.caller), MAX_OF_A_CALLER),
        (_of_app(report.app), MAX_OF_AN_APP),
    ):
        if records.count_above(ranking, -1) >= most:
            raise TooManyReportsError
    keep(records, report)


def keep(records: Records, report: KeptReport) -> None:
    """Unless it is stored already."""
    name = report.id + SUFFIX
    swap = Swap.putting(Record(name, msgspec.json.encode(report)), instead_of=None)
    swap.scores = report.scores()
    swap.jobs = [Job(QUEUE, name, report.at + LIFE)]
    records.swap(swap)


def take_out_of(game: Game, records: Records) -> None:
    """Format 3 kept them in their game."""
    for report in game.reports:
        keep(records, of_game(game, report))
    game.reports = []


def set_status(
    records: Records, report_id: str, status: ReportStatus, may: Callable[[KeptReport], bool]
) -> KeptReport:
    name = report_id + SUFFIX
    for _ in attempts():
        stored = records.get([name])[0] if _REPORT_ID.fullmatch(report_id) else None
        if not (stored and may(old := read(stored))):
            raise NoSuchReportError
        new = replace(old, status=status)
        swap = Swap.putting(Record(name, msgspec.json.encode(new)), instead_of=stored)
        swap.old_scores, swap.scores = old.scores(), new.scores()
        if records.swap(swap):
            return new
    raise BusyError


def remove_expired(store: Store, now: int) -> None:
    while names := store.jobs.due(QUEUE, now, 20):
        for name in names:
            lanes.give_way()
            [stored] = store.records.get([name])
            swap = Swap.removing(name, stored)
            swap.old_scores = read(stored).scores() if stored else {}
            if store.records.swap(swap):
                store.jobs.remove(QUEUE, name)


def listed(
    records: Records, app: str, status: ReportStatus | None, after: str | None = None
) -> Iterator[KeptReport]:
    return _ranked(records, _of_app(app, status), after)


def about(records: Records, app: str, user_id: str) -> KeptReport | None:
    return next(_ranked(records, _about(app, user_id), None), None)


def count_open(records: Records, app: str) -> int:
    return records.count_above(_of_app(app, ReportStatus.OPEN), -1)


def _ranked(records: Records, ranking: str, after: str | None) -> Iterator[KeptReport]:
    start = Score(0, after) if after else None
    while places := records.ranked(ranking, start, _LOADED_AT_ONCE):
        yield from map(read, filter(None, records.get([p.user[-32:] + SUFFIX for p in places])))
        start = places[-1]
        lanes.give_way()


class ReportView(Shape, kw_only=True):
    """A complaint, with a copy of what it is about. That is users' own text: show it as text."""

    id: Annotated[str, "Its id."]
    status: Annotated[ReportStatus, "Whether it has been dealt with."]
    game: Annotated[str, "The game's id. The game may have gone."]
    at: Annotated[datetime, "When it was made. It is kept for 90 days from then."]
    reporter: Annotated[str, "The player who made it."]
    player: Annotated[str, "The player that it is about."]
    name: Annotated[str, "Their name at the time."]
    user: Annotated[str | None, "The user who held or had created that seat."] = None
    external_id: Annotated[str | None, "For the app alone: its own id of that user."] = None
    seq: Annotated[int | None, "The message that it is about."] = None
    message: Annotated[str | None, "Its text, or its phrase's id; unless it had been removed."] = (
        None
    )


def present_report(report: KeptReport, *, to_app: bool) -> ReportView:
    shown: dict[str, Any] = {name: getattr(report, name) for name in ReportView.__struct_fields__}
    shown |= {"at": moment(report.at), "external_id": report.external_id if to_app else None}
    return ReportView(**shown)
