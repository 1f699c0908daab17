"""Blocks, mutes, bans and the first step of an erasure. `jobs.sweeps` does the rest."""

import hmac
import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Annotated

from msgspec.structs import asdict, replace

from service import lanes
from service.hashes import digest
from service.shapes import Name, Shape, message
from service.shapes.errors import BusyError, CodedError, InvalidError
from service.store.ports import Record, Swap, all_ranked
from service.timing import attempts
from service.users.directory import NoSuchUserError, Users, pointer_of, read
from service.users.model import USER_ID, PostedRuleset, User, alias, blockers_of


class UpdateUserRequest(Shape):
    """Changes to a user. What is left out stays as it is."""

    name: Annotated[Name | None, "A new name, for the seats that they take from now on."] = None
    muted: Annotated[
        bool | None, "For their app or a moderator: stop them chatting, inviting and renaming."
    ] = None
    banned: Annotated[
        bool | None,
        "For their app or a moderator: end their sessions and their games, and keep them out.",
    ] = None
    moderator: Annotated[bool | None, "For their app: let them moderate it."] = None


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
            # They cannot see an erased user's block to lift it, so the oldest of those gives way.
            erased = [each for each in user.blocked if not USER_ID.fullmatch(each)]
            if not erased:
                raise TooManyBlocksError
            user.blocked.remove(erased[0])
        user.blocked.append(other)

    if users.require(other).id == user_id:
        raise InvalidError("user_id", "You cannot block yourself.")
    users.change(user_id, add)


def unblock(users: Users, user_id: str, other: str) -> None:
    users.change(user_id, partial(_unblock, other))


def _unblock(other: str, user: User) -> None:
    user.blocked = [each for each in user.blocked if each != other]


def extend_blocks(users: Users, blocked: str, also: str) -> None:
    """Whoever blocks the one is to block the other, which is the same person by another name."""

    def add(user: User) -> None:
        if also not in user.blocked:
            user.blocked.append(also)

    _change_blockers(users, blocked, add)


def remove_from_blocks(users: Users, user_id: str) -> None:
    _change_blockers(users, user_id, partial(_unblock, user_id))


def _change_blockers(users: Users, blocked: str, change: Callable[[User], None]) -> None:
    for blocker in all_ranked(users.store.records, blockers_of(blocked)):
        with suppress(NoSuchUserError):
            users.change(blocker.user, change)
        lanes.give_way()


def update(users: Users, user_id: str, wanted: UpdateUserRequest, by: User | None = None) -> User:
    """`by` is the moderator, if it is not the app or the operator."""

    def change(user: User) -> None:
        if wanted.banned and not user.banned:
            _shut_out(user, users.now())
            user.banned_by = alias("", by.id) if by else ""
        _apply(wanted, user)

    return users.change(user_id, change)


def _apply(wanted: UpdateUserRequest, user: User) -> None:
    for field, value in asdict(wanted).items():
        if value is not None:
            setattr(user, field, value)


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
        if not user.is_guest:
            name = stand_in_names(users, user, must_have_one=True)[0]
            extend_blocks(users, user.id, name)
            sanctions = _sanction_records(user, name) if user.banned or user.muted else []
        mark_erased(user, users.now())
        if users.save(user, stored, sanctions):
            return
    raise BusyError


def stand_in(users: Users, app: str, external_id: str) -> User:
    """For an app's id of somebody who is no user now. It has what outlived their erasure: any ban
    or mute, and as its id the keyed hash under which those are kept and they are still blocked."""
    user = User(format=0, id="", name="", created_at=0, app=app, external_id=external_id)
    user.id = next(iter(restore_sanctions(users, user)), "")
    return user


def stand_in_of_erased(users: Users, app: str, user_id: str) -> User | None:
    """By the id that they had, for as long as they are banned or muted."""
    [name] = users.store.records.get([_pointer_to_sanction(app, user_id)])
    if not (name and (sanction := users.store.records.get([name.decode()])[0])):
        return None
    user = User(format=0, id=name.decode(), name="", created_at=0, app=app)
    _read_sanction(sanction, user)
    return user


def update_erased(users: Users, former: User, user_id: str, wanted: UpdateUserRequest) -> User:
    """`former` is the stand-in of the user who had that id."""
    name = former.id or stand_in_names(users, former, must_have_one=True)[0]
    user = replace(former, id=user_id)
    _apply(UpdateUserRequest(muted=wanted.muted, banned=wanted.banned), user)
    swap, records = Swap(user=name, expected={}), _sanction_records(user, name)
    if user.banned or user.muted:
        swap.records = records
    else:
        swap.removed = [record.name for record in records]
    users.store.records.swap(swap)
    return user


def restore_sanctions(users: Users, user: User) -> list[str]:
    """Give a new user any ban or mute that outlived their erasure.

    Returns the names that their stand-in may have had, with any that has a sanction first.
    """
    names = stand_in_names(users, user)
    for name, sanction in zip(names, users.store.records.get(names), strict=True):
        if sanction:
            _read_sanction(sanction, user)
            return list(dict.fromkeys([name, *names]))
    return names


def _read_sanction(sanction: bytes, user: User) -> None:
    user.banned, user.muted = _BANNED in sanction.split(), _MUTED in sanction.split()


def _sanction_records(user: User, name: str) -> list[Record]:
    sanction = b" ".join([_BANNED] * user.banned + [_MUTED] * user.muted)
    return [Record(name, sanction), Record(_pointer_to_sanction(user.app, user.id), name.encode())]


def _pointer_to_sanction(app: str, user_id: str) -> str:
    return f"{user_id[0]}{digest(app, user_id)[1:]}.sanction"


def stand_in_names(users: Users, user: User, *, must_have_one: bool = False) -> list[str]:
    """Keyed hashes of an `external_id`, by which a person is still known after their erasure."""
    if user.is_guest:
        return []
    pointer = pointer_of(user.app, user.external_id)
    keys = hash_keys(users) or (add_hash_keys(users, []) if must_have_one else [])
    hashes = (hmac.digest(key, pointer.encode(), "sha256").hex() for key in keys)
    return [f"{pointer[0]}{hashed[:31]}.sanction" for hashed in hashes]


def hash_keys(users: Users) -> list[bytes]:
    return (users.store.records.get([HASH_KEYS])[0] or b"").split()


def add_hash_keys(users: Users, more: Iterable[bytes]) -> list[bytes]:
    """With none to add and none stored, it makes one."""
    for _ in attempts():
        old = hash_keys(users)
        new = list(dict.fromkeys([*old, *more])) or [secrets.token_hex(32).encode()]
        expected, record = b" ".join(old) or None, Record(HASH_KEYS, b" ".join(new))
        if users.store.records.swap(Swap.putting(record, instead_of=expected)):
            return new
    raise BusyError
