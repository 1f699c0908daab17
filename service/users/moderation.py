"""Blocks, mutes, bans and the first step of an erasure. `jobs.sweeps` does the rest."""

import hmac
import secrets
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Annotated

from service import lanes
from service.shapes import Name, Shape, message
from service.shapes.errors import CodedError, InvalidError
from service.store.ports import Record, Swap
from service.timing import attempts
from service.users.directory import NoSuchUserError, Users, pointer_of, read
from service.users.model import PostedRuleset, User, blockers_of


class UpdateUserRequest(Shape):
    """Changes to a user. What is left out stays as it is."""

    name: Annotated[Name | None, "A new name, for the seats that they take from now on."] = None
    muted: Annotated[bool | None, "For their app: stop them chatting, inviting and renaming."] = (
        None
    )
    banned: Annotated[
        bool | None, "For their app: end their sessions and their games, and keep them out."
    ] = None


MAX_BLOCKS = 500
SETTLES_IN = 5_000
"""Until then, a worker may have a user's session in its cache, and let them join a game."""
HASH_KEYS = "0.keys"
"""The record of the keys that sanctions are hashed with. An import adds its own store's."""
_BANNED, _MUTED = b"banned", b"muted"


class BannedError(CodedError):
    """The user is banned."""

    status, code = 403, "banned"
    sentence = message("This user has been banned.")


class MutedError(CodedError):
    """The user is muted, and cannot chat, invite or rename."""

    status, code = 403, "muted"
    sentence = message("You have been muted, so you cannot chat, invite or change a name.")


class TooManyBlocksError(CodedError):
    """The user has blocked 500 others."""

    status, code = 409, "too_many_blocks"
    sentence = message("You have blocked as many users as you can.")


def block(users: Users, user_id: str, other: str) -> None:
    def add(user: User) -> None:
        if other in user.blocked:
            return
        if len(user.blocked) >= MAX_BLOCKS:
            raise TooManyBlocksError
        user.blocked.append(other)

    if users.require(other).id == user_id:
        raise InvalidError("user_id", "You cannot block yourself.")
    users.change(user_id, add)


def unblock(users: Users, user_id: str, other: str) -> None:
    users.change(user_id, partial(_unblock, other))


def _unblock(other: str, user: User) -> None:
    user.blocked = [each for each in user.blocked if each != other]


def remove_from_blocks(users: Users, user_id: str) -> None:
    place = None
    while blockers := users.store.records.ranked(blockers_of(user_id), place, 100):
        for place in blockers:
            with suppress(NoSuchUserError):
                unblock(users, place.user, user_id)
            lanes.give_way()


def update(
    users: Users, user_id: str, name: str | None, muted: bool | None, banned: bool | None
) -> User:
    """None leaves a value as it is."""

    def change(user: User) -> None:
        if banned and not user.banned:
            _shut_out(user, users.now())
        user.name = name or user.name
        user.muted = user.muted if muted is None else muted
        user.banned = user.banned if banned is None else banned

    return users.change(user_id, change)


def _shut_out(user: User, now: int) -> None:
    user.sign_out(now)
    user.sweep_at, user.settled_at = now, now + SETTLES_IN


def mark_erased(user: User, now: int) -> None:
    _shut_out(user, now)
    user.rulesets = dict.fromkeys(user.rulesets, PostedRuleset("", 0))  # For the sweep to release.
    user.erased, user.name, user.blocked, user.stats, user.counted = True, "", [], {}, []


def erase(users: Users, user_id: str) -> None:
    """Erasing somebody who is being erased does nothing more."""
    for _ in attempts():
        if not (stored := users.load(user_id)):
            raise NoSuchUserError
        if (user := read(stored)).erased:
            return
        sanctions = []
        if user.app and (user.banned or user.muted):
            name = _sanction_of(user, (hash_keys(users) or add_hash_keys(users, []))[0])
            sanctions.append(Record(name, _BANNED if user.banned else _MUTED))
        mark_erased(user, users.now())
        if users.save(user, stored, sanctions):
            return
    raise lanes.LaneFullError


def stand_in(users: Users, app: str, external_id: str) -> User:
    """For an app's id of somebody who is no user now: it has what outlived their erasure."""
    user = User(format=0, id="", name="", created_at=0, app=app, external_id=external_id)
    restore_sanctions(users, user)
    return user


def restore_sanctions(users: Users, user: User) -> str | None:
    """Give a new user any ban or mute that outlived their erasure. Returns that record's name."""
    names = [_sanction_of(user, key) for key in hash_keys(users)] if user.app else []
    for name, sanction in zip(names, users.store.records.get(names), strict=True):
        if sanction:
            user.banned, user.muted = sanction == _BANNED, sanction == _MUTED
            return name
    return None


def _sanction_of(user: User, key: bytes) -> str:
    pointer = pointer_of(user.app, user.external_id)
    return f"{pointer[0]}{hmac.digest(key, pointer.encode(), 'sha256').hex()[:31]}.sanction"


def hash_keys(users: Users) -> list[bytes]:
    return (users.store.records.get([HASH_KEYS])[0] or b"").split()


def add_hash_keys(users: Users, more: Iterable[bytes]) -> list[bytes]:
    """With none to add and none stored, it makes one."""
    for _ in attempts():
        old = hash_keys(users)
        new = list(dict.fromkeys([*old, *more])) or [secrets.token_hex(32).encode()]
        expected, record = b" ".join(old) or None, Record(HASH_KEYS, b" ".join(new))
        if users.store.records.swap(
            Swap(user=HASH_KEYS, expected={HASH_KEYS: expected}, records=[record])
        ):
            return new
    raise lanes.LaneFullError
