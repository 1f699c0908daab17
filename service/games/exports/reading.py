"""Importing an export: all that is whole is taken, and all that is not is named."""

import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import BinaryIO, get_args

import msgspec

from service.games import codec, downtime, outbox, reports
from service.games.autoplay import lobby_due
from service.games.exports.lines import (
    End,
    Heading,
    Line,
    StoredGame,
    StoredJob,
    StoredReport,
    StoredRuleset,
    StoredSanctions,
    StoredUser,
)
from service.games.exports.users import ConflictError, UserImporter
from service.games.format1.audit import audit
from service.games.library import Claim, Posted
from service.games.model import FORMAT, GAME_ID, Game, Status
from service.games.receipts import RETRY_WINDOW
from service.games.repository import GameRepository
from service.games.transaction import checkpoints_due, commit_of, settle_in
from service.rulesets import compiler
from service.shapes.errors import CodedError
from service.shapes.json_text import read_saved_json
from service.store.ports import StoreError
from service.text.languages import Languages
from service.users import ratings

_KINDS = "|".join(kind.__struct_config__.tag for kind in get_args(Line))
# Where a line begins. One that was cut short may have the next one right behind it.
_LINE_START = re.compile(rf'\ufeff?(?={{"type": ?"(?:{_KINDS})")')
_GAME_ID = re.compile(r'"id": ?"([0-9a-f]{32})"')
_COMMIT = re.compile("[0-9a-f]{16}")


class NotAnExportError(Exception):
    pass


def import_games(
    repository: GameRepository, file: BinaryIO, complain: Callable[[str], None]
) -> End:
    """Returns how many games and users of the file the store now has. It overwrites none."""
    repository.downtime.note_alive()  # The time until a server starts is then an outage.
    importer = _Importer(repository, complain)
    for number, text in _texts(file):
        importer.take(number, text)
    return importer.finish()


def _texts(file: BinaryIO) -> Iterator[tuple[int, str]]:
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    encoding = json.detect_encoding(buffered.peek(4)[:4])
    for number, line in enumerate(io.TextIOWrapper(buffered, encoding, "replace"), 1):
        for text in _LINE_START.split(line.removeprefix("\ufeff")):
            if text.strip():
                yield number, text


def _parse(text: str) -> Line:
    line: Line = msgspec.convert(read_saved_json(text.encode()), Line, str_keys=True)
    return line


