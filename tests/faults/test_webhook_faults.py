import itertools
import os
import signal

import pytest

from tests.support.apps import Receiver, apps_setting, as_app
from tests.support.client import Api, ok
from tests.support.crowd import Crowd
from tests.support.processes import RedisServer, Server, eventually


@pytest.mark.parametrize("kind", ["redis", "sqlite"])
def test_every_event_arrives_in_order_through_crashes_and_a_bad_receiver(kind):
    with Receiver() as receiver, RedisServer("appendonly yes", "appendfsync always") as redis:
        answers = itertools.cycle([204, 204, 500, 204, 204, 307, 204, 204, 204, "hang"])
        receiver.answer = lambda: next(answers)
        store = {"REDIS_URL": redis.url} if kind == "redis" else {}
        with (
            Server(PASSGO_APPS=apps_setting(studio=receiver.url), **store) as one,
            one.twin() as other,
        ):
            with Crowd([one, other], api_key="studio secret api key") as crowd:
                for _ in range(2):
                    for victim in one, redis, other:
                        crowd.plays_on()
                        victim.kill()
                        victim.start()
                    crowd.plays_on()
                    os.kill(one.worker_ids()[0], signal.SIGKILL)
                crowd.plays_on()
            receiver.answer = lambda: 204
            assert crowd.audit() == set()
            for table in crowd.tables:
                assert receiver.events_of(table, 120) == table.everything("events")
            app = as_app(other)
            listed = ok(app.get("/v1/app/games", limit=1000))["items"]
            assert {game["id"] for game in listed} == {table.id for table in crowd.tables}
            eventually(lambda: 'backlog{app="studio"} 0.0' in app.metrics(), 60)
    assert {status for *_, status in receiver.requests} == {204, 500, 307, "hang"}


def test_a_receiver_that_hangs_holds_up_neither_play_nor_another_app():
    with Receiver() as stuck, Receiver() as sound:
        stuck.answer = lambda: "hang"
        with Server(PASSGO_APPS=apps_setting(studio=stuck.url, rival=sound.url)) as server:
            for _ in range(100):
                assert as_app(server).create().play(1)["last_action"] == 1
            table = Api(server.url).create(api_key="rival secret api key")
            table.play(5)
            assert sound.events_of(table) == table.everything("events")
            assert len(stuck.requests) < 100
