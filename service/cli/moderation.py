"""`passgo user` and `passgo reports`: what the operator does in place of a moderator."""

import json
import os
from collections.abc import Iterable

import msgspec

from service.games import reports
from service.games.reports import ReportStatus
from service.games.repository import GameRepository
from service.games.use_cases import moderating
from service.jobs.sweeps import Sweeper
from service.settings import SettingError, Settings
from service.text.languages import Languages
from service.timing import moment
from service.users import moderation
from service.users.directory import NoSuchUserError
from service.users.model import USER_ID, User
from service.users.moderation import UpdateUserRequest
from service.users.views import present, search

_MOST_FOUND = 100
"""In each app."""


def user(
    repository: GameRepository, who: str, wanted: UpdateUserRequest, *, erase: bool, as_json: bool
) -> str:
    users, user_id = repository.users, who.lower()
    if not USER_ID.fullmatch(user_id):
        if erase or wanted != UpdateUserRequest():
            raise SettingError(
                "Anybody can take any name, so give the id. passgo user NAME shows it."
            )
        found = [
            each for app in users.apps for each in search(users, app, who, None, _MOST_FOUND)[0]
        ]
        if not found:
            raise SettingError("There is no such user: no id is that, and no name begins so.")
        return (
            _json([present(each, in_private=True) for each in found]) if as_json else _users(found)
        )
    # A server would sweep too, but none may be running.
    sweeper = Sweeper(repository, Languages(Settings.read(os.environ).locales))
    former = (moderating.behind_erased_id(users, app, user_id) for app in users.apps)
    target = users.get(user_id) or (None if erase else next(filter(None, former), None))
    if target:
        target = moderating.apply(users, target, user_id, wanted, None)
    if erase:
        moderation.erase(users, user_id)
    elif target is None:
        raise NoSuchUserError
    sweeper.see_through(target.id if target else user_id)
    if erase or target is None:
        return _json({"erased": user_id}) if as_json else "Erased."
    return _json(present(target, in_private=True)) if as_json else _users([target])


def _users(found: list[User]) -> str:
    def row(each: User) -> list[str]:
        marks = [mark for mark in ("moderator", "muted", "banned") if getattr(each, mark)]
        since = f"{moment(each.created_at):%Y-%m-%d}" if each.created_at else "erased"
        return [each.id, each.app, since, ", ".join(marks), each.name]

    return _table(["ID", "APP", "SINCE", "IS", "NAME"], map(row, found))


def open_reports(repository: GameRepository, closed: Iterable[str], *, as_json: bool) -> str:
    records = repository.store.records
    for report_id in closed:
        reports.set_status(records, report_id.strip().lower(), ReportStatus.CLOSED, lambda _: True)
    apps = repository.users.apps
    found = [each for app in apps for each in reports.listed(records, app, ReportStatus.OPEN)]
    if as_json:
        return _json([reports.present_report(each, to_app=True) for each in found])
    rows = (
        [
            r.id,
            f"{moment(r.at):%Y-%m-%d %H:%M}",
            r.app,
            r.game,
            r.user or "",
            r.name,
            r.message or "",
        ]
        for r in found
    )
    heads = ["ID", "MADE (UTC)", "APP", "GAME", "USER", "NAME", "MESSAGE"]
    return _table(heads, rows) if found else "No report is open."


def _json(value: object) -> str:
    """In ASCII, so that nothing in it can act on a terminal."""
    return json.dumps(msgspec.to_builtins(value))


def _table(heads: list[str], rows: Iterable[list[str]]) -> str:
    lines = [heads, *(list(map(_as_text, row)) for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def _as_text(text: str) -> str:
    """Whatever could act on a terminal, such as an escape or a line break, is spelt out."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
