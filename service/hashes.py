"""Hashes of secrets, the codes that people type, and the keys that make a retry safe."""

import hashlib
from dataclasses import dataclass

CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
"""Without those that look alike."""


@dataclass(frozen=True)
class Retry:
    """A request that came with an `Idempotency-Key`."""

    key: str
    receipt_key: str
    """Stands for the path, the credential and the key."""
    fingerprint: str
    """Stands for the body."""


def digest(*parts: str) -> str:
    """128 bits of SHA-256, in hex."""
    text = "".join([f"{len(part)}:{part}" for part in parts])
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def code_from(secret: bytes, length: int = 10) -> str:
    return "".join(CODE_LETTERS[byte % 32] for byte in secret[:length])


def read_code(typed: str) -> str:
    """Letter case, spaces and dashes do not count."""
    return "".join(typed.upper().replace("-", " ").split())
