"""Where games are kept. A store holds bytes, and knows nothing of the rules."""

from pathlib import Path

from service.store.ports import Store


def open_store(redis_url: str | None, database: Path, *, read_only: bool = False) -> Store:
    """Raises `StoreError` for a location that makes no sense."""
    if redis_url:
        from service.store.redis.store import RedisStore

        return RedisStore(redis_url)
    from service.store.sqlite.store import SqliteStore

    return SqliteStore(database, read_only=read_only)
