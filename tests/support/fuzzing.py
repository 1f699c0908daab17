"""Mangles good input for each parser of ours. Nothing but a clear refusal may come out.

`python -m tests.support.fuzzing MINUTES [TARGET...]` gives each that long.
"""

import io
import json
import logging
import random
import sys
import tempfile
import time
from contextlib import closing
from functools import cache
from ipaddress import ip_network
from pathlib import Path

import msgspec

from service.api.http import callers
from service.engine.core import legality
from service.engine.facts.vocabulary import GameAction
from service.engine.referee import Referee
from service.games.exports import reading, writing
from service.games.replay import verifier
from service.rulesets import compiler
from service.rulesets.definition import RulesetDefinition
from service.settings import SettingError, Settings
from service.shapes.errors import InvalidError
from service.shapes.schemas import load
from service.store.ports import StoreError
from service.store.redis.client.url import locate
from service.store.sqlite.store import SqliteStore
from service.text.facts import explain
from service.text.notation.finder import NotationError
from service.text.notation.reading import Reader
from tests.engine.dealing import HARBOUR, JUNIOR, deal
from tests.support.apps import apps_setting
from tests.support.bench import LANGUAGES, Bench, repository_on
from tests.support.processes import ROOT

_PIECES = [
    *"\"'\\/:;,=?&%#@[]{}*.-_~ \t\n\0é٣İ\u202e\U0001f3b2",
    *("\r\n", "%00", "%ff", "-1", "0", "1e999", "nan", "9" * 30, "9" * 5000, "null", "[[[[", "::"),
]
_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    5,
    39,
    1.5,
    2**70,
    "",
    "p1",
    "p9",
    "bank",
    "{x}",
    [],
    {},
    [[]],
    [0],
]


def mangle_text(chance, text):
    for _ in range(chance.choice([1, 1, 2, 5])):
        start = chance.randint(0, len(text))
        end = start + chance.choice([0, 0, 1, 3, 20])
        other = chance.randint(0, len(text))
        new = chance.choice(
            [chance.choice(_PIECES), "", text[other : other + chance.randint(1, 12)]]
        )
        text = text[:start] + new + text[end:]
    return text


def mangle_json(chance, text):
    """Still JSON, so that it gets past the first check."""
    tree = json.loads(text)
    for _ in range(chance.choice([1, 1, 3])):
        node = tree
        while node:
            key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if isinstance(node[key], (dict, list)) and node[key] and chance.random() < 0.85:
                node = node[key]
                continue
            if chance.random() < 0.2:
                del node[key]
            elif isinstance(node[key], str) and chance.random() < 0.5:
                node[key] = mangle_text(chance, node[key])
            else:
                node[key] = json.loads(json.dumps(chance.choice(_VALUES)))
            break
    return json.dumps(tree)


def mangle_either(chance, text):
    return chance.choice([mangle_text, mangle_json, mangle_json])(chance, text)


def redis_url(chance):
    good = chance.choice(
        [
            "rediss://user:hunter2@host:6380/1?ssl_cert_reqs=none&socket_timeout=2",
            "unix://:hunter2@/run/redis.sock?db=0&health_check_interval=3",
            "redis+sentinel://:hunter2@a:1,[::1]:2/name/3?sentinel_username=u",
            "redis+cluster://:hunter2@a:1,b",
        ]
    )
    locate(mangle_text(chance, good))


def settings(chance):
    good = {
        "PASSGO_DATABASE": "~/games.sqlite3",
        "PASSGO_API_KEYS": "a, b",
        "PASSGO_RATE_LIMITS": "requests=10, work=5",
        "PASSGO_KEEP_DAYS": "0.5",
        "PASSGO_TRUSTED_PROXIES": "10.0.0.0/8, ::1",
        "PASSGO_MAX_STREAMS": "10",
        "PASSGO_KEEPALIVE_SECONDS": "75",
        "PASSGO_RULESETS": "disney, ~/my.json",
        "PASSGO_APPS": apps_setting(studio="https://user:pw@example.com:8/x?y"),
        "PASSGO_LOCALES": "~/locales",
    }
    name = chance.choice(list(good))
    Settings.read(good | {name: mangle_text(chance, good[name]).replace("\0", "")})


def forwarded_addresses(chance):
    hops = mangle_text(chance, "203.0.113.7:5, [2001:db8::1%eth0]:80, ::ffff:10.0.0.1")
    who = callers.client_of("10.0.0.2", hops, (ip_network("10.0.0.0/8"),))
    assert len(bytes.fromhex(who)) in (4, 8)


