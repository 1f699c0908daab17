"""Where games are kept. A store holds bytes, and knows nothing of the rules."""

from pathlib import Path

from service.settings import Settings
from service.store.ports import Store, UnfitError


def open_store(redis_url: str | None, database: Path, *, read_only: bool = False) -> Store:
    """Raises `StoreError` for a location that makes no sense."""
    if redis_url:
        from service.store.redis.store import RedisStore

        return RedisStore(redis_url)
    from service.store.sqlite.store import SqliteStore

    return SqliteStore(database, read_only=read_only)


def inspect_store(store: Store, settings: Settings) -> list[str]:
    """At start-up: raise `UnfitError` or `StoreError`, or else return any warnings."""
    is_in_volume = settings.volume and settings.database.is_relative_to(settings.volume)
    if is_in_volume and not (
        settings.redis_url or settings.allow_data_loss or _is_mounted(settings.database)
    ):
        raise UnfitError(
            f"No volume is mounted at {settings.volume}, so games would go with the container: "
            "mount one there, or set REDIS_URL. To run all the same, set PASSGO_ALLOW_DATA_LOSS=1."
        )
    return store.inspect(allow_data_loss=settings.allow_data_loss)


def _is_mounted(path: Path) -> bool:
    """Whether it lies outside the container's own files. `ismount` misses a bind mount."""
    mounts = {line.split()[4] for line in Path("/proc/self/mountinfo").read_text().splitlines()}
    return any(str(folder) in mounts for folder in path.parents[:-1])
