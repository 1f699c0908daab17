import signal

import pytest

from tests.support import topologies
from tests.support.client import Api, first_move, until_game
from tests.support.crowd import Crowd
from tests.support.processes import Server, eventually


def table_where(api, is_wanted):
    while not is_wanted((table := api.create()).id):
        pass
    return table


def test_no_move_is_doubled_and_streams_go_on_through_a_failover():
    with (
        topologies.cluster(replica=True) as cluster,
        Server(REDIS_URL=cluster.url) as one,
        one.twin() as other,
    ):
        watched = table_where(Api(one.url), cluster.is_on_first_node)
        with Crowd([one, other]) as crowd, watched.through(Api(other.url)).stream() as stream:
            crowd.plays_on(200)
            cluster.nodes[0].kill()
            eventually(lambda: watched.api.get("/readyz").is_success, 90)
            crowd.plays_on(400)
            assert until_game(stream, watched.play(2)["version"]) == watched.everything("events")
        lost = crowd.audit()
        print(f"\nCluster primary killed: {len(lost)} of {len(crowd.answered)} moves were lost")


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP])
def test_games_on_the_other_primaries_do_not_notice_one_that_never_comes_back(how):
    with topologies.cluster() as cluster, Server(REDIS_URL=cluster.url) as one, one.twin() as other:
        api, reader = Api(one.url), Api(other.url)
        doomed = table_where(api, cluster.is_on_first_node)
        healthy = table_where(api, lambda game_id: not cluster.is_on_first_node(game_id))
        while cluster.is_on_first_node((clocked := api.create(options={"turn_seconds": 3})).id):
            pass
        move = first_move(doomed.game())
        with doomed.through(reader).stream(), healthy.through(reader).stream() as stream:
            heard = until_game(stream, healthy.play(1)["version"])
            cluster.nodes[0].signal(how)
            assert doomed.post(*move).status_code == 503
            for _ in range(10):
                heard += until_game(stream, healthy.play(1)["version"])
            assert heard == healthy.everything("events")
        one.kill()
        clocked = clocked.through(reader)
        version = clocked.game()["version"]
        assert clocked.game(wait=60, after_version=version)["version"] > version
