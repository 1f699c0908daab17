"""The names of the keys. They are a storage format, which docs/storage.md describes."""


def in_shard(shard: str, name: str) -> str:
    """The braces put all of a shard's keys in one Cluster slot, where one script reaches them."""
    return f"passgo:{{{shard}}}:{name}"


def of(kind: str, name: str) -> str:
    """For a name that begins with its shard."""
    return f"passgo:{{{name[0]}}}:{kind}:{name}"


def shard_of(key: str) -> str:
    return key[len("passgo:{")]


def channel(name: str, shard: str = "") -> str:
    """A game's is in its own shard."""
    return in_shard(shard or name[0], f"changes:{name}")


def ranking(shard: str, name: str) -> str:
    return in_shard(shard, f"ranking:{name}")


def index(shard: str, name: str) -> str:
    return in_shard(shard, f"shelf:{name}")


def document(shard: str, name: str) -> str:
    return in_shard(shard, f"document:{name}")


def queue(shard: str, name: str) -> list[str]:
    """Its due times, and its jobs' data."""
    return [in_shard(shard, name), in_shard(shard, f"{name}:data")]
