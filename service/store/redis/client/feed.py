"""A subscription that notices when its server has gone silent."""

from collections.abc import Iterator
from typing import Any

from redis.exceptions import TimeoutError


def listen(server: Any, *channels: str) -> Iterator[tuple[bytes, bytes | None]]:
    """Each message and its channel, after a None that says that the subscription stands."""
    with server.pubsub() as subscription:
        subscription.subscribe(*channels)
        pinged = False
        while True:
            if message := subscription.get_message(timeout=2):
                pinged = False
                if message["type"] != "pong":
                    is_news = message["type"] == "message"
                    yield message["channel"], message["data"] if is_news else None
            elif pinged:
                raise TimeoutError("No answer to a ping")
            else:
                subscription.ping()
                pinged = True
