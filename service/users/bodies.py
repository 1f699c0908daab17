"""What callers ask for."""

from typing import Annotated

from msgspec import Meta

from service.shapes import ExternalId, Name, Shape


class SessionRequest(Shape):
    """Who signs in: give `external_id`, `app` and `id_token`, or `code`. With none, a new guest."""

    name: Annotated[Name | None, "For a user who is new. If left out, one is made up."] = None
    external_id: Annotated[ExternalId | None, "Only with an app's key: its own id of the user."] = (
        None
    )
    app: Annotated[Annotated[str, Meta(max_length=64)] | None, "With `id_token`: the app's id."] = (
        None
    )
    id_token: Annotated[
        Annotated[str, Meta(max_length=16_000)] | None,
        "A JWT from the app's OpenID provider. Its `sub` is the user's `external_id`.",
    ] = None
    code: Annotated[
        Annotated[str, Meta(max_length=100)] | None, "One that the user got on another device."
    ] = None


class UpdateUserRequest(Shape):
    """Changes to a user. What is left out stays as it is."""

    name: Annotated[Name | None, "A new name, for the seats that they take from now on."] = None
    muted: Annotated[bool | None, "For their app: stop them chatting, inviting and renaming."] = (
        None
    )
    banned: Annotated[
        bool | None, "For their app: end their sessions and their games, and keep them out."
    ] = None


class CodeRequest(Shape):
    """The kind of code."""

    lasting: Annotated[
        bool,
        "For a guest: a long recovery code, good until it is replaced or all sessions are ended.",
    ] = False
