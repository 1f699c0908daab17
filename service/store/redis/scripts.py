"""The Lua scripts. Each is safe to send twice, as happens when its reply is lost."""

import hashlib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from redis.exceptions import NoScriptError

from service.store.ports import StoreError
from service.store.redis.client.connection import RedisConnection
from service.store.redis.keys import shard_of


class Script:
    def __init__(self, name: str) -> None:
        self._source = (files(__package__) / "lua" / f"{name}.lua").read_bytes()
        self._sha = hashlib.sha1(self._source, usedforsecurity=False).hexdigest()

    def run(self, redis: RedisConnection, keys: Sequence[str], *args: object) -> Any:
        shard = shard_of(keys[0])
        try:
            return redis.send(shard, [("EVALSHA", self._sha, len(keys), *keys, *args)])[0]
        except StoreError as error:
            if not isinstance(error.__cause__, NoScriptError):
                raise
        return redis.send(shard, [("EVAL", self._source, len(keys), *keys, *args)])[0]
