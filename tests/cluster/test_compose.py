import yaml

from tests.support.processes import program, run


def test_compose_is_valid_and_its_redis_keeps_every_move():
    services = yaml.safe_load(run(program("docker-compose"), "--file", "compose.yaml", "config"))[
        "services"
    ]
    assert "--appendonly yes --appendfsync always" in services["redis"]["command"]
    assert services["passgo"]["environment"]["REDIS_URL"] == "redis://redis:6379"
