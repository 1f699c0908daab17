"""The four gates, by their invariants: every kind of caller tries every feature, at random.

After each step, nobody who is blocked, muted, put out, banned or erased may have got through.
`python -m tests.users.test_gates 30` goes on for 30 minutes.
"""

import json
import random
import sys
import time
from collections import Counter
from itertools import count

import pytest

from service.games import gates
from service.games.live import inbox
from service.games.rights import Rights
from tests.support.application import App
from tests.support.client import Api, ok
from tests.support.users import CHAT, WITH_APPS, Person

KEY = {"api_key": "studio secret api key"}


class Human:
    """One person, through any number of erasures."""

    def __init__(self, url, name):
        self.name, self.is_banned, self.is_muted, self.blocks = name, False, False, set()
        self.words = set()
        self.sign_in(url)

    def sign_in(self, url):
        self.api = Person(url, self.name, "studio")


class Room:
    def __init__(self, created, host):
        self.path, self.code = f"/v1/games/{created['game']['id']}", created.get("join_code")
        self.host, self.put_out, self.muted, self.messages = host, set(), set(), set()


class Walk:
    """The model knows only what each step asked for, and whether that was answered with a 2xx."""

    def __init__(self, app, seed):
        self.app, self.rng, self.nobody = app, random.Random(seed), Api(app.url)
        self.humans = [Human(app.url, f"{name} {seed}") for name in "ABCD"]
        self.moderator = Person(app.url, f"Mod {seed}", "studio")
        self.moderator.moderate(moderator=True)
        self.strangers = self.nobody, Person(app.url, "Guest"), Person(app.url, "R", "rival")
        self.rooms, self.boards, self.forbidden = [], ["junior"], set()
        self.numbers, self.reached = count(), Counter()

    def word(self, human, room=None):
        """A new word of theirs. If they may not be heard now, nobody may ever read it."""
        word = f"w{next(self.numbers)}w"
        human.words.add(word)
        is_silenced_here = room and human in room.put_out | room.muted
        if human.is_muted or human.is_banned or is_silenced_here:
            self.forbidden.add(word)
        return word

    def game(self, room):
        return ok(self.nobody.get(room.path.replace("/games", "/app/games"), **KEY))

    def seats(self, room):
        by_id = {human.api.external_id: human for human in self.humans}
        players = self.game(room)["players"]
        return {by_id[p["external_id"]]: p["id"] for p in players if p.get("external_id") in by_id}

    # Steps

    def create(self, human, _):
        body = {"ruleset": self.rng.choice(self.boards), "name": self.word(human), "options": CHAT}
        if human.is_muted and body["ruleset"] != "junior":
            assert not human.api.post("/v1/games", body).is_success, "words: a board"
        reply = human.api.post(
            "/v1/games", body | {"players": [{"me": True, "name": self.word(human)}]}
        )
        if reply.is_success:
            self.rooms = [*self.rooms[-2:], Room(reply.json(), human)]
        return reply

    def post_board(self, human, _):
        definition = {"base": "junior", "name": self.word(human)}
        if (reply := human.api.post("/v1/rulesets", definition)).is_success:
            assert not human.is_muted, "words: a board"
            self.boards.append(reply.json()["id"])
        return reply

    def sit(self, human, room):
        was_seated = human in self.seats(room)
        if self.rng.random() < 0.5:
            body = {"join_code": room.code, "name": self.word(human, room)}
            reply = human.api.post(f"{room.path}/players", body)
        elif not was_seated:
            body = {"name": "By the app", "external_id": human.api.external_id}
            reply = self.nobody.post(f"{room.path}/players", body, **KEY)
        else:
            return None
        if not was_seated and human in self.seats(room):
            is_blocked = room.host and human in room.host.blocks
            is_barred = human.is_banned or human in room.put_out or is_blocked
            assert not is_barred, "sitting down"
        return reply

    def say(self, human, room):
        word, seat = self.word(human, room), self.seats(room).get(human, "p1")
        room.messages.add(word)
        if human in self.seats(room) and self.rng.random() < 0.3:
            return self.nobody.post(f"{room.path}/messages", {"text": word}, player=seat, **KEY)
        return human.api.post(f"{room.path}/messages", {"text": word})

    def rename_seat(self, human, room):
        path = f"{room.path}/players/{self.seats(room).get(human, 'p0')}"
        return human.api.send("PATCH", path, {"name": self.word(human, room)})

    def rename_table(self, human, room):
        return human.api.send("PATCH", room.path, {"name": self.word(human)})

    def rename_self(self, human, _):
        return human.api.send("PATCH", "/v1/users/me", {"name": self.word(human)})

    def invite(self, human, room):
        sender = room.host or human
        reply = sender.api.post(f"{room.path}/invitations", {"user": human.api.id})
        if reply.is_success and human not in self.seats(room):
            is_unwanted = sender in human.blocks or human in sender.blocks or human in room.put_out
            is_barred = is_unwanted or sender.is_muted or human.is_banned
            assert not is_barred, "reaching an inbox"
        return reply

    def leave(self, human, room):
        return human.api.send("DELETE", f"{room.path}/players/{self.seats(room).get(human, 'p0')}")

    def put_out(self, human, room):
        path = f"{room.path}/players/{self.seats(room).get(human, 'p0')}"
        if (reply := self.moderator.send("DELETE", path)).is_success:
            room.put_out.add(human)
        return reply

    def mute_seat(self, human, room):
        path = f"{room.path}/players/{self.seats(room).get(human, 'p0')}"
        if (reply := self.moderator.send("PATCH", path, {"muted": True})).is_success:
            room.muted.add(human)
        return reply

    def start(self, room):
        self.nobody.post(f"{room.path}/start", **KEY)

    def resign(self, human, room):
        self.start(room)
        return human.api.post(f"{room.path}/actions", {"type": "resign"})

    def finish(self, _, room):
        self.start(room)
        for player in self.game(room)["players"]:
            self.nobody.post(f"{room.path}/actions", {"type": "resign"}, player=player["id"], **KEY)
        return self.nobody.get(f"{room.path}/record")

    def rematch(self, human, room):
        if (reply := human.api.post(f"{room.path}/rematch")).is_success:
            assert not human.is_banned, "sitting down"
            assert human not in room.put_out, "sitting down"
            game = reply.json()
            if all(game["id"] not in each.path for each in self.rooms):
                again = Room(
                    {"game": game, "join_code": room.code}, game.get("host_user") and room.host
                )
                again.put_out = set(room.put_out)
                self.rooms = [*self.rooms[-2:], again]
        return reply

    def block(self, human, _):
        other = self.rng.choice(self.humans)
        method = "DELETE" if other in human.blocks else "PUT"
        if (reply := human.api.send(method, f"/v1/users/me/blocks/{other.api.id}")).is_success:
            human.blocks ^= {other}
        return reply

    def mute(self, human, _):
        human.is_muted = not human.is_muted and self.rng.random() < 0.5
        return self.moderator.send("PATCH", human.api.path, {"muted": human.is_muted})

    def ban(self, human, _):
        was_banned, human.is_banned = (
            human.is_banned,
            not human.is_banned and self.rng.random() < 0.4,
        )
        reply = self.moderator.send("PATCH", human.api.path, {"banned": human.is_banned})
        self.app.after(0)
        if was_banned:
            human.sign_in(self.app.url)
        return reply

    def erase(self, human, _):
        if (reply := human.api.send("DELETE", "/v1/users/me")).is_success:
            self.app.after(6_000)
            self.forbidden |= human.words
            human.blocks, human.words = set(), set()
            for room in self.rooms:
                room.host = None if room.host is human else room.host
            human.sign_in(self.app.url)
        return reply

    STEPS = (
        *(create, sit, sit, sit, sit, say, say, say, invite, invite, resign, finish),
        *(rematch, rematch, rename_seat, rename_table, rename_self, post_board, leave),
        *(put_out, mute_seat, block, block, mute, ban, erase),
    )

    def step(self):
        step = self.rng.choice(self.STEPS) if self.rooms else Walk.create
        human, room = self.rng.choice(self.humans), self.rng.choice(self.rooms or [None])
        if not self.rooms and human.is_banned:
            step = Walk.ban
        if (reply := step(self, human, room)) is not None:
            assert reply.status_code < 500
            self.reached[step.__name__, reply.is_success] += 1
        if room:
            self.check_room(room)
        self.check_inbox(self.rng.choice(self.humans))

    # Invariants

    def check_room(self, room):
        whole = (
            json.dumps(self.game(room)) + self.moderator.get(f"{room.path}/events?limit=1000").text
        )
        assert not [word for word in self.forbidden if word in whole], "words"
        seated = self.seats(room).keys() - room.put_out
        away = [each.api for each in self.humans if each not in seated and each is not room.host]
        reader = self.rng.choice([*self.strangers, *away])
        seen = reader.get(
            room.path + self.rng.choice(["/events?limit=1000", "/messages", "/board.txt"])
        )
        assert not [word for word in room.messages if word in seen.text], "reading"

    def check_inbox(self, human):
        if not human.is_banned:
            seen = json.dumps(human.api.inbox())
            unwanted = self.forbidden.union(*(other.words for other in human.blocks))
            assert not [word for word in unwanted if word in seen], "reaching an inbox"


