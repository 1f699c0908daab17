"""A real three-node Cluster, and a real Sentinel group."""

import time
from contextlib import ExitStack, contextmanager

import redis

from service.store.ports import SHARDS
from tests.support.processes import RedisServer, eventually

PASSWORD = "s3cret"


def _addresses(servers):
    return ",".join(f"127.0.0.1:{server.port}" for server in servers)


class Cluster:
    def __init__(self, nodes):
        self.nodes = nodes
        self.url = f"redis+cluster://:{PASSWORD}@{_addresses(nodes)}"

    def clear(self):
        for node in self.nodes:
            node.client.flushall()

    def is_on_first_node(self, game_id):
        return _cluster(self.nodes[1], "KEYSLOT", game_id[0]) < 5462

    def migrate_every_shard(self):
        """Move each shard's slot to the next node, a key at a time, as a resharding does."""
        for shard in SHARDS:
            slot = _cluster(self.nodes[0], "KEYSLOT", f"{{{shard}}}")
            index = min(slot // 5462, 2)
            source, target = self.nodes[index], self.nodes[(index + 1) % 3]
            source_id, target_id = _cluster(source, "MYID"), _cluster(target, "MYID")
            _cluster(target, "SETSLOT", slot, "IMPORTING", source_id)
            _cluster(source, "SETSLOT", slot, "MIGRATING", target_id)
            while keys := _cluster(source, "GETKEYSINSLOT", slot, 1):
                source.client.migrate("127.0.0.1", target.port, keys, 0, 5000, auth=PASSWORD)
                time.sleep(0.05)
            for node in target, source, self.nodes[(index + 2) % 3]:
                _cluster(node, "SETSLOT", slot, "NODE", target_id)


def _cluster(node, *words):
    return node.client.execute_command("CLUSTER", *words)


@contextmanager
def cluster(*, replica=False):
    """With `replica`, a fourth node stands by for the first."""
    config = ["cluster-enabled yes", f"requirepass {PASSWORD}", f"masterauth {PASSWORD}"]
    config += ["cluster-require-full-coverage no", "repl-diskless-sync-delay 0"]
    config += ["cluster-node-timeout 3000"] if replica else []
    with ExitStack() as stack:
        nodes = [stack.enter_context(RedisServer(*config, password=PASSWORD)) for _ in range(3)]
        for index, node in enumerate(nodes):
            _cluster(node, "ADDSLOTSRANGE", 5462 * index, min(5462 * index + 5461, 16383))
            _cluster(node, "SET-CONFIG-EPOCH", index + 1)
        for node in nodes[1:]:
            _cluster(node, "MEET", "127.0.0.1", nodes[0].port)
        eventually(lambda: all(b"cluster_state:ok" in _cluster(node, "INFO") for node in nodes))
        if replica:
            standby = stack.enter_context(RedisServer(*config, password=PASSWORD))
            _cluster(standby, "MEET", "127.0.0.1", nodes[0].port)
            first = _cluster(nodes[0], "MYID")
            eventually(lambda: _cluster(standby, "REPLICATE", first), ignoring=(redis.RedisError,))
            eventually(lambda: standby.client.info().get("master_link_status") == "up")
            eventually(lambda: all(_cluster(node, "REPLICAS", first) for node in nodes))
        yield Cluster(nodes)


class SentinelGroup:
    def __init__(self, servers, sentinels):
        self.servers, self.sentinels = servers, sentinels
        self.url = f"redis+sentinel://:{PASSWORD}@{_addresses(sentinels)}/games"

    def primary(self):
        port = self.sentinels[0].client.sentinel_master("games")["port"]
        return next(server for server in self.servers if server.port == port)

    def clear(self):
        self.primary().client.flushall()

    def is_whole(self):
        for sentinel in self.sentinels:
            peers = sentinel.client.sentinel_master("games")["num-other-sentinels"]
            links = [
                each.get("master-link-status") for each in sentinel.client.sentinel_slaves("games")
            ]
            if (peers, links) != (2, ["ok", "ok"]):
                return False
        return True


@contextmanager
def sentinel_group():
    config = [f"requirepass {PASSWORD}", f"masterauth {PASSWORD}", "min-replicas-to-write 1"]
    config.append("repl-diskless-sync-delay 0")
    with ExitStack() as stack:
        primary = stack.enter_context(RedisServer(*config, password=PASSWORD))
        config.append(f"replicaof 127.0.0.1 {primary.port}")
        replicas = [stack.enter_context(RedisServer(*config, password=PASSWORD)) for _ in range(2)]
        eventually(lambda: primary.client.info().get("min_slaves_good_slaves") == 2)
        watch = (
            f"sentinel monitor games 127.0.0.1 {primary.port} 2",
            f"sentinel auth-pass games {PASSWORD}",
            "sentinel down-after-milliseconds games 2000",
            "sentinel failover-timeout games 5000",
        )
        sentinels = [stack.enter_context(RedisServer(*watch, sentinel=True)) for _ in range(3)]
        group = SentinelGroup([primary, *replicas], sentinels)
        eventually(group.is_whole, 60, (redis.RedisError,))
        yield group
