"""One hash, for tokens, keys and ids."""

import hashlib


def digest(*parts: str) -> str:
    """128 bits of SHA-256, in hex."""
    text = "".join([f"{len(part)}:{part}" for part in parts])
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]
