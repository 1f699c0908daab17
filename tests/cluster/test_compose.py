import re

import yaml

from tests.support.processes import ROOT, program, run


def test_compose_is_valid_and_its_redis_keeps_every_move():
    services = yaml.safe_load(run(program("docker-compose"), "--file", "compose.yaml", "config"))[
        "services"
    ]
    assert "--appendonly yes --appendfsync always" in services["redis"]["command"]
    assert services["passgo"]["environment"]["REDIS_URL"] == "redis://redis:6379"


def test_compose_passes_every_setting_on_and_gives_redis_a_limit():
    manual = (ROOT / "docs/operations.md").read_text()
    names = set(re.findall(r"^\| `(PASSGO_\w+)`", manual, re.MULTILINE)) - {
        "PASSGO_DATABASE",
        "PASSGO_VOLUME",
    }
    settings = {name: f"the {name}" for name in names}
    services = yaml.safe_load(
        run(program("docker-compose"), "--file", "compose.yaml", "config", **settings)
    )["services"]
    assert services["passgo"]["environment"].items() > settings.items()
    assert "PASSGO_KEEP_DAYS" in names
    assert "--maxmemory 1gb" in services["redis"]["command"]
