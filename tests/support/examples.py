"""Running an example bot over a connection that keeps failing."""

import itertools
import subprocess

from tests.support.client import Api, ok
from tests.support.relay import relay


def check_plays_through_lost_replies(command, server):
    replies, keys, games = itertools.count(), set(), set()

    def lose_some(request, body):
        if request.url.path.endswith("/actions") and b'"number"' in body:
            keys.add(request.headers["Idempotency-Key"])
            games.add(request.url.path.removesuffix("/actions"))
        return None if next(replies) in (0, 4, 5, 9, 14, 22, 31) else body

    with relay(server.url, lose_some) as url:
        played = subprocess.run([*command, url], capture_output=True, text=True, timeout=240)
    assert (played.returncode, played.stderr) == (0, "")
    [path], api = games, Api(server.url)
    game = ok(api.get(path))
    assert played.stdout == f"Winners: {', '.join(game['result']['winners'])}\n"
    pages = (
        ok(api.get(f"{path}/actions", after=n, limit=1000))
        for n in range(0, game["last_action"], 1000)
    )
    assert sum(action["by"] == "player" for page in pages for action in page["items"]) == len(keys)
