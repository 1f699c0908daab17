"""Reading a request's headers."""

from flask import request


def header(name: str) -> str:
    """By its name in WSGI, which spares every move a search through all of them."""
    return str(request.environ.get(name, "")).strip()


def bearer() -> str | None:
    scheme, _, token = header("HTTP_AUTHORIZATION").partition(" ")
    return token.strip() or None if scheme.lower() == "bearer" else None
