import re
from ipaddress import ip_address

import yaml

from service.settings import Settings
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


def test_the_public_profile_needs_only_a_host_name_and_opens_only_caddys_ports():
    command = program("docker-compose"), "--file", "compose.yaml", "--profile", "public", "config"
    services = yaml.safe_load(run(*command, PASSGO_HOST="games.example.com"))["services"]
    caddy, behind = services["caddy"], services["passgo-behind-caddy"]
    assert caddy["environment"]["PASSGO_HOST"] == "games.example.com"
    assert list(caddy["depends_on"]) == [caddy["environment"]["PASSGO_UPSTREAM"].partition(":")[0]]
    assert not behind.get("ports")
    assert behind["environment"].keys() == services["passgo"]["environment"].keys()
    proxies = Settings.read(behind["environment"]).trusted_proxies
    assert any(ip_address("172.18.0.3") in network for network in proxies)