class _Importer:
    def __init__(self, repository: GameRepository, complain: Callable[[str], None]) -> None:
        self._repository, self._complain = repository, complain
        self._languages = Languages()
        self._imported: set[str] = set()
        self._users = UserImporter(repository.users)
        self._has_begun = False
        self._unreadable = 0
        self._heading: Heading | None = None
        self._seen = 0
        """Lines since the heading that are games or users, or may have been."""

    def take(self, number: int, text: str) -> None:
        try:
            line = _parse(text)
        except ValueError as error:
            self._seen, self._unreadable = self._seen + 1, self._unreadable + 1
            if not self._has_begun and self._unreadable > 2:
                raise _not_an_export() from error
            self._complain(f"Line {number}{_game_in(text)} cannot be read: {error}")
            return
        self._has_begun = True
        if isinstance(line, Heading):
            self._check_ended()
            self._heading, self._seen = line, 0
            if line.format > FORMAT:
                self._complain(f"Line {number}: format {line.format} needs a newer Pass Go.")
        elif isinstance(line, End):
            if (missing := line.games + line.users - self._seen) > 0:
                whole = f"{line.games} games" + f" and {line.users} users" * bool(line.users)
                self._complain(f"Line {number}: {missing} of {whole} are missing.")
            self._heading, self._seen = None, 0
        else:
            self._seen += isinstance(line, (StoredGame, StoredUser))
            self._try_to_store(number, line)

    def finish(self) -> End:
        if not self._has_begun:
            raise _not_an_export()
        self._check_ended()
        for game_id, _ in list(self._repository.store.jobs.data(ratings.QUEUE)):
            ratings.count(self._repository.users, game_id)
        return End(len(self._imported), len(self._users.imported))

    def _check_ended(self) -> None:
        if self._heading and self._heading.format <= FORMAT:
            self._complain("The export is cut short: its last games may be missing.")

    def _try_to_store(
        self,
        number: int,
        line: StoredGame | StoredRuleset | StoredUser | StoredSanctions | StoredReport | StoredJob,
    ) -> None:
        stamp = self._heading.format if self._heading else 1
        try:
            if (line.checksum or stamp > 1) and line.checksum != line.sum_up():
                raise ValueError("it does not match its checksum")
            if isinstance(line, StoredGame):
                self._store_game(line)
            elif isinstance(line, StoredRuleset):
                self._store_ruleset(line)
            else:
                self._users.store(line)
        except StoreError:
            raise
        except Exception as error:  # Damaged data can make the rules raise anything.
            which = f" (game {_id_of(line)})" if isinstance(line, StoredGame) else ""
            self._complain(f"Line {number}{which} was left out: {_why(error)}")

    def _store_ruleset(self, stored: StoredRuleset) -> None:
        board = compiler.from_canonical(stored.definition.encode())
        claim = Claim.FOR_GOOD if stored.for_good else stored.claim
        self._repository.library.merge(
            Posted(compiler.canonical(board).decode(), claim, stored.apps)
        )

    def _store_game(self, stored: StoredGame) -> None:
        own = compiler.from_canonical(stored.definition.encode()) if stored.definition else None
        read = codec.GameReader(
            lambda name: own if own and own.id == name else compiler.built_in(name)
        )
        game = read.snapshot(stored.snapshot)
        _check_whole(stored, game)
        if not stored.checksum:
            audit(stored, game, read, self._languages.wording(game.board, "en"))

        now, games = self._repository.now(), self._repository.store.games
        began_at = self._heading.began_at if self._heading else 0
        if game.format < FORMAT:
            codec.upgrade(game, stored.entries)
            reports.take_out_of(game, self._repository.store.records)
            self._repository.library.keep(game.board, Claim.INHERITED)
        game.format, game.imported_at = FORMAT, now
        # The time that the game lay in the file counts against nobody.
        game.waits.downtime = self._repository.downtime.total(game.id)
        if (missed := now - max(began_at, game.updated_at)) > downtime.SHORTEST_OUTAGE:
            downtime.give_back(game, missed)
        if game.status is Status.LOBBY:
            game.due = lobby_due(game)
        commit = commit_of(game, stored.entries, stored.checkpoints, parent=None)
        settle_in(game, commit)
        commit.jobs += self._users.uncounted(game, began_at)
        commit.receipts = stored.receipts if now < game.updated_at + RETRY_WINDOW else {}
        commit.receipts_until = game.updated_at + RETRY_WINDOW
        commit.origins = game.origins if now < game.created_at + RETRY_WINDOW else []
        if stored.undelivered:
            commit.jobs += [outbox.job_for(game, stored.undelivered, now)]
        games.commit(commit)
        if games.heads([game.id]) != [game.commit]:
            raise ConflictError(f"The store already has game {game.id}, at another move.")
        self._imported.add(game.id)


def _why(error: Exception) -> str:
    if isinstance(error, (ConflictError, CodedError)):
        return str(error)
    return f"It is damaged: {error}." if type(error) is ValueError else "It is damaged."


def _check_whole(stored: StoredGame, game: Game) -> None:
    last = stored.entries[-1]
    if not (
        GAME_ID.fullmatch(game.id)
        and all(_COMMIT.fullmatch(entry.commit) for entry in stored.entries)
        and (len(stored.entries), last.commit) == (game.entries, game.commit)
        and (last.last_action, last.last_event) == (game.position.actions, game.last_event)
        and sorted(stored.checkpoints) == list(checkpoints_due(game))
    ):
        raise ValueError("its log does not lead to its snapshot")


def _id_of(stored: StoredGame) -> str:
    found = _GAME_ID.search(stored.snapshot.decode(errors="replace"))
    return stored.id[:32] or (found[1] if found else "unknown")


def _game_in(text: str) -> str:
    """For a line that is not JSON. Format 1 has the id only within the snapshot, in base64."""
    if start := re.search(r'"snapshot": ?"([A-Za-z0-9+/]{72})', text):
        with suppress(ValueError):
            text += msgspec.convert(start[1], bytes).decode(errors="replace")
    found = _GAME_ID.search(text)
    return f" (game {found[1]})" if found else ""


def _not_an_export() -> NotAnExportError:
    return NotAnExportError("This is not a Pass Go export, which has a JSON object on each line.")