def etag_lists(chance):
    named = callers.etags_in(mangle_text(chance, chance.choice(['W/"abc-gzip", "d"', "*"])))
    assert named is None or all(isinstance(etag, str) for etag in named)


@cache
def _played():
    """A game's line of an export, in each format."""
    with tempfile.TemporaryDirectory() as folder, closing(SqliteStore(Path(folder, "a"))) as store:
        bench, file = Bench(store), io.BytesIO()
        bench.create("steady", "random", options={"max_rounds": 8}, setup={"seed": "s"})
        writing.export_games(bench.repository, file, print)
    exports = file.getvalue().decode(), (ROOT / "tests/formats/1/export.jsonl").read_text()
    return [export.splitlines() for export in exports]


def archives(chance):
    heading, *games, _ = chance.choice(_played())
    text = "\n".join(
        [heading, mangle_either(chance, chance.choice(games)), '{"type":"end","games":1}']
    )
    with tempfile.TemporaryDirectory() as folder, closing(SqliteStore(Path(folder, "a"))) as store:
        repository, complaints = repository_on(store), []
        taken = reading.import_games(repository, io.BytesIO(text.encode()), complaints.append)
        writing.export_games(repository, io.BytesIO(), sys.exit)  # What it took is readable.
    assert taken or complaints


def records(chance):
    good = (ROOT / "tests/formats/1/record.json").read_text()
    verifier.verify(verifier.read(mangle_either(chance, good).encode()))


def definitions(chance):
    files = [*ROOT.glob("examples/boards/*.json"), *ROOT.glob("service/rulesets/builtin/*.json")]
    mangled = mangle_json(chance, chance.choice(sorted(files)).read_text())
    compiler.compile_definition(load(RulesetDefinition, json.loads(mangled)))


_STATEMENTS = [
    "offer Player 2 Lobster Quay and $1,000.50 + jail card for Early Ferry, 3 replaces t1",
    "propose_trade p2 give 8 9 card:tides $100 receive 39 settles_debt",
    "Angebot p2 1.000 $ für 5",
    *("build orange 3", "bid 39 120", "bid 1 200 €", "accept Player", "move to pier", "claim c1"),
    *("sell all orange", "buy 6", "pass", "mortgage", "place 3", "end turn"),
]


def notation(chance):
    board = chance.choice([HARBOUR, HARBOUR, JUNIOR])
    table = deal(board, board.options, 2, str(chance.random()))
    referee = Referee(table.position, table.luck)
    for _ in range(chance.randrange(6)):
        player = referee.position.awaited()[0]
        referee.apply(player, chance.choice(referee.legal_actions(player)))
    wording, player = (
        LANGUAGES.wording(board, chance.choice(["en", "de"])),
        chance.choice(referee.position.players),
    )
    verb, rest = (chance.choice(_STATEMENTS).partition(" ")[part] for part in (0, 2))
    text = chance.choice([f"{verb} {rest}", chance.choice(_STATEMENTS)])
    try:
        for action in Reader([wording], referee.position, player).read(
            mangle_text(chance, text)[:4_000]
        ):
            assert load(GameAction, msgspec.json.decode(msgspec.json.encode(action))).type
            legality.admit(referee.rules, referee.position, player, action)
    except legality.RefusedError as error:
        raise NotationError(explain(wording, error.refusal, error.position, error.player)) from None


_REFUSALS = {
    notation: NotationError,
    redis_url: StoreError,
    settings: SettingError,
    forwarded_addresses: (),
    etag_lists: (),
    archives: (),
    records: verifier.FalseRecordError,
    definitions: InvalidError,
}
TARGETS = {target.__name__: target for target in _REFUSALS}


def fuzz(name, seed, tries):
    """Returns how many inputs were taken or refused, which is all of them unless it raises."""
    target = TARGETS[name]
    for number in range(tries):
        try:
            target(random.Random(f"{seed} {number}"))
        except _REFUSALS[target] as refusal:
            if not (str(refusal).strip() or isinstance(refusal, OSError)):
                raise
        except Exception as error:
            error.add_note(f"{name}, seed {seed}, try {number}")
            raise
    return tries


if __name__ == "__main__":
    logging.disable()
    for name in sys.argv[2:] or TARGETS:
        until, tried = time.monotonic() + 60 * float(sys.argv[1]), 0
        while time.monotonic() < until:
            tried += fuzz(name, random.getrandbits(32), 50)
        print(f"{name}: {tried:,} inputs, and nothing but clear refusals", flush=True)