def walk(seeds, steps):
    reached = Counter()
    with App(**WITH_APPS) as app:
        for seed in seeds:
            walker = Walk(app, seed)
            for _ in range(steps):
                walker.step()
            reached += walker.reached
    return reached


def test_nobody_gets_through_a_gate():
    reached = walk(range(2, 5), 200)
    assert {name for name, is_done in reached if is_done} == {each.__name__ for each in Walk.STEPS}
    assert {name for name, is_done in reached if not is_done} >= {"sit", "say", "invite", "create"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "gate", "broken", "invariant"),
    [
        (gates, "rights_of", lambda *_: Rights(is_host=True), "reading"),
        (gates, "take_seat", lambda transaction, sitting: transaction.run(sitting), "sitting down"),
        (gates, "admit_words", lambda *_, **__: None, "words"),
        (inbox, "in_inbox_of", gates.summarise_for_user, "reaching an inbox"),
    ],
    ids=["reading", "sitting down", "words", "reaching an inbox"],
)
def test_the_walk_notices_a_broken_gate(monkeypatch, module, gate, broken, invariant):
    monkeypatch.setattr(module, gate, broken)
    with pytest.raises(AssertionError, match=invariant):
        walk(range(30), 200)


if __name__ == "__main__":
    until, seeds = time.monotonic() + 60 * float(sys.argv[1]), count(1_000)
    while time.monotonic() < until:
        print(seed := next(seeds), walk([seed], 400).total(), "steps", flush=True)
