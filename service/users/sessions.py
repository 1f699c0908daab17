"""Signing in and out. A token is `user_`, the user's id and a secret. Only its hash is stored."""

import base64
import hmac
import secrets
from contextlib import suppress
from typing import Annotated, NamedTuple

from cachetools import TTLCache
from msgspec import Meta

from service import metrics
from service.hashes import CODE_LETTERS, Retry, code_from, digest, read_code
from service.shapes import ExternalId, Name, Shape, message
from service.shapes.errors import BusyError, CodedError
from service.store.ports import SHARDS, Record, StoreError, require_room
from service.tenants import OWN_APP
from service.timing import DAY, attempts
from service.users import moderation
from service.users.directory import (
    MembersOnlyError,
    NoSuchUserError,
    SessionEndedError,
    Users,
    pointer_of,
    read,
)
from service.users.model import FAR_OFF, USER_FORMAT, Code, Session, User, friendly_name
from service.users.moderation import BannedError


class SessionRequest(Shape):
    """Who signs in: give `external_id`, `id_token` or `code`. With none, a new guest."""

    name: Annotated[Name | None, "For a user who is new. If left out, one is made up."] = None
    external_id: Annotated[ExternalId | None, "Only with an app's key: its own id of the user."] = (
        None
    )
    app: Annotated[
        Annotated[str, Meta(max_length=64)] | None,
        "With `id_token`: the app's id, unless it is the server's own.",
    ] = None
    id_token: Annotated[
        Annotated[str, Meta(max_length=16_000)] | None,
        "A JWT from the app's OpenID provider. Its `sub` is the user's `external_id`.",
    ] = None
    code: Annotated[
        Annotated[str, Meta(max_length=100)] | None, "One that the user got on another device."
    ] = None


class CodeRequest(Shape):
    """The kind of code."""

    lasting: Annotated[
        bool,
        "For a guest: a long recovery code, good until it is replaced or all sessions are ended.",
    ] = False


PREFIX = "user_"
MAX_SESSIONS, MAX_CODES = 20, 20
CODE_LIFE = 600_000
_CODE_LENGTH, _RECOVERY_CODE_LENGTH = 10, 28
_CACHED_FOR = 3_000
"""Less than `moderation.SETTLES_IN`."""
_CACHED_BYTES = 2_000_000


class WrongCodeError(CodedError):
    """The code for signing in is wrong, used or too old."""

    status, code = 401, "wrong_code"
    sentence = message("That code is wrong, has been used, or is over ten minutes old.")


class SignedIn(NamedTuple):
    user: User
    """It may be a few seconds old, and is shared: nobody may change it."""
    token: str
    by_app: bool


class Applicant(NamedTuple):
    """Who has been shown to be signing in: an app's user, a code's owner, or else a new guest."""

    name: str | None = None
    app: str = OWN_APP
    external_id: str = ""
    by_app: bool = False
    code: str = ""


class _Secret:
    """What a request's token or code is made from. A retry must get the same, and it is not
    stored: so it comes from the request's key, and a salt that is stored with what it made."""

    def __init__(self, users: Users, retry: Retry | None, shard: str) -> None:
        self._users, self._retry, self._salt = users, retry, secrets.token_bytes(32)
        self._name = f"{shard}{retry.receipt_key[1:]}.salt" if retry else ""

    def get(self) -> tuple[bytes, list[Record] | None]:
        """And the records to save with it; None if an earlier request has saved them."""
        if not self._retry:
            return self._salt, []
        [stored] = self._users.store.records.get([self._name])
        secret = hmac.digest(self._retry.key.encode(), stored or self._salt, "sha256")
        return secret, None if stored else [Record(self._name, self._salt, self._users.now() + DAY)]


def _user_id_in(token: str) -> str:
    return token.removeprefix(PREFIX)[:32]


def _record_of_code(code: str) -> str:
    """A code's first letter says its user's shard."""
    return f"{SHARDS[CODE_LETTERS.find(code[:1]) % len(SHARDS)]}{digest(code)[1:]}.code"


def _add_code(user: User, name: str, new: Code, now: int) -> None:
    """A new recovery code replaces the old one, and no number of short codes pushes it out."""
    short = [each for each in user.codes.items() if (each[1].until or 0) > now]
    recovery = [each for each in user.codes.items() if not each[1].until and new.until]
    user.codes = dict([*recovery, *short[1 - MAX_CODES :], (name, new)])


