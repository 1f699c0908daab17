"""The one way in which a user is read and written: load, change, save if unchanged."""

from collections.abc import Callable, Iterable, Sequence

import msgspec

from service.hashes import digest
from service.settings import Lifetime
from service.shapes import message
from service.shapes.errors import BusyError, CodedError
from service.shapes.json_text import is_unknown_word
from service.store.ports import AGES, UNSPARED_AGES, Job, Record, Store, StoreError, Swap, aging
from service.tenants import OWN_APP, App
from service.timing import HOUR, attempts
from service.users.model import USER_FORMAT, USER_ID, User, alias, topic


class MembersOnlyError(CodedError):
    """A private app's games and users are for its members, who keep to its games."""

    status, code = 403, "members_only"
    sentence = message("This table is for other users.")


_decode = msgspec.json.Decoder(User).decode


class NoSuchUserError(CodedError):
    """There is no such user, or they were erased."""

    status, code = 404, "user_not_found"
    sentence = message("There is no such user.")


class SessionEndedError(CodedError):
    """The user's token has ended, or is unknown. Sign in again."""

    status, code = 401, "session_ended"
    sentence = message("You have been signed out. Sign in again.")


def record_of(user_id: str) -> str:
    return f"{user_id}.user"


def pointer_of(app: str, external_id: str) -> str:
    """The record that has the user's id. Its shard is theirs."""
    return f"{digest('user', app, external_id)}.external_id"


def read(stored: bytes) -> User:
    try:
        user = _decode(stored)
    except msgspec.ValidationError as error:
        if not is_unknown_word(error):
            raise
        raise StoreError(f"A user has something that needs a newer Pass Go: {error}") from error
    if user.format > USER_FORMAT:
        raise StoreError(f"A user is in format {user.format}, which needs a newer Pass Go.")
    return user


class Users:
    def __init__(
        self, store: Store, apps: Iterable[App], lifetime: Lifetime, now: Callable[[], int]
    ) -> None:
        self.store, self.lifetime, self.now = store, lifetime, now
        self.noted_every = min(HOUR, lifetime.span // 10 or HOUR)
        """How often a session's use is written down."""
        self.apps = {app.id: app for app in (App(), *apps)}
        self.listeners: list[Callable[[User], None]] = []
        """Told of each change that this worker makes. They must not wait."""

    def app(self, app_id: str) -> App:
        """Its settings. An app that is no longer set has the defaults."""
        return self.apps.get(app_id) or App(app_id)

    def is_shut_out(self, user: User) -> bool:
        """Whether they are a guest of a server that has none just now."""
        return user.is_guest and not self.app(OWN_APP).guests

    def load(self, user_id: str) -> bytes | None:
        """As it is stored, even while it is being erased."""
        is_id = USER_ID.fullmatch(user_id)
        return self.store.records.get([record_of(user_id)])[0] if is_id else None

    def get(self, user_id: str) -> User | None:
        stored = self.load(user_id)
        return user if stored and not (user := read(stored)).erased else None

    def require(self, user_id: str) -> User:
        if user := self.get(user_id):
            return user
        raise NoSuchUserError

    def require_signed_in(self, cached: User) -> User:
        """A caller's user as the store has them now: a cached session outlives a ban a little."""
        if (user := self.get(cached.id)) is None or user.banned:
            raise SessionEndedError
        return user

    def id_of(self, app: str, external_id: str) -> str:
        return (self.store.records.get([pointer_of(app, external_id)])[0] or b"").decode()

    def find(self, app: str, external_id: str) -> User | None:
        return self.get(self.id_of(app, external_id))

    def change(
        self,
        user_id: str,
        change: Callable[[User], None],
        *,
        even_if_erased: bool = False,
    ) -> User:
        """`change` may be called again: after a race, and even after it was saved."""
        for _ in attempts():
            stored = self.load(user_id)
            if not stored or ((user := read(stored)).erased and not even_if_erased):
                raise NoSuchUserError
            change(user)
            if msgspec.json.encode(user) == stored or self.save(user, stored):
                return user
        raise BusyError

    def save(
        self,
        user: User,
        stored: bytes | None,
        also: Sequence[Record] = (),
        removed: Sequence[str] = (),
    ) -> bool:
        """False if the user is no longer as `stored`, or a record that is to be added exists."""
        old = read(stored) if stored else None
        is_new_to_format = old is None or old.format < USER_FORMAT
        if user.format < USER_FORMAT:
            _upgrade(user)
        pointers, old_pointers = _pointers(user), _pointers(old) if old else set()
        added = [*also, *pointers - old_pointers]
        removed = [*removed, *(each.name for each in old_pointers - pointers)]
        is_saved = self.store.records.swap(
            Swap(
                user=user.id,
                expected={record_of(user.id): stored} | {each.name: None for each in added},
                records=[Record(record_of(user.id), msgspec.json.encode(user)), *added],
                removed=removed,
                old_scores=old.scores() if old else {},
                scores=user.scores(),
                due=user.sweep_at or None,
                jobs=aging(record_of(user.id), user.seen_at)
                if is_new_to_format and user.is_guest
                else [],
                takes_away=old is not None and (bool(removed) or _has_lost_something(old, user)),
                topics=frozenset([topic(alias("", user.id))]),
            )
        )
        for listener in self.listeners if is_saved else ():
            listener(user)
        return is_saved

    def remove(self, user_id: str, jobs: list[Job]) -> None:
        """The last step of an erasure."""
        name = record_of(user_id)
        for queue in AGES, UNSPARED_AGES:
            self.store.jobs.remove(queue, name)
        if stored := self.load(user_id):
            self.store.records.swap(
                Swap(
                    user=user_id,
                    expected={name: stored},
                    removed=[name],
                    jobs=jobs,
                    takes_away=True,
                )
            )


def _upgrade(user: User) -> None:
    used = (session.used_at for session in user.sessions.values())
    user.format, user.seen_at = (
        USER_FORMAT,
        max(user.seen_at, user.created_at, user.signed_out_at, *used),
    )


def _has_lost_something(old: User, user: User) -> bool:
    has_less = len(user.sessions) < len(old.sessions) or len(user.rulesets) < len(old.rulesets)
    return has_less or user.erased


def _pointers(user: User) -> set[Record]:
    """The records that lead to a user, for a request that does not have their id."""
    names: dict[str, int | None] = {name: code.until for name, code in user.codes.items()}
    if not (user.is_guest or user.erased):
        names[pointer_of(user.app, user.external_id)] = None
    return {Record(name, user.id.encode(), until) for name, until in names.items()}
