import itertools
import json
import re
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from tests.support.apps import SECRETS, apps_setting, as_app
from tests.support.client import Table, ok
from tests.support.processes import ROOT, Process, Server, clean_environment, eventually, free_port


class Backend(Process):
    def __init__(self):
        super().__init__()
        self.url, self.settings, self._ids = f"http://127.0.0.1:{self.port}", {}, itertools.count()
        self._http = httpx.Client(base_url=self.url, trust_env=False, timeout=60)

    def start(self):
        return self.launch(
            [sys.executable, ROOT / "examples/chat_backend.py"],
            lambda: self._http.post("/webhook").status_code == 401,
            (httpx.TransportError,),
            clean_environment(PORT=str(self.port), NO_PROXY="127.0.0.1", **self.settings),
        )

    def say(self, user, text, room="lounge", number=None):
        message = {"id": number or next(self._ids), "room": room, "user": user, "text": text}
        reply = ok(self._http.post("/chat", json=message))
        assert len(reply["text"]) <= 1_000
        return reply


@pytest.fixture
def chat():
    """The chat's own server. Yields its URL, and what it has been told."""
    told = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            told.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response_only(204)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", free_port()), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", told
        server.shutdown()


class Room:
    """Ada and Bo, who type what the chat's replies tell them that they can."""

    def __init__(self, backend, app):
        self.say, self.app = backend.say, app
        self.path = f"/v1/games/{ok(app.get('/v1/app/games', tag='lounge'))['items'][0]['id']}"

    def game(self):
        return ok(self.app.get(self.path))

    def play_until(self, is_done, buys):
        while not is_done(game := self.game()):
            user = {"p1": "ada", "p2": "bo"}[game["turn"]["waiting_for"][0]]
            first = self.say(user, "board")["text"].split("You can say:\n")[1].splitlines()[0]
            move = re.sub(r"SPACE \((\d+).*", r"\1", first.rpartition(": ")[2])
            self.say(user, "decline" if move.startswith("buy") and not buys else move)
        return game


def split_colour(game, groups):
    owners = {deed["space"]: deed["owner"] for deed in game["properties"]}
    is_free = game["turn"]["phase"] in ("roll", "end_turn")
    whole = [group for group in groups if is_free and owners.keys() >= set(group["spaces"])]
    return next(
        (
            (g, [s for s in g["spaces"] if owners[s] == "p2"])
            for g in whole
            if len({owners[s] for s in g["spaces"]}) > 1
        ),
        None,
    )


@pytest.mark.slow
def test_a_whole_game_is_played_in_a_chat_with_late_and_repeated_messages_and_a_restart(chat):
    (chat_url, told), backend = chat, Backend()
    with Server(PASSGO_APPS=apps_setting(studio=f"{backend.url}/webhook")) as server:
        backend.settings = {"PASSGO_URL": server.url, "PASSGO_KEY": "studio secret api key"}
        backend.settings |= {"WEBHOOK_SECRET": SECRETS[0], "CHAT_URL": chat_url}
        with backend:
            say, app = backend.say, as_app(server)
            # So much cash that nobody is ruined before there is a colour to trade for.
            rich = {"base": "harbour", "options": {"starting_cash": 50_000}}
            board = ok(app.post("/v1/rulesets", rich), 201)
            assert say("ada", "board")["text"].startswith("new [")
            assert say("ada", f"New {board['id']}", number="m1") == say("ada", "new", number="m1")
            assert "cy" in say("cy", "new junior", "kitchen", number="m1")["text"]
            assert "You have no seat" in say("bo", "start")["text"]
            for user, text in ("bo", "join"), ("cy", "new"), ("ada", "start"):
                shown = say(user, text)
            assert len(ok(app.get("/v1/app/games", tag="lounge"))["items"]) == 1
            assert httpx.get(shown["picture"], trust_env=False).content.startswith(b"\x89PNG")
            room, notice = Room(backend, app), eventually(lambda: told and told[0])
            assert "You can say:\nRoll the dice: roll" in notice["text"]
            assert "Did you mean roll?" in say(notice["user"], "rol")["text"]
            assert say(notice["user"], "roll", number="m2") == say(
                notice["user"], "roll", number="m2"
            )
            assert room.game()["last_action"] == 1

            space = room.play_until(lambda game: "auction" in game, buys=False)["auction"]["space"]
            say("bo", "bid $1,400")
            assert say("ada", f"bid {space} 1")["text"] == "You must bid at least $1,401."
            say("ada", "pass")
            backend.kill()
            backend.start()

            colours = [group for group in board["groups"] if len(group["rent_labels"]) == 6]
            group, wanted = split_colour(
                room.play_until(lambda g: split_colour(g, colours), True), colours
            )
            names = " and ".join(board["spaces"][space]["name"] for space in wanted)
            assert "Still open" in say("ada", f"offer bo $500 for {names}")["text"]
            assert "bo accepted ada's offer" in say("bo", "accept")["text"]
            say("ada", f"build {group['name']} 5")
            built = {deed["space"]: deed["buildings"] for deed in room.game()["properties"]}
            assert {built[space] for space in group["spaces"]} == {5}
            say("ada", "auto")
            say("bo", "auto")
            say("bo", "resign")
            eventually(
                lambda: {n["user"] for n in told if "won the game" in n["text"]} == {"ada", "bo"},
                60,
            )
            events = Table(app, {"game": room.game(), "host_token": "", "seats": []}).everything(
                "events"
            )
            turns = sum(event["type"] == "turn_started" for event in events)
            assert len({notice["id"] for notice in told}) <= turns + 8
