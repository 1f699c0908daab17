"""A user who has done everything that leaves a trace, and the check that none is left."""

import re

from service.users.model import alias
from tests.support.client import Api, Table, ok
from tests.support.processes import passgo
from tests.support.users import Person, all_that_is_stored, matched

WORD = "Marmalade"
"""It is in their name, their external id, and all that they type."""


class Life:
    def __init__(self, service, app):
        self.service, self.api, self.tables = service, Api(service.url), []
        external_id = app and f"{WORD} id"
        if app:
            self._seated_by_the_app(f"{app} secret api key", external_id)
        self.user = user = Person(service.url, WORD, app, external_id)
        self.rival, self.third = rival, third = [Person(service.url, n, app) for n in ("Bo", "Cy")]
        options = {"chat": True, "undo": True, "max_rounds": 3}
        created = [{"name": f"{WORD}'s gran"}, {"name": f"{WORD}'s bot", "bot": "steady"}]

        hosted = user.host(rival, players=created, name=WORD, ruleset="disney", options=options)
        stranger = hosted.through(self.api).join("Stranger")
        ok(hosted.change(stranger, user.token, name=f"{WORD}'s victim"))
        ok(user.send("PATCH", hosted.path, {"name": f"{WORD} again"}))
        hosted.start()
        ok(hosted.change("p1", name=f"{WORD} the Second"))
        seq = ok(user.say(hosted, text=f"I am {WORD}"), 201)["seq"]
        ok(self.api.post(f"{hosted.path}/messages", {"text": WORD}, token=hosted.tokens["p2"]), 201)
        ok(rival.say(hosted, text="Kept words"), 201)
        ok(rival.post(f"{hosted.path}/reports", {"player": "p1", "seq": seq}), 201)
        self._keep(ok(rival.post(f"{hosted.path}/forks", {}), 201)["game"])
        self.result = hosted.play()["result"]
        self._keep(ok(rival.post(f"{hosted.path}/rematch"), 201))

        playing, left, invited, ejected = (rival.host(third, options=options) for _ in range(4))
        for table in playing, left, ejected:
            table.tokens[ok(user.sit(table, entropy=WORD), 201)["player"]] = user.token
            ok(user.say(table, text=WORD), 201)
        ok(user.send("DELETE", f"{left.path}/players/p3"), 204)
        ok(rival.send("DELETE", f"{ejected.path}/players/p3"), 204)
        ok(rival.post(f"{invited.path}/invitations", {"user": user.id}), 201)
        for table in playing, left:
            table.start()
            table.play(2)
        left.play()
        for _ in range(5):
            self._keep(matched(rival, user).act("p2", "resign")["game"])
        self._keep(ok(user.match(3), 201)["game"])
        self._keep(ok(user.post("/v1/games", {"ruleset": "junior", "name": WORD}), 201)["game"])
        ok(third.send("PUT", f"/v1/users/me/blocks/{user.id}"), 204)
        ok(user.post("/v1/users/me/codes", key="k" * 16), 201)
        self.hosted = hosted.through(self.api)
        self.tables += (
            each.through(self.api) for each in (hosted, playing, left, invited, ejected)
        )
        self.traces = [WORD, user.id, *self._aliases(app, external_id)]
        assert self.traces_in(self._replies()).keys() >= {
            WORD,
            user.id,
        }  # This also fills the caches.

    def _aliases(self, app, external_id):
        return [alias("", self.user.id), *([alias(app, external_id)] if app else [])]

    def _seated_by_the_app(self, key, external_id):
        """Before they ever signed in."""
        seats = [{"name": WORD, "external_id": external_id}, {"name": "Di"}, {"name": "Ed"}]
        for leaves in True, False:
            made = self.api.post("/v1/games", {"ruleset": "junior", "players": seats}, api_key=key)
            self.tables.append(table := Table(self.api, ok(made, 201)))
            if leaves:
                ok(self.api.send("DELETE", f"{table.path}/players/p1", api_key=key), 204)
            table.start()

    def _keep(self, game):
        self.tables.append(Table(self.api, {"game": game, "host_token": None, "seats": []}))

    def _replies(self):
        parts = (
            "",
            "/events?limit=1000",
            "/messages",
            "/board.svg",
            "/board.txt",
            "/record",
            "?at_action=0",
        )
        replies = [
            self.rival.http.get(table.path + part) for table in self.tables for part in parts
        ]
        paths = "users/me", "users/me/games", "users/me/inbox", "leaderboards/junior"
        replies += (each.get(f"/v1/{path}") for each in (self.rival, self.third) for path in paths)
        replies.append(self.api.get("/v1/app/games", api_key="studio secret api key"))
        assert all(reply.status_code < 500 for reply in replies)
        return "".join(reply.text for reply in replies)

    def traces_in(self, text):
        return {
            trace: text[at - 300 : at + 99]
            for trace in self.traces
            if (at := text.find(trace)) >= 0
        }

    def check_is_erased(self, can_read_store=True):
        settings = self.service.settings
        assert not (left := self.traces_in(self._replies())), left
        if can_read_store:
            # The recent topics of a SQLite file are hashes of ids that are stored nowhere.
            stored = re.sub(
                "@[0-9a-f]{20}", "", all_that_is_stored(settings).decode(errors="replace")
            )
            assert "Kept words" in stored
            # The one report of them lasts its 90 days.
            stored, reports = re.subn(r'(?m)^\{"at":[0-9]+,"reporter":.*$', "", stored)
            assert reports == 1
            assert not (left := self.traces_in(stored)), left
        exported = passgo("export", **settings)
        rest, reports = re.subn(r'(?m)^\{"type":"report".*$', "", exported.stdout)
        assert (exported.returncode, reports, self.traces_in(rest)) == (0, 1, {})

        game = self.hosted.game()
        assert [p["name"] == "Former player" for p in game["players"]] == [
            True,
            True,
            True,
            False,
            True,
        ]
        assert game["result"] == self.result
        assert "Kept words" in self.rival.get(f"{self.hosted.path}/messages").text
        [leader] = ok(self.rival.get("/v1/leaderboards/junior"))["items"]
        assert (leader["user"], leader["rated_games"]) == (self.rival.id, 5)
        verified = 0
        for table in self.tables:
            game = table.game()
            gone = [p for p in game["players"] if p["name"] == "Former player" and "bot" not in p]
            assert game["status"] == "finished" or all(player["out"] for player in gone)
            if game["status"] == "playing" and table.tokens:
                game = table.play()
            if game["status"] == "finished":
                record = self.api.get(f"{table.path}/record").text
                assert passgo("verify", "-", stdin=record).returncode == 0
                verified += 1
        assert verified >= 8
