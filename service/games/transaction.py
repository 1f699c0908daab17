"""A write in the making: commands carried out on a game that nobody else can see yet, and then
the commit that stores all that they have changed."""

import secrets
from typing import NamedTuple

from service.engine.classic.rules.trades import TradeProposed
from service.engine.facts.events import CardDrawn
from service.engine.facts.vocabulary import By, GameAction
from service.games import codec, indexes, outbox, rated, receipts
from service.games.commands import Act, AnyCommand, CallLastRound, Start
from service.games.library import copy_of, is_posted
from service.games.log import Done, Write
from service.games.model import FORMAT, Game, Status
from service.hashes import Retry
from service.rulesets.compiler import canonical
from service.store.ports import Commit, Document, Entry, Job, aging
from service.text.cards import MAX_CARD_TEXT
from service.users.directory import Users

CHECKPOINT_EVERY = 200
"""Actions. A checkpoint is a copy of the game, from which a replay can begin."""

AUTOMATIC_ACTIONS = 200
_MOST_TOLD = 450_000
"""Bytes of worded events. With one more action's, and the Game, a reply stays under 1 MB."""
_EVENT_BYTES = 220


def checkpoints_due(game: Game) -> range:
    reached = 0 if game.status is Status.LOBBY else game.position.actions + 1
    return range(0, reached, CHECKPOINT_EVERY)


class Parent(NamedTuple):
    """What a commit needs to know of the game as it was."""

    commit: str | None
    entries: int
    format: int
    origins: int
    indexes: frozenset[str]
    inboxes: frozenset[str]


class Transaction:
    def __init__(self, game: Game, now: int, users: Users) -> None:
        self.game, self.users, self.store = game, users, users.store
        self.parent = Parent(
            game.commit or None,
            game.entries,
            game.format,
            len(game.origins),
            indexes.listing(game).indexes if game.commit else frozenset(),
            indexes.inboxes(game),
        )
        # Workers' clocks differ a little, and a game's time must not run backwards.
        self.now = max(now, game.updated_at)
        self.version = game.version + 1
        self.first_decision = game.position.decision
        self.write = Write(
            self.version, self.now, game.last_event, game.position.actions, game.names, []
        )
        self.checkpoints: dict[int, bytes] = {}
        self.rewritten: dict[int, Entry] = {}
        """Earlier writes that are to lose some of their words, by their place in the log."""
        self.starts_game = False
        self._was_over = game.position.result is not None
        self.budget = AUTOMATIC_ACTIONS
        """How many more actions the server may take by itself in this write."""
        self._events = self._long_events = 0

    @property
    def is_public(self) -> bool:
        return self.game.version == self.version

    @property
    def ends_game(self) -> bool:
        return self.game.position.result is not None and not self._was_over

    @property
    def _has_webhook(self) -> bool:
        return bool(self.users.app(self.game.app).webhook_url)

    @property
    def is_full(self) -> bool:
        """Whether the server must leave its further actions to another write."""
        names = 2 * max((len(name.encode()) for name in self.write.names.values()), default=0)
        usual = _EVENT_BYTES + names + self.game.board.longest_name
        told = self._events * usual + self._long_events * 4 * MAX_CARD_TEXT
        return self.budget <= 0 or told > _MOST_TOLD

    def run(self, command: AnyCommand) -> None:
        game, write = self.game, self.write
        has_webhook = self._has_webhook
        was_needed = game.attention if has_webhook else []
        events = command.carry_out(game, self.version, self.now)
        if has_webhook:
            write.attention = game.attention
            write.needed = [p for p in write.attention if p in write.needed or p not in was_needed]
        if not write.done:
            game.format, game.entries = FORMAT, game.entries + 1
        write.done.append(Done(command, events))
        self._events += len(events)
        self._long_events += sum(type(event) in (CardDrawn, TradeProposed) for event in events)
        if not isinstance(command, Act):
            write.names |= game.names
        if isinstance(command, (Act, Start)) and game.position.actions % CHECKPOINT_EVERY == 0:
            self.checkpoints[game.position.actions] = codec.pack(game)

    def start(self) -> None:
        if self.game.rated:
            rated.note_ratings(self.game, self.users)
        self.starts_game = True
        self.run(Start())

    def keep_time_limit(self) -> None:
        if (end := self.game.ends_at) and end <= self.now:
            self.run(CallLastRound(By.CLOCK))

    def act(
        self, player_id: str, action: GameAction, by: By, *, continues_batch: bool = False
    ) -> None:
        """Raises `RefusedError` if the rules do not allow it."""
        self.keep_time_limit()  # Its job may be late, and this action may end the round.
        self.run(Act(self.game.position.actions + 1, player_id, action, by, continues_batch))

    def seal(self, retry: Retry | None) -> Commit:
        """Give the game its new commit. No command may follow."""
        game, parent = self.game, self.parent
        game.commit = secrets.token_hex(8)
        if self.is_public:
            game.etag = game.commit
        entry = Entry(game.commit, game.position.actions, game.last_event, codec.pack(self.write))
        commit = commit_of(game, [entry], self.checkpoints, parent.commit)
        commit.is_upgrade = parent.format < FORMAT
        if commit.is_upgrade or not parent.commit:
            settle_in(game, commit)
        commit.parent_entries, commit.old_indexes = parent.entries, parent.indexes
        commit.origins, commit.rewritten = game.origins[parent.origins :], self.rewritten
        commit.jobs += self._jobs()
        inboxes = indexes.inboxes(game)
        is_same_decision = game.position.decision == self.first_decision
        commit.topics = inboxes ^ parent.inboxes if is_same_decision else inboxes | parent.inboxes
        if game.lobby.match and not parent.commit:
            commit.unless_indexed = indexes.match_index(game.lobby.match)
        if retry:
            first_event = self.write.after_event + 1 if self.is_public else None
            commit.receipts = {retry.receipt_key: receipts.issue(retry, self.now, first_event)}
            commit.receipts_until = self.now + receipts.RETRY_WINDOW
        return commit

    def _jobs(self) -> list[Job]:
        game, jobs = self.game, []
        if self.ends_game and (results := rated.results_of_game(game)).users:
            jobs.append(results.job(game.id, self.now))
        if self._has_webhook and self.is_public:
            jobs.append(outbox.job_for(game, outbox.Cursor(self.write.after_event), self.now))
        return jobs


def commit_of(
    game: Game, log: list[Entry], checkpoints: dict[int, bytes], parent: str | None
) -> Commit:
    return Commit(
        game_id=game.id,
        parent=parent,
        parent_entries=0,
        entries=log,
        snapshot=codec.encode(game),
        checkpoints=checkpoints,
        due=game.due,
        listing=indexes.listing(game),
    )


def settle_in(game: Game, commit: Commit) -> None:
    """A game's first commit in this format also stores its board, and starts its lifetime."""
    commit.jobs += aging(game.id, game.aging_since)
    if is_posted(game.board):
        commit.document = Document(copy_of(game.board.id), canonical(game.board))
