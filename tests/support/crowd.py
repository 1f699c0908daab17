"""Clients that play and retry while things break, and an audit of what they were told."""

import itertools
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.support.client import Api, Table, first_move, ok
from tests.support.processes import eventually

_PATIENCE = 120


class Crowd:
    def __init__(self, servers, clients=8, api_key=None):
        self.tables, self.answered, self._api_key = [], [], api_key
        self.use(servers)
        self._turns = itertools.count()
        self._stop_at = time.monotonic() + 600
        self._pool = ThreadPoolExecutor(clients)
        self._clients = [self._pool.submit(self._play) for _ in range(clients)]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stop_at = 0
        self._pool.shutdown()
        for client in self._clients:
            client.result()

    def use(self, servers):
        self._apis = [Api(server.url) for server in servers]

    def plays_on(self, moves=60):
        wanted = len(self.answered) + moves
        eventually(
            lambda: len(self.answered) >= wanted or any(c.done() for c in self._clients), _PATIENCE
        )

    def _send(self, method, path, body=None, token=None):
        key = str(uuid.uuid4())

        def answer():
            api = self._apis[next(self._turns) % len(self._apis)]
            reply = api.send(method, path, body, token=token, key=key, api_key=self._api_key)
            assert reply.status_code != 500
            return reply.status_code != 503 and reply

        return eventually(answer, _PATIENCE, (httpx.TransportError,))

    def _play(self):
        game = None
        while time.monotonic() < self._stop_at:
            if game is None or game["status"] == "finished":
                players = [{"name": "A"}, {"name": "B"}, {"name": "C", "bot": "steady"}]
                body = {"ruleset": "disney", "players": players, "start": True, "listed": True}
                made = self._send("POST", "/v1/games", body | {"options": {"max_rounds": 8}})
                self.tables.append(table := Table(self._apis[0], ok(made, 201)))
                game = table.created["game"]
                continue
            player, action = first_move(game)
            # Without `decision`, only the key stands between a retry and a second move.
            del action["decision"]
            reply = self._send("POST", f"{table.path}/actions", action, table.tokens[player])
            if reply.status_code == 201:
                result = reply.json()
                self.answered.append((table.id, result["number"], result["events"][0]["at"]))
                game = result["game"]
            else:
                # A failover took back a move, or the whole game.
                assert reply.status_code in (404, 409)
                reply = self._send("GET", table.path)
                game = reply.json() if reply.is_success else None

    def audit(self):
        """Checks that no game is torn and no move doubled. Returns the answered moves now lost."""
        stored, ids = set(), set()
        for table in self.tables:
            if self._send("GET", table.path).status_code != 404:
                ids.add(table.id)
                table.api = self._apis[0]
                table.check_ledger()
                actions = table.everything("actions")
                assert [a["number"] for a in actions] == list(
                    range(1, table.game()["last_action"] + 1)
                )
                stored |= {(table.id, a["number"], a["at"]) for a in actions if a["by"] == "player"}
        assert len(set(self.answered)) == len(self.answered)
        assert stored - set(self.answered) == set()
        assert {
            game["id"] for game in ok(self._apis[0].get("/v1/games", limit=1000))["items"]
        } == ids
        return set(self.answered) - stored