class Sessions:
    def __init__(self, users: Users) -> None:
        self._users = users
        self._cached: TTLCache[str, tuple[User, int]] = TTLCache(
            _CACHED_BYTES, _CACHED_FOR, users.now, lambda entry: entry[1]
        )
        users.listeners.append(self._forget)

    def _forget(self, user: User) -> None:
        self._cached.pop(user.id, None)

    def recall(self, token: str) -> SignedIn | None:
        """Without asking the store, if it was asked in the last few seconds."""
        entry = self._cached.get(_user_id_in(token))
        session = entry and entry[0].sessions.get(digest(token))
        if entry and session and self._users.now() < session.used_at + self._users.noted_every:
            return SignedIn(entry[0], token, session.by_app)
        return None

    def check(self, token: str) -> SignedIn:
        return self.recall(token) or self.require(token)

    def require(self, token: str) -> SignedIn:
        """As the store has it now."""
        now, hashed = self._users.now(), digest(token)
        if not (stored := self._users.load(_user_id_in(token))):
            raise SessionEndedError
        user = read(stored)
        if self._users.is_shut_out(user):
            raise SessionEndedError
        self._cached[user.id] = user, len(stored) + 200
        if not (session := user.sessions.get(hashed)) or now >= user.end_of(session):
            raise SessionEndedError

        def note_use(latest: User) -> None:
            if hashed in latest.sessions:
                latest.sessions[hashed].used_at = latest.seen_at = now

        if now >= session.used_at + self._users.noted_every:
            with suppress(StoreError, NoSuchUserError):
                self._users.change(user.id, note_use)
        return SignedIn(user, token, session.by_app)

    def check_code(self, typed: str) -> Applicant:
        if not self._users.store.records.get([code := _record_of_code(read_code(typed))])[0]:
            raise WrongCodeError
        return Applicant(code=code)

    def open(self, who: Applicant, retry: Retry | None) -> tuple[SignedIn, bool]:
        """Also returns whether an earlier request had made the session."""
        users = self._users
        pointer = pointer_of(who.app, who.external_id) if who.external_id else who.code
        shard = (pointer or (retry.receipt_key if retry else secrets.token_hex(1)))[0]
        source = _Secret(users, retry, shard)
        for _ in attempts():
            secret, salt = source.get()
            user_id = new_id = shard + hmac.digest(secret, b"id", "sha256").hex()[:31]
            if pointer and (found := users.store.records.get([pointer])[0]):
                user_id = found.decode()
            token = PREFIX + user_id + base64.urlsafe_b64encode(secret[:24]).decode()
            stored = users.load(user_id)
            user = read(stored) if stored else self._new_user(new_id, who)
            if session := user.sessions.get(digest(token)):
                return SignedIn(user, token, session.by_app), True
            if salt and source.get()[1] is None:
                continue  # The same request has just been answered elsewhere, and used the code.
            if users.is_shut_out(user):
                raise MembersOnlyError(
                    message("This server has no guests. Sign in with your account.")
                )
            former = [] if stored else moderation.restore_sanctions(users, user)
            if user.banned:
                raise BannedError
            if salt is None:
                raise SessionEndedError
            by_app = self._use_code(user, who.code) if who.code else who.by_app
            if user.erased or user.id != user_id:
                continue  # They were erased after the pointer was read.
            if not stored:
                require_room(users.store, user.id)
            user.sessions[digest(token)], user.seen_at = Session(users.now(), by_app), users.now()
            if len(user.sessions) > MAX_SESSIONS:
                del user.sessions[min(user.sessions, key=lambda each: user.sessions[each].used_at)]
            for name in former:
                moderation.extend_blocks(users, name, user.id)
            if users.save(user, stored, salt, removed=former):
                for name in former:
                    moderation.remove_from_blocks(users, name)
                metrics.USERS_CREATED.inc(not stored)
                return SignedIn(user, token, by_app), False
        raise BusyError

    def _new_user(self, user_id: str, who: Applicant) -> User:
        return User(
            format=USER_FORMAT,
            id=user_id,
            name=who.name or friendly_name(),
            created_at=self._users.now(),
            app=who.app,
            external_id=who.external_id,
        )

    def _use_code(self, user: User, name: str) -> bool:
        """Returns whether the session that made the code came from the app."""
        code = user.codes.get(name)
        if code is None or code.is_used or (code.until and code.until <= self._users.now()):
            raise WrongCodeError
        code.is_used = code.until is not None
        return code.by_app

    def make_code(
        self, caller: SignedIn, retry: Retry | None, *, lasting: bool
    ) -> tuple[str, int, bool]:
        """The code, when it expires, and whether an earlier request had made it."""
        users, shard = self._users, caller.user.id[0]
        source = _Secret(users, retry, shard)
        for _ in attempts():
            (secret, salt), now = source.get(), users.now()
            text = CODE_LETTERS[SHARDS.index(shard) + len(SHARDS) * (secret[-1] % 2)]
            text += code_from(secret, _RECOVERY_CODE_LENGTH if lasting else _CODE_LENGTH)[1:]
            name, stored = _record_of_code(text), users.load(caller.user.id)
            if not stored or digest(caller.token) not in (user := read(stored)).sessions:
                raise SessionEndedError
            if salt is None or name in user.codes:
                made = user.codes.get(name, Code(now))
                return text, made.until or user.created_at + FAR_OFF, salt is None
            _add_code(user, name, Code(None if lasting else now + CODE_LIFE, caller.by_app), now)
            if users.save(user, stored, salt):
                return text, user.created_at + FAR_OFF if lasting else now + CODE_LIFE, False
        raise BusyError

    def end(self, caller: SignedIn) -> None:
        def drop(user: User) -> None:
            user.sessions.pop(digest(caller.token), None)
            user.signed_out_at = self._users.now()

        self._users.change(caller.user.id, drop)

    def end_all(self, user_id: str) -> None:
        self._users.change(user_id, lambda user: user.sign_out(self._users.now()))
